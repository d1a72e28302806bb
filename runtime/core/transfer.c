/* Uploads, downloads, copies and fills. */
#include "core.h"

struct transfer {
    kstub_device *device;
    struct kstub_queue queue;
    size_t size;
};

static bool is_borrowed(const kstub_mem *memory)
{
    return memory->bytes == KSTUB_UNKNOWN_BYTES;
}

/* Checks one side of a transfer. The first side that has a device gives the transfer's. */
static kstub_status check_memory(struct transfer *transfer, const kstub_mem *memory,
                                 const char *what, int64_t count, size_t element_size)
{
    if (!memory)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, "%s is NULL", what);
    if (!is_borrowed(memory)) {
        if (!transfer->device && memory->device) {
            KSTUB_TRY(kstub_device_check(memory->device));
            transfer->device = memory->device;
        }
        KSTUB_TRY(kstub_device_check_context(transfer->device, memory->device, what));
    }
    KSTUB_TRY(kstub_mem_check_range(memory, 0, count, element_size, &transfer->size));
    if (!memory->native && transfer->size > 0)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, "%s is a null pointer", what);
    return KSTUB_OK;
}

static kstub_status check_stream(struct transfer *transfer, const kstub_stream *stream)
{
    if (!transfer->device) {
        if (!stream)
            return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT,
                              "borrowed memory has no device, so the stream can't be NULL");
        KSTUB_TRY(kstub_device_check(stream->device));
        transfer->device = stream->device;
    }
    return kstub_stream_resolve_in_context(transfer->device, stream, &transfer->queue);
}

static kstub_status check_with_host(struct transfer *transfer, const kstub_stream *stream,
                                    const kstub_mem *memory, const void *host, int64_t count,
                                    size_t element_size)
{
    KSTUB_TRY(check_memory(transfer, memory, "the memory", count, element_size));
    KSTUB_TRY(check_stream(transfer, stream));
    if (!host && transfer->size > 0)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, "the host pointer is NULL");
    return KSTUB_OK;
}

kstub_status kstub_mem_upload(const kstub_stream *stream, kstub_mem *memory, const void *host,
                              int64_t count, size_t element_size, bool wait)
{
    struct transfer transfer = {0};
    kstub_status status = check_with_host(&transfer, stream, memory, host, count, element_size);
    if (status == KSTUB_OK)
        status = kstub_mem_check_writable(memory, "the memory");
    if (status == KSTUB_OK && transfer.size > 0)
        status = transfer.device->backend->upload(&transfer.queue, memory->native, host,
                                                  transfer.size, wait);
    return kstub_prefixed(status, "can't upload");
}

kstub_status kstub_mem_download(const kstub_stream *stream, void *host, const kstub_mem *memory,
                                int64_t count, size_t element_size, bool wait)
{
    struct transfer transfer = {0};
    kstub_status status = check_with_host(&transfer, stream, memory, host, count, element_size);
    if (status == KSTUB_OK && transfer.size > 0)
        status = transfer.device->backend->download(&transfer.queue, host, memory->native,
                                                    transfer.size, wait);
    return kstub_prefixed(status, "can't download");
}

static bool has_addresses(const kstub_device *device)
{
    return !device->backend->create_view;
}

static kstub_status check_apart(uint64_t a, uint64_t b, size_t size)
{
    uint64_t apart = a > b ? a - b : b - a;
    if (apart >= size)
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT,
                      "the source and the destination overlap: they start %" PRIu64
                      " bytes apart, and the copy has %zu",
                      apart, size);
}

/* Refuses ranges that overlap. Two views of one buffer become places in that buffer, because OpenCL
 * leaves a copy between a buffer and its own sub-buffer undefined, even if the ranges are apart. */
static kstub_status separate(const struct transfer *transfer, struct kstub_location *to,
                             struct kstub_location *from)
{
    kstub_device *device = transfer->device;
    if (has_addresses(device))
        return check_apart(to->native, from->native, transfer->size);
    struct kstub_location target, source;
    KSTUB_TRY(kstub_prefixed(device->backend->locate(device, to->native, transfer->size, &target),
                             "the destination"));
    KSTUB_TRY(kstub_prefixed(device->backend->locate(device, from->native, transfer->size, &source),
                             "the source"));
    if (target.native != source.native)
        return KSTUB_OK;
    *to = target;
    *from = source;
    return check_apart(target.offset, source.offset, transfer->size);
}

static kstub_status copy(const kstub_stream *stream, kstub_mem *to, const kstub_mem *from,
                         int64_t count, size_t element_size)
{
    struct transfer transfer = {0};
    KSTUB_TRY(check_memory(&transfer, to, "the destination", count, element_size));
    KSTUB_TRY(kstub_mem_check_writable(to, "the destination"));
    KSTUB_TRY(check_memory(&transfer, from, "the source", count, element_size));
    KSTUB_TRY(check_stream(&transfer, stream));
    if (transfer.size == 0)
        return KSTUB_OK;
    struct kstub_location target = {to->native, 0}, source = {from->native, 0};
    KSTUB_TRY(separate(&transfer, &target, &source));
    return transfer.device->backend->copy(&transfer.queue, target, source, transfer.size);
}

kstub_status kstub_mem_copy(const kstub_stream *stream, kstub_mem *to, const kstub_mem *from,
                            int64_t count, size_t element_size)
{
    return kstub_prefixed(copy(stream, to, from, count, element_size), "can't copy");
}

static bool repeats_every(size_t period, const unsigned char *value, size_t size)
{
    return size % period == 0 && memcmp(value, value + period, size - period) == 0;
}

static kstub_status fill(struct transfer transfer, uint64_t to, const void *value,
                         size_t element_size)
{
    kstub_device *device = transfer.device;
    const struct kstub_backend_table *backend = device->backend;
    for (size_t period = 4; period > 0; period /= 2)
        if (repeats_every(period, value, element_size) &&
            (!has_addresses(device) || to % period == 0))
            return backend->fill(&transfer.queue, to, value, period, transfer.size);

    /* No driver repeats a value of any size, so write one, and keep doubling what is there. */
    KSTUB_TRY(backend->upload(&transfer.queue, to, value, element_size, true));
    for (size_t done = element_size; done < transfer.size; done *= 2) {
        size_t left = transfer.size - done;
        KSTUB_TRY(backend->copy(&transfer.queue, (struct kstub_location){to, done},
                                (struct kstub_location){to, 0}, left < done ? left : done));
    }
    return KSTUB_OK;
}

kstub_status kstub_mem_fill(const kstub_stream *stream, kstub_mem *memory, const void *value,
                            int64_t count, size_t element_size)
{
    struct transfer transfer = {0};
    kstub_status status = check_with_host(&transfer, stream, memory, value, count, element_size);
    if (status == KSTUB_OK)
        status = kstub_mem_check_writable(memory, "the memory");
    if (status == KSTUB_OK && transfer.size > 0)
        status = fill(transfer, memory->native, value, element_size);
    return kstub_prefixed(status, "can't fill");
}
