/* A launch against the limits of its kernel and device. */
#include "arithmetic.h"
#include "core.h"

static int64_t along(kstub_dim3 dim, int axis)
{
    return kstub_int_axis_(true, dim, axis).value;
}

/* With full width, which the stub's 32-bit total doesn't have. */
static uint64_t shared_param_bytes(const kstub_kernel_row *kernel, const size_t *sizes)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < kernel->param_count && total < INT64_MAX; i++) {
        const kstub_param_row *param = &kernel->params[i];
        if (param->kind != KSTUB_PARAM_SHARED)
            continue;
        uint64_t align = param->align ? param->align : 1;
        total = kstub_align_up(total, align) + *sizes++;
    }
    return total < INT64_MAX ? total : INT64_MAX;
}

static kstub_status admit_shared(const kstub_kernel *kernel, kstub_launch_request *request)
{
    uint64_t of_params = shared_param_bytes(kernel->row, request->shared_sizes);
    if (!kernel->device->backend->reserve_shared || of_params > request->shared_bytes)
        request->shared_bytes = of_params;
    if (request->shared_bytes <= (uint64_t)kernel->limits.shared_bytes)
        return KSTUB_OK;
    if (kernel->info.static_shared_bytes == 0)
        return kstub_fail(KSTUB_ERROR_LIMIT,
                          "%" PRIu64 " bytes of shared memory are over the limit of %" PRId64,
                          request->shared_bytes, kernel->limits.shared_bytes);
    return kstub_fail(KSTUB_ERROR_LIMIT,
                      "%" PRIu64 " bytes of shared memory are over the limit of %" PRId64
                      " (the device's %" PRId64 ", less %" PRId64 " that are static)",
                      request->shared_bytes, kernel->limits.shared_bytes,
                      kernel->device->info.max_shared_bytes, kernel->info.static_shared_bytes);
}

/* The largest block size up to `most`. An exact launch needs one that divides the items. */
static int64_t pick_size(int64_t items, int64_t most, bool exact)
{
    int64_t size = kstub_least(items, most);
    while (exact && size > 1 && items % size != 0)
        size--;
    return size > 1 ? size : 1;
}

static kstub_status choose_block(kstub_kernel *kernel, kstub_launch_request *request)
{
    const struct kstub_kernel_limits *limits = &kernel->limits;
    kstub_dim3 items = request->items, block;
    bool exact = request->flags & KSTUB_LAUNCH_EXACT;
    int64_t threads;
    KSTUB_TRY(kernel->device->backend->suggest_threads(kernel, request->shared_bytes, &threads));
    threads = kstub_least(threads, limits->threads);

    /* x takes what it can, but leaves y and z what they need to keep within the grid's limits. */
    int64_t for_y = kstub_least(threads, kstub_blocks_for_(items.y, limits->grid.y));
    int64_t for_z = kstub_least(threads, kstub_blocks_for_(items.z, limits->grid.z));
    block.x = pick_size(items.x, kstub_least(limits->block.x, threads / for_y / for_z), exact);
    block.y = pick_size(items.y, kstub_least(limits->block.y, threads / block.x / for_z), exact);
    block.z = pick_size(items.z, kstub_least(limits->block.z, threads / block.x / block.y), exact);
    request->block = block;
    request->grid =
        kstub_dim3_of(kstub_blocks_for_(items.x, block.x), kstub_blocks_for_(items.y, block.y),
                      kstub_blocks_for_(items.z, block.z));
    request->flags &= ~(uint64_t)KSTUB_LAUNCH_NO_BLOCK;
    return KSTUB_OK;
}

static kstub_status admit_block(const kstub_kernel *kernel, kstub_dim3 block)
{
    const struct kstub_kernel_limits *limits = &kernel->limits;
    if (limits->required_block.x != 0 && memcmp(&block, &limits->required_block, sizeof block) != 0)
        return kstub_refuse("the block is " DIM3_FORMAT ", and the kernel requires " DIM3_FORMAT,
                            DIM3_VALUES(block), DIM3_VALUES(limits->required_block));
    for (int axis = 0; axis < 3; axis++)
        if (along(block, axis) > along(limits->block, axis))
            return kstub_fail(KSTUB_ERROR_LIMIT,
                              "block.%c is %" PRId64 ", over the device's limit of %" PRId64,
                              'x' + axis, along(block, axis), along(limits->block, axis));

    kstub_int threads = kstub_int_mul(kstub_int_mul(kstub_int_of(block.x), kstub_int_of(block.y)),
                                      kstub_int_of(block.z));
    int64_t count = threads.fault == KSTUB_FAULT_NONE ? threads.value : INT64_MAX;
    if (count <= limits->threads)
        return KSTUB_OK;
    const char *limit = limits->threads == kernel->device->info.max_threads ? "the device's limit"
                                                                            : "this kernel's limit";
    if (limits->threads == kernel->variant->max_threads &&
        kernel->device->backend->max_threads_name)
        limit = kernel->device->backend->max_threads_name;
    const char *advice = kernel->device->backend->threads_advice;
    return kstub_fail(KSTUB_ERROR_LIMIT,
                      "a block of " DIM3_FORMAT " has %" PRId64 " threads, over %s of %" PRId64
                      "%s",
                      DIM3_VALUES(block), count, limit, limits->threads,
                      advice && count <= kernel->device->info.max_threads ? advice : "");
}

/* Gives the launch's cluster, which is the kernel's own if it has one; or zeros. */
static kstub_status admit_cluster(const kstub_kernel *kernel, const kstub_launch_options *options,
                                  kstub_dim3 *cluster)
{
    const uint32_t *fixed = kernel->variant->cluster;
    *cluster = kstub_dim3_from(fixed);
    if (!options || options->cluster.x == 0)
        return KSTUB_OK;
    if (fixed[0] != 0 && memcmp(cluster, &options->cluster, sizeof *cluster) != 0)
        return kstub_refuse("the cluster is " DIM3_FORMAT ", and the kernel requires " DIM3_FORMAT,
                            DIM3_VALUES(options->cluster), DIM3_VALUES(*cluster));
    *cluster = options->cluster;
    return KSTUB_OK;
}

static kstub_status admit_axis(const kstub_kernel *kernel, const kstub_launch_request *request,
                               int64_t cluster, int axis)
{
    int64_t blocks = along(request->grid, axis), limit = along(kernel->limits.grid, axis);
    int64_t items = along(request->items, axis), block = along(request->block, axis);
    if (blocks > limit)
        return kstub_fail(KSTUB_ERROR_LIMIT,
                          "grid.%c is %" PRId64 " blocks, over the device's limit of %" PRId64,
                          'x' + axis, blocks, limit);
    if (cluster != 0 && blocks % cluster != 0)
        return kstub_refuse("grid.%c is %" PRId64
                            " blocks, which isn't a multiple of the cluster's "
                            "%" PRId64,
                            'x' + axis, blocks, cluster);
    if ((request->flags & KSTUB_LAUNCH_PARTIAL) && !kernel->limits.partial_blocks &&
        items % block != 0)
        return kstub_refuse("the launch is exact, and its %" PRId64 " items along %c aren't a "
                            "multiple of the block's %" PRId64,
                            items, 'x' + axis, block);
    return KSTUB_OK;
}

/* The items that run along an axis. Rounding up can take them past INT64_MAX. */
static uint64_t items_run(const kstub_kernel *kernel, const kstub_launch_request *request, int axis)
{
    if (kernel->device->backend->partial_blocks ||
        (request->flags & (KSTUB_LAUNCH_NO_BLOCK | KSTUB_LAUNCH_PARTIAL)))
        return (uint64_t)along(request->items, axis);
    return (uint64_t)along(request->grid, axis) * (uint64_t)along(request->block, axis);
}

/* Where no limit on the grid does so, this keeps a driver's count of items or groups from wrapping.
 * There are never more groups than items, and one axis alone always fits a size_t. */
static kstub_status admit_total(const kstub_kernel *kernel, const kstub_launch_request *request)
{
    if (kernel->limits.grid.x != INT64_MAX || (request->flags & KSTUB_LAUNCH_LINEAR))
        return KSTUB_OK;
    uint64_t x = items_run(kernel, request, 0), y = items_run(kernel, request, 1),
             z = items_run(kernel, request, 2);
    int64_t total;
    if (!__builtin_mul_overflow(x, y, &total) && !__builtin_mul_overflow(total, z, &total))
        return KSTUB_OK;
    return kstub_fail(
        KSTUB_ERROR_LIMIT,
        "the total of %" PRIu64 " x %" PRIu64 " x %" PRIu64 " items overflows 64 bits", x, y, z);
}

static kstub_status admit_offset(const kstub_kernel *kernel, const kstub_launch_request *request,
                                 kstub_dim3 offset)
{
    for (int axis = 0; axis < 3; axis++) {
        uint64_t items = items_run(kernel, request, axis);
        if (items > (uint64_t)(INT64_MAX - along(offset, axis)))
            return kstub_fail(KSTUB_ERROR_LIMIT,
                              "offset.%c is %" PRId64 ", and adding the %" PRIu64
                              " items overflows 64 bits",
                              'x' + axis, along(offset, axis), items);
    }
    return KSTUB_OK;
}

kstub_status kstub_launch_admit(kstub_kernel *kernel, struct kstub_full_request *launch)
{
    const struct kstub_backend_table *backend = kernel->device->backend;
    kstub_launch_request *request = &launch->request;
    if (launch->options || kernel->variant->needs_cluster)
        KSTUB_TRY(KSTUB_CALL_OPTIONAL(kernel->device, settle_options, kernel, launch));
    if ((request->flags & KSTUB_LAUNCH_COOPERATIVE) && !backend->launch_cooperative)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "%s has no cooperative launches",
                          kernel->device->info.selector);
    KSTUB_TRY(admit_total(kernel, request));
    if (launch->options && (backend->options & KSTUB_OPTION_OFFSET))
        KSTUB_TRY(admit_offset(kernel, request, launch->options->offset));
    KSTUB_TRY(admit_shared(kernel, request));
    /* Before a block is chosen, because occupancy counts only the memory that is reserved. */
    if (request->shared_bytes > (uint64_t)kernel->limits.plain_shared_bytes)
        KSTUB_TRY(
            KSTUB_CALL_OPTIONAL(kernel->device, reserve_shared, kernel, request->shared_bytes));
    if (request->flags & KSTUB_LAUNCH_NO_BLOCK) {
        if (!backend->suggest_threads)
            return KSTUB_OK;
        KSTUB_TRY(choose_block(kernel, request));
    }
    KSTUB_TRY(admit_block(kernel, request->block));
    kstub_dim3 cluster;
    KSTUB_TRY(admit_cluster(kernel, launch->options, &cluster));
    for (int axis = 0; axis < 3; axis++)
        KSTUB_TRY(admit_axis(kernel, request, along(cluster, axis), axis));
    return KSTUB_OK;
}
