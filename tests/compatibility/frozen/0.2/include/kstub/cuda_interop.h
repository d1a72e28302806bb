/* Sharing a context, streams and modules with the caller's own CUDA code. The types are cuda.h's
 * CUcontext, CUstream, CUevent and CUfunction, but that header isn't needed. Every call leaves the
 * thread's current context as it found it. For memory, see kstub_wrap() and kstub_borrow(). */
#ifndef KSTUB_CUDA_INTEROP_H
#define KSTUB_CUDA_INTEROP_H

#include <kstub/kstub.h>

KSTUB_BEGIN_DECLS

struct CUctx_st;
struct CUstream_st;
struct CUevent_st;
struct CUfunc_st;

/* A device on the caller's context, which must outlive it; NULL means the current one. `resolver`
 * may be NULL. Close it with kstub_device_close(). It shares memory, events and streams with the
 * other devices on that context. */
KSTUB_API kstub_status kstub_cuda_device_wrap(struct CUctx_st *context, kstub_resolver resolver,
                                              void *user, kstub_device **device);

/* The caller's stream, as a value. It holds nothing, so destroying it is optional. */
KSTUB_API kstub_status kstub_cuda_stream_wrap(kstub_device *device, struct CUstream_st *native,
                                              kstub_stream *stream);

/* Native handles, which stay ours. Each is NULL for an object of another back end. */
KSTUB_API struct CUctx_st *kstub_cuda_context(const kstub_device *device);
KSTUB_API struct CUstream_st *kstub_cuda_stream(const kstub_stream *stream);
KSTUB_API struct CUevent_st *kstub_cuda_event(const kstub_event *event);

/* Also NULL, with a message, if the kernel's source can't be built. */
KSTUB_API struct CUfunc_st *kstub_cuda_function(kstub_kernel *kernel);

/* The CUdeviceptr of a pointer to a handle on a CUDA device. */
#define kstub_cuda_pointer(memory) ((unsigned long long)KSTUB_CONST_RAW_(memory)->native)

KSTUB_END_DECLS

#endif
