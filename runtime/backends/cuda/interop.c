#include "cuda_backend.h"

#include <kstub/cuda_interop.h>

kstub_status kstub_cuda_device_wrap(CUcontext context, kstub_resolver resolver, void *user,
                                    kstub_device **device)
{
    KSTUB_REQUIRE_OUTPUT(device);
    struct kstub_cuda_borrowed borrowed = {context, resolver, user};
    return kstub_device_create(&kstub_cuda_backend, -1, &borrowed, device);
}

kstub_status kstub_cuda_stream_wrap(kstub_device *device, CUstream native, kstub_stream *stream)
{
    KSTUB_REQUIRE_OUTPUT(stream);
    KSTUB_TRY(kstub_device_check_backend(device, KSTUB_BACKEND_CUDA));
    CUcontext context = NULL;
    KSTUB_TRY(KSTUB_CUDA_CALL(device, cuStreamGetCtx, native, &context));
    if (context != kstub_cuda_of(device)->context)
        return kstub_refuse("the CUstream belongs to another context than the device");
    *stream = (kstub_stream){.device = device, .native = native};
    return KSTUB_OK;
}

static bool is_cuda(const kstub_device *device)
{
    return kstub_device_has_backend(device, KSTUB_BACKEND_CUDA);
}

CUcontext kstub_cuda_context(const kstub_device *device)
{
    return is_cuda(device) ? kstub_cuda_of(device)->context : NULL;
}

CUstream kstub_cuda_stream(const kstub_stream *stream)
{
    return stream && is_cuda(stream->device) ? stream->native : NULL;
}

CUevent kstub_cuda_event(const kstub_event *event)
{
    return event && is_cuda(event->device) ? (CUevent)(uintptr_t)event->native : NULL;
}

CUfunction kstub_cuda_function(kstub_kernel *kernel)
{
    return kstub_kernel_native(kernel, KSTUB_BACKEND_CUDA);
}
