/* From a stub to a back end. */
#include "plain_launch.h"
#include "profile_hooks.h"
#include "validation/validation.h"

kstub_status kstub_launch_run(kstub_module *module, const kstub_launch_request *request,
                              uint32_t kernel)
{
    kstub_kernel *target = &module->kernels[kernel];
    return atomic_load_explicit(&target->entry, memory_order_acquire)(target, request);
}

kstub_status kstub_launch_run_linear(kstub_module *module, const kstub_linear_request *request,
                                     uint32_t kernel)
{
    kstub_kernel *target = &module->kernels[kernel];
    return atomic_load_explicit(&target->linear_entry, memory_order_acquire)(target, request);
}

kstub_status kstub_launch_widen(kstub_kernel *kernel, const kstub_linear_request *request)
{
    const kstub_launch_request full = kstub_request_of(request);
    return atomic_load_explicit(&kernel->entry, memory_order_acquire)(kernel, &full);
}

static bool is_set(kstub_dim3 dim)
{
    return (dim.x | dim.y | dim.z) != 0;
}

/* Refuses options that are malformed, or that the back end can't honour. Sets them to NULL if they
 * ask for nothing, and gives a cluster all three sizes. */
__attribute__((noinline)) static kstub_status check_options(const kstub_device *device,
                                                            struct kstub_full_request *launch)
{
    kstub_launch_options *options = launch->options;
    kstub_dim3 cluster = options->cluster;
    const struct {
        const char *name;
        enum kstub_option option;
        bool is_set;
    } members[] = {
        {"offset", KSTUB_OPTION_OFFSET, is_set(options->offset)},
        {"wait_events", KSTUB_OPTION_WAIT_EVENTS, options->wait_count > 0},
        {"cluster", KSTUB_OPTION_CLUSTER, is_set(cluster)},
        {"attributes", KSTUB_OPTION_ATTRIBUTES, options->attribute_count > 0},
    };
    launch->options = NULL;
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        if (!members[i].is_set)
            continue;
        if (!(device->backend->options & members[i].option))
            return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "%s can't honour the launch option '%s'",
                              device->info.selector, members[i].name);
        launch->options = options;
    }
    if ((cluster.x | cluster.y | cluster.z) < 0)
        return kstub_refuse("the cluster is " DIM3_FORMAT ", and no size can be negative",
                            DIM3_VALUES(cluster));
    if ((options->offset.x | options->offset.y | options->offset.z) < 0)
        return kstub_refuse("the offset is " DIM3_FORMAT ", and no part of it can be negative",
                            DIM3_VALUES(options->offset));
    if (is_set(cluster))
        options->cluster = kstub_cluster_complete(cluster);
    KSTUB_TRY(
        kstub_list_check(options->wait_events, options->wait_count, "wait_events", "wait_count"));
    for (size_t i = 0; i < options->wait_count; i++)
        if (!options->wait_events[i])
            return kstub_refuse("wait_events[%zu] is NULL", i);
    return kstub_list_check(options->attributes, options->attribute_count, "attributes",
                            "attribute_count");
}

static kstub_status prepare(kstub_kernel *kernel, struct kstub_full_request *launch,
                            struct kstub_queue *queue)
{
    const kstub_launch_request *request = &launch->request;
    kstub_device *device = kernel->device;
    if (launch->options)
        KSTUB_TRY(check_options(device, launch));
    KSTUB_TRY(kstub_stream_resolve(device, request->stream, queue));
    KSTUB_TRY(kstub_kernel_open(kernel));
    if (!(request->flags & KSTUB_LAUNCH_EMPTY)) {
        KSTUB_TRY(kstub_launch_admit(kernel, launch));
        return kstub_is_validating(device) ? kstub_validate_launch(kernel, request) : KSTUB_OK;
    }
    if (!request->native_event && !launch->options)
        return KSTUB_OK;
    return KSTUB_CALL_OPTIONAL(device, launch_empty, queue, launch);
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
    if (kstub_is_watched(kernel->device, KSTUB_WATCHER_PROFILE))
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
