/* Modules, and the functions and variables in them. The engine reads the image. */
#include "core/arithmetic.h"
#include "model.h"

#include <stdio.h>

struct function *kstub_model_add_function(struct object *module, const char *symbol, size_t length,
                                          size_t most_params)
{
    struct function *entry = calloc(1, sizeof *entry + most_params * sizeof(size_t) + length + 1);
    if (!entry || !kstub_model_create(FUNCTION, module, entry))
        return NULL;
    entry->name = entry->symbol = memcpy(&entry->param_sizes[most_params], symbol, length);
    entry->module = module;
    return entry;
}

struct variable *kstub_model_add_variable(struct object *module, const char *symbol, size_t length,
                                          void *bytes, size_t size)
{
    size_t header = sizeof(struct variable) + length + 1;
    struct variable *variable = calloc(1, header + (bytes ? 0 : MEMORY_ALIGNMENT + size));
    struct object *object = variable ? kstub_model_create(VARIABLE, module, variable) : NULL;
    if (!object)
        return NULL;
    uintptr_t own = kstub_align_up((uintptr_t)variable + header, MEMORY_ALIGNMENT);
    variable->bytes = bytes ? bytes : (void *)own;
    variable->size = size;
    memcpy(variable->symbol, symbol, length);
    return kstub_model_place(object, variable->bytes, size) ? variable : NULL;
}

const struct variable *kstub_model_find_variable(const struct object *module, const char *symbol)
{
    for (struct object *object = kstub_model_objects; object; object = object->next) {
        const struct variable *variable = object->data;
        if (object->kind == VARIABLE && object->owner == module &&
            strcmp(variable->symbol, symbol) == 0)
            return variable;
    }
    return NULL;
}

static bool is_function_of(const struct object *object, const void *module)
{
    return object->kind == FUNCTION && object->owner == module;
}

static void settle_limits(struct function *entry)
{
    if (entry->max_threads <= 0 || entry->max_threads > MOST_THREADS)
        entry->max_threads = MOST_THREADS;
    if (entry->static_shared < SHARED_BYTES)
        entry->max_dynamic_shared = SHARED_BYTES - entry->static_shared;
}

static void destroy_module(struct object *module)
{
    kstub_engine_unload(module);
    for (struct object *object = kstub_model_objects, *next; object; object = next) {
        next = object->next;
        if ((object->kind == FUNCTION || object->kind == VARIABLE) && object->owner == module)
            kstub_model_destroy(object);
    }
    kstub_model_destroy(module);
}

static void write_log(const char *text, unsigned count, const CUjit_option *options, void **values)
{
    char *log = NULL;
    size_t size = 0;
    for (unsigned i = 0; i < count; i++) {
        log = options[i] == CU_JIT_ERROR_LOG_BUFFER ? values[i] : log;
        size = options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES ? (uintptr_t)values[i] : size;
    }
    if (log)
        snprintf(log, size, "%s", text);
}

CUresult DRIVER(cuModuleLoadDataEx)(CUmodule *module, const void *image, unsigned count,
                                    CUjit_option *options, void **values)
{
    ENTER(NEEDS_CONTEXT);
    if (!image)
        return CUDA_ERROR_INVALID_VALUE;
    struct object *loaded = kstub_model_create(MODULE, kstub_model_context(), NULL);
    if (!loaded)
        return CUDA_ERROR_OUT_OF_MEMORY;
    const char *complaint = "";
    CUresult result = kstub_engine_load(loaded, image, &complaint);
    if (result != CUDA_SUCCESS) {
        destroy_module(loaded);
        write_log(complaint, count, options, values);
        return result;
    }
    for (struct object *object = kstub_model_objects; object; object = object->next)
        if (is_function_of(object, loaded))
            settle_limits(object->data);
    *module = (CUmodule)loaded;
    return CUDA_SUCCESS;
}

CUresult DRIVER(cuModuleLoadData)(CUmodule *module, const void *image)
{
    return DRIVER(cuModuleLoadDataEx)(module, image, 0, NULL, NULL);
}

CUresult DRIVER(cuModuleUnload)(CUmodule module)
{
    PASS_GATE(NEEDS_CONTEXT);
    struct object *loaded = kstub_model_find(module, MODULE);
    if (!loaded)
        return gate != CUDA_SUCCESS ? gate : CUDA_ERROR_INVALID_HANDLE;
    destroy_module(loaded);
    return gate != CUDA_SUCCESS ? gate : kstub_model_context()->fault;
}

CUresult DRIVER(cuModuleGetFunction)(CUfunction *function, CUmodule module, const char *name)
{
    ENTER(NEEDS_CONTEXT);
    if (!kstub_model_find(module, MODULE))
        return CUDA_ERROR_INVALID_HANDLE;
    for (struct object *object = kstub_model_objects; object; object = object->next) {
        const struct function *entry = object->data;
        if (is_function_of(object, module) && strcmp(entry->symbol, name) == 0) {
            *function = (CUfunction)object;
            return CUDA_SUCCESS;
        }
    }
    return CUDA_ERROR_NOT_FOUND;
}

CUresult DRIVER(cuModuleGetGlobal_v2)(CUdeviceptr *pointer, size_t *size, CUmodule module,
                                      const char *name)
{
    ENTER(NEEDS_CONTEXT);
    const struct object *loaded = kstub_model_find(module, MODULE);
    if (!loaded)
        return CUDA_ERROR_INVALID_HANDLE;
    const struct variable *variable = kstub_model_find_variable(loaded, name);
    if (!variable)
        return CUDA_ERROR_NOT_FOUND;
    if (pointer)
        *pointer = (uintptr_t)variable->bytes;
    if (size)
        *size = variable->size;
    return CUDA_SUCCESS;
}
