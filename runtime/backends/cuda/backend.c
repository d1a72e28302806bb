/* The CUDA back end's table, with the entries that are little more than a driver call. */
#include "cuda_backend.h"

kstub_status kstub_cuda_sync(kstub_device *device)
{
    return KSTUB_CUDA_CALL(device, cuCtxSynchronize, );
}

kstub_status kstub_cuda_create_queue(struct kstub_queue *queue)
{
    CUstream created = NULL;
    KSTUB_TRY(KSTUB_CUDA_CALL(queue->device, cuStreamCreate, &created, CU_STREAM_NON_BLOCKING));
    queue->native = created;
    return KSTUB_OK;
}

kstub_status kstub_cuda_destroy_queue(const struct kstub_queue *queue)
{
    return KSTUB_CUDA_CALL(queue->device, cuStreamDestroy, queue->native);
}

kstub_status kstub_cuda_sync_queue(const struct kstub_queue *queue)
{
    return KSTUB_CUDA_CALL(queue->device, cuStreamSynchronize, queue->native);
}

static CUevent event_of(uint64_t event)
{
    return (CUevent)(uintptr_t)event;
}

kstub_status kstub_cuda_create_event(kstub_device *device, uint64_t *event)
{
    CUevent created = NULL;
    KSTUB_TRY(KSTUB_CUDA_CALL(device, cuEventCreate, &created, 0));
    *event = (uintptr_t)created;
    return KSTUB_OK;
}

kstub_status kstub_cuda_destroy_event(kstub_device *device, uint64_t event)
{
    return KSTUB_CUDA_CALL(device, cuEventDestroy, event_of(event));
}

kstub_status kstub_cuda_record_event(const struct kstub_queue *queue, uint64_t *event)
{
    return KSTUB_CUDA_CALL(queue->device, cuEventRecord, event_of(*event), queue->native);
}

kstub_status kstub_cuda_sync_event(kstub_device *device, uint64_t event)
{
    return KSTUB_CUDA_CALL(device, cuEventSynchronize, event_of(event));
}

kstub_status kstub_cuda_query_event(kstub_device *device, uint64_t event, bool *reached)
{
    struct kstub_cuda *cuda = kstub_cuda_of(device);
    KSTUB_TRY(kstub_cuda_enter(cuda));
    CUresult result = cuda->driver.cuEventQuery(event_of(event));
    *reached = result == CUDA_SUCCESS;
    return kstub_cuda_leave(cuda, "cuEventQuery",
                            result == CUDA_ERROR_NOT_READY ? CUDA_SUCCESS : result);
}

kstub_status kstub_cuda_wait_event(const struct kstub_queue *queue, uint64_t event)
{
    return KSTUB_CUDA_CALL(queue->device, cuStreamWaitEvent, queue->native, event_of(event), 0);
}

kstub_status kstub_cuda_time_events(kstub_device *device, uint64_t start, uint64_t end,
                                    double *milliseconds)
{
    float elapsed = 0;
    KSTUB_TRY(
        KSTUB_CUDA_CALL(device, cuEventElapsedTime, &elapsed, event_of(start), event_of(end)));
    *milliseconds = elapsed;
    return KSTUB_OK;
}

kstub_status kstub_cuda_allocate(kstub_device *device, size_t size, uint64_t *native)
{
    CUdeviceptr pointer = 0;
    KSTUB_TRY(KSTUB_CUDA_CALL(device, cuMemAlloc, &pointer, size));
    *native = pointer;
    return KSTUB_OK;
}

kstub_status kstub_cuda_release(kstub_device *device, uint64_t native)
{
    return KSTUB_CUDA_CALL(device, cuMemFree, native);
}

/* Portable memory counts as page-locked in every context, so it also serves another GPU. */
kstub_status kstub_cuda_allocate_pinned(kstub_device *device, size_t size,
                                        struct kstub_pinned *pinned)
{
    const struct kstub_cuda_driver *driver = &kstub_cuda_of(device)->driver;
    if (!driver->cuMemHostAlloc || !driver->cuMemFreeHost)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the driver lacks cuMemHostAlloc or cuMemFreeHost");
    return KSTUB_CUDA_CALL(device, cuMemHostAlloc, &pinned->pointer, size,
                           CU_MEMHOSTALLOC_PORTABLE);
}

kstub_status kstub_cuda_release_pinned(kstub_device *device, const struct kstub_pinned *pinned)
{
    return KSTUB_CUDA_CALL(device, cuMemFreeHost, pinned->pointer);
}

kstub_status kstub_cuda_release_program(kstub_device *device, struct kstub_program *program)
{
    return KSTUB_CUDA_CALL(device, cuModuleUnload, program->native);
}

/* A symbol that is missing needn't be a failure, so it leaves the thread's error alone. */
kstub_status kstub_cuda_find_global(kstub_device *device, const struct kstub_program *program,
                                    const char *symbol, uint64_t *native, size_t *size)
{
    struct kstub_cuda *cuda = kstub_cuda_of(device);
    if (!cuda->driver.cuModuleGetGlobal)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "the driver lacks cuModuleGetGlobal_v2");
    CUdeviceptr pointer = 0;
    KSTUB_TRY(kstub_cuda_enter(cuda));
    CUresult result = cuda->driver.cuModuleGetGlobal(&pointer, size, program->native, symbol);
    bool is_missing = result == CUDA_ERROR_NOT_FOUND;
    KSTUB_TRY(kstub_cuda_leave(cuda, "cuModuleGetGlobal", is_missing ? CUDA_SUCCESS : result));
    *native = pointer;
    return is_missing ? KSTUB_ERROR_NOT_FOUND : KSTUB_OK;
}

/* kstub_cache_config has CUfunc_cache's values. */
kstub_status kstub_cuda_set_cache_config(kstub_kernel *kernel, kstub_cache_config config)
{
    return KSTUB_CUDA_CALL(kernel->device, cuFuncSetCacheConfig, kernel->native,
                           (CUfunc_cache)config);
}

const struct kstub_backend_table kstub_cuda_backend = {
    .name = "cuda",
    .id = KSTUB_BACKEND_CUDA,
    .formats = (const kstub_format[]){KSTUB_FORMAT_CUDA_IMAGE, KSTUB_FORMAT_NONE},
    .state_size = sizeof(struct kstub_cuda),
    .binary_starts = {"\177ELF", "\x50\xed\x55\xba"}, /* a cubin and a fatbin */
    .find = kstub_cuda_find,
    .open = kstub_cuda_open,
    .close = kstub_cuda_close,
    .build_program = kstub_cuda_build_program,
    .open_kernel = kstub_cuda_open_kernel,
    KSTUB_CUDA_SHARED_MEMBERS};
