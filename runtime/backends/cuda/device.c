/* Devices and their contexts. */
#include "cuda_backend.h"

enum {
    SMALL_PARAM_BYTES = 4096,
    LARGE_PARAM_BYTES = 32764, /* from CUDA 12.1 and Volta on */
    LARGE_PARAMS_DRIVER = 12010,
    LARGE_PARAMS_ARCHITECTURE = 7,
    CLUSTERS_ARCHITECTURE = 9
};

kstub_status kstub_cuda_enter(struct kstub_cuda *cuda)
{
    return KSTUB_CUDA_DRIVER_CALL(cuda, cuCtxPushCurrent, cuda->context);
}

kstub_status kstub_cuda_leave(struct kstub_cuda *cuda, const char *call, CUresult result)
{
    /* This can only pass on an older error, and the call has taken effect whatever it says. */
    CUcontext popped;
    cuda->driver.cuCtxPopCurrent(&popped);
    return kstub_cuda_check(cuda, call, result);
}

kstub_status kstub_cuda_query(struct kstub_cuda *cuda, kstub_device_info *info)
{
    int64_t architecture, cooperative;
    const struct {
        CUdevice_attribute attribute;
        int64_t *value;
    } queries[] = {
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &info->compute_units},
        {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, &info->max_threads},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, &info->max_block.x},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, &info->max_block.y},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, &info->max_block.z},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, &info->max_grid.x},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, &info->max_grid.y},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, &info->max_grid.z},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, &info->max_shared_bytes},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, &cuda->plain_shared_bytes},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &architecture},
        {CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, &cooperative},
    };
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        int value = 0;
        KSTUB_TRY(KSTUB_CUDA_DRIVER_CALL(cuda, cuDeviceGetAttribute, &value, queries[i].attribute,
                                         cuda->id));
        *queries[i].value = value;
    }
    if (info->max_shared_bytes < cuda->plain_shared_bytes)
        info->max_shared_bytes = cuda->plain_shared_bytes;
    cuda->cooperative = cooperative != 0;
    cuda->has_clusters = architecture >= CLUSTERS_ARCHITECTURE;

    int version = 0;
    KSTUB_TRY(KSTUB_CUDA_DRIVER_CALL(cuda, cuDriverGetVersion, &version));
    bool large = version >= LARGE_PARAMS_DRIVER && architecture >= LARGE_PARAMS_ARCHITECTURE;
    info->max_param_bytes = large ? LARGE_PARAM_BYTES : SMALL_PARAM_BYTES;
    return KSTUB_CUDA_DRIVER_CALL(cuda, cuDeviceGetName, info->name, (int)sizeof info->name,
                                  cuda->id);
}

static kstub_status find_numbered(struct kstub_cuda *cuda, int index)
{
    int count = 0;
    KSTUB_TRY(kstub_cuda_load(cuda, NULL, NULL));
    KSTUB_TRY(KSTUB_CUDA_DRIVER_CALL(cuda, cuDeviceGetCount, &count));
    if (index >= count)
        return kstub_fail(KSTUB_ERROR_UNAVAILABLE, "the driver has %d device%s", count,
                          count == 1 ? "" : "s");
    return KSTUB_CUDA_DRIVER_CALL(cuda, cuDeviceGet, &cuda->id, index);
}

static kstub_status adopt(kstub_device *device, const struct kstub_cuda_borrowed *borrowed)
{
    struct kstub_cuda *cuda = kstub_cuda_of(device);
    cuda->context = borrowed->context;
    KSTUB_TRY(kstub_cuda_load(cuda, borrowed->resolver, borrowed->user));
    if (!cuda->context)
        KSTUB_TRY(KSTUB_CUDA_DRIVER_CALL(cuda, cuCtxGetCurrent, &cuda->context));
    if (!cuda->context)
        return kstub_refuse("the context is NULL, and this thread has no current one");
    return KSTUB_CUDA_CALL(device, cuCtxGetDevice, &cuda->id);
}

kstub_status kstub_cuda_find(kstub_device *device, int index, const void *options)
{
    struct kstub_cuda *cuda = kstub_cuda_of(device);
    KSTUB_TRY(options ? adopt(device, options) : find_numbered(cuda, index));
    return kstub_cuda_query(cuda, &device->info);
}

kstub_status kstub_cuda_open(kstub_device *device)
{
    struct kstub_cuda *cuda = kstub_cuda_of(device);
    if (!cuda->context) {
        KSTUB_TRY(KSTUB_CUDA_DRIVER_CALL(cuda, cuDevicePrimaryCtxRetain, &cuda->context, cuda->id));
        cuda->retained = true;
    }
    device->context = cuda->context;
    return KSTUB_OK;
}

kstub_status kstub_cuda_close(kstub_device *device)
{
    struct kstub_cuda *cuda = kstub_cuda_of(device);
    if (!cuda->retained)
        return KSTUB_OK;
    return KSTUB_CUDA_DRIVER_CALL(cuda, cuDevicePrimaryCtxRelease, cuda->id);
}
