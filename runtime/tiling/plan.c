/* Default tilings. Each layout below spends a budget of threads on a tensor, and a plan halves the
 * budget until the layout fits the device. */
#include "arithmetic.h"
#include "error.h"
#include "normalise.h"

enum {
    BLOCK_THREADS = 256, /* enough to hide latency, and few enough for nearly any kernel */
    WARP_THREADS = 32,   /* neighbours along x whose accesses coalesce */
    TRANSPOSE_STEPS = 4, /* elements per thread, which makes the usual 32 by 32 tile */
    REDUCTION_STEPS = 16,
    MOST_TILES_PER_BLOCK = 8
};

struct layout {
    kstub_tiling_options options;
    int64_t shared_elements;
};

/* The least power of two that covers `size`, or `most`, which is one itself. */
static int64_t cover(int64_t size, int64_t most)
{
    int64_t power = 1;
    while (power < size && power < most)
        power *= 2;
    return power;
}

static int64_t largest_divisor(int64_t value, int64_t most)
{
    int64_t divisor = most;
    while (value % divisor != 0)
        divisor--;
    return divisor;
}

/* The elements that a tile's width is a multiple of: a pixel's, unless it has so many channels that
 * a part of one coalesces too. */
static int64_t column_group(const struct kstub_tensor *tensor)
{
    return tensor->channels > 1 && tensor->channels < WARP_THREADS ? tensor->channels : 1;
}

/* As square as the tensor allows: a side that is too short gives its share to the other. The sides
 * are chosen in groups of columns, and a thread takes fewer groups if they are wide. */
static struct layout transpose_layout(const struct kstub_tensor *tensor, int64_t threads)
{
    int64_t group = column_group(tensor);
    int64_t area = threads == 1 ? 1 : threads * cover(TRANSPOSE_STEPS / group, TRANSPOSE_STEPS);
    int64_t side = 1;
    while (side * side * 4 <= area)
        side *= 2;
    kstub_tiling_options options = {0};
    int64_t groups = cover(tensor->x / group, area / cover(tensor->y, side));
    options.tile_x = groups * group;
    options.tile_y = cover(tensor->y, area / groups);
    options.threads_x = kstub_least(groups, threads);
    options.threads_y = kstub_least(options.tile_y, threads / options.threads_x);
    /* Small matrices share a block, as long as that leaves plenty of blocks. */
    int64_t room = kstub_least(area / (options.tile_y * groups), MOST_TILES_PER_BLOCK);
    if (tensor->z >= room * BLOCK_THREADS)
        options.tiles_per_block_z = largest_divisor(tensor->z, room);
    return (struct layout){options, options.tile_y * (options.tile_x + 1)};
}

/* Long rows get a whole block each; short ones share it. */
static struct layout row_layout(const struct kstub_tensor *tensor, int64_t threads)
{
    kstub_tiling_options options = {.reduction = KSTUB_REDUCTION_ROW};
    options.tile_x = cover(tensor->x, threads * REDUCTION_STEPS);
    options.threads_x = cover(options.tile_x / REDUCTION_STEPS, threads);
    if (options.threads_x < WARP_THREADS)
        options.threads_x = cover(options.tile_x, kstub_least(threads, WARP_THREADS));
    options.threads_y = cover(tensor->y, threads / options.threads_x);
    options.tiles_per_block_z = largest_divisor(tensor->z, MOST_TILES_PER_BLOCK);
    return (struct layout){options, options.threads_y * options.threads_x};
}

/* A warp reads along x, and the other threads share the rows, unless there are too few. */
static struct layout column_layout(const struct kstub_tensor *tensor, int64_t threads)
{
    kstub_tiling_options options = {.reduction = KSTUB_REDUCTION_COLUMN};
    int64_t lanes = cover(tensor->x, kstub_least(threads, WARP_THREADS));
    options.threads_y = cover(tensor->y, threads / lanes);
    options.threads_x = cover(tensor->x, threads / options.threads_y);
    options.tile_y = cover(tensor->y, options.threads_y * REDUCTION_STEPS);
    options.tile_x = cover(tensor->x, options.threads_x * (threads == 1 ? 1 : 2));
    return (struct layout){options, options.threads_y * options.tile_x};
}

static struct layout (*const layouts[])(const struct kstub_tensor *, int64_t) = {
    [KSTUB_REDUCTION_NONE] = transpose_layout,
    [KSTUB_REDUCTION_ROW] = row_layout,
    [KSTUB_REDUCTION_COLUMN] = column_layout,
};

static kstub_status choose_layout(struct layout *layout, const struct kstub_tensor *tensor,
                                  const kstub_device_info *limits, size_t element_size)
{
    int64_t most_threads = kstub_least(limits->max_threads, limits->max_block.x);
    int64_t most_elements = (int64_t)((uint64_t)limits->max_shared_bytes / element_size);
    for (int64_t threads = BLOCK_THREADS; threads >= 1; threads /= 2) {
        *layout = layouts[tensor->reduction](tensor, threads);
        if (threads <= most_threads && layout->shared_elements <= most_elements)
            return KSTUB_OK;
    }
    return kstub_fail(KSTUB_ERROR_LIMIT,
                      "the smallest tile needs shared memory for %" PRId64
                      " of these %zu-byte elements, and the limit is %" PRId64 " bytes",
                      layout->shared_elements, element_size, limits->max_shared_bytes);
}

static kstub_status check_arguments(const kstub_device_info *limits, size_t element_size,
                                    size_t rank, const int64_t *sizes, const void *roles)
{
    if (!limits || limits->max_threads < 1 || limits->max_block.x < 1 ||
        limits->max_shared_bytes < 0)
        return kstub_refuse("'limits' is %s; start from kstub_device_get_info()",
                            limits ? "not those of any device" : "NULL");
    if (element_size == 0)
        return kstub_refuse("'element_size' is 0");
    if (rank > 0 && (!sizes || !roles))
        return kstub_refuse("the rank is %zu, but an array is NULL", rank);
    for (size_t i = 0; i < rank; i++)
        if (sizes[i] < 0)
            return kstub_refuse("sizes[%zu] (%" PRId64 ") must not be negative", i, sizes[i]);
    if (rank > MAX_RANK)
        return kstub_fail(KSTUB_ERROR_LIMIT, "the rank (%zu) must be at most %d", rank, MAX_RANK);
    return KSTUB_OK;
}

static kstub_status plan(kstub_tiling *tiling, int64_t *channels, const kstub_device_info *limits,
                         size_t element_size, size_t rank, const int64_t *sizes, const void *roles,
                         kstub_normaliser *normalise)
{
    if (!tiling)
        return kstub_refuse("'tiling' is NULL");
    *tiling = (kstub_tiling){0};
    if (!channels)
        return kstub_refuse("'channels' is NULL");
    *channels = 0;
    struct kstub_tensor tensor;
    struct layout layout;
    kstub_tiling planned;
    KSTUB_TRY(check_arguments(limits, element_size, rank, sizes, roles));
    KSTUB_TRY(normalise(&tensor, rank, sizes, roles));
    KSTUB_TRY(choose_layout(&layout, &tensor, limits, element_size));
    KSTUB_TRY(kstub_tiling_init(&planned, tensor.z, tensor.y, tensor.x, &layout.options));
    if (planned.block_count > limits->max_grid.x)
        return kstub_fail(KSTUB_ERROR_LIMIT,
                          "%" PRId64 " by %" PRId64 " by %" PRId64 " elements need %" PRId64
                          " blocks, and the limit is %" PRId64,
                          tensor.z, tensor.y, tensor.x, planned.block_count, limits->max_grid.x);
    *tiling = planned;
    *channels = tensor.channels;
    return KSTUB_OK;
}

kstub_status kstub_tiling_plan_transpose(kstub_tiling *tiling, const kstub_device_info *limits,
                                         size_t element_size, size_t rank, const int64_t *sizes,
                                         const int *permutation)
{
    return kstub_prefixed(plan(tiling, &(int64_t){0}, limits, element_size, rank, sizes,
                               permutation, kstub_normalise_transpose),
                          "cannot plan the transpose");
}

kstub_status kstub_tiling_plan_channel_transpose(kstub_tiling *tiling, int64_t *channels,
                                                 const kstub_device_info *limits,
                                                 size_t element_size, size_t rank,
                                                 const int64_t *sizes, const int *permutation)
{
    return kstub_prefixed(plan(tiling, channels, limits, element_size, rank, sizes, permutation,
                               kstub_normalise_channels),
                          "cannot plan the transpose");
}

kstub_status kstub_tiling_plan_reduction(kstub_tiling *tiling, const kstub_device_info *limits,
                                         size_t element_size, size_t rank, const int64_t *sizes,
                                         const bool *reduced)
{
    return kstub_prefixed(plan(tiling, &(int64_t){0}, limits, element_size, rank, sizes, reduced,
                               kstub_normalise_reduction),
                          "cannot plan the reduction");
}
