/* Launching. A cl_kernel keeps its arguments, so values that haven't changed aren't set again. */
#include "opencl_backend.h"
#include "plain_launch.h"

/* Points `*value` and `*size` at what to set, and returns false if the driver holds that already.
 */
KSTUB_INLINE bool needs_setting(enum kstub_opencl_class group,
                                struct kstub_opencl_argument *argument, void *const *addresses,
                                const kstub_launch_request *request, const void **value,
                                size_t *size)
{
    *value = group == KSTUB_OPENCL_LOCAL ? NULL : addresses[argument->slot];
    *size = argument->size;
    uint64_t wanted = *size;
    if (group == KSTUB_OPENCL_HANDLE)
        return true;
    if (group == KSTUB_OPENCL_WORD) {
        uint32_t word;
        memcpy(&word, *value, sizeof word);
        wanted = word;
        *size = sizeof word;
    } else if (group == KSTUB_OPENCL_LOCAL) {
        /* CUDA and the host take a count of 0, so OpenCL, which doesn't, gets one element. */
        if (request->shared_sizes[argument->slot] != 0)
            wanted = *size = request->shared_sizes[argument->slot];
    } else if (memcmp(argument->bytes, *value, *size) != 0) {
        memcpy(argument->bytes, *value, *size);
        argument->held = KSTUB_OPENCL_UNKNOWN;
    }
    if (argument->held == wanted)
        return false;
    argument->held = wanted;
    return true;
}

/* Stops at an argument that the driver refuses, and leaves `*at` there. */
KSTUB_INLINE cl_int set_arguments(const kstub_kernel *kernel, struct kstub_opencl_kernel *state,
                                  const kstub_launch_request *request,
                                  struct kstub_opencl_argument **at)
{
    cl_int (*set)(cl_kernel, cl_uint, size_t, const void *) =
        kstub_opencl_of(kernel->device)->driver.clSetKernelArg;
    void *const *addresses = request->addresses;
    /* Unrolled, so that each class gets a loop with only its own case of needs_setting(). */
#pragma GCC unroll 4
    for (unsigned group = 0; group < KSTUB_OPENCL_CLASS_COUNT; group++) {
        if (group == KSTUB_OPENCL_BYTES && KSTUB_LIKELY(*at == state->ends[KSTUB_OPENCL_LOCAL]))
            break; /* most kernels take only handles and words */
        for (; *at != state->ends[group]; ++*at) {
            const void *value;
            size_t size;
            if (!needs_setting(group, *at, addresses, request, &value, &size))
                continue;
            cl_int error = set(kernel->native, (*at)->index, size, value);
            if (!KSTUB_LIKELY(error == CL_SUCCESS))
                return error;
        }
    }
    return CL_SUCCESS;
}

KSTUB_COLD static void forget_arguments(const kstub_kernel *kernel)
{
    struct kstub_opencl_kernel *state = kernel->state;
    for (uint32_t i = 0; i < kernel->row->param_count; i++)
        state->arguments[i].held = KSTUB_OPENCL_UNKNOWN;
}

/* `options` is NULL, as a constant, in the callers that have none. */
KSTUB_INLINE cl_int enqueue_range(const kstub_kernel *kernel, cl_command_queue stream,
                                  const kstub_launch_request *request,
                                  const kstub_launch_options *options, cl_uint dimensions,
                                  const size_t *global, const size_t *local)
{
    kstub_dim3 start = options ? options->offset : kstub_dim3_of(0, 0, 0);
    size_t offset[] = {(size_t)start.x, (size_t)start.y, (size_t)start.z};
    cl_uint waits = options ? (cl_uint)options->wait_count : 0;
    cl_uint of_offset = start.z != 0 ? 3 : start.y != 0 ? 2 : 0;
    return kstub_opencl_of(kernel->device)
        ->driver.clEnqueueNDRangeKernel(stream, kernel->native,
                                        of_offset > dimensions ? of_offset : dimensions,
                                        options ? offset : NULL, global, local, waits,
                                        waits ? options->wait_events : NULL, request->native_event);
}

/* `height` and `depth` are over 1 if the items or the block are, along that axis. */
KSTUB_INLINE cl_uint count_dimensions(uint64_t flags, size_t height, size_t depth)
{
    if (KSTUB_LIKELY(depth > 1) || !KSTUB_LIKELY(!(flags & KSTUB_LAUNCH_3D)))
        return 3;
    if (KSTUB_LIKELY(flags & KSTUB_LAUNCH_2D))
        return 2;
    return height > 1 ? 2 : 1;
}

KSTUB_INLINE cl_int enqueue_with(const kstub_kernel *kernel, cl_command_queue stream,
                                 const kstub_launch_request *request,
                                 const kstub_launch_options *options)
{
    const kstub_dim3 *block = &request->block, *grid = &request->grid, *items = &request->items;
    size_t global[3];
    if (request->flags & (KSTUB_LAUNCH_NO_BLOCK | KSTUB_LAUNCH_PARTIAL)) {
        global[0] = (size_t)items->x;
        global[1] = (size_t)items->y;
        global[2] = (size_t)items->z;
    } else {
        global[0] = (size_t)grid->x * (size_t)block->x;
        global[1] = (size_t)grid->y * (size_t)block->y;
        global[2] = (size_t)grid->z * (size_t)block->z;
    }
    if (request->flags & KSTUB_LAUNCH_NO_BLOCK)
        return enqueue_range(kernel, stream, request, options,
                             count_dimensions(request->flags, global[1], global[2]), global, NULL);
    size_t local[] = {(size_t)block->x, (size_t)block->y, (size_t)block->z};
    cl_uint dimensions =
        count_dimensions(request->flags, global[1] | local[1], global[2] | local[2]);
    return enqueue_range(kernel, stream, request, options, dimensions, global, local);
}

__attribute__((noinline)) static cl_int enqueue_any(const kstub_kernel *kernel,
                                                    cl_command_queue stream,
                                                    const kstub_launch_request *request)
{
    return enqueue_with(kernel, stream, request, NULL);
}

KSTUB_INLINE cl_int enqueue(const kstub_kernel *kernel, cl_command_queue stream,
                            const kstub_launch_request *request)
{
    const uint64_t others = KSTUB_LAUNCH_PARTIAL | KSTUB_LAUNCH_2D | KSTUB_LAUNCH_3D;
    if (!KSTUB_LIKELY((request->flags & (KSTUB_LAUNCH_LINEAR | others)) == KSTUB_LAUNCH_LINEAR))
        return enqueue_any(kernel, stream, request);
    size_t local = (size_t)request->block.x, global = (size_t)request->grid.x * local;
    return enqueue_range(kernel, stream, request, NULL, 1, &global, &local);
}

/* Ends a launch that `argument`, or else the enqueue, failed. */
__attribute__((noinline)) KSTUB_COLD static kstub_status
give_up(const kstub_kernel *kernel, const struct kstub_opencl_argument *argument, cl_int error)
{
    const kstub_kernel_row *row = kernel->row;
    struct kstub_opencl_kernel *state = kernel->state;
    forget_arguments(kernel);
    pthread_mutex_unlock(&state->lock);
    kstub_status status =
        kstub_opencl_check(argument ? "clSetKernelArg" : "clEnqueueNDRangeKernel", error);
    if (argument)
        kstub_prefix_error("argument '%s'", row->params[argument->index].name);
    return kstub_launch_result(kernel, status);
}

KSTUB_INLINE kstub_status launch(kstub_kernel *kernel, cl_command_queue stream,
                                 const kstub_launch_request *request,
                                 const kstub_launch_options *options)
{
    struct kstub_opencl_kernel *state = kernel->state;
    struct kstub_opencl_argument *argument = state->arguments;
    pthread_mutex_lock(&state->lock);
    if (state->exposed)
        forget_arguments(kernel);
    cl_int error = set_arguments(kernel, state, request, &argument);
    if (!KSTUB_LIKELY(error == CL_SUCCESS))
        return give_up(kernel, argument, error);
    error =
        options ? enqueue_with(kernel, stream, request, options) : enqueue(kernel, stream, request);
    if (!KSTUB_LIKELY(error == CL_SUCCESS))
        return give_up(kernel, NULL, error);
    pthread_mutex_unlock(&state->lock);
    return KSTUB_OK;
}

kstub_status kstub_opencl_entry(kstub_kernel *kernel, const kstub_launch_request *request)
{
    struct kstub_queue queue;
    if (!KSTUB_LIKELY(kstub_launch_is_plain(kernel, request, KSTUB_BOUND_BY_TOTAL, &queue)))
        return kstub_launch_general(kernel, request);
    return launch(kernel, queue.native, request, NULL);
}

kstub_status kstub_opencl_launch(kstub_kernel *kernel, const struct kstub_queue *queue,
                                 const kstub_launch_request *request)
{
    return launch(kernel, queue->native, request, NULL);
}

kstub_status kstub_opencl_launch_with(kstub_kernel *kernel, const struct kstub_queue *queue,
                                      const kstub_launch_request *request)
{
    return launch(kernel, queue->native, request, kstub_options_of(request));
}
