/* Filling memory with a value of any size. */
#include "transfer.h"

static bool repeats_every(size_t period, const unsigned char *value, size_t size)
{
    return size % period == 0 && memcmp(value, value + period, size - period) == 0;
}

static kstub_status repeat(const struct kstub_queue *queue, uint64_t to, const void *value,
                           size_t element_size, size_t size)
{
    const struct kstub_backend_table *backend = queue->device->backend;
    for (size_t period = 4; period > 0; period /= 2)
        if (repeats_every(period, value, element_size) &&
            (!kstub_has_addresses(queue->device) || to % period == 0))
            return backend->fill(queue, to, value, period, size);

    /* No driver repeats a value of any size, so write one, and keep doubling what is there. */
    const struct kstub_location start = {to, 0};
    KSTUB_TRY(backend->upload(queue, start, value, element_size, true));
    for (size_t done = element_size; done < size; done *= 2)
        KSTUB_TRY(backend->copy(queue, (struct kstub_location){to, done}, start,
                                size - done < done ? size - done : done));
    return KSTUB_OK;
}

static kstub_status fill(const kstub_stream *stream, kstub_mem *memory, const void *value,
                         int64_t count, size_t element_size)
{
    struct kstub_part part;
    KSTUB_TRY(kstub_transfer_check_part(&part, stream, memory, 0, count, element_size));
    KSTUB_TRY(kstub_mem_check_writable(memory, "the memory"));
    if (part.size == 0)
        return KSTUB_OK;
    if (!value)
        return kstub_refuse("the host pointer is NULL");
    return repeat(&part.queue, memory->native, value, element_size, part.size);
}

kstub_status kstub_mem_fill(const kstub_stream *stream, kstub_mem *memory, const void *value,
                            int64_t count, size_t element_size)
{
    return kstub_prefixed(fill(stream, memory, value, count, element_size), "can't fill");
}
