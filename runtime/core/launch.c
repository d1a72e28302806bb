/* From a stub to a back end. */
#include "core.h"
#include "profile_hooks.h"

kstub_status kstub_launch_run(kstub_module *module, const kstub_launch_request *request,
                              uint32_t kernel)
{
    kstub_kernel *target = &module->kernels[kernel];
    return atomic_load_explicit(&target->entry, memory_order_acquire)(target, request);
}

static kstub_status prepare(kstub_kernel *kernel, struct kstub_full_request *launch,
                            struct kstub_queue *queue)
{
    const kstub_launch_request *request = &launch->request;
    kstub_device *device = kernel->device;
    if (launch->options)
        KSTUB_TRY(kstub_options_check(device, launch));
    KSTUB_TRY(kstub_stream_resolve(device, request->stream, queue));
    KSTUB_TRY(kstub_kernel_open(kernel));
    if (!(request->flags & KSTUB_LAUNCH_EMPTY))
        return kstub_launch_admit(kernel, launch);
    if (!request->native_event)
        return KSTUB_OK;
    return KSTUB_CALL_OPTIONAL(device, mark, queue, request->native_event);
}

static kstub_status launch_in_full(kstub_kernel *kernel, const kstub_launch_request *request,
                                   kstub_launch_options *options)
{
    struct kstub_full_request admitted = {*request, options};
    struct kstub_queue queue;
    KSTUB_TRY(kstub_prefixed(prepare(kernel, &admitted, &queue), "kernel '%s'", kernel->row->name));
    if (request->flags & KSTUB_LAUNCH_EMPTY)
        return KSTUB_OK;

    const struct kstub_backend_table *backend = kernel->device->backend;
    kstub_launch_function *launch =
        request->flags & KSTUB_LAUNCH_COOPERATIVE ? backend->launch_cooperative : backend->launch;
    if (admitted.options)
        launch = backend->launch_with;
    if (atomic_load_explicit(&kernel->device->profiling, memory_order_acquire))
        return kstub_profile_launch(launch, kernel, &queue, &admitted.request);
    return launch(kernel, &queue, &admitted.request);
}

kstub_status kstub_launch_general(kstub_kernel *kernel, const kstub_launch_request *request)
{
    return launch_in_full(kernel, request, NULL);
}

kstub_status kstub_launch_run_with(kstub_module *module, const kstub_launch_request *request,
                                   uint32_t kernel, const kstub_launch_options *options)
{
    kstub_launch_options copy = *options;
    return launch_in_full(&module->kernels[kernel], request, &copy);
}

kstub_status kstub_launch_run_empty(kstub_module *module, uint32_t kernel,
                                    const kstub_stream *stream, struct _cl_event **native_event)
{
    const kstub_launch_request request = {
        .flags = KSTUB_LAUNCH_EMPTY, .native_event = native_event, .stream = stream};
    return kstub_launch_general(&module->kernels[kernel], &request);
}
