/* Making and destroying textures, with the checks that hold on any device. */
#include "formats.h"
#include "memory/transfer.h"
#include "validation/validation.h"

static kstub_status check_sampling(const kstub_texture_options *options)
{
    KSTUB_TRY(kstub_filter_check(options->filter));
    if (options->filter == KSTUB_FILTER_LINEAR && !kstub_channel_types[options->type].is_float &&
        !options->normalized_reads)
        return kstub_refuse(
            "a linear filter gives floats, so it needs channels of a floating-point "
            "type, or 'normalized_reads'");
    bool normalized = options->normalized_coordinates;
    KSTUB_TRY(kstub_address_mode_check(options->address_x, "address_x", normalized));
    return kstub_address_mode_check(options->address_y, "address_y", normalized);
}

/* Settles the pitch, and gives the bytes from the first texel to the end of the last. */
static kstub_status measure(kstub_texture_options *options, int64_t *size)
{
    if (options->width < 1 || options->height < 0)
        return kstub_refuse("it can't be %" PRId64 " texels wide and %" PRId64 " high",
                            options->width, options->height);
    int64_t row;
    if (__builtin_mul_overflow(options->width,
                               kstub_channel_types[options->type].bytes * options->channels, &row))
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE, "the size of a row overflows");
    if (options->height == 0) {
        *size = row;
        if (options->pitch || options->filter || options->address_x || options->address_y ||
            options->normalized_coordinates)
            return kstub_refuse(
                "with a height of 0 it is only indexed, so it has no pitch, filter, "
                "address modes or normalized coordinates");
        return KSTUB_OK;
    }
    KSTUB_TRY(kstub_pitch_settle(&options->pitch, row));
    if (__builtin_mul_overflow(options->pitch, options->height - 1, size) ||
        __builtin_add_overflow(*size, row, size))
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE, "its size overflows");
    return KSTUB_OK;
}

static kstub_status create(kstub_device *device, kstub_texture *texture, const kstub_mem *memory,
                           kstub_texture_options options)
{
    KSTUB_TRY(kstub_device_check(device));
    if (!device->backend->create_texture)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "%s has no textures", device->info.selector);
    int64_t size;
    KSTUB_TRY(kstub_format_check(options.type, &options.channels, options.normalized_reads,
                                 "normalized_reads"));
    KSTUB_TRY(check_sampling(&options));
    KSTUB_TRY(measure(&options, &size));
    KSTUB_TRY(kstub_transfer_check_memory(&device, memory, "the memory", 0, size, 1, &(size_t){0}));

    struct kstub_object object = {.device = device,
                                  .kind = KSTUB_RESOURCE_TEXTURE,
                                  .release = device->backend->destroy_texture};
    KSTUB_TRY(device->backend->create_texture(device, memory->native, &options, &object.native));
    object.allocation = kstub_allocation_hold(memory);
    KSTUB_TRY(kstub_object_adopt(object));
    texture->handle = object.native;
    return KSTUB_OK;
}

kstub_status kstub_mem_create_texture(kstub_device *device, kstub_texture *texture,
                                      const kstub_mem *memory, const kstub_texture_options *options)
{
    KSTUB_REQUIRE_OUTPUT(texture);
    KSTUB_REQUIRE(memory);
    KSTUB_REQUIRE(options);
    return kstub_prefixed(create(device, texture, memory, *options), "can't create the texture");
}

kstub_status kstub_texture_destroy(kstub_device *device, kstub_texture *texture)
{
    return kstub_object_destroy(device, KSTUB_RESOURCE_TEXTURE, texture, "kstub_texture_create");
}
