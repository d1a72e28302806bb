/* Uploads, downloads and copies. Each is a rectangle, most often of one row. */
#include "transfer.h"

#include <kstub/region.h>

/* One end of a transfer, as the caller gave it. */
struct side {
    const char *what;
    bool is_host;
    const void *pointer; /* to the host's memory, or to a handle */
};

kstub_status kstub_transfer_check_memory(kstub_device **device, const kstub_mem *memory,
                                         const char *what, int64_t first, int64_t count,
                                         size_t element_size, size_t *size)
{
    if (!memory)
        return kstub_refuse("%s is NULL", what);
    if (!*device && memory->device) {
        KSTUB_TRY(kstub_device_check(memory->device));
        *device = memory->device;
    }
    KSTUB_TRY(kstub_mem_check_usable(*device, memory, what));
    KSTUB_TRY(kstub_mem_check_range(memory, first, count, element_size, size));
    return memory->native || *size == 0 ? KSTUB_OK : kstub_refuse("%s is a null pointer", what);
}

/* Comes after the sides. If none of them had a device, the stream gives it. */
static kstub_status check_stream(kstub_device *device, const kstub_stream *stream,
                                 struct kstub_queue *queue)
{
    if (!device) {
        if (!stream)
            return kstub_refuse("borrowed memory has no device, so the stream can't be NULL");
        KSTUB_TRY(kstub_device_check(stream->device));
        device = stream->device;
    }
    return kstub_stream_resolve_in_context(device, stream, queue);
}

kstub_status kstub_transfer_check_part(struct kstub_part *part, const kstub_stream *stream,
                                       const kstub_mem *memory, int64_t first, int64_t count,
                                       size_t element_size)
{
    kstub_device *device = NULL;
    KSTUB_TRY(kstub_transfer_check_memory(&device, memory, "the memory", first, count, element_size,
                                          &part->size));
    KSTUB_TRY(check_stream(device, stream, &part->queue));
    part->device = device ? device : part->queue.device;
    return KSTUB_OK;
}

/* Settles the pitch, and gives the first element and the count from there to the last. */
static kstub_status measure(const kstub_rect *rect, kstub_place *place, const char *member,
                            int64_t *first, int64_t *count)
{
    *first = place->x;
    *count = rect->width;
    if (rect->height == 1 && place->y == 0 && place->pitch == 0)
        return KSTUB_OK;
    if ((rect->width | rect->height) < 0)
        return kstub_refuse("the rectangle is %" PRId64 " x %" PRId64
                            ", and no size can be negative",
                            rect->width, rect->height);
    if ((place->x | place->y | place->pitch) < 0)
        return kstub_refuse("'%s' has a negative x, y or pitch: %" PRId64 ", %" PRId64
                            " and %" PRId64,
                            member, place->x, place->y, place->pitch);
    if (rect->width == 0 || rect->height == 0) {
        *first = *count = 0;
        return KSTUB_OK;
    }
    place->pitch = place->pitch ?: rect->width;
    if (place->x > place->pitch - rect->width)
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                          "rows of %" PRId64 " elements from x = %" PRId64
                          " on don't fit in '%s', whose pitch is %" PRId64,
                          rect->width, place->x, member, place->pitch);
    if (__builtin_mul_overflow(place->y, place->pitch, first) ||
        __builtin_add_overflow(*first, place->x, first) ||
        __builtin_mul_overflow(rect->height - 1, place->pitch, count) ||
        __builtin_add_overflow(*count, rect->width, count))
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE, "the end of the rectangle in '%s' overflows",
                          member);
    return KSTUB_OK;
}

struct placed {
    struct kstub_location start;
    size_t pitch, span; /* the second from the first byte to the last */
};

static kstub_status place_side(kstub_device **device, struct side side, const kstub_rect *rect,
                               bool is_destination, size_t element_size, struct placed *placed)
{
    const kstub_mem host = {.native = (uintptr_t)side.pointer, .bytes = KSTUB_UNKNOWN_BYTES};
    const kstub_mem *memory = side.is_host ? &host : side.pointer;
    kstub_place place = is_destination ? rect->to : rect->from;
    int64_t first, count;
    KSTUB_TRY(measure(rect, &place, is_destination ? "to" : "from", &first, &count));
    if (side.is_host && !side.pointer && count > 0)
        return kstub_refuse("the host pointer is NULL");
    KSTUB_TRY(kstub_transfer_check_memory(device, memory, side.what, first, count, element_size,
                                          &placed->span));
    placed->start = (struct kstub_location){memory->native, (size_t)first * element_size};
    placed->pitch = rect->height > 1 ? (size_t)place.pitch * element_size : placed->span;
    return is_destination ? kstub_mem_check_writable(memory, side.what) : KSTUB_OK;
}

/* Both sides have been made places in one buffer, or in the one address space. */
static kstub_status check_apart(const struct kstub_rows *rows, uint64_t to, uint64_t from)
{
    for (size_t i = 0, j = 0; i < rows->height && j < rows->height;) {
        uint64_t a = to + i * rows->to_pitch, b = from + j * rows->from_pitch;
        uint64_t apart = a > b ? a - b : b - a;
        if (apart < rows->width && rows->height > 1)
            return kstub_refuse(
                "the source and the destination overlap, in rows %zu and %zu of their "
                "rectangles",
                j, i);
        if (apart < rows->width)
            return kstub_refuse("the source and the destination overlap: they start %" PRIu64
                                " bytes apart, and the copy has %zu",
                                apart, rows->width);
        i += a < b;
        j += a > b;
    }
    return KSTUB_OK;
}

static kstub_status locate(kstub_device *device, const struct placed *side,
                           struct kstub_location *start)
{
    KSTUB_TRY(device->backend->locate(device, side->start.native, side->start.offset + side->span,
                                      start));
    start->offset += side->start.offset;
    return KSTUB_OK;
}

/* Refuses rows that overlap. Two views of one buffer become places in that buffer, because OpenCL
 * leaves a copy between a buffer and its own sub-buffer undefined, even if the ranges are apart. */
static kstub_status separate(kstub_device *device, struct kstub_rows *rows, const struct placed *to,
                             const struct placed *from)
{
    if (kstub_has_addresses(device))
        return check_apart(rows, rows->to.native + rows->to.offset,
                           rows->from.native + rows->from.offset);
    struct kstub_location target, source;
    KSTUB_TRY(kstub_prefixed(locate(device, to, &target), "the destination"));
    KSTUB_TRY(kstub_prefixed(locate(device, from, &source), "the source"));
    bool is_one_buffer = target.native == source.native;
    /* PoCL 3.1 crashes on a rectangle in any sub-buffer. */
    if (is_one_buffer || rows->height > 1) {
        rows->to = target;
        rows->from = source;
    }
    return is_one_buffer ? check_apart(rows, target.offset, source.offset) : KSTUB_OK;
}

static void *host_pointer(struct kstub_location location)
{
    return (char *)(uintptr_t)location.native + location.offset;
}

static kstub_status transfer_row(const struct kstub_queue *queue, const struct kstub_rows *row,
                                 bool wait)
{
    const struct kstub_backend_table *backend = queue->device->backend;
    if (row->direction == KSTUB_UPLOAD)
        return backend->upload(queue, row->to, host_pointer(row->from), row->width, wait);
    if (row->direction == KSTUB_DOWNLOAD)
        return backend->download(queue, host_pointer(row->to), row->from, row->width, wait);
    return backend->copy(queue, row->to, row->from, row->width);
}

static kstub_status transfer_rows(const struct kstub_queue *queue, struct kstub_rows rows,
                                  bool wait)
{
    if (rows.to_pitch == rows.width && rows.from_pitch == rows.width) {
        rows.width *= rows.height;
        return transfer_row(queue, &rows, wait);
    }
    bool is_queued = false;
    kstub_status status =
        KSTUB_CALL_OPTIONAL(queue->device, transfer_rows, queue, &rows, &is_queued);
    for (size_t i = 0; i < rows.height && status == KSTUB_OK && !is_queued; i++) {
        status = transfer_row(queue, &rows, false);
        rows.to.offset += rows.to_pitch;
        rows.from.offset += rows.from_pitch;
    }
    /* Also after a failure, since earlier rows may still be using the host's memory. */
    return kstub_latest_failure(status, wait ? KSTUB_CALL_OPTIONAL(queue->device, sync_queue, queue)
                                             : KSTUB_OK);
}

static kstub_status transfer(const kstub_stream *stream, struct side to, struct side from,
                             const kstub_rect *rect, size_t element_size, bool wait)
{
    if (!rect)
        return kstub_refuse("the rectangle is NULL");
    kstub_device *device = NULL;
    struct placed target, source;
    struct kstub_queue queue;
    KSTUB_TRY(place_side(&device, to, rect, true, element_size, &target));
    KSTUB_TRY(place_side(&device, from, rect, false, element_size, &source));
    KSTUB_TRY(check_stream(device, stream, &queue));
    if (target.span == 0)
        return KSTUB_OK;
    struct kstub_rows rows = {.direction = from.is_host ? KSTUB_UPLOAD
                                           : to.is_host ? KSTUB_DOWNLOAD
                                                        : KSTUB_COPY,
                              .to = target.start,
                              .from = source.start,
                              .to_pitch = target.pitch,
                              .from_pitch = source.pitch,
                              .width = (size_t)rect->width * element_size,
                              .height = (size_t)rect->height};
    if (rows.direction == KSTUB_COPY)
        KSTUB_TRY(separate(queue.device, &rows, &target, &source));
    return transfer_rows(&queue, rows, wait);
}

kstub_status kstub_mem_upload_rect(const kstub_stream *stream, kstub_mem *memory, const void *host,
                                   const kstub_rect *rect, size_t element_size, bool wait)
{
    struct side to = {"the memory", false, memory}, from = {"the host's memory", true, host};
    return kstub_prefixed(transfer(stream, to, from, rect, element_size, wait), "can't upload");
}

kstub_status kstub_mem_download_rect(const kstub_stream *stream, void *host,
                                     const kstub_mem *memory, const kstub_rect *rect,
                                     size_t element_size, bool wait)
{
    struct side to = {"the host's memory", true, host}, from = {"the memory", false, memory};
    return kstub_prefixed(transfer(stream, to, from, rect, element_size, wait), "can't download");
}

kstub_status kstub_mem_copy_rect(const kstub_stream *stream, kstub_mem *to, const kstub_mem *from,
                                 const kstub_rect *rect, size_t element_size)
{
    struct side target = {"the destination", false, to}, source = {"the source", false, from};
    return kstub_prefixed(transfer(stream, target, source, rect, element_size, false),
                          "can't copy");
}

kstub_status kstub_mem_upload(const kstub_stream *stream, kstub_mem *memory, const void *host,
                              int64_t count, size_t element_size, bool wait)
{
    const kstub_rect row = kstub_row_(0, 0, count);
    return kstub_mem_upload_rect(stream, memory, host, &row, element_size, wait);
}

kstub_status kstub_mem_download(const kstub_stream *stream, void *host, const kstub_mem *memory,
                                int64_t count, size_t element_size, bool wait)
{
    const kstub_rect row = kstub_row_(0, 0, count);
    return kstub_mem_download_rect(stream, host, memory, &row, element_size, wait);
}

kstub_status kstub_mem_copy(const kstub_stream *stream, kstub_mem *to, const kstub_mem *from,
                            int64_t count, size_t element_size)
{
    return kstub_copy_at_(stream, to, 0, from, 0, count, element_size);
}
