/* The OpenCL back end's table, with the entries that are little more than a driver call. */
#include "memory/opencl_memory.h"

static kstub_status create_queue(struct kstub_queue *queue)
{
    const struct kstub_opencl *opencl = kstub_opencl_of(queue->device);
    return KSTUB_OPENCL_CREATE(queue->device, clCreateCommandQueue, &queue->native, opencl->context,
                               opencl->id, CL_QUEUE_PROFILING_ENABLE);
}

static kstub_status destroy_queue(const struct kstub_queue *queue)
{
    return KSTUB_OPENCL_CALL(queue->device, clReleaseCommandQueue, queue->native);
}

static kstub_status sync_queue(const struct kstub_queue *queue)
{
    return KSTUB_OPENCL_CALL(queue->device, clFinish, queue->native);
}

static cl_event event_of(uint64_t event)
{
    return (cl_event)(uintptr_t)event;
}

static kstub_status destroy_event(kstub_device *device, uint64_t event)
{
    return event ? KSTUB_OPENCL_CALL(device, clReleaseEvent, event_of(event)) : KSTUB_OK;
}

static kstub_status mark(const struct kstub_queue *queue, cl_event *event)
{
    return KSTUB_OPENCL_CALL(queue->device, clEnqueueMarkerWithWaitList, queue->native, 0, NULL,
                             event);
}

/* Later work on the queue still has to follow the events that the launch would have waited for. */
static kstub_status launch_empty(const struct kstub_queue *queue,
                                 const struct kstub_full_request *launch)
{
    const kstub_launch_options *options = launch->options;
    cl_event *event = launch->request.native_event;
    if (options && options->wait_count > 0)
        return KSTUB_OPENCL_CALL(queue->device, clEnqueueBarrierWithWaitList, queue->native,
                                 (cl_uint)options->wait_count, options->wait_events, event);
    return event ? mark(queue, event) : KSTUB_OK;
}

/* A cl_event is used once, so each recording makes another. */
static kstub_status record_event(const struct kstub_queue *queue, uint64_t *event)
{
    cl_event marker = NULL;
    KSTUB_TRY(mark(queue, &marker));
    uint64_t old = *event;
    *event = (uintptr_t)marker;
    KSTUB_TRY(destroy_event(queue->device, old));
    /* Another queue may wait for it, or the caller poll it, only once it has been submitted. */
    return KSTUB_OPENCL_CALL(queue->device, clFlush, queue->native);
}

static kstub_status sync_event(kstub_device *device, uint64_t event)
{
    return KSTUB_OPENCL_CALL(device, clWaitForEvents, 1, &(cl_event){event_of(event)});
}

static kstub_status query_event(kstub_device *device, uint64_t event, bool *reached)
{
    cl_int state = 0;
    KSTUB_TRY(KSTUB_OPENCL_GET(device, clGetEventInfo, &state, event_of(event),
                               CL_EVENT_COMMAND_EXECUTION_STATUS));
    *reached = state == CL_COMPLETE;
    return state < 0 ? kstub_opencl_check("the work before the event", state) : KSTUB_OK;
}

static kstub_status wait_event(const struct kstub_queue *queue, uint64_t event)
{
    return KSTUB_OPENCL_CALL(queue->device, clEnqueueBarrierWithWaitList, queue->native, 1,
                             &(cl_event){event_of(event)}, NULL);
}

static kstub_status read_clock(kstub_device *device, uint64_t event, cl_ulong *nanoseconds)
{
    kstub_status status = KSTUB_OPENCL_GET(device, clGetEventProfilingInfo, nanoseconds,
                                           event_of(event), CL_PROFILING_COMMAND_END);
    if (status != KSTUB_OK && kstub_last_driver_error() == CL_PROFILING_INFO_NOT_AVAILABLE)
        return kstub_prefixed(KSTUB_ERROR_UNSUPPORTED,
                              "timing needs a queue with CL_QUEUE_PROFILING_ENABLE");
    /* rusticl 22.3 reports success, and numbers the stages of every event from 0 to 3. */
    if (status == KSTUB_OK && *nanoseconds <= 3)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the driver of %s gives its events no time; use kstub_stream_sync() and "
                          "the host's clock",
                          device->info.selector);
    return status;
}

static kstub_status time_events(kstub_device *device, uint64_t start, uint64_t end,
                                double *milliseconds)
{
    cl_ulong from = 0, to = 0;
    KSTUB_TRY(read_clock(device, start, &from));
    KSTUB_TRY(read_clock(device, end, &to));
    *milliseconds = (double)(int64_t)(to - from) / 1e6;
    return KSTUB_OK;
}

static kstub_status allocate(kstub_device *device, size_t size, uint64_t *native)
{
    return KSTUB_OPENCL_CREATE(device, clCreateBuffer, native, kstub_opencl_of(device)->context,
                               CL_MEM_READ_WRITE, size, NULL);
}

static kstub_status release(kstub_device *device, uint64_t native)
{
    return KSTUB_OPENCL_CALL(device, clReleaseMemObject, kstub_opencl_mem(native));
}

static kstub_status release_program(kstub_device *device, struct kstub_program *program)
{
    return KSTUB_OPENCL_CALL(device, clReleaseProgram, program->native);
}

const struct kstub_backend_table kstub_opencl_backend = {
    .name = "opencl",
    .id = KSTUB_BACKEND_OPENCL,
    .formats = (const kstub_format[]){KSTUB_FORMAT_OPENCL_TEXT, KSTUB_FORMAT_NONE},
    .state_size = sizeof(struct kstub_opencl),
    .options = KSTUB_OPTION_OFFSET | KSTUB_OPTION_WAIT_EVENTS,
    .shared_param_bytes = sizeof(void *),
    .binary_starts = {"\177ELF"},
    .handle_name = "an OpenCL handle",
    .threads_advice = "; if the driver reports less than it can run, set 'allow_threads' in "
                      "kstub_load_options",
    .find = kstub_opencl_find,
    .open = kstub_opencl_open,
    .close = kstub_opencl_close,
    .create_queue = create_queue,
    .destroy_queue = destroy_queue,
    .sync_queue = sync_queue,
    .destroy_event = destroy_event,
    .record_event = record_event,
    .sync_event = sync_event,
    .query_event = query_event,
    .wait_event = wait_event,
    .time_events = time_events,
    .allocate = allocate,
    .release = release,
    .allocate_pinned = kstub_opencl_allocate_pinned,
    .release_pinned = kstub_opencl_release_pinned,
    .create_view = kstub_opencl_create_view,
    .locate = kstub_opencl_locate,
    .check_wrapped = kstub_opencl_check_wrapped,
    .upload = kstub_opencl_upload,
    .download = kstub_opencl_download,
    .copy = kstub_opencl_copy,
    .fill = kstub_opencl_fill,
    .inspect = kstub_opencl_inspect,
    .constant_limit = kstub_opencl_constant_limit,
    .transfer_rows = kstub_opencl_transfer_rows,
    .map = kstub_opencl_map,
    .unmap = kstub_opencl_unmap,
    .create_image = kstub_opencl_create_image,
    .transfer_pixels = kstub_opencl_transfer_pixels,
    .create_sampler = kstub_opencl_create_sampler,
    .destroy_sampler = kstub_opencl_destroy_sampler,
    .build_program = kstub_opencl_build_program,
    .release_program = release_program,
    .open_kernel = kstub_opencl_open_kernel,
    .close_kernel = kstub_opencl_close_kernel,
    .launch = kstub_opencl_launch,
    .entry = kstub_opencl_entry,
    .launch_with = kstub_opencl_launch_with,
    .launch_empty = launch_empty,
};
