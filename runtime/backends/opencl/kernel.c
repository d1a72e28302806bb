/* Opening kernels: their limits, and the plan for setting their arguments. */
#include "opencl_backend.h"

#include <stdlib.h>

/* They come with OpenCL C 2.0, which a program has only if it asks. Text may have been loaded as a
 * cached binary, whose options some drivers forget. */
static kstub_status find_partial_blocks(kstub_kernel *kernel)
{
    if (!kstub_opencl_of(kernel->device)->non_uniform_groups)
        return KSTUB_OK;
    char *options;
    kstub_status status = kstub_opencl_is_proved(kernel->program)
                              ? kstub_opencl_options(kernel->module, kernel->program, &options)
                              : kstub_opencl_build_text(kernel->device, kernel->program->native,
                                                        CL_PROGRAM_BUILD_OPTIONS, &options);
    if (status == KSTUB_OK)
        kernel->limits.partial_blocks =
            (strstr(options, "-cl-std=CL2") || strstr(options, "-cl-std=CL3")) &&
            !strstr(options, "-cl-uniform-work-group-size");
    free(options);
    return status;
}

#define GET_INFO(kernel, value, which)                                                             \
    KSTUB_OPENCL_GET((kernel)->device, clGetKernelWorkGroupInfo, value, (kernel)->native,          \
                     kstub_opencl_of((kernel)->device)->id, which)

bool kstub_opencl_is_required_block(const kstub_kernel *kernel, const size_t block[3])
{
    const uint32_t *expected = kernel->variant->required_block;
    return block[0] == expected[0] && block[1] == expected[1] && block[2] == expected[2];
}

/* Before any argument is set, so that the local size is the static part alone. */
static kstub_status read_limits(kstub_kernel *kernel)
{
    struct kstub_kernel_limits *limits = &kernel->limits;
    size_t threads = 0, required[3] = {0};
    cl_ulong local_bytes = 0;
    KSTUB_TRY(GET_INFO(kernel, &threads, CL_KERNEL_WORK_GROUP_SIZE));
    KSTUB_TRY(GET_INFO(kernel, &required, CL_KERNEL_COMPILE_WORK_GROUP_SIZE));
    KSTUB_TRY(GET_INFO(kernel, &local_bytes, CL_KERNEL_LOCAL_MEM_SIZE));
    const uint32_t *expected = kernel->variant->required_block;
    if (!kstub_opencl_is_required_block(kernel, required)) {
        kstub_set_error(0,
                        "reqd_work_group_size is (%zu, %zu, %zu), and in the stub (%" PRIu32
                        ", %" PRIu32 ", %" PRIu32 ")%s",
                        required[0], required[1], required[2], expected[0], expected[1],
                        expected[2],
                        kstub_opencl_is_proved(kernel->program)
                            ? "; to choose the block at load, remove that attribute and pass the "
                              "block at each launch, as in kstub_1d(items, block)"
                            : "");
        return kstub_opencl_mismatch(kernel);
    }
    if ((int64_t)threads < kernel->module->allow_threads)
        threads = (size_t)kernel->module->allow_threads;
    if ((int64_t)threads < limits->threads)
        limits->threads = (int64_t)threads;
    kernel->info.static_shared_bytes = (int64_t)local_bytes;
    kernel->info.has_static_shared_bytes = true;
    int64_t left = limits->shared_bytes - (int64_t)local_bytes;
    limits->plain_shared_bytes = limits->shared_bytes = left > 0 ? left : 0;
    return find_partial_blocks(kernel);
}

static enum kstub_opencl_class class_of(const kstub_param_row *param)
{
    if (param->kind != KSTUB_PARAM_SCALAR)
        return param->kind == KSTUB_PARAM_SHARED ? KSTUB_OPENCL_LOCAL : KSTUB_OPENCL_HANDLE;
    return param->size == sizeof(uint32_t) ? KSTUB_OPENCL_WORD : KSTUB_OPENCL_BYTES;
}

static kstub_status plan_arguments(kstub_kernel *kernel)
{
    const kstub_param_row *params = kernel->row->params;
    uint32_t count = kernel->row->param_count;
    size_t size = sizeof(struct kstub_opencl_kernel) + count * sizeof(struct kstub_opencl_argument);
    for (uint32_t i = 0; i < count; i++)
        size += class_of(&params[i]) == KSTUB_OPENCL_BYTES ? params[i].size : 0;
    struct kstub_opencl_kernel *state = kernel->state = calloc(1, size);
    if (!state)
        return kstub_fail_no_memory();
    pthread_mutex_init(&state->lock, NULL);

    struct kstub_opencl_argument *next = state->arguments;
    unsigned char *bytes = (unsigned char *)(state->arguments + count);
    for (unsigned group = 0; group < KSTUB_OPENCL_CLASS_COUNT; group++) {
        uint32_t address_slot = 0, shared_slot = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t slot = params[i].kind == KSTUB_PARAM_SHARED ? shared_slot++ : address_slot++;
            if (class_of(&params[i]) != group)
                continue;
            *next =
                (struct kstub_opencl_argument){i, slot, params[i].size, KSTUB_OPENCL_UNKNOWN, NULL};
            if (group == KSTUB_OPENCL_BYTES) {
                next->bytes = bytes;
                bytes += params[i].size;
            }
            next++;
        }
        state->ends[group] = next;
    }
    return KSTUB_OK;
}

kstub_status kstub_opencl_open_kernel(kstub_kernel *kernel)
{
    const char *source = kernel->program->source->name, *symbol = kernel->variant->symbol;
    kstub_status status = KSTUB_OPENCL_CREATE(kernel->device, clCreateKernel, &kernel->native,
                                              kernel->program->native, symbol);
    if (status != KSTUB_OK && kstub_last_driver_error() == CL_INVALID_KERNEL_NAME)
        return kstub_fail_driver(KSTUB_ERROR_NOT_FOUND, CL_INVALID_KERNEL_NAME,
                                 "the program of %s has no kernel '%s'", source, symbol);
    KSTUB_TRY(kstub_prefixed(status, "%s", source));
    status = read_limits(kernel);
    if (status == KSTUB_OK && !kstub_opencl_is_proved(kernel->program))
        status = kstub_opencl_check_params(kernel);
    if (status == KSTUB_OK)
        status = plan_arguments(kernel);
    if (status != KSTUB_OK)
        kstub_opencl_of(kernel->device)->driver.clReleaseKernel(kernel->native);
    return status;
}

kstub_status kstub_opencl_close_kernel(kstub_kernel *kernel)
{
    struct kstub_opencl_kernel *state = kernel->state;
    pthread_mutex_destroy(&state->lock);
    free(state);
    return KSTUB_OPENCL_CALL(kernel->device, clReleaseKernel, kernel->native);
}
