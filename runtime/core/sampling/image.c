/* Making and destroying images and samplers, with the checks that hold on any device. */
#include "formats.h"
#include "validation/validation.h"

kstub_status kstub_device_check_images(const kstub_device *device)
{
    KSTUB_TRY(kstub_device_check(device));
    if (device->backend->create_image)
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "%s has no images or samplers%s",
                      device->info.selector,
                      device->backend->create_texture ? "; see <kstub/texture.h>" : "");
}

static kstub_status find_kind(const kstub_image_options *options, kstub_image_kind *kind)
{
    if (options->width < 1 || (options->height | options->depth | options->layers) < 0)
        return kstub_refuse("it can't be %" PRId64 " pixels wide, %" PRId64 " high and %" PRId64
                            " deep, with %" PRId64 " layers",
                            options->width, options->height, options->depth, options->layers);
    if (options->depth > 0 && (options->height == 0 || options->layers > 0))
        return kstub_refuse("with a depth it needs a height, and can't have layers");
    if (options->depth > 0)
        *kind = KSTUB_IMAGE_3D;
    else if (options->height > 0)
        *kind = options->layers > 0 ? KSTUB_IMAGE_2D_ARRAY : KSTUB_IMAGE_2D;
    else
        *kind = options->layers > 0 ? KSTUB_IMAGE_1D_ARRAY : KSTUB_IMAGE_1D;
    return KSTUB_OK;
}

static kstub_status create_image(kstub_device *device, kstub_image *image,
                                 kstub_image_options options)
{
    kstub_image_kind kind;
    KSTUB_TRY(kstub_device_check_images(device));
    KSTUB_TRY(
        kstub_format_check(options.type, &options.channels, options.normalized, "normalized"));
    KSTUB_TRY(kstub_access_check(options.access));
    KSTUB_TRY(find_kind(&options, &kind));
    struct kstub_object object = {
        .device = device, .kind = KSTUB_RESOURCE_IMAGE, .release = device->backend->release};
    KSTUB_TRY(device->backend->create_image(device, kind, &options, &object.native));
    object.bytes = (uint64_t)(kstub_channel_types[options.type].bytes * options.channels *
                              options.width * (options.height ?: 1) *
                              (options.depth ?: options.layers ?: 1));
    KSTUB_TRY(kstub_object_adopt(object));
    image->handle = (struct _cl_mem *)(uintptr_t)object.native;
    return KSTUB_OK;
}

kstub_status kstub_image_create(kstub_device *device, kstub_image *image,
                                const kstub_image_options *options)
{
    KSTUB_REQUIRE_OUTPUT(image);
    KSTUB_REQUIRE(options);
    return kstub_prefixed(create_image(device, image, *options), "can't create the image");
}

kstub_status kstub_image_destroy(kstub_device *device, kstub_image *image)
{
    return kstub_object_destroy(device, KSTUB_RESOURCE_IMAGE, image, "kstub_image_create");
}

static kstub_status create_sampler(kstub_device *device, kstub_sampler *sampler,
                                   const kstub_sampler_options *options)
{
    KSTUB_TRY(kstub_device_check_images(device));
    KSTUB_TRY(kstub_filter_check(options->filter));
    KSTUB_TRY(
        kstub_address_mode_check(options->address, "address", options->normalized_coordinates));
    struct kstub_object object = {.device = device,
                                  .kind = KSTUB_RESOURCE_SAMPLER,
                                  .release = device->backend->destroy_sampler};
    KSTUB_TRY(device->backend->create_sampler(device, options, &object.native));
    KSTUB_TRY(kstub_object_adopt(object));
    sampler->handle = (struct _cl_sampler *)(uintptr_t)object.native;
    return KSTUB_OK;
}

kstub_status kstub_sampler_create(kstub_device *device, kstub_sampler *sampler,
                                  const kstub_sampler_options *options)
{
    static const kstub_sampler_options defaults;
    KSTUB_REQUIRE_OUTPUT(sampler);
    return kstub_prefixed(create_sampler(device, sampler, options ? options : &defaults),
                          "can't create the sampler");
}

kstub_status kstub_sampler_destroy(kstub_device *device, kstub_sampler *sampler)
{
    return kstub_object_destroy(device, KSTUB_RESOURCE_SAMPLER, sampler, "kstub_sampler_create");
}
