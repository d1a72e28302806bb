/* A strict model of the CUDA driver: contexts, modules, memory, textures, streams and events, with
 * the driver's refusals and its order of work (queue.h). A device pointer is a host address.
 *
 * What an image is, and what a launch does, is left to an engine, which is linked beside the model.
 * The library's engine runs translated kernels. The tests link the model a second time, as
 * libcuda.so.1, with an engine that reads PTX and plants faults. */
#ifndef RUNTIME_EMULATOR_MODEL_H
#define RUNTIME_EMULATOR_MODEL_H

#include "backends/cuda/driver.h"
#include "queue.h"

#include <stdlib.h>
#include <string.h>

/* The model's function for one that the driver exports. */
#ifdef KSTUB_MODEL_IS_LIBCUDA
#define DRIVER(name) name
#else
#define DRIVER(name) kstub_model_##name
#endif

#define DECLARE_DRIVER_FUNCTION(name, version, optional, parameters)                               \
    CUresult DRIVER(name##version) parameters;
KSTUB_CUDA_FUNCTIONS(DECLARE_DRIVER_FUNCTION)

/* Those that the CUDA back end doesn't call. */
CUresult DRIVER(cuCtxCreate_v2)(CUcontext *context, unsigned flags, int device);
CUresult DRIVER(cuCtxDestroy_v2)(CUcontext context);
CUresult DRIVER(cuCtxSetCurrent)(CUcontext context);
CUresult DRIVER(cuMemcpyHtoD_v2)(CUdeviceptr to, const void *from, size_t size);
CUresult DRIVER(cuMemcpyDtoH_v2)(void *to, CUdeviceptr from, size_t size);
CUresult DRIVER(cuModuleLoadData)(CUmodule *module, const void *image);

/* The device. It is the same on every machine, so that shapes and results are too. */
enum {
    MOST_THREADS = 1024,
    MOST_BLOCK_Z = 64,
    MOST_GRID_X = INT32_MAX,
    MOST_GRID_YZ = 65535,
    MULTIPROCESSORS = 4,
    THREADS_PER_MULTIPROCESSOR = 1536,
    SUGGESTED_THREADS = 768,
    SHARED_BYTES = 49152,
    OPT_IN_SHARED_BYTES = 101376,
    REGISTERS = 24,
    MOST_CLUSTER_BLOCKS = 8,
    MEMORY_ALIGNMENT = 512, /* also what a texture needs */
    TEXTURE_PITCH_ALIGNMENT = 32,
    MOST_LINEAR_TEXELS = 1 << 28,
    MOST_TEXTURE_WIDTH = 131072,
    MOST_TEXTURE_HEIGHT = 65000,
    MOST_TEXTURE_PITCH = 2097120
};

#pragma GCC visibility push(hidden)

enum kind {
    CONTEXT,
    MODULE,
    FUNCTION,
    VARIABLE,
    MEMORY,
    HOST_MEMORY,
    STREAM,
    EVENT,
    TEXTURE
};

/* A handle is the address of one of these; for memory and a texture, that of its `data`. */
struct object {
    enum kind kind;
    struct object *owner; /* a function's or a variable's module; the context of anything else */
    struct object *next, **link; /* in kstub_model_objects, and what points at it there */
    void *data;                  /* freed with it, once the work that is queued by then is done */
    void *engine;                /* the engine's, in a context or a module */
    union {
        struct {
            int device, references; /* a primary context outlives its last reference */
            bool primary;
            CUresult fault; /* once it is set, work is dropped and every call returns it */
        };
        struct { /* of memory or a variable, once it has been placed */
            uintptr_t start;
            size_t size;
        };
        struct kstub_work_queue *queue; /* of a stream */
        struct kstub_work_event event;
    };
};

/* A function's `data`. */
struct function {
    const char *symbol;
    const char *name;   /* for the engine's messages; the symbol, unless the engine knows better */
    const void *kernel; /* the engine's */
    const struct object *module;
    int max_threads; /* an engine leaves 0 for no bound */
    int static_shared, max_dynamic_shared;
    unsigned cluster[3];
    bool needs_cluster;
    size_t param_count;
    size_t param_sizes[];
};

/* A variable's `data`. */
struct variable {
    void *bytes;
    size_t size;
    char symbol[];
};

struct kstub_model_launch {
    const struct function *entry;
    unsigned grid[3], block[3], shared_bytes;
    unsigned cluster[3]; /* from an attribute, or zeros */
    uint32_t attributes; /* a bit for each kind that it was given */
    bool cooperative;
    CUfunction function;
    CUstream stream;
    struct object *context;
    void *const *params;
    /* The engine sets these when it accepts the launch. A captured one isn't queued. */
    bool is_captured, validates;
};

/* What an engine defines. All but the first are called with the model's lock held. */
struct kstub_engine_traits {
    const char *name;
    int driver_version, device_count;
    int architecture; /* 90 for sm_90 */
    size_t largest_allocation;
};

struct kstub_engine_traits kstub_engine_traits(void);

/* Sees each call of a driver function first, and may make it fail. */
CUresult kstub_engine_call(const char *function);

/* Adds the image's functions and variables to the module. A failure may leave a `complaint` for the
 * log, and is followed by kstub_engine_unload(). */
CUresult kstub_engine_load(struct object *module, const void *image, const char **complaint);
void kstub_engine_unload(struct object *module);

/* The first sees a valid launch as it is made, and may refuse it. The second runs it when something
 * waits for it, and a failure there is the context's fault. */
CUresult kstub_engine_accept(struct kstub_model_launch *launch);
CUresult kstub_engine_run(const struct kstub_model_launch *launch);

/* What the model's files share with each other and with the engine. Those that allocate return NULL
 * if memory ran out. */
extern struct object *kstub_model_objects;

/* `data` is freed on failure too. */
struct object *kstub_model_create(enum kind kind, struct object *owner, void *data);
void kstub_model_destroy(struct object *object);

/* Records where memory or a variable lies. If memory runs out, destroys it and returns false. */
bool kstub_model_place(struct object *object, const void *start, size_t size);

/* The memory or the variable that holds an address, or NULL. */
struct object *kstub_model_object_at(uintptr_t address);

/* This thread's current one, or NULL. */
struct object *kstub_model_context(void);

/* NULL unless the handle is live, of that kind, and belongs to the current context. */
struct object *kstub_model_find(const void *handle, enum kind kind);

/* NULL unless the handle is a stream of the current context, or stands for a default one. */
struct kstub_work_queue *kstub_model_find_queue(const void *stream);

/* NULL unless the range lies within one allocation or variable. */
void *kstub_model_bytes_at(CUdeviceptr pointer, size_t size);

/* Destroys the object, and returns `result` if that is already a failure. */
CUresult kstub_model_release(const void *handle, enum kind kind, CUresult result);

/* A function that has no parameters yet, and room for the sizes of `most_params`. */
struct function *kstub_model_add_function(struct object *module, const char *symbol, size_t length,
                                          size_t most_params);

/* A variable at `bytes`, which stay the engine's. With NULL, it gets zeros of its own. */
struct variable *kstub_model_add_variable(struct object *module, const char *symbol, size_t length,
                                          void *bytes, size_t size);
const struct variable *kstub_model_find_variable(const struct object *module, const char *symbol);

/* One block for free(), which holds the launch and a copy of each parameter. */
struct kstub_model_launch *kstub_model_copy_launch(const struct kstub_model_launch *launch);

static inline CUresult result_of_allocation(bool succeeded)
{
    return succeeded ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

enum needs {
    NEEDS_NOTHING,
    NEEDS_INIT,
    NEEDS_CONTEXT
};

/* Takes the lock, and says whether the call may go on. */
CUresult kstub_model_open_gate(const char *function, enum needs needs);
void kstub_model_close_gate(const CUresult *result);

#pragma GCC visibility pop

/* Starts a driver function, which holds the lock until it returns. `gate` is the result so far. */
#define PASS_GATE(needs)                                                                           \
    __attribute__((cleanup(kstub_model_close_gate))) const CUresult gate =                         \
        kstub_model_open_gate(__func__, needs)

#define ENTER(needs)                                                                               \
    PASS_GATE(needs);                                                                              \
    if (gate != CUDA_SUCCESS)                                                                      \
    return gate

#endif
