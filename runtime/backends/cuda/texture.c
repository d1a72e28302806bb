/* Texture objects. The driver says only "invalid value", so its limits are checked here first. */
#include "cuda_backend.h"
#include "sampling/formats.h"

static const unsigned formats[] = {
    [KSTUB_CHANNEL_U8] = CU_AD_FORMAT_UNSIGNED_INT8,
    [KSTUB_CHANNEL_U16] = CU_AD_FORMAT_UNSIGNED_INT16,
    [KSTUB_CHANNEL_U32] = CU_AD_FORMAT_UNSIGNED_INT32,
    [KSTUB_CHANNEL_I8] = CU_AD_FORMAT_SIGNED_INT8,
    [KSTUB_CHANNEL_I16] = CU_AD_FORMAT_SIGNED_INT16,
    [KSTUB_CHANNEL_I32] = CU_AD_FORMAT_SIGNED_INT32,
    [KSTUB_CHANNEL_F16] = CU_AD_FORMAT_HALF,
    [KSTUB_CHANNEL_F32] = CU_AD_FORMAT_FLOAT,
};

static const unsigned address_modes[] = {
    [KSTUB_ADDRESS_CLAMP] = CU_TR_ADDRESS_MODE_CLAMP,
    [KSTUB_ADDRESS_BORDER] = CU_TR_ADDRESS_MODE_BORDER,
    [KSTUB_ADDRESS_WRAP] = CU_TR_ADDRESS_MODE_WRAP,
    [KSTUB_ADDRESS_MIRROR] = CU_TR_ADDRESS_MODE_MIRROR,
};

static kstub_status check_limit(struct kstub_cuda *cuda, CUdevice_attribute attribute,
                                const char *what, int64_t value)
{
    int most = 0;
    KSTUB_TRY(KSTUB_CUDA_DRIVER_CALL(cuda, cuDeviceGetAttribute, &most, attribute, cuda->id));
    if (value <= most)
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_LIMIT, "its %s is %" PRId64 ", and this device allows %d", what,
                      value, most);
}

static kstub_status check_alignment(struct kstub_cuda *cuda, CUdevice_attribute attribute,
                                    const char *what, uint64_t value)
{
    int unit = 0;
    KSTUB_TRY(KSTUB_CUDA_DRIVER_CALL(cuda, cuDeviceGetAttribute, &unit, attribute, cuda->id));
    if (unit <= 0 || value % (unsigned)unit == 0)
        return KSTUB_OK;
    return kstub_refuse("on this device its %s must be a multiple of %d bytes, and is %" PRIu64
                        " past one",
                        what, unit, value % (unsigned)unit);
}

static kstub_status check_fit(struct kstub_cuda *cuda, uint64_t memory,
                              const kstub_texture_options *options)
{
    KSTUB_TRY(check_alignment(cuda, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, "address", memory));
    if (options->height == 0)
        return check_limit(cuda, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, "width",
                           options->width);
    KSTUB_TRY(check_limit(cuda, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH, "width",
                          options->width));
    KSTUB_TRY(check_limit(cuda, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT, "height",
                          options->height));
    KSTUB_TRY(check_limit(cuda, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH, "pitch",
                          options->pitch));
    return check_alignment(cuda, CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT, "pitch",
                           (uint64_t)options->pitch);
}

/* The driver wants what is unused to be zero, the rest of the union included. */
static void describe_memory(CUDA_RESOURCE_DESC *resource, uint64_t memory,
                            const kstub_texture_options *options)
{
    bool is_linear = options->height == 0;
    memset(resource, 0, sizeof *resource);
    resource->type = is_linear ? CU_RESOURCE_TYPE_LINEAR : CU_RESOURCE_TYPE_PITCH2D;
    resource->pointer = memory;
    resource->format = formats[options->type];
    resource->channels = (unsigned)options->channels;
    int64_t texel_bytes = kstub_channel_types[options->type].bytes * options->channels;
    resource->width = (size_t)(options->width * (is_linear ? texel_bytes : 1));
    resource->height = (size_t)options->height;
    resource->pitch = (size_t)options->pitch;
}

static CUDA_TEXTURE_DESC describe_sampling(const kstub_texture_options *options)
{

    CUDA_TEXTURE_DESC sampling = {
        .address_modes = {address_modes[options->address_x], address_modes[options->address_y],
                          CU_TR_ADDRESS_MODE_CLAMP},
        .filter = options->filter == KSTUB_FILTER_LINEAR ? CU_TR_FILTER_MODE_LINEAR
                                                         : CU_TR_FILTER_MODE_POINT};
    if (!kstub_channel_types[options->type].is_float && !options->normalized_reads)
        sampling.flags |= CU_TRSF_READ_AS_INTEGER;
    if (options->normalized_coordinates)
        sampling.flags |= CU_TRSF_NORMALIZED_COORDINATES;
    return sampling;
}

kstub_status kstub_cuda_create_texture(kstub_device *device, uint64_t memory,
                                       const kstub_texture_options *options, uint64_t *texture)
{
    struct kstub_cuda *cuda = kstub_cuda_of(device);
    if (!cuda->driver.cuTexObjectCreate || !cuda->driver.cuTexObjectDestroy)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the driver lacks cuTexObjectCreate or cuTexObjectDestroy");
    KSTUB_TRY(check_fit(cuda, memory, options));
    CUDA_RESOURCE_DESC resource;
    describe_memory(&resource, memory, options);
    CUDA_TEXTURE_DESC sampling = describe_sampling(options);
    CUtexObject created = 0;
    KSTUB_TRY(KSTUB_CUDA_CALL(device, cuTexObjectCreate, &created, &resource, &sampling, NULL));
    *texture = created;
    return KSTUB_OK;
}

kstub_status kstub_cuda_destroy_texture(kstub_device *device, uint64_t texture)
{
    return KSTUB_CUDA_CALL(device, cuTexObjectDestroy, texture);
}
