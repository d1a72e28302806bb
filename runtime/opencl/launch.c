/* Launching. A cl_kernel keeps its arguments, so values that haven't changed aren't set again. */
#include "opencl_backend.h"
#include "plain_launch.h"

typedef cl_int set_function(cl_kernel kernel, cl_uint index, size_t size, const void *value);

/* Walks a kernel's arguments. Each step stops at a failure, with `at` on the argument. */
struct setter {
    set_function *set;
    cl_kernel kernel;
    void *const *addresses;
    struct kstub_opencl_argument *at;
    cl_int error;
    bool remembered;
    bool is_simple; /* the kernel's; then an argument's slot is its index */
};

KSTUB_INLINE const void *value_of(const struct setter *setter)
{
    return setter->addresses[setter->is_simple ? setter->at->index : setter->at->slot];
}

KSTUB_INLINE bool set(struct setter *setter, cl_uint index, size_t size, const void *value)
{
    setter->error = setter->set(setter->kernel, index, size, value);
    return KSTUB_LIKELY(setter->error == CL_SUCCESS);
}

/* Sets a value unless the driver is known to have it. */
KSTUB_INLINE bool set_value(struct setter *setter, void *last, size_t size)
{
    cl_uint index = setter->at->index;
    const void *value = value_of(setter);
    if (setter->remembered && memcmp(last, value, size) == 0)
        return true;
    memcpy(last, value, size);
    return set(setter, index, size, value);
}

KSTUB_INLINE bool set_handles(struct setter *setter, const struct kstub_opencl_argument *end)
{
    for (; setter->at != end; setter->at++)
        if (!set(setter, setter->at->index, sizeof(cl_mem), value_of(setter)))
            return false;
    return true;
}

/* `size` is a constant, so the comparison and the copy are one instruction each. */
KSTUB_INLINE bool set_small(struct setter *setter, const struct kstub_opencl_argument *end,
                            size_t size)
{
    /* Kernels have many of these, so the loop's own instructions are shared by several. */
    while (end - setter->at >= 4) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, setter->at++)
            if (!set_value(setter, &setter->at->last.small, size))
                return false;
    }
    for (; setter->at != end; setter->at++)
        if (!set_value(setter, &setter->at->last.small, size))
            return false;
    return true;
}

KSTUB_INLINE bool set_locals(struct setter *setter, const struct kstub_opencl_argument *end,
                             const size_t *sizes)
{
    for (; setter->at != end; setter->at++) {
        struct kstub_opencl_argument *argument = setter->at;
        /* CUDA and the host take a count of 0, so OpenCL, which doesn't, gets one element. */
        size_t size = sizes[argument->slot] ? sizes[argument->slot] : argument->size;
        if (setter->remembered && argument->last.small == size)
            continue;
        argument->last.small = size;
        if (!set(setter, argument->index, size, NULL))
            return false;
    }
    return true;
}

KSTUB_INLINE bool set_arguments(struct setter *setter, const struct kstub_opencl_kernel *state,
                                const size_t *shared_sizes)
{
    if (!set_handles(setter, state->ends[KSTUB_OPENCL_HANDLE]) ||
        !set_small(setter, state->ends[KSTUB_OPENCL_WORD], 4))
        return false;
    if (setter->is_simple)
        return true;
    if (!set_small(setter, state->ends[KSTUB_OPENCL_LONG], 8))
        return false;
    for (; setter->at != state->ends[KSTUB_OPENCL_BYTES]; setter->at++)
        if (!set_value(setter, setter->at->last.bytes, setter->at->size))
            return false;
    return set_locals(setter, state->ends[KSTUB_OPENCL_LOCAL], shared_sizes);
}

KSTUB_INLINE cl_int enqueue(const kstub_kernel *kernel, void *stream,
                            const kstub_launch_request *request)
{
    const kstub_dim3 *block = &request->block, *grid = &request->grid, *items = &request->items;
    bool rounded = !(request->flags & (KSTUB_LAUNCH_NO_BLOCK | KSTUB_LAUNCH_PARTIAL));
    size_t local[3], global[3];
    cl_uint dimensions = 1;
    local[0] = (size_t)block->x;
    global[0] = KSTUB_LIKELY(rounded) ? (size_t)grid->x * local[0] : (size_t)items->x;
    if (!(request->flags & KSTUB_LAUNCH_LINEAR)) {
        local[1] = (size_t)block->y;
        local[2] = (size_t)block->z;
        global[1] = rounded ? (size_t)grid->y * local[1] : (size_t)items->y;
        global[2] = rounded ? (size_t)grid->z * local[2] : (size_t)items->z;
        dimensions = (global[2] | local[2]) > 1 ? 3 : (global[1] | local[1]) > 1 ? 2 : 1;
    }
    return kstub_opencl_of(kernel->device)
        ->driver.clEnqueueNDRangeKernel(stream, kernel->native, dimensions, NULL, global,
                                        request->flags & KSTUB_LAUNCH_NO_BLOCK ? NULL : local, 0,
                                        NULL, request->native_event);
}

/* Ends a launch that `argument`, or else the enqueue, failed. */
__attribute__((noinline)) KSTUB_COLD static kstub_status
give_up(const kstub_kernel *kernel, const struct kstub_opencl_argument *argument, cl_int error)
{
    const kstub_kernel_descriptor *descriptor = kernel->descriptor;
    struct kstub_opencl_kernel *state = kernel->state;
    state->remembered = false;
    kstub_light_lock_release(&state->lock);
    kstub_status status =
        kstub_opencl_check(argument ? "clSetKernelArg" : "clEnqueueNDRangeKernel", error);
    if (argument)
        kstub_prefix_error("argument '%s'", descriptor->params[argument->index].name);
    return kstub_fail_in(status, "can't launch kernel '%s'", descriptor->name);
}

/* Called with the kernel's lock, which it releases. */
KSTUB_INLINE kstub_status launch_locked(kstub_kernel *kernel, void *stream,
                                        const kstub_launch_request *request, bool remembered,
                                        bool is_simple)
{
    struct kstub_opencl_kernel *state = kernel->state;
    struct setter setter = {
        .set = kstub_opencl_of(kernel->device)->driver.clSetKernelArg,
        .kernel = kernel->native,
        .addresses = request->addresses,
        .at = state->arguments,
        .remembered = remembered,
        .is_simple = is_simple,
    };
    if (!set_arguments(&setter, state, request->shared_sizes))
        return give_up(kernel, setter.at, setter.error);
    cl_int error = enqueue(kernel, stream, request);
    if (!KSTUB_LIKELY(error == CL_SUCCESS))
        return give_up(kernel, NULL, error);
    if (!remembered)
        state->remembered = !state->exposed;
    kstub_light_lock_release(&state->lock);
    return KSTUB_OK;
}

__attribute__((noinline)) static kstub_status launch_any(kstub_kernel *kernel, void *stream,
                                                         const kstub_launch_request *request)
{
    const struct kstub_opencl_kernel *state = kernel->state;
    return launch_locked(kernel, stream, request, state->remembered, false);
}

kstub_status kstub_opencl_entry(kstub_kernel *kernel, const kstub_launch_request *request)
{
    void *stream;
    if (!KSTUB_LIKELY(kstub_launch_is_plain(kernel, request, &stream)))
        return kstub_launch_general(kernel, request);
    struct kstub_opencl_kernel *state = kernel->state;
    kstub_light_lock_take(&state->lock);
    if (KSTUB_LIKELY(state->remembered && state->is_simple))
        return launch_locked(kernel, stream, request, true, true);
    return launch_any(kernel, stream, request);
}

kstub_status kstub_opencl_launch(kstub_kernel *kernel, void *stream,
                                 const kstub_launch_request *request, void *const *addresses,
                                 const size_t *shared_sizes)
{
    (void)addresses;
    (void)shared_sizes;
    struct kstub_opencl_kernel *state = kernel->state;
    kstub_light_lock_take(&state->lock);
    return launch_any(kernel, stream, request);
}
