/* The double's settings, its counts of calls and objects, and the faults that a test plants. */
#include "backends/emulator/model/model.h"
#include "cuda_double.h"

struct cuda_double_settings cuda_double = {
    .driver_version = 13000, .device_count = 2, .architecture = 90, .newest_ptx = 990};

static struct {
    const char *function;
    size_t count;
} calls[128];

static struct {
    size_t skip;
    CUresult result;
    const char *call;
} planted;

struct kstub_engine_traits kstub_engine_traits(void)
{
    return (struct kstub_engine_traits){.name = "CUDA driver double",
                                        .driver_version = cuda_double.driver_version,
                                        .device_count = cuda_double.device_count,
                                        .architecture = cuda_double.architecture,
                                        .largest_allocation = 1 << 30};
}

CUresult kstub_engine_call(const char *function)
{
    size_t slot = 0;
    while (calls[slot].function && calls[slot].function != function)
        slot++;
    calls[slot].function = function;
    calls[slot].count++;

    if (planted.result && !planted.call && planted.skip-- == 0) {
        planted.call = function;
        return planted.result;
    }
    if (cuda_double.init_result && strcmp(function, "cuInit") == 0)
        return cuda_double.init_result;
    if (cuda_double.events_pending && strcmp(function, "cuEventQuery") == 0)
        return CUDA_ERROR_NOT_READY;
    return CUDA_SUCCESS;
}

size_t cuda_double_call_count(const char *function)
{
    size_t count = 0;
    for (size_t i = 0; calls[i].function; i++)
        if (!function || strcmp(function, calls[i].function) == 0)
            count += calls[i].count;
    return count;
}

size_t cuda_double_live_objects(void)
{
    size_t count = 0;
    for (const struct object *object = kstub_model_objects; object; object = object->next)
        count += object->kind == CONTEXT ? (size_t)object->references
                                         : object->kind != FUNCTION && object->kind != VARIABLE;
    return count;
}

void cuda_double_fail(size_t skip, unsigned result)
{
    planted.skip = skip;
    planted.result = result;
    planted.call = NULL;
}

const char *cuda_double_failed_call(void)
{
    return planted.call;
}

void cuda_double_poison(void *context, unsigned result)
{
    ((struct object *)context)->fault = result;
}

/* NVRTC asks any driver that it finds for its private tables, and expects this function. */
CUresult cuGetExportTable(const void **table, const void *id)
{
    (void)id;
    *table = NULL;
    return CUDA_ERROR_NOT_SUPPORTED;
}
