/* Functions, and their launches. */
#include "core/arithmetic.h"
#include "model.h"

enum {
    MOST_PARAM_BYTES = 32764,
    PARAM_ALIGNMENT = 128 /* enough for any type */
};

/* Declares `entry`, the function's. */
#define ENTER_FUNCTION(function)                                                                   \
    ENTER(NEEDS_CONTEXT);                                                                          \
    struct function *entry = entry_of(function);                                                   \
    if (!entry)                                                                                    \
    return CUDA_ERROR_INVALID_HANDLE

static struct function *entry_of(const void *function)
{
    const struct object *object = kstub_model_find(function, FUNCTION);
    return object ? object->data : NULL;
}

CUresult DRIVER(cuFuncGetAttribute)(int *value, CUfunction_attribute attribute, CUfunction function)
{
    ENTER_FUNCTION(function);
    switch (attribute) {
    case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
        *value = entry->max_threads;
        return CUDA_SUCCESS;
    case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES:
        *value = entry->static_shared;
        return CUDA_SUCCESS;
    case CU_FUNC_ATTRIBUTE_NUM_REGS:
        *value = REGISTERS;
        return CUDA_SUCCESS;
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
        *value = entry->max_dynamic_shared;
        return CUDA_SUCCESS;
    case CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET:
        *value = entry->needs_cluster;
        return CUDA_SUCCESS;
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH:
        *value = (int)entry->cluster[0];
        return CUDA_SUCCESS;
    default:
        return CUDA_ERROR_INVALID_VALUE;
    }
}

CUresult DRIVER(cuFuncSetAttribute)(CUfunction function, CUfunction_attribute attribute, int value)
{
    ENTER_FUNCTION(function);
    if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES || value < 0 ||
        value > OPT_IN_SHARED_BYTES - entry->static_shared)
        return CUDA_ERROR_INVALID_VALUE;
    entry->max_dynamic_shared = value;
    return CUDA_SUCCESS;
}

CUresult DRIVER(cuFuncSetCacheConfig)(CUfunction function, unsigned config)
{
    ENTER_FUNCTION(function);
    return config <= 3 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult DRIVER(cuFuncGetParamInfo)(CUfunction function, size_t index, size_t *offset, size_t *size)
{
    ENTER_FUNCTION(function);
    if (index >= entry->param_count)
        return CUDA_ERROR_INVALID_VALUE;
    *offset = 0;
    for (size_t i = 0; i < index; i++)
        *offset += entry->param_sizes[i];
    *size = entry->param_sizes[index];
    return CUDA_SUCCESS;
}

static int resident_blocks(const struct function *entry, unsigned threads, size_t shared_bytes)
{
    return shared_bytes <= (size_t)entry->max_dynamic_shared
               ? (int)(THREADS_PER_MULTIPROCESSOR / threads)
               : 0;
}

CUresult DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, CUfunction function,
                                                             int threads, size_t shared_bytes)
{
    ENTER_FUNCTION(function);
    if (threads <= 0)
        return CUDA_ERROR_INVALID_VALUE;
    *blocks = resident_blocks(entry, (unsigned)threads, shared_bytes);
    return CUDA_SUCCESS;
}

CUresult DRIVER(cuOccupancyMaxPotentialBlockSize)(int *grid, int *block, CUfunction function,
                                                  CUoccupancyB2DSize callback, size_t shared_bytes,
                                                  int limit)
{
    ENTER_FUNCTION(function);
    int threads = limit > 0 && limit < entry->max_threads ? limit : entry->max_threads;
    threads = threads < SUGGESTED_THREADS ? threads : SUGGESTED_THREADS;
    *grid = MULTIPROCESSORS * resident_blocks(entry, (unsigned)threads, shared_bytes);
    *block = *grid ? threads : 0;
    return callback ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

/* The function's own size is checked with the grid. */
static bool suits_cluster(const struct function *entry, const struct kstub_model_launch *launch)
{
    const unsigned *cluster = launch->cluster;
    if (!(launch->attributes & 1U << CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION))
        return !entry->needs_cluster || entry->cluster[0];
    for (int axis = 0; axis < 3; axis++)
        if (cluster[axis] == 0 || cluster[axis] > MOST_CLUSTER_BLOCKS ||
            launch->grid[axis] % cluster[axis] != 0 ||
            (entry->cluster[axis] && entry->cluster[axis] != cluster[axis]))
            return false;
    return kstub_engine_traits().architecture >= 90 &&
           cluster[0] * cluster[1] * cluster[2] <= MOST_CLUSTER_BLOCKS;
}

static CUresult check_shape(const struct function *entry, const struct kstub_model_launch *launch)
{
    const unsigned most_grid[] = {MOST_GRID_X, MOST_GRID_YZ, MOST_GRID_YZ};
    const unsigned most_block[] = {MOST_THREADS, MOST_THREADS, MOST_BLOCK_Z};
    unsigned threads = 1;
    uint64_t blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
        unsigned grid = launch->grid[axis], block = launch->block[axis];
        if (grid == 0 || grid > most_grid[axis] || block == 0 || block > most_block[axis])
            return CUDA_ERROR_INVALID_VALUE;
        if (entry->cluster[axis] && grid % entry->cluster[axis] != 0)
            return CUDA_ERROR_INVALID_CLUSTER_SIZE;
        threads *= block;
        blocks *= grid;
    }
    if (threads > (unsigned)entry->max_threads ||
        launch->shared_bytes > (unsigned)entry->max_dynamic_shared)
        return CUDA_ERROR_INVALID_VALUE;
    if (!suits_cluster(entry, launch))
        return CUDA_ERROR_INVALID_CLUSTER_SIZE;
    uint64_t resident =
        (uint64_t)resident_blocks(entry, threads, launch->shared_bytes) * MULTIPROCESSORS;
    return launch->cooperative && blocks > resident ? CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE
                                                    : CUDA_SUCCESS;
}

static size_t padded(size_t size)
{
    return kstub_align_up(size, PARAM_ALIGNMENT);
}

struct kstub_model_launch *kstub_model_copy_launch(const struct kstub_model_launch *launch)
{
    const struct function *entry = launch->entry;
    size_t used = padded(sizeof *launch + entry->param_count * sizeof(void *)), size = used;
    for (size_t i = 0; i < entry->param_count; i++)
        size += padded(entry->param_sizes[i]);
    struct kstub_model_launch *copy = aligned_alloc(PARAM_ALIGNMENT, size);
    if (!copy)
        return NULL;
    void **params = (void *)(copy + 1);
    for (size_t i = 0; i < entry->param_count; i++) {
        params[i] = memcpy((char *)copy + used, launch->params[i], entry->param_sizes[i]);
        used += padded(entry->param_sizes[i]);
    }
    *copy = *launch;
    copy->params = params;
    return copy;
}

static void run_launch(void *data)
{
    const struct kstub_model_launch *launch = data;
    if (launch->context->fault == CUDA_SUCCESS)
        launch->context->fault = kstub_engine_run(launch);
}

static CUresult accept(const struct function *entry, struct kstub_model_launch launch,
                       void **params)
{
    struct kstub_work_queue *queue = kstub_model_find_queue(launch.stream);
    if (!queue)
        return CUDA_ERROR_INVALID_HANDLE;
    CUresult result = check_shape(entry, &launch);
    if (result != CUDA_SUCCESS)
        return result;
    for (size_t i = 0, total = 0; i < entry->param_count; i++) {
        total += entry->param_sizes[i];
        if (total > MOST_PARAM_BYTES || !params || !params[i])
            return CUDA_ERROR_INVALID_VALUE;
    }
    launch.entry = entry;
    launch.context = kstub_model_context();
    launch.params = params;
    result = kstub_engine_accept(&launch);
    if (result != CUDA_SUCCESS || launch.is_captured)
        return result;
    struct kstub_model_launch *copy = kstub_model_copy_launch(&launch);
    return result_of_allocation(copy && kstub_work_submit(queue, run_launch, copy));
}

#define REQUESTED(is_cooperative)                                                                  \
    (struct kstub_model_launch)                                                                    \
    {                                                                                              \
        .grid = {grid_x, grid_y, grid_z}, .block = {block_x, block_y, block_z},                    \
        .shared_bytes = shared_bytes, .cooperative = (is_cooperative), .function = function,       \
        .stream = stream                                                                           \
    }

CUresult DRIVER(cuLaunchKernel)(CUfunction function, unsigned grid_x, unsigned grid_y,
                                unsigned grid_z, unsigned block_x, unsigned block_y,
                                unsigned block_z, unsigned shared_bytes, CUstream stream,
                                void **params, void **extra)
{
    ENTER_FUNCTION(function);
    return extra ? CUDA_ERROR_INVALID_VALUE : accept(entry, REQUESTED(false), params);
}

CUresult DRIVER(cuLaunchCooperativeKernel)(CUfunction function, unsigned grid_x, unsigned grid_y,
                                           unsigned grid_z, unsigned block_x, unsigned block_y,
                                           unsigned block_z, unsigned shared_bytes, CUstream stream,
                                           void **params)
{
    ENTER_FUNCTION(function);
    return accept(entry, REQUESTED(true), params);
}

/* Returns false for one that does more than the model can, such as recording an event. */
static bool read_attribute(struct kstub_model_launch *launch,
                           const struct kstub_cuda_attribute *attribute)
{
    switch (attribute->id) {
    case CU_LAUNCH_ATTRIBUTE_COOPERATIVE:
        launch->cooperative = attribute->value.cooperative;
        return true;
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION:
        memcpy(launch->cluster, attribute->value.cluster, sizeof launch->cluster);
        return true;
    /* These only let a GPU be faster. Running launches in order is always right. */
    case CU_LAUNCH_ATTRIBUTE_IGNORE:
    case CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW:
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE:
    case CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION:
    case CU_LAUNCH_ATTRIBUTE_PRIORITY:
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP:
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN:
        return true;
    default:
        return false;
    }
}

CUresult DRIVER(cuLaunchKernelEx)(const CUlaunchConfig *config, CUfunction function, void **params,
                                  void **extra)
{
    ENTER_FUNCTION(function);
    struct kstub_model_launch launch = {
        .shared_bytes = config->shared_bytes, .function = function, .stream = config->stream};
    memcpy(launch.grid, config->grid, sizeof launch.grid);
    memcpy(launch.block, config->block, sizeof launch.block);
    for (unsigned i = 0; i < config->attribute_count; i++) {
        if (!read_attribute(&launch, &config->attributes[i]))
            return CUDA_ERROR_NOT_SUPPORTED;
        launch.attributes |= 1U << config->attributes[i].id;
    }
    return extra ? CUDA_ERROR_INVALID_VALUE : accept(entry, launch, params);
}
