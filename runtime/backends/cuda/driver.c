/* Loading the driver, and wording its errors. */
#include "cuda_backend.h"
#include "platform/platform.h"

#define SYMBOL(name, version, optional, parameters)                                                \
    {#name #version, offsetof(struct kstub_cuda_driver, name), optional},

static const struct kstub_symbol symbols[] = {KSTUB_CUDA_FUNCTIONS(SYMBOL)};

static const struct kstub_library library = {
    .file = KSTUB_CUDA_LIBRARY,
    .symbols = symbols,
    .symbol_count = sizeof symbols / sizeof *symbols,
};

/* After one of these, every call in the context fails. */
static bool is_sticky(CUresult result)
{
    static const CUresult sticky[] = {226, 700, 702, 710, 714, 715, 716,
                                      717, 718, 719, 721, 810, 911};
    for (size_t i = 0; i < sizeof sticky / sizeof *sticky; i++)
        if (result == sticky[i])
            return true;
    return false;
}

static kstub_status status_of(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY:
        return KSTUB_ERROR_OUT_OF_MEMORY;
    case CUDA_ERROR_NOT_FOUND:
        return KSTUB_ERROR_NOT_FOUND;
    case CUDA_ERROR_INVALID_IMAGE:
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_INVALID_PTX:
    case CUDA_ERROR_JIT_COMPILER_NOT_FOUND:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    case CUDA_ERROR_JIT_COMPILATION_DISABLED:
    case CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC:
    case CUDA_ERROR_INVALID_SOURCE:
    case CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND:
    case CUDA_ERROR_SHARED_OBJECT_INIT_FAILED:
        return KSTUB_ERROR_BUILD;
    default:
        return KSTUB_ERROR_DRIVER;
    }
}

static const char *name_of(const struct kstub_cuda *cuda, CUresult result)
{
    const char *name = NULL;
    cuda->driver.cuGetErrorName(result, &name);
    return name ? name : "an unknown error";
}

kstub_status kstub_cuda_check(struct kstub_cuda *cuda, const char *call, CUresult result)
{
    if (result == CUDA_SUCCESS)
        return KSTUB_OK;
    if (cuda->explain)
        KSTUB_TRY(cuda->explain(cuda, result));
    const char *meaning = NULL;
    cuda->driver.cuGetErrorString(result, &meaning);
    kstub_set_error((int)result, "%s returned %s (%u)%s%s", call, name_of(cuda, result), result,
                    meaning ? ": " : "", meaning ? meaning : "");
    if (is_sticky(result))
        atomic_compare_exchange_strong(&cuda->lost, &(CUresult){CUDA_SUCCESS}, result);
    CUresult first = atomic_load(&cuda->lost);
    if (first == CUDA_SUCCESS)
        return status_of(result);
    return kstub_fail_driver(KSTUB_ERROR_DEVICE_LOST, (int)first,
                             "the context is lost: earlier work in it, not necessarily this, "
                             "failed with %s (%u), and CUDA can do no more until the process "
                             "restarts; compute-sanitizer can find the kernel (%s)",
                             name_of(cuda, first), first, kstub_last_error());
}

static const char *why_unavailable(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_STUB_LIBRARY:
        return KSTUB_CUDA_LIBRARY " is the toolkit's stub, not a driver";
    case CUDA_ERROR_NO_DEVICE:
        return "the driver finds no device";
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
        return KSTUB_CUDA_LIBRARY " and the kernel's driver have different versions";
    default:
        return "the driver doesn't start";
    }
}

kstub_status kstub_cuda_load(struct kstub_cuda *cuda, kstub_resolver resolver, void *user)
{
    KSTUB_TRY(kstub_library_bind(&library, resolver, user, &cuda->driver));
    CUresult result = cuda->driver.cuInit(0);
    if (kstub_cuda_check(cuda, "cuInit", result) == KSTUB_OK)
        return KSTUB_OK;
    return kstub_prefixed(KSTUB_ERROR_UNAVAILABLE, "%s", why_unavailable(result));
}
