/* From a stub to a back end. The usual launch is a row of comparisons and a jump. Any other, and
 * any that fails one of them, takes the general path, which does everything in turn and says why.
 */
#include "core.h"
#include "profile_hooks.h"

static kstub_status prepare(kstub_kernel *kernel, const kstub_stream *stream, void **native,
                            kstub_launch_request *request, const size_t *shared_sizes)
{
    KSTUB_TRY(kstub_stream_resolve(kernel->device, stream, native));
    KSTUB_TRY(kstub_kernel_open(kernel));
    if (!(request->flags & KSTUB_LAUNCH_EMPTY))
        return kstub_launch_admit(kernel, request, shared_sizes);
    if (!request->native_event)
        return KSTUB_OK;
    return KSTUB_CALL_OPTIONAL(kernel->device, mark, kernel->device, *native,
                               request->native_event);
}

__attribute__((noinline)) static kstub_status
run_general(kstub_kernel *kernel, const kstub_stream *stream, const kstub_launch_request *original,
            void *const *addresses, const size_t *shared_sizes)
{
    kstub_launch_request request = *original;
    void *native;
    kstub_status status = prepare(kernel, stream, &native, &request, shared_sizes);
    if (status != KSTUB_OK)
        return kstub_fail_in(status, "kernel '%s'", kernel->descriptor->name);
    if (request.flags & KSTUB_LAUNCH_EMPTY)
        return KSTUB_OK;

    const struct kstub_backend_table *backend = kernel->device->backend;
    kstub_launch_function *launch =
        request.flags & KSTUB_LAUNCH_COOPERATIVE ? backend->launch_cooperative : backend->launch;
    if (atomic_load_explicit(&kernel->device->profiling, memory_order_acquire))
        return kstub_profile_launch(launch, kernel, native, &request, addresses, shared_sizes);
    return launch(kernel, native, &request, addresses, shared_sizes);
}

static inline bool fits(const kstub_dim3 *size, const kstub_dim3 *limit)
{
    return KSTUB_LIKELY(size->x <= limit->x) && KSTUB_LIKELY(size->y <= limit->y) &&
           KSTUB_LIKELY(size->z <= limit->z);
}

static inline bool is_plain(const kstub_launch_request *request, const kstub_kernel *kernel)
{
    const struct kstub_kernel_limits *limits = &kernel->limits;
    const kstub_dim3 *block = &request->block;
    return KSTUB_LIKELY(!(request->flags & kernel->unusual_flags)) &&
           KSTUB_LIKELY(request->shared_bytes <= (uint64_t)limits->plain_shared_bytes) &&
           fits(&request->grid, &limits->grid) && fits(block, &limits->block) &&
           KSTUB_LIKELY((uint64_t)block->x * (uint64_t)block->y * (uint64_t)block->z <=
                        (uint64_t)limits->threads);
}

kstub_status kstub_launch_run(kstub_module *module, uint32_t kernel, const kstub_stream *stream,
                              const kstub_launch_request *request, void *const *addresses,
                              const size_t *shared_sizes)
{
    kstub_kernel *target = &module->kernels[kernel];
    kstub_device *device = module->device;
    kstub_launch_function *launch = atomic_load_explicit(&target->direct, memory_order_acquire);
    if (KSTUB_LIKELY(launch) && is_plain(request, target) &&
        KSTUB_LIKELY(!atomic_load_explicit(&device->profiling, memory_order_relaxed))) {
        if (!stream)
            return launch(target, device->default_stream, request, addresses, shared_sizes);
        if (KSTUB_LIKELY(stream->device == device))
            return launch(target, stream->native, request, addresses, shared_sizes);
    }
    return run_general(target, stream, request, addresses, shared_sizes);
}
