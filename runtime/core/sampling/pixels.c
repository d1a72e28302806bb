/* Uploading and downloading an image's pixels. */
#include "formats.h"
#include "validation/validation.h"

/* The caller's memory. */
struct host {
    void *pointer;
    int64_t count;
    size_t element_size; /* 0 for untyped bytes */
    kstub_channel_type type;
};

static kstub_status check_elements(const struct host *host, const struct kstub_memory_facts *image)
{
    const struct kstub_channel_facts *channel = &kstub_channel_types[image->channel_type];
    if ((unsigned)host->type > KSTUB_CHANNEL_F32)
        return kstub_refuse("%d is no kstub_channel_type", (int)host->type);
    if (host->element_size == 0)
        return KSTUB_OK;
    if (host->type == KSTUB_CHANNEL_NONE || image->channel_type == KSTUB_CHANNEL_NONE)
        return (int64_t)host->element_size == image->pixel_bytes
                   ? KSTUB_OK
                   : kstub_refuse("the host's elements have %zu bytes, and a pixel has %" PRId64,
                                  host->element_size, image->pixel_bytes);
    /* OpenCL's own cl_half is a uint16_t. */
    bool is_half = host->type == KSTUB_CHANNEL_U16 && image->channel_type == KSTUB_CHANNEL_F16;
    if ((host->type == image->channel_type || is_half) &&
        (int64_t)host->element_size == channel->bytes)
        return KSTUB_OK;
    return kstub_refuse(
        "the host's elements are %c%zu, and the image's channels are %s; to take the "
        "bytes as they are, use the _bytes form",
        kstub_channel_types[host->type].name[0], host->element_size * 8, channel->name);
}

static kstub_status settle_box(struct kstub_pixels *pixels, const kstub_image_region *region,
                               const int64_t *held)
{
    const int64_t origin[] = {DIM3_VALUES(region->origin)}, size[] = {DIM3_VALUES(region->size)};
    for (int axis = 0; axis < 3; axis++) {
        if ((origin[axis] | size[axis]) < 0)
            return kstub_refuse("the region's origin.%c or size.%c is negative: %" PRId64
                                " and %" PRId64,
                                'x' + axis, 'x' + axis, origin[axis], size[axis]);
        int64_t left = held[axis] - origin[axis];
        if (left < 1 || size[axis] > left)
            return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                              "along %c the region has %" PRId64 " pixels from %" PRId64
                              " on, and the image has %" PRId64,
                              'x' + axis, size[axis], origin[axis], held[axis]);
        pixels->origin[axis] = (size_t)origin[axis];
        pixels->size[axis] = (size_t)(size[axis] ?: left);
    }
    return KSTUB_OK;
}

static kstub_status settle_host(struct kstub_pixels *pixels, const struct host *host, int64_t pitch,
                                int64_t pixel_bytes)
{
    int64_t row = (int64_t)pixels->size[0] * pixel_bytes, needed;
    size_t held;
    KSTUB_TRY(kstub_pitch_settle(&pitch, row));
    if (!host->pointer)
        return kstub_refuse("the host pointer is NULL");
    KSTUB_TRY(kstub_mem_size(host->count, host->element_size ?: 1, &held));
    if (__builtin_mul_overflow(pitch, pixels->size[1] * pixels->size[2] - 1, &needed) ||
        __builtin_add_overflow(needed, row, &needed))
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE, "the size of the host's rows overflows");
    if ((size_t)needed > held)
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                          "%zu x %zu x %zu pixels need %" PRId64
                          " bytes, and the host's memory has %zu",
                          pixels->size[0], pixels->size[1], pixels->size[2], needed, held);
    pixels->host = host->pointer;
    pixels->pitch = (size_t)pitch;
    return KSTUB_OK;
}

static kstub_status transfer(kstub_device *device, const kstub_stream *stream,
                             enum kstub_direction direction, kstub_image image, struct host host,
                             const kstub_image_region *region)
{
    static const kstub_image_region whole;
    uint64_t native = (uintptr_t)image.handle;
    struct kstub_queue queue;
    struct kstub_memory_facts facts;
    struct kstub_pixels pixels = {.direction = direction};
    region = region ? region : &whole;
    KSTUB_TRY(kstub_device_check_images(device));
    KSTUB_TRY(kstub_stream_resolve_in_context(device, stream, &queue));
    if (!native)
        return kstub_refuse_zeroed("the image");
    KSTUB_TRY(kstub_object_check(device, KSTUB_RESOURCE_IMAGE, native, "the image"));
    KSTUB_TRY(kstub_mem_inspect(device, native, &facts));
    if (facts.is_foreign)
        return kstub_refuse("the image belongs to another context than the device");
    if (facts.image_kind == KSTUB_IMAGE_NONE)
        return kstub_refuse("the handle is a buffer, not an image");
    KSTUB_TRY(check_elements(&host, &facts));
    KSTUB_TRY(settle_box(&pixels, region, facts.size));
    KSTUB_TRY(settle_host(&pixels, &host, region->pitch, facts.pixel_bytes));
    pixels.kind = facts.image_kind;
    return device->backend->transfer_pixels(&queue, native, &pixels);
}

kstub_status kstub_image_upload_raw(kstub_device *device, const kstub_stream *stream,
                                    kstub_image image, const void *host, int64_t count,
                                    size_t element_size, kstub_channel_type type,
                                    const kstub_image_region *region)
{
    struct host from = {(void *)host, count, element_size, type};
    return kstub_prefixed(transfer(device, stream, KSTUB_UPLOAD, image, from, region),
                          "can't upload the image");
}

kstub_status kstub_image_download_raw(kstub_device *device, const kstub_stream *stream, void *host,
                                      int64_t count, size_t element_size, kstub_channel_type type,
                                      kstub_image image, const kstub_image_region *region)
{
    struct host to = {host, count, element_size, type};
    return kstub_prefixed(transfer(device, stream, KSTUB_DOWNLOAD, image, to, region),
                          "can't download the image");
}
