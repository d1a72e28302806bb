/* Images and samplers. The driver says only that a format or a size is invalid, so both are checked
 * here first. */
#include "opencl_memory.h"
#include "sampling/formats.h"

#include <stdio.h>

enum {
    MOST_FORMATS = 1024, /* more than there are pairs of an order and a type */
    LIST_BYTES = 64
};

/* Plain, and normalized if it can be. */
static const cl_uint data_types[][2] = {
    [KSTUB_CHANNEL_U8] = {CL_UNSIGNED_INT8, CL_UNORM_INT8},
    [KSTUB_CHANNEL_U16] = {CL_UNSIGNED_INT16, CL_UNORM_INT16},
    [KSTUB_CHANNEL_U32] = {CL_UNSIGNED_INT32},
    [KSTUB_CHANNEL_I8] = {CL_SIGNED_INT8, CL_SNORM_INT8},
    [KSTUB_CHANNEL_I16] = {CL_SIGNED_INT16, CL_SNORM_INT16},
    [KSTUB_CHANNEL_I32] = {CL_SIGNED_INT32},
    [KSTUB_CHANNEL_F16] = {CL_HALF_FLOAT},
    [KSTUB_CHANNEL_F32] = {CL_FLOAT},
};

static const cl_uint orders[] = {[1] = CL_R, [2] = CL_RG, [4] = CL_RGBA};

static const cl_ulong access_flags[] = {[KSTUB_ACCESS_READ_WRITE] = CL_MEM_READ_WRITE,
                                        [KSTUB_ACCESS_READ] = CL_MEM_READ_ONLY,
                                        [KSTUB_ACCESS_WRITE] = CL_MEM_WRITE_ONLY};

/* What lies along an axis: how to ask an image for its size, and the device for its limit. */
struct axis {
    const char *name;
    cl_uint size, limit;
};

#define WIDTH(limit) {"width", CL_IMAGE_WIDTH, CL_DEVICE_IMAGE##limit##_MAX_WIDTH}
#define HEIGHT(limit) {"height", CL_IMAGE_HEIGHT, CL_DEVICE_IMAGE##limit##_MAX_HEIGHT}
#define DEPTH {"depth", CL_IMAGE_DEPTH, CL_DEVICE_IMAGE3D_MAX_DEPTH}
#define LAYERS {"number of layers", CL_IMAGE_ARRAY_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}

static const struct {
    cl_uint type;
    kstub_image_kind of_depths; /* the kind with the order CL_DEPTH */
    struct axis axes[3];
} kinds[KSTUB_IMAGE_3D + 1] = {
    [KSTUB_IMAGE_1D] = {CL_MEM_OBJECT_IMAGE1D, .axes = {WIDTH(2D)}},
    [KSTUB_IMAGE_1D_BUFFER] = {CL_MEM_OBJECT_IMAGE1D_BUFFER, .axes = {WIDTH(2D)}},
    [KSTUB_IMAGE_1D_ARRAY] = {CL_MEM_OBJECT_IMAGE1D_ARRAY, .axes = {WIDTH(2D), LAYERS}},
    [KSTUB_IMAGE_2D] = {CL_MEM_OBJECT_IMAGE2D, KSTUB_IMAGE_2D_DEPTH, {WIDTH(2D), HEIGHT(2D)}},
    [KSTUB_IMAGE_2D_ARRAY] = {CL_MEM_OBJECT_IMAGE2D_ARRAY,
                              KSTUB_IMAGE_2D_ARRAY_DEPTH,
                              {WIDTH(2D), HEIGHT(2D), LAYERS}},
    [KSTUB_IMAGE_3D] = {CL_MEM_OBJECT_IMAGE3D, .axes = {WIDTH(3D), HEIGHT(3D), DEPTH}},
};

static kstub_status check_support(kstub_device *device)
{
    cl_uint has_images = 0;
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &has_images, CL_DEVICE_IMAGE_SUPPORT));
    return has_images ? KSTUB_OK
                      : kstub_fail(KSTUB_ERROR_UNSUPPORTED, "%s has no images or samplers",
                                   device->info.name);
}

static kstub_status check_size(kstub_device *device, kstub_image_kind kind,
                               const kstub_image_options *options)
{
    const int64_t last = options->depth ?: options->layers;
    const int64_t sizes[] = {options->width, options->height ?: last, last};
    for (size_t i = 0; i < 3 && kinds[kind].axes[i].name; i++) {
        size_t most = 0;
        KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &most, kinds[kind].axes[i].limit));
        if ((uint64_t)sizes[i] > most)
            return kstub_fail(
                KSTUB_ERROR_LIMIT, "its %s is %" PRId64 ", and this device allows an %s %zu",
                kinds[kind].axes[i].name, sizes[i], kstub_image_type_name(kind), most);
    }
    return KSTUB_OK;
}

static bool is_listed(const cl_image_format *formats, cl_uint count, cl_uint order, cl_uint type)
{
    for (cl_uint i = 0; i < count && i < MOST_FORMATS; i++)
        if (formats[i].order == order && formats[i].type == type)
            return true;
    return false;
}

static kstub_status check_format(kstub_device *device, kstub_image_kind kind,
                                 const kstub_image_options *options, cl_image_format wanted)
{
    cl_image_format formats[MOST_FORMATS];
    cl_uint count = 0;
    KSTUB_TRY(KSTUB_OPENCL_CALL(device, clGetSupportedImageFormats,
                                kstub_opencl_of(device)->context, access_flags[options->access],
                                kinds[kind].type, MOST_FORMATS, formats, &count));
    if (is_listed(formats, count, wanted.order, wanted.type))
        return KSTUB_OK;
    char others[LIST_BYTES] = "";
    size_t used = 0;
    for (int32_t channels = 1; channels <= 4; channels *= 2)
        if (is_listed(formats, count, orders[channels], wanted.type))
            used += (size_t)snprintf(others + used, sizeof others - used, "%s%" PRId32,
                                     used ? " or " : "; it has that type with ", channels);
    return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                      "%s has no %s with %" PRId32 " %s%s channel%s and that access%s",
                      device->info.name, kstub_image_type_name(kind), options->channels,
                      options->normalized ? "normalized " : "",
                      kstub_channel_types[options->type].name, options->channels == 1 ? "" : "s",
                      used ? others : ", nor that type with any other number of channels");
}

kstub_status kstub_opencl_create_image(kstub_device *device, kstub_image_kind kind,
                                       const kstub_image_options *options, uint64_t *native)
{
    const cl_image_format format = {orders[options->channels],
                                    data_types[options->type][options->normalized]};
    const cl_image_desc description = {.type = kinds[kind].type,
                                       .width = (size_t)options->width,
                                       .height = (size_t)options->height,
                                       .depth = (size_t)options->depth,
                                       .layers = (size_t)options->layers};
    KSTUB_OPENCL_NEED(device, clGetSupportedImageFormats);
    KSTUB_OPENCL_NEED(device, clCreateImage);
    KSTUB_TRY(check_support(device));
    KSTUB_TRY(check_size(device, kind, options));
    KSTUB_TRY(check_format(device, kind, options, format));
    return KSTUB_OPENCL_CREATE(device, clCreateImage, native, kstub_opencl_of(device)->context,
                               access_flags[options->access], &format, &description, NULL);
}

kstub_status kstub_opencl_inspect_image(kstub_device *device, cl_mem image, cl_uint type,
                                        struct kstub_memory_facts *facts)
{
    kstub_image_kind kind = KSTUB_IMAGE_3D;
    while (kind != KSTUB_IMAGE_NONE && kinds[kind].type != type)
        kind--;
    if (kind == KSTUB_IMAGE_NONE)
        return KSTUB_OK;
    cl_image_format format = {0};
    size_t value = 0;
    KSTUB_OPENCL_NEED(device, clGetImageInfo);
    KSTUB_TRY(KSTUB_OPENCL_GET(device, clGetImageInfo, &format, image, CL_IMAGE_FORMAT));
    KSTUB_TRY(KSTUB_OPENCL_GET(device, clGetImageInfo, &value, image, CL_IMAGE_ELEMENT_SIZE));
    facts->pixel_bytes = (int64_t)value;
    facts->image_kind = format.order == CL_DEPTH ? kinds[kind].of_depths ?: kind : kind;
    for (kstub_channel_type channel = KSTUB_CHANNEL_U8; channel <= KSTUB_CHANNEL_F32; channel++)
        if (format.type == data_types[channel][0] || format.type == data_types[channel][1])
            facts->channel_type = channel;
    for (size_t i = 0; i < 3; i++) {
        value = 1;
        if (kinds[kind].axes[i].name)
            KSTUB_TRY(
                KSTUB_OPENCL_GET(device, clGetImageInfo, &value, image, kinds[kind].axes[i].size));
        facts->size[i] = (int64_t)value;
    }
    return KSTUB_OK;
}

kstub_status kstub_opencl_transfer_pixels(const struct kstub_queue *queue, uint64_t image,
                                          const struct kstub_pixels *pixels)
{
    kstub_device *device = queue->device;
    KSTUB_OPENCL_NEED(device, clEnqueueReadImage);
    KSTUB_OPENCL_NEED(device, clEnqueueWriteImage);
    /* The rows of a 1D array are its layers, and OpenCL takes their pitch as that of planes. */
    size_t plane_pitch = pixels->kind == KSTUB_IMAGE_1D_ARRAY ? pixels->pitch : 0;
    if (pixels->direction == KSTUB_DOWNLOAD)
        return KSTUB_OPENCL_CALL(device, clEnqueueReadImage, queue->native, kstub_opencl_mem(image),
                                 true, pixels->origin, pixels->size, pixels->pitch, plane_pitch,
                                 pixels->host, 0, NULL, NULL);
    KSTUB_TRY(KSTUB_OPENCL_CALL(device, clEnqueueWriteImage, queue->native, kstub_opencl_mem(image),
                                true, pixels->origin, pixels->size, pixels->pitch, plane_pitch,
                                pixels->host, 0, NULL, NULL));
    return kstub_opencl_backend.sync_queue(queue);
}

kstub_status kstub_opencl_create_sampler(kstub_device *device, const kstub_sampler_options *options,
                                         uint64_t *native)
{
    static const cl_uint modes[] = {[KSTUB_ADDRESS_CLAMP] = CL_ADDRESS_CLAMP_TO_EDGE,
                                    [KSTUB_ADDRESS_BORDER] = CL_ADDRESS_CLAMP,
                                    [KSTUB_ADDRESS_WRAP] = CL_ADDRESS_REPEAT,
                                    [KSTUB_ADDRESS_MIRROR] = CL_ADDRESS_MIRRORED_REPEAT};
    KSTUB_OPENCL_NEED(device, clCreateSampler);
    KSTUB_OPENCL_NEED(device, clReleaseSampler);
    KSTUB_TRY(check_support(device));
    return KSTUB_OPENCL_CREATE(device, clCreateSampler, native, kstub_opencl_of(device)->context,
                               options->normalized_coordinates, modes[options->address],
                               options->filter == KSTUB_FILTER_LINEAR ? CL_FILTER_LINEAR
                                                                      : CL_FILTER_NEAREST);
}

kstub_status kstub_opencl_destroy_sampler(kstub_device *device, uint64_t native)
{
    return KSTUB_OPENCL_CALL(device, clReleaseSampler, (cl_sampler)(uintptr_t)native);
}
