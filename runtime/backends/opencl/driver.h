/* The part of OpenCL 1.2 that the back end uses, declared here so that building it needs no OpenCL
 * headers. A test compares the list with CL/cl.h. */
#ifndef RUNTIME_OPENCL_DRIVER_H
#define RUNTIME_OPENCL_DRIVER_H

#include "constants.h"

#include <kstub/device.h>

/* cl_image_format and cl_image_desc. */
struct kstub_opencl_format {
    uint32_t order, type;
};

struct kstub_opencl_description {
    uint32_t type;
    size_t width, height, depth, layers, row_pitch, plane_pitch;
    uint32_t levels, samples;
    struct _cl_mem *buffer;
};

#ifndef CL_SUCCESS
typedef struct kstub_opencl_format cl_image_format;
typedef struct kstub_opencl_description cl_image_desc;
typedef struct _cl_sampler *cl_sampler;
typedef int32_t cl_int;
typedef uint32_t cl_uint;
typedef uint64_t cl_ulong;
typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;
#define KSTUB_OPENCL_OWN_DECLARATIONS
#endif

#define KSTUB_OPENCL_QUERY_ cl_uint, size_t, void *, size_t *
#define KSTUB_OPENCL_BOX_ const size_t *, const size_t *, size_t, size_t
#define KSTUB_OPENCL_RECT_ const size_t *, KSTUB_OPENCL_BOX_, size_t, size_t
#define KSTUB_OPENCL_EVENTS_ cl_uint, const cl_event *, cl_event *

/* X(result, name, parameters) */
/* clang-format off */
#define KSTUB_OPENCL_REQUIRED_FUNCTIONS(X)                                                         \
    X(cl_int, clGetPlatformIDs, (cl_uint, cl_platform_id *, cl_uint *))                            \
    X(cl_int, clGetDeviceIDs, (cl_platform_id, cl_ulong, cl_uint, cl_device_id *, cl_uint *))      \
    X(cl_int, clGetDeviceInfo, (cl_device_id, KSTUB_OPENCL_QUERY_))                                \
    X(cl_context, clCreateContext,                                                                 \
      (const intptr_t *, cl_uint, const cl_device_id *,                                            \
       void (*)(const char *, const void *, size_t, void *), void *, cl_int *))                    \
    X(cl_int, clReleaseContext, (cl_context))                                                      \
    X(cl_command_queue, clCreateCommandQueue, (cl_context, cl_device_id, cl_ulong, cl_int *))      \
    X(cl_int, clGetCommandQueueInfo, (cl_command_queue, KSTUB_OPENCL_QUERY_))                      \
    X(cl_int, clReleaseCommandQueue, (cl_command_queue))                                           \
    X(cl_int, clFlush, (cl_command_queue))                                                         \
    X(cl_int, clFinish, (cl_command_queue))                                                        \
    X(cl_int, clEnqueueMarkerWithWaitList, (cl_command_queue, KSTUB_OPENCL_EVENTS_))               \
    X(cl_int, clEnqueueBarrierWithWaitList, (cl_command_queue, KSTUB_OPENCL_EVENTS_))              \
    X(cl_int, clWaitForEvents, (cl_uint, const cl_event *))                                        \
    X(cl_int, clGetEventInfo, (cl_event, KSTUB_OPENCL_QUERY_))                                     \
    X(cl_int, clGetEventProfilingInfo, (cl_event, KSTUB_OPENCL_QUERY_))                            \
    X(cl_int, clReleaseEvent, (cl_event))                                                          \
    X(cl_mem, clCreateBuffer, (cl_context, cl_ulong, size_t, void *, cl_int *))                    \
    X(cl_mem, clCreateSubBuffer, (cl_mem, cl_ulong, cl_uint, const void *, cl_int *))              \
    X(cl_int, clGetMemObjectInfo, (cl_mem, KSTUB_OPENCL_QUERY_))                                   \
    X(cl_int, clReleaseMemObject, (cl_mem))                                                        \
    X(cl_int, clEnqueueWriteBuffer,                                                                \
      (cl_command_queue, cl_mem, cl_uint, size_t, size_t, const void *, KSTUB_OPENCL_EVENTS_))     \
    X(cl_int, clEnqueueReadBuffer,                                                                 \
      (cl_command_queue, cl_mem, cl_uint, size_t, size_t, void *, KSTUB_OPENCL_EVENTS_))           \
    X(cl_int, clEnqueueCopyBuffer,                                                                 \
      (cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t, KSTUB_OPENCL_EVENTS_))            \
    X(cl_int, clEnqueueFillBuffer,                                                                 \
      (cl_command_queue, cl_mem, const void *, size_t, size_t, size_t, KSTUB_OPENCL_EVENTS_))      \
    X(cl_program, clCreateProgramWithSource,                                                       \
      (cl_context, cl_uint, const char **, const size_t *, cl_int *))                              \
    X(cl_program, clCreateProgramWithBinary,                                                       \
      (cl_context, cl_uint, const cl_device_id *, const size_t *, const unsigned char **,          \
       cl_int *, cl_int *))                                                                        \
    X(cl_int, clBuildProgram,                                                                      \
      (cl_program, cl_uint, const cl_device_id *, const char *, void (*)(cl_program, void *),      \
       void *))                                                                                    \
    X(cl_int, clGetProgramInfo, (cl_program, KSTUB_OPENCL_QUERY_))                                 \
    X(cl_int, clGetProgramBuildInfo, (cl_program, cl_device_id, KSTUB_OPENCL_QUERY_))              \
    X(cl_int, clReleaseProgram, (cl_program))                                                      \
    X(cl_kernel, clCreateKernel, (cl_program, const char *, cl_int *))                             \
    X(cl_int, clGetKernelInfo, (cl_kernel, KSTUB_OPENCL_QUERY_))                                   \
    X(cl_int, clGetKernelArgInfo, (cl_kernel, cl_uint, KSTUB_OPENCL_QUERY_))                       \
    X(cl_int, clGetKernelWorkGroupInfo, (cl_kernel, cl_device_id, KSTUB_OPENCL_QUERY_))            \
    X(cl_int, clReleaseKernel, (cl_kernel))                                                        \
    X(cl_int, clSetKernelArg, (cl_kernel, cl_uint, size_t, const void *))                          \
    X(cl_int, clEnqueueNDRangeKernel,                                                              \
      (cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, const size_t *,       \
       KSTUB_OPENCL_EVENTS_))

/* Every driver has these too, but a resolver that was written for release 0.1 doesn't. */
#define KSTUB_OPENCL_OPTIONAL_FUNCTIONS(X)                                                         \
    X(cl_int, clEnqueueWriteBufferRect,                                                            \
      (cl_command_queue, cl_mem, cl_uint, KSTUB_OPENCL_RECT_, const void *, KSTUB_OPENCL_EVENTS_)) \
    X(cl_int, clEnqueueReadBufferRect,                                                             \
      (cl_command_queue, cl_mem, cl_uint, KSTUB_OPENCL_RECT_, void *, KSTUB_OPENCL_EVENTS_))       \
    X(cl_int, clEnqueueCopyBufferRect,                                                             \
      (cl_command_queue, cl_mem, cl_mem, KSTUB_OPENCL_RECT_, KSTUB_OPENCL_EVENTS_))                \
    X(cl_int, clGetSupportedImageFormats,                                                          \
      (cl_context, cl_ulong, cl_uint, cl_uint, cl_image_format *, cl_uint *))                      \
    X(cl_mem, clCreateImage,                                                                       \
      (cl_context, cl_ulong, const cl_image_format *, const cl_image_desc *, void *, cl_int *))    \
    X(cl_int, clGetImageInfo, (cl_mem, KSTUB_OPENCL_QUERY_))                                       \
    X(cl_int, clEnqueueWriteImage,                                                                 \
      (cl_command_queue, cl_mem, cl_uint, KSTUB_OPENCL_BOX_, const void *, KSTUB_OPENCL_EVENTS_))  \
    X(cl_int, clEnqueueReadImage,                                                                  \
      (cl_command_queue, cl_mem, cl_uint, KSTUB_OPENCL_BOX_, void *, KSTUB_OPENCL_EVENTS_))        \
    X(cl_sampler, clCreateSampler, (cl_context, cl_uint, cl_uint, cl_uint, cl_int *))              \
    X(cl_int, clReleaseSampler, (cl_sampler))                                                      \
    X(void *, clEnqueueMapBuffer,                                                                  \
      (cl_command_queue, cl_mem, cl_uint, cl_ulong, size_t, size_t, KSTUB_OPENCL_EVENTS_,          \
       cl_int *))                                                                                  \
    X(cl_int, clEnqueueUnmapMemObject, (cl_command_queue, cl_mem, void *, KSTUB_OPENCL_EVENTS_))
/* clang-format on */

#define KSTUB_OPENCL_FUNCTIONS(X)                                                                  \
    KSTUB_OPENCL_REQUIRED_FUNCTIONS(X) KSTUB_OPENCL_OPTIONAL_FUNCTIONS(X)

#ifdef KSTUB_OPENCL_OWN_DECLARATIONS
#define KSTUB_OPENCL_CONSTANT(name, value) name = (value),
enum {
    KSTUB_OPENCL_ERRORS(KSTUB_OPENCL_CONSTANT) KSTUB_OPENCL_CONSTANTS(KSTUB_OPENCL_CONSTANT)
};

#define KSTUB_OPENCL_POINTER(result, name, parameters) result(*name) parameters;
struct kstub_opencl_driver {
    KSTUB_OPENCL_FUNCTIONS(KSTUB_OPENCL_POINTER)
};

kstub_status kstub_opencl_driver_load(struct kstub_opencl_driver *driver, kstub_resolver resolver,
                                      void *user);

/* Unless `error` is success, sets the message to say that `call` failed. */
kstub_status kstub_opencl_check(const char *call, cl_int error);
#endif

#endif
