#include "opencl_backend.h"

#include <kstub/opencl_interop.h>

kstub_status kstub_opencl_check_queue(const kstub_device *device, cl_command_queue queue)
{
    const struct kstub_opencl *opencl = kstub_opencl_of(device);
    cl_context context = NULL;
    cl_device_id id = NULL;
    cl_ulong properties = 0;
    KSTUB_TRY(KSTUB_OPENCL_GET(device, clGetCommandQueueInfo, &context, queue, CL_QUEUE_CONTEXT));
    KSTUB_TRY(KSTUB_OPENCL_GET(device, clGetCommandQueueInfo, &id, queue, CL_QUEUE_DEVICE));
    KSTUB_TRY(
        KSTUB_OPENCL_GET(device, clGetCommandQueueInfo, &properties, queue, CL_QUEUE_PROPERTIES));
    if (context != opencl->context || id != opencl->id)
        return kstub_refuse("the queue belongs to another %s",
                            context != opencl->context ? "context" : "device");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the queue runs out of order, and a stream runs in order");
    return KSTUB_OK;
}

kstub_status kstub_opencl_device_wrap(cl_context context, cl_device_id id, cl_command_queue queue,
                                      kstub_resolver resolver, void *user, kstub_device **device)
{
    KSTUB_REQUIRE_OUTPUT(device);
    KSTUB_REQUIRE(context);
    KSTUB_REQUIRE(id);
    struct kstub_opencl_borrowed borrowed = {context, id, queue, resolver, user};
    return kstub_device_create(&kstub_opencl_backend, -1, &borrowed, device);
}

kstub_status kstub_opencl_stream_wrap(kstub_device *device, cl_command_queue native,
                                      kstub_stream *stream)
{
    KSTUB_REQUIRE_OUTPUT(stream);
    KSTUB_REQUIRE(native);
    KSTUB_TRY(kstub_device_check_backend(device, KSTUB_BACKEND_OPENCL));
    KSTUB_TRY(kstub_opencl_check_queue(device, native));
    *stream = (kstub_stream){.device = device, .native = native};
    return KSTUB_OK;
}

static bool is_opencl(const kstub_device *device)
{
    return kstub_device_has_backend(device, KSTUB_BACKEND_OPENCL);
}

cl_context kstub_opencl_context(const kstub_device *device)
{
    return is_opencl(device) ? kstub_opencl_of(device)->context : NULL;
}

cl_device_id kstub_opencl_device_id(const kstub_device *device)
{
    return is_opencl(device) ? kstub_opencl_of(device)->id : NULL;
}

cl_command_queue kstub_opencl_queue(const kstub_stream *stream)
{
    return stream && is_opencl(stream->device) ? stream->native : NULL;
}

cl_event kstub_opencl_event(const kstub_event *event)
{
    return event && is_opencl(event->device) ? (cl_event)(uintptr_t)event->native : NULL;
}

cl_kernel kstub_opencl_kernel(kstub_kernel *kernel)
{
    cl_kernel native = kstub_kernel_native(kernel, KSTUB_BACKEND_OPENCL);
    if (native) {
        struct kstub_opencl_kernel *state = kernel->state;
        pthread_mutex_lock(&state->lock);
        state->exposed = true;
        pthread_mutex_unlock(&state->lock);
    }
    return native;
}
