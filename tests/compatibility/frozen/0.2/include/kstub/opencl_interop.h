/* Sharing a context, queues and programs with the caller's own OpenCL code. The types are CL/cl.h's
 * cl_context, cl_device_id and kin, but that header isn't needed. Nothing borrowed is retained or
 * released. For memory, see kstub_wrap() and kstub_borrow(). */
#ifndef KSTUB_OPENCL_INTEROP_H
#define KSTUB_OPENCL_INTEROP_H

#include <kstub/kstub.h>

KSTUB_BEGIN_DECLS

struct _cl_context;
struct _cl_device_id;
struct _cl_command_queue;
struct _cl_kernel;

/* A device on the caller's context. `queue`, which must run in order, becomes the default stream;
 * given NULL, the device makes its own. Both must outlive the device. `resolver` may be NULL. Close
 * it with kstub_device_close(). */
KSTUB_API kstub_status kstub_opencl_device_wrap(struct _cl_context *context,
                                                struct _cl_device_id *id,
                                                struct _cl_command_queue *queue,
                                                kstub_resolver resolver, void *user,
                                                kstub_device **device);

/* The caller's in-order queue, as a value. It holds nothing, so destroying it is optional. */
KSTUB_API kstub_status kstub_opencl_stream_wrap(kstub_device *device,
                                                struct _cl_command_queue *native,
                                                kstub_stream *stream);

/* Native handles, which stay ours. Each is NULL for an object of another back end. The default
 * queue is that of kstub_stream_default(). */
KSTUB_API struct _cl_context *kstub_opencl_context(const kstub_device *device);
KSTUB_API struct _cl_device_id *kstub_opencl_device_id(const kstub_device *device);
KSTUB_API struct _cl_command_queue *kstub_opencl_queue(const kstub_stream *stream);
KSTUB_API struct _cl_event *kstub_opencl_event(const kstub_event *event);

/* Also NULL, with a message, if the kernel's source can't be built. From now on its stub sets every
 * argument at every launch. Don't set any while another thread launches it. */
KSTUB_API struct _cl_kernel *kstub_opencl_kernel(kstub_kernel *kernel);

/* The cl_mem of a pointer to a handle on an OpenCL device. */
#define kstub_opencl_buffer(memory) ((struct _cl_mem *)(uintptr_t)KSTUB_CONST_RAW_(memory)->native)

KSTUB_END_DECLS

#endif
