/* Loading images, and finding and checking their kernels. */
#include "cuda_backend.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LOG_BYTES = 16384
};

/* A driver call for code that has entered the device's context. */
#define CALL(device, ...) KSTUB_CUDA_DRIVER_CALL(kstub_cuda_of(device), __VA_ARGS__)

kstub_status kstub_cuda_begin_load(kstub_device *device)
{
    return kstub_cuda_enter(kstub_cuda_of(device));
}

void kstub_cuda_end_load(kstub_device *device)
{
    (void)kstub_cuda_leave(kstub_cuda_of(device), "cuCtxPopCurrent", CUDA_SUCCESS);
}

/* A load enters the context once for all its work. What is left until first use enters it again. */
static kstub_status enter(const kstub_module *module)
{
    return module->is_loading ? KSTUB_OK : kstub_cuda_begin_load(module->device);
}

static kstub_status leave(const kstub_module *module, kstub_status status)
{
    if (!module->is_loading)
        kstub_cuda_end_load(module->device);
    return status;
}

static const char *advice_for(int code)
{
    switch (code) {
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
        return "; the PTX is newer than the driver, so update the driver, or compile with an older "
               "toolkit or for this device's real architecture";
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
        return "; compile for this device's architecture, or include PTX";
    case CUDA_ERROR_JIT_COMPILER_NOT_FOUND:
    case CUDA_ERROR_JIT_COMPILATION_DISABLED:
        return "; the driver can't compile PTX here, so compile for this device's real "
               "architecture";
    case CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND:
    case CUDA_ERROR_NOT_FOUND:
        return "; the image may still need the device link";
    default:
        return "";
    }
}

kstub_status kstub_cuda_build_program(kstub_module *module, struct kstub_program *program)
{
    if (program->borrowed)
        return KSTUB_OK;
    char log[LOG_BYTES] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)(uintptr_t)(LOG_BYTES - 1)};
    CUmodule loaded = NULL;
    KSTUB_TRY(enter(module));
    kstub_status status = leave(module, CALL(module->device, cuModuleLoadDataEx, &loaded,
                                             program->code, 2, options, values));
    if (status != KSTUB_OK) {
        int code = kstub_last_driver_error();
        kstub_set_error(code, "the image of %s doesn't load: %s%s%s%s", program->source->name,
                        kstub_last_error(), advice_for(code), *log ? "\n" : "", log);
        /* An unresolved symbol, which mustn't pass for a kernel that has no code. */
        if (status == KSTUB_ERROR_NOT_FOUND)
            status = KSTUB_ERROR_BUILD;
    }
    program->native = loaded;
    return status;
}

/* Where a mangled name has, or would have, the L that marks a static function: before the last of
 * its qualified names. 0 if it isn't mangled. */
static size_t linkage_mark(const char *symbol)
{
    if (strncmp(symbol, "_Z", 2) != 0)
        return 0;
    if (symbol[2] != 'N')
        return 2;
    size_t last = 0;
    for (size_t at = 3; isdigit((unsigned char)symbol[at + (symbol[at] == 'L')]);) {
        char *name;
        size_t length = strtoul(symbol + at + (symbol[at] == 'L'), &name, 10);
        if (length > strlen(name))
            return 0;
        last = at;
        at = (size_t)(name - symbol) + length;
    }
    return last;
}

/* clang marks a static kernel (_ZL4statPi) and nvcc doesn't (_Z4statPi); either may have made the
 * image. */
static kstub_status find_respelled(const kstub_kernel *kernel, size_t mark, CUfunction *function)
{
    const char *symbol = kernel->variant->symbol;
    bool marked = symbol[mark] == 'L';
    char *other;
    if (asprintf(&other, "%.*s%s%s", (int)mark, symbol, marked ? "" : "L", symbol + mark + marked) <
        0)
        return kstub_fail_no_memory();
    kstub_status status =
        CALL(kernel->device, cuModuleGetFunction, function, kernel->program->native, other);
    free(other);
    return status;
}

static kstub_status find_function(const kstub_kernel *kernel, CUfunction *function,
                                  bool *is_respelled)
{
    const char *symbol = kernel->variant->symbol;
    kstub_status status =
        CALL(kernel->device, cuModuleGetFunction, function, kernel->program->native, symbol);
    size_t mark = linkage_mark(symbol);
    *is_respelled = status == KSTUB_ERROR_NOT_FOUND && mark != 0;
    if (*is_respelled)
        status = find_respelled(kernel, mark, function);
    if (status == KSTUB_ERROR_NOT_FOUND)
        kstub_set_error(CUDA_ERROR_NOT_FOUND,
                        "the image of %s has no entry '%s' for this device's architecture",
                        kernel->program->source->name, symbol);
    return status;
}

/* The size of the image's parameter `index`, or 0 past the last. */
static kstub_status param_size(const kstub_kernel *kernel, size_t index, size_t *size)
{
    struct kstub_cuda *cuda = kstub_cuda_of(kernel->device);
    size_t offset;
    CUresult result = cuda->driver.cuFuncGetParamInfo(kernel->native, index, &offset, size);
    if (result == CUDA_ERROR_INVALID_VALUE) {
        *size = 0;
        result = CUDA_SUCCESS;
    }
    return kstub_cuda_check(cuda, "cuFuncGetParamInfo", result);
}

/* The driver takes the sizes from the image, so it would read past a shorter argument. */
static kstub_status check_params(const kstub_kernel *kernel)
{
    const kstub_kernel_row *row = kernel->row;
    const char *source = kernel->program->source->name;
    size_t index = 0, size = 0;
    for (uint32_t i = 0; i < row->param_count; i++) {
        const kstub_param_row *param = &row->params[i];
        if (param->kind == KSTUB_PARAM_SHARED)
            continue;
        KSTUB_TRY(param_size(kernel, index++, &size));
        if (size == 0)
            return kstub_fail(KSTUB_ERROR_MISMATCH,
                              "in the image of %s, kernel '%s' lacks parameter '%s'", source,
                              row->name, param->name);
        if (size != param->size)
            return kstub_fail(KSTUB_ERROR_MISMATCH,
                              "in the image of %s, parameter '%s' of kernel '%s' has %zu bytes, "
                              "and in the stub %" PRIu32,
                              source, param->name, row->name, size, param->size);
    }
    KSTUB_TRY(param_size(kernel, index, &size));
    if (size != 0)
        return kstub_fail(KSTUB_ERROR_MISMATCH,
                          "in the image of %s, kernel '%s' has more parameters than the stub's %zu",
                          source, row->name, index);
    return KSTUB_OK;
}

static kstub_status attribute(const kstub_kernel *kernel, CUfunction_attribute which,
                              int64_t *value)
{
    int found = 0;
    KSTUB_TRY(CALL(kernel->device, cuFuncGetAttribute, &found, which, kernel->native));
    *value = found;
    return KSTUB_OK;
}

static kstub_status read_attributes(kstub_kernel *kernel)
{
    kstub_kernel_info *info = &kernel->info;
    struct kstub_kernel_limits *limits = &kernel->limits;
    int64_t threads, dynamic;
    KSTUB_TRY(attribute(kernel, CU_FUNC_ATTRIBUTE_NUM_REGS, &info->registers_per_thread));
    KSTUB_TRY(attribute(kernel, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, &info->static_shared_bytes));
    KSTUB_TRY(attribute(kernel, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, &threads));
    KSTUB_TRY(attribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, &dynamic));
    info->has_registers_per_thread = info->has_static_shared_bytes = true;
    if (threads < limits->threads)
        limits->threads = threads;
    limits->shared_bytes -= info->static_shared_bytes;
    /* A borrowed function's limit may have been raised already, and may be lowered again. */
    int64_t plain = kstub_cuda_of(kernel->device)->plain_shared_bytes - info->static_shared_bytes;
    limits->plain_shared_bytes = plain >= 0 && plain < dynamic ? plain : dynamic;
    return KSTUB_OK;
}

static kstub_status open_function(kstub_kernel *kernel)
{
    const struct kstub_program *program = kernel->program;
    CUfunction function = NULL;
    bool is_respelled;
    KSTUB_TRY(find_function(kernel, &function, &is_respelled));
    kernel->native = function;
    /* The generator saw only the embedded image, and only the entries with the table's symbols. */
    bool is_checked =
        program->embedded->is_checked && program->code == program->embedded->bytes && !is_respelled;
    if (!is_checked && kstub_cuda_of(kernel->device)->driver.cuFuncGetParamInfo)
        KSTUB_TRY(check_params(kernel));
    return read_attributes(kernel);
}

kstub_status kstub_cuda_open_kernel(kstub_kernel *kernel)
{
    KSTUB_TRY(enter(kernel->module));
    KSTUB_TRY(leave(kernel->module, open_function(kernel)));
    kernel->state = calloc(1, sizeof(struct kstub_cuda_kernel));
    return kernel->state ? KSTUB_OK : kstub_fail_no_memory();
}

kstub_status kstub_cuda_close_kernel(kstub_kernel *kernel)
{
    struct kstub_cuda_kernel *state = kernel->state;
    kstub_status status = KSTUB_OK;
    if (kernel->program->borrowed && atomic_load(&state->raised))
        status = KSTUB_CUDA_CALL(kernel->device, cuFuncSetAttribute, kernel->native,
                                 CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                 atomic_load(&state->raised_from));
    free(state);
    return status;
}
