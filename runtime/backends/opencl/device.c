/* Finding, describing and opening devices. */
#include "opencl_backend.h"

#include <stdio.h>

/* Far more than any machine has. */
enum {
    MOST_PLATFORMS = 64,
    MOST_DIMENSIONS = 32,
    TEXT_BYTES = 1024
};

static kstub_status query_version(kstub_device *device)
{
    char text[TEXT_BYTES] = "";
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &text, CL_DEVICE_VERSION));
    const char *version = text + strcspn(text, "0123456789");
    if (strncmp(version, "1.0", 3) == 0 || strncmp(version, "1.1", 3) == 0)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "the device has %s, and 1.2 is needed", text);
    cl_uint non_uniform = *version == '2';
    if (*version >= '3')
        KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &non_uniform,
                                           CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT));
    kstub_opencl_of(device)->non_uniform_groups = non_uniform != 0;
    return KSTUB_OK;
}

static kstub_status query(kstub_device *device)
{
    kstub_device_info *info = &device->info;
    char name[TEXT_BYTES] = "";
    cl_uint units = 0, alignment_bits = 0;
    size_t threads = 0, param_bytes = 0, block[MOST_DIMENSIONS] = {1, 1, 1};
    cl_ulong local_bytes = 0;
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &name, CL_DEVICE_NAME));
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &units, CL_DEVICE_MAX_COMPUTE_UNITS));
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &threads, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &block, CL_DEVICE_MAX_WORK_ITEM_SIZES));
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &local_bytes, CL_DEVICE_LOCAL_MEM_SIZE));
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &param_bytes, CL_DEVICE_MAX_PARAMETER_SIZE));
    KSTUB_TRY(KSTUB_OPENCL_DEVICE_INFO(device, &alignment_bits, CL_DEVICE_MEM_BASE_ADDR_ALIGN));
    snprintf(info->name, sizeof info->name, "%.*s", (int)sizeof info->name - 1, name);
    info->compute_units = units;
    info->max_threads = (int64_t)threads;
    info->max_block = kstub_dim3_of((int64_t)block[0], (int64_t)block[1], (int64_t)block[2]);
    info->max_grid = kstub_dim3_of(INT64_MAX, INT64_MAX, INT64_MAX);
    info->max_shared_bytes = (int64_t)local_bytes;
    info->max_param_bytes = (int64_t)param_bytes;
    kstub_opencl_of(device)->slice_alignment = alignment_bits >= 8 ? alignment_bits / 8 : 1;
    return KSTUB_OK;
}

struct search {
    int wanted, seen;
    bool gpus; /* they are numbered first, so that "opencl" means a GPU where there is one */
};

/* Sets the `id` if the `platform` has the wanted device. */
static kstub_status search_platform(kstub_device *device, struct search *search)
{
    struct kstub_opencl *opencl = kstub_opencl_of(device);
    cl_device_id ids[KSTUB_OPENCL_MOST_DEVICES];
    cl_uint count = 0;
    cl_int error = opencl->driver.clGetDeviceIDs(opencl->platform, KSTUB_OPENCL_ALL_DEVICES,
                                                 KSTUB_OPENCL_MOST_DEVICES, ids, &count);
    /* One vendor's broken driver mustn't hide the devices of the others. */
    if (error != CL_SUCCESS)
        return error == CL_OUT_OF_HOST_MEMORY ? kstub_opencl_check("clGetDeviceIDs", error)
                                              : KSTUB_OK;
    for (cl_uint i = 0; i < count && i < KSTUB_OPENCL_MOST_DEVICES && !opencl->id; i++) {
        cl_ulong type = 0;
        KSTUB_TRY(KSTUB_OPENCL_GET(device, clGetDeviceInfo, &type, ids[i], CL_DEVICE_TYPE));
        if (((type & CL_DEVICE_TYPE_GPU) != 0) == search->gpus && search->seen++ == search->wanted)
            opencl->id = ids[i];
    }
    return KSTUB_OK;
}

static kstub_status find_locked(kstub_device *device, int index)
{
    struct kstub_opencl *opencl = kstub_opencl_of(device);
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    cl_int error = opencl->driver.clGetPlatformIDs(MOST_PLATFORMS, platforms, &count);
    if (error == CL_PLATFORM_NOT_FOUND_KHR || (error == CL_SUCCESS && count == 0))
        return kstub_fail_driver(KSTUB_ERROR_UNAVAILABLE, error,
                                 "the OpenCL loader finds no vendor's driver; PoCL is one that "
                                 "needs no GPU");
    KSTUB_TRY(kstub_opencl_check("clGetPlatformIDs", error));
    struct search search = {.wanted = index};
    for (int pass = 0; pass < 2; pass++) {
        search.gpus = pass == 0;
        for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++) {
            opencl->platform = platforms[i];
            KSTUB_TRY(search_platform(device, &search));
            if (opencl->id)
                return KSTUB_OK;
        }
    }
    return kstub_fail(KSTUB_ERROR_UNAVAILABLE, "the drivers have %d device%s", search.seen,
                      search.seen == 1 ? "" : "s");
}

static kstub_status find_numbered(kstub_device *device, int index)
{
    /* Drivers start up in the first of these calls, and not all of them do so safely. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    KSTUB_TRY(kstub_opencl_driver_load(&kstub_opencl_of(device)->driver, NULL, NULL));
    pthread_mutex_lock(&lock);
    kstub_status status = find_locked(device, index);
    pthread_mutex_unlock(&lock);
    return status;
}

static kstub_status adopt(kstub_device *device, const struct kstub_opencl_borrowed *borrowed)
{
    struct kstub_opencl *opencl = kstub_opencl_of(device);
    KSTUB_TRY(kstub_opencl_driver_load(&opencl->driver, borrowed->resolver, borrowed->user));
    opencl->context = borrowed->context;
    opencl->id = borrowed->id;
    device->default_queue.native = borrowed->queue;
    return borrowed->queue ? kstub_opencl_check_queue(device, borrowed->queue) : KSTUB_OK;
}

kstub_status kstub_opencl_find(kstub_device *device, int index, const void *options)
{
    KSTUB_TRY(options ? adopt(device, options) : find_numbered(device, index));
    return query(device);
}

kstub_status kstub_opencl_open(kstub_device *device)
{
    struct kstub_opencl *opencl = kstub_opencl_of(device);
    KSTUB_TRY(query_version(device));
    if (!opencl->context) {
        const intptr_t properties[] = {CL_CONTEXT_PLATFORM, (intptr_t)opencl->platform, 0};
        KSTUB_TRY(KSTUB_OPENCL_CREATE(device, clCreateContext, &opencl->context, properties, 1,
                                      &opencl->id, NULL, NULL));
        opencl->owns_context = true;
    }
    device->context = opencl->context;
    device->processor = opencl->id;
    if (!device->default_queue.native) {
        KSTUB_TRY(device->backend->create_queue(&device->default_queue));
        opencl->owns_queue = true;
    }
    return KSTUB_OK;
}

kstub_status kstub_opencl_close(kstub_device *device)
{
    struct kstub_opencl *opencl = kstub_opencl_of(device);
    kstub_status status = KSTUB_OK;
    if (opencl->owns_queue) {
        status = device->backend->sync_queue(&device->default_queue);
        status =
            kstub_latest_failure(status, device->backend->destroy_queue(&device->default_queue));
    }
    if (opencl->owns_context)
        status = kstub_latest_failure(status,
                                      KSTUB_OPENCL_CALL(device, clReleaseContext, opencl->context));
    return status;
}
