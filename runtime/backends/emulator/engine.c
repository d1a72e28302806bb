/* The model's engine in the library. An image is a kstub_emulated_module, and the machine runs its
 * kernels on the device's threads. */
#include "emulator_backend.h"
#include "machine/machine.h"
#include "model/model.h"
#include "platform/platform.h"

#include <stdio.h>

/* Why this thread's latest launch was refused as unsupported, if its kernel was the cause. */
static _Thread_local const char *refusal;

struct kstub_engine_traits kstub_engine_traits(void)
{
    return (struct kstub_engine_traits){.name = "CUDA emulator",
                                        .driver_version = 13000,
                                        .device_count = 1,
                                        .architecture = 75,
                                        .largest_allocation = kstub_physical_memory() / 2};
}

CUresult kstub_engine_call(const char *function)
{
    (void)function;
    return CUDA_SUCCESS;
}

void kstub_engine_adopt_context(struct kstub_emulator *emulator)
{
    ((struct object *)emulator->cuda.context)->engine = emulator;
}

void kstub_engine_name_function(CUfunction function, const char *name)
{
    struct function *entry = ((struct object *)function)->data;
    entry->name = name;
}

static bool add_kernel(struct object *module, const kstub_emulated_kernel *kernel)
{
    struct function *entry = kstub_model_add_function(module, kernel->symbol,
                                                      strlen(kernel->symbol), kernel->param_count);
    if (!entry)
        return false;
    entry->kernel = kernel;
    entry->max_threads = (int)kernel->max_threads;
    entry->static_shared = (int)kernel->shared_bytes;
    for (; entry->param_count < kernel->param_count; entry->param_count++)
        entry->param_sizes[entry->param_count] = kernel->param_sizes[entry->param_count];
    return true;
}

CUresult kstub_engine_load(struct object *module, const void *image, const char **complaint)
{
    const kstub_emulated_module *translated = image;
    (void)complaint;
    for (uint32_t i = 0; i < translated->kernel_count; i++)
        if (!add_kernel(module, &translated->kernels[i]))
            return CUDA_ERROR_OUT_OF_MEMORY;
    module->engine = kstub_machine_load(translated);
    for (uint32_t i = 0; module->engine && i < translated->global_count; i++) {
        const kstub_emulated_global *global = &translated->globals[i];
        if (global->symbol &&
            !kstub_model_add_variable(module, global->symbol, strlen(global->symbol),
                                      kstub_machine_global(module->engine, i), global->size))
            return CUDA_ERROR_OUT_OF_MEMORY;
    }
    return result_of_allocation(module->engine != NULL);
}

/* Queued launches need the machine, and code that the program may unmap once the module is gone. */
void kstub_engine_unload(struct object *module)
{
    if (!module->engine)
        return;
    kstub_work_finish_context(module->owner);
    kstub_machine_unload(module->engine);
}

CUresult kstub_engine_accept(struct kstub_model_launch *launch)
{
    const kstub_emulated_kernel *kernel = launch->entry->kernel;
    const struct kstub_emulator *emulator = launch->context->engine;
    launch->validates = kstub_is_watched(emulator->device, KSTUB_WATCHER_VALIDATION);
    refusal = kernel->unsupported;
    return refusal ? CUDA_ERROR_NOT_SUPPORTED : CUDA_SUCCESS;
}

CUresult kstub_engine_run(const struct kstub_model_launch *launch)
{
    struct kstub_emulator *emulator = launch->context->engine;
    const unsigned *grid = launch->grid, *block = launch->block;
    const struct kstub_machine_launch request = {
        .kernel = launch->entry->kernel,
        .grid = {grid[0], grid[1], grid[2]},
        .block = {block[0], block[1], block[2]},
        .shared_bytes = launch->shared_bytes,
        .params = launch->params,
        .is_cooperative = launch->cooperative,
        .validates = launch->validates,
        .workers = &emulator->workers,
    };
    struct kstub_machine_fault fault;
    if (kstub_machine_run(launch->entry->module->engine, &request, &fault))
        return CUDA_SUCCESS;
    snprintf(emulator->fault, sizeof emulator->fault, "kernel '%s' failed on the emulator: %s",
             launch->entry->name, fault.message);
    atomic_store(&emulator->cuda.lost, fault.result);
    return fault.result;
}

kstub_status kstub_engine_explain(struct kstub_cuda *cuda, CUresult result)
{
    const struct kstub_emulator *emulator = (const struct kstub_emulator *)cuda;
    CUresult lost = atomic_load(&cuda->lost);
    if (lost != CUDA_SUCCESS)
        return kstub_fail_driver(KSTUB_ERROR_DEVICE_LOST, (int)lost, "%s", emulator->fault);
    if (result != CUDA_ERROR_NOT_SUPPORTED)
        return KSTUB_OK;
    const char *reason = refusal ? refusal : "the emulator can't honour one of its attributes";
    refusal = NULL;
    return kstub_fail_driver(KSTUB_ERROR_UNSUPPORTED, (int)result, "%s", reason);
}
