/* Launching. A cl_kernel keeps its arguments, so values that haven't changed aren't set again. */
#include "opencl_backend.h"

typedef cl_int set_function(cl_kernel kernel, cl_uint index, size_t size, const void *value);

struct setter {
    set_function *set;
    cl_kernel kernel;
    void *const *addresses;
    bool remembered;
    struct kstub_opencl_argument *at; /* after a failure, the argument that was refused */
};

KSTUB_INLINE cl_int set_handles(struct setter *setter, const struct kstub_opencl_argument *end)
{
    for (; setter->at != end; setter->at++) {
        cl_int error = setter->set(setter->kernel, setter->at->index, sizeof(cl_mem),
                                   setter->addresses[setter->at->slot]);
        if (!KSTUB_LIKELY(error == CL_SUCCESS))
            return error;
    }
    return CL_SUCCESS;
}

/* `size` is a constant, so the comparison and the copy are one instruction each. */
KSTUB_INLINE cl_int set_small(struct setter *setter, const struct kstub_opencl_argument *end,
                              size_t size)
{
    for (; setter->at != end; setter->at++) {
        const void *value = setter->addresses[setter->at->slot];
        if (setter->remembered && memcmp(&setter->at->last.small, value, size) == 0)
            continue;
        memcpy(&setter->at->last.small, value, size);
        cl_int error = setter->set(setter->kernel, setter->at->index, size, value);
        if (!KSTUB_LIKELY(error == CL_SUCCESS))
            return error;
    }
    return CL_SUCCESS;
}

KSTUB_INLINE cl_int set_bytes(struct setter *setter, const struct kstub_opencl_argument *end)
{
    for (; setter->at != end; setter->at++) {
        struct kstub_opencl_argument *argument = setter->at;
        const void *value = setter->addresses[argument->slot];
        if (setter->remembered && memcmp(argument->last.bytes, value, argument->size) == 0)
            continue;
        memcpy(argument->last.bytes, value, argument->size);
        cl_int error = setter->set(setter->kernel, argument->index, argument->size, value);
        if (!KSTUB_LIKELY(error == CL_SUCCESS))
            return error;
    }
    return CL_SUCCESS;
}

KSTUB_INLINE cl_int set_locals(struct setter *setter, const struct kstub_opencl_argument *end,
                               const size_t *sizes)
{
    for (; setter->at != end; setter->at++) {
        struct kstub_opencl_argument *argument = setter->at;
        /* CUDA and the host take a count of 0, so OpenCL, which doesn't, gets one element. */
        size_t size = sizes[argument->slot] ? sizes[argument->slot] : argument->size;
        if (setter->remembered && argument->last.small == size)
            continue;
        argument->last.small = size;
        cl_int error = setter->set(setter->kernel, argument->index, size, NULL);
        if (!KSTUB_LIKELY(error == CL_SUCCESS))
            return error;
    }
    return CL_SUCCESS;
}

KSTUB_INLINE cl_int set_arguments(struct setter *setter, const struct kstub_opencl_kernel *state,
                                  const size_t *shared_sizes)
{
    cl_int error = set_handles(setter, state->ends[KSTUB_OPENCL_HANDLE]);
    if (error == CL_SUCCESS)
        error = set_small(setter, state->ends[KSTUB_OPENCL_WORD], 4);
    if (error == CL_SUCCESS)
        error = set_small(setter, state->ends[KSTUB_OPENCL_LONG], 8);
    if (error == CL_SUCCESS)
        error = set_bytes(setter, state->ends[KSTUB_OPENCL_BYTES]);
    if (error == CL_SUCCESS)
        error = set_locals(setter, state->ends[KSTUB_OPENCL_LOCAL], shared_sizes);
    return error;
}

KSTUB_INLINE cl_int enqueue(const struct kstub_opencl *opencl, cl_kernel kernel, void *stream,
                            const kstub_launch_request *request)
{
    const kstub_dim3 *block = &request->block, *grid = &request->grid, *items = &request->items;
    size_t local[] = {(size_t)block->x, (size_t)block->y, (size_t)block->z};
    size_t global[] = {(size_t)items->x, (size_t)items->y, (size_t)items->z};
    if (!(request->flags & (KSTUB_LAUNCH_NO_BLOCK | KSTUB_LAUNCH_PARTIAL))) {
        global[0] = (size_t)grid->x * local[0];
        global[1] = (size_t)grid->y * local[1];
        global[2] = (size_t)grid->z * local[2];
    }
    cl_uint dimensions = (global[2] | local[2]) > 1 ? 3 : (global[1] | local[1]) > 1 ? 2 : 1;
    return opencl->driver.clEnqueueNDRangeKernel(
        stream, kernel, dimensions, NULL, global,
        request->flags & KSTUB_LAUNCH_NO_BLOCK ? NULL : local, 0, NULL, request->native_event);
}

__attribute__((noinline)) KSTUB_COLD static kstub_status
report(const kstub_kernel *kernel, const struct kstub_opencl_argument *argument, cl_int error)
{
    const kstub_kernel_descriptor *descriptor = kernel->descriptor;
    kstub_status status =
        kstub_opencl_check(argument ? "clSetKernelArg" : "clEnqueueNDRangeKernel", error);
    if (argument)
        kstub_prefix_error("argument '%s'", descriptor->params[argument->index].name);
    return kstub_fail_in(status, "can't launch kernel '%s'", descriptor->name);
}

kstub_status kstub_opencl_launch(kstub_kernel *kernel, void *stream,
                                 const kstub_launch_request *request, void *const *addresses,
                                 const size_t *shared_sizes)
{
    const struct kstub_opencl *opencl = kstub_opencl_of(kernel->device);
    struct kstub_opencl_kernel *state = kernel->state;
    pthread_mutex_lock(&state->lock);
    struct setter setter = {opencl->driver.clSetKernelArg, kernel->native, addresses,
                            state->remembered, state->arguments};
    cl_int error = set_arguments(&setter, state, shared_sizes);
    if (KSTUB_LIKELY(error == CL_SUCCESS)) {
        setter.at = NULL;
        error = enqueue(opencl, setter.kernel, stream, request);
    }
    state->remembered = error == CL_SUCCESS && !state->exposed;
    pthread_mutex_unlock(&state->lock);
    return KSTUB_LIKELY(error == CL_SUCCESS) ? KSTUB_OK : report(kernel, setter.at, error);
}
