/* Launching, and what a launch may need first: a block size, or more shared memory. */
#include "cuda_backend.h"
#include "plain_launch.h"

/* The leading arguments of both launch calls. The core has checked each number against its limit.
 */
#define LAUNCH_ARGUMENTS(kernel, stream, request)                                                  \
    (kernel)->native, (unsigned)(request)->grid.x, (unsigned)(request)->grid.y,                    \
        (unsigned)(request)->grid.z, (unsigned)(request)->block.x, (unsigned)(request)->block.y,   \
        (unsigned)(request)->block.z, (unsigned)(request)->shared_bytes, stream,                   \
        (void **)(request)->addresses

__attribute__((noinline)) KSTUB_COLD static kstub_status report(const kstub_kernel *kernel,
                                                                const char *call, CUresult result)
{
    return kstub_launch_result(kernel,
                               kstub_cuda_check(kstub_cuda_of(kernel->device), call, result));
}

KSTUB_INLINE kstub_status launch_here(kstub_kernel *kernel, CUstream stream,
                                      const kstub_launch_request *request)
{
    CUresult result = kstub_cuda_of(kernel->device)
                          ->driver.cuLaunchKernel(LAUNCH_ARGUMENTS(kernel, stream, request), NULL);
    return KSTUB_LIKELY(result == CUDA_SUCCESS) ? KSTUB_OK
                                                : report(kernel, "cuLaunchKernel", result);
}

/* From whatever context is current. This is the usual way for a device that we opened, so it does
 * KSTUB_CUDA_CALL's work in place. */
KSTUB_INLINE kstub_status push_and_launch(kstub_kernel *kernel, CUstream stream,
                                          const kstub_launch_request *request)
{
    const struct kstub_cuda *cuda = kstub_cuda_of(kernel->device);
    CUresult result = cuda->driver.cuCtxPushCurrent(cuda->context);
    if (!KSTUB_LIKELY(result == CUDA_SUCCESS))
        return report(kernel, "cuCtxPushCurrent", result);
    kstub_status status = launch_here(kernel, stream, request);
    CUcontext popped;
    cuda->driver.cuCtxPopCurrent(&popped);
    return status;
}

__attribute__((noinline)) kstub_status kstub_cuda_launch(kstub_kernel *kernel,
                                                         const struct kstub_queue *queue,
                                                         const kstub_launch_request *request)
{
    return push_and_launch(kernel, queue->native, request);
}

__attribute__((noinline)) static kstub_status
push_and_launch_linear(kstub_kernel *kernel, CUstream stream, const kstub_linear_request *request)
{
    const kstub_launch_request full = kstub_request_of(request);
    return push_and_launch(kernel, stream, &full);
}

/* The entries ask for this first, so that what they load for the checks serves the launch too. */
KSTUB_INLINE CUcontext current_context(const kstub_kernel *kernel)
{
    CUcontext current = NULL; /* and stays so if the call fails */
    kstub_cuda_of(kernel->device)->driver.cuCtxGetCurrent(&current);
    return current;
}

kstub_status kstub_cuda_entry(kstub_kernel *kernel, const kstub_launch_request *request)
{
    CUcontext current = current_context(kernel);
    struct kstub_queue queue;
    if (!KSTUB_LIKELY(kstub_launch_is_plain(kernel, request, KSTUB_BOUND_BY_GRID, &queue)))
        return kstub_launch_general(kernel, request);
    if (!KSTUB_LIKELY(current == kstub_cuda_of(kernel->device)->context))
        return kstub_cuda_launch(kernel, &(struct kstub_queue){.native = queue.native}, request);
    return launch_here(kernel, queue.native, request);
}

/* The same, with what a linear request lacks folded away. */
kstub_status kstub_cuda_linear_entry(kstub_kernel *kernel, const kstub_linear_request *request)
{
    CUcontext current = current_context(kernel);
    const kstub_launch_request full = kstub_request_of(request);
    struct kstub_queue queue;
    if (!KSTUB_LIKELY(kstub_launch_is_plain(kernel, &full, KSTUB_BOUND_BY_GRID, &queue)))
        return kstub_launch_widen(kernel, request);
    if (!KSTUB_LIKELY(current == kstub_cuda_of(kernel->device)->context))
        return push_and_launch_linear(kernel, queue.native, request);
    return launch_here(kernel, queue.native, &full);
}

kstub_status kstub_cuda_check_cooperative(kstub_kernel *kernel, const kstub_launch_request *request)
{
    kstub_device *device = kernel->device;
    if (!kstub_cuda_of(device)->cooperative)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "%s has no cooperative launches",
                          device->info.name);
    int each = 0, threads = (int)(request->block.x * request->block.y * request->block.z);
    KSTUB_TRY(KSTUB_CUDA_CALL(device, cuOccupancyMaxActiveBlocksPerMultiprocessor, &each,
                              kernel->native, threads, request->shared_bytes));
    int64_t blocks = request->grid.x * request->grid.y * request->grid.z;
    if (blocks > each * device->info.compute_units)
        return kstub_fail(KSTUB_ERROR_LIMIT,
                          "a cooperative grid must run all at once; it has %" PRId64
                          " blocks, and the device holds %" PRId64,
                          blocks, each * device->info.compute_units);
    return KSTUB_OK;
}

kstub_status kstub_cuda_launch_cooperative(kstub_kernel *kernel, const struct kstub_queue *queue,
                                           const kstub_launch_request *request)
{
    KSTUB_TRY(kstub_launch_result(kernel, kstub_cuda_check_cooperative(kernel, request)));
    return kstub_launch_result(kernel,
                               KSTUB_CUDA_CALL(kernel->device, cuLaunchCooperativeKernel,
                                               LAUNCH_ARGUMENTS(kernel, queue->native, request)));
}

kstub_status kstub_cuda_suggest_threads(kstub_kernel *kernel, size_t shared_bytes, int64_t *threads)
{
    struct kstub_cuda_kernel *state = kernel->state;
    uint64_t chosen = atomic_load_explicit(&state->chosen, memory_order_relaxed);
    if (chosen == 0 || chosen >> 32 != shared_bytes) {
        /* The grid that comes with the answer fills the device; it doesn't cover the items. */
        int filling_grid = 0, block = 0;
        KSTUB_TRY(KSTUB_CUDA_CALL(kernel->device, cuOccupancyMaxPotentialBlockSize, &filling_grid,
                                  &block, kernel->native, NULL, shared_bytes,
                                  (int)kernel->limits.threads));
        chosen = (uint64_t)shared_bytes << 32 | (uint32_t)(block > 0 ? block : 1);
        atomic_store_explicit(&state->chosen, chosen, memory_order_relaxed);
    }
    *threads = (uint32_t)chosen;
    return KSTUB_OK;
}

/* Threads share the attribute, so it goes straight to its maximum, and no launch can lower it. */
kstub_status kstub_cuda_reserve_shared(kstub_kernel *kernel, size_t shared_bytes)
{
    struct kstub_cuda_kernel *state = kernel->state;
    if (!kernel->program->borrowed && atomic_load(&state->raised))
        return KSTUB_OK;
    int allowed = 0;
    KSTUB_TRY(KSTUB_CUDA_CALL(kernel->device, cuFuncGetAttribute, &allowed,
                              CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel->native));
    if (shared_bytes <= (size_t)allowed)
        return KSTUB_OK;
    KSTUB_TRY(KSTUB_CUDA_CALL(kernel->device, cuFuncSetAttribute, kernel->native,
                              CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                              (int)kernel->limits.shared_bytes));
    atomic_store(&state->raised_from, allowed);
    atomic_store(&state->raised, true);
    return KSTUB_OK;
}
