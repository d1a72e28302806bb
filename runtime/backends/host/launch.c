#include "host_backend.h"
#include "plain_launch.h"

#include <alloca.h>

enum {
    /* A large launch has several partitions for each thread, so that one that starts late or has
     * the costly items doesn't hold up the join. In a small one they would cost more than that. */
    PARTITIONS_PER_THREAD = 4,
    LARGE_ITEMS_PER_THREAD = 4096
};

/* One dimension, divided into `count` parts of whole blocks. */
struct cut {
    int64_t count;
    int64_t items;  /* in a part of the smaller size */
    int64_t block;  /* the items that a larger part has more */
    int64_t larger; /* how many parts are larger */
};

/* Other threads read this from the caller's cache, so what every launch needs is kept together. */
struct job {
    _Alignas(64) kstub_host_thunk thunk;
    void *const *addresses;
    kstub_dim3 items;
    const kstub_kernel_row *kernel;
    const size_t *shared_sizes; /* NULL if the kernel has no shared parameters */
    size_t shared_bytes;
    struct cut x, y, z;
};

/* Lays the shared parameters out as kstub_pack_shared() does, on this thread's stack. */
__attribute__((noinline)) static void call_with_scratch(const struct job *job,
                                                        const kstub_range *range)
{
    const kstub_param_row *params = job->kernel->params;
    size_t count = 0, alignment = 1;
    for (uint32_t i = 0; i < job->kernel->param_count; i++) {
        if (params[i].kind == KSTUB_PARAM_SHARED) {
            count++;
            alignment = params[i].align > alignment ? params[i].align : alignment;
        }
    }
    /* CUDA code expects untyped shared memory to start aligned for any vector. */
    alignment = alignment > 16 ? alignment : 16;

    void **scratch = alloca((count + 1) * sizeof *scratch);
    char *next = alloca(job->shared_bytes + alignment);
    next += -(uintptr_t)next & (alignment - 1);
    for (uint32_t i = 0, shared = 0; shared < count; i++) {
        if (params[i].kind == KSTUB_PARAM_SHARED) {
            next += -(uintptr_t)next & (params[i].align - 1);
            scratch[shared] = next;
            next += job->shared_sizes[shared++];
        }
    }
    job->thunk(&(kstub_run_options){scratch}, job->addresses, range, NULL);
}

static inline void call(const struct job *job, const kstub_range *range)
{
    static const kstub_run_options no_scratch;
    if (job->shared_sizes)
        call_with_scratch(job, range);
    else
        job->thunk(&no_scratch, job->addresses, range, NULL);
}

/* Narrows a dimension to the part that `index` ends in, and returns the rest of the index. */
static inline size_t narrow(int64_t *start, int64_t *limit, const struct cut *cut, size_t index)
{
    size_t count = (size_t)cut->count, rest = 0;
    if (count <= 1)
        return index;
    if (index >= count) {
        rest = index / count;
        index %= count;
    }
    int64_t part = (int64_t)index;
    bool is_larger = part < cut->larger;
    *start = part * cut->items + (is_larger ? part : cut->larger) * cut->block;
    /* The last part ends with the items, which may be inside a block. */
    if (index + 1 < count)
        *limit = *start + cut->items + (is_larger ? cut->block : 0);
    return rest;
}

static void run_partition(void *context, size_t index)
{
    const struct job *job = context;
    kstub_range range = {{0, 0, 0}, job->items};
    index = narrow(&range.start.x, &range.limit.x, &job->x, index);
    index = narrow(&range.start.y, &range.limit.y, &job->y, index);
    narrow(&range.start.z, &range.limit.z, &job->z, index);
    call(job, &range);
}

static inline void divide(struct cut *cut, int64_t blocks, int64_t block, int64_t count)
{
    cut->count = count;
    if (count > 1) {
        cut->items = blocks / count * block;
        cut->block = block;
        cut->larger = blocks % count;
    }
}

static int64_t target_partitions(kstub_dim3 items, int64_t threads)
{
    bool large = items.x * items.y * items.z >= threads * LARGE_ITEMS_PER_THREAD;
    return large ? threads * PARTITIONS_PER_THREAD : threads;
}

/* Returns the number of partitions. Where no block is known, each item is one. */
static int64_t plan_cuts(struct job *job, const kstub_launch_request *request, int64_t threads)
{
    static const kstub_dim3 one_item = {1, 1, 1};
    bool no_block = request->flags & KSTUB_LAUNCH_NO_BLOCK;
    const kstub_dim3 *blocks = no_block ? &request->items : &request->grid;
    const kstub_dim3 *block = no_block ? &one_item : &request->block;
    int64_t target = target_partitions(request->items, threads);

    if (blocks->z == 1 && blocks->y == 1) {
        job->z.count = job->y.count = 1;
        divide(&job->x, blocks->x, block->x, blocks->x < target ? blocks->x : target);
        return job->x.count;
    }
    int64_t sizes[] = {blocks->z, blocks->y, blocks->x}, counts[] = {1, 1, 1};
    size_t first = blocks->z == 1;
    int64_t total = kstub_partition_counts(counts + first, 3 - first, sizes + first, target);
    divide(&job->z, blocks->z, block->z, counts[0]);
    divide(&job->y, blocks->y, block->y, counts[1]);
    divide(&job->x, blocks->x, block->x, counts[2]);
    return total;
}

KSTUB_INLINE kstub_status run(kstub_kernel *kernel, const kstub_launch_request *request,
                              kstub_host_thunk thunk, void *const *addresses)
{
    struct kstub_workers *workers = kstub_workers_of(kernel->device);
    struct job job;
    job.thunk = thunk;
    job.addresses = addresses;
    job.items = request->items;
    job.kernel = kernel->row;
    job.shared_sizes = request->shared_sizes;
    job.shared_bytes = request->shared_bytes;

    int64_t count = workers->count > 1 ? plan_cuts(&job, request, workers->count) : 1;
    if (count == 1 || !kstub_workers_try(workers, run_partition, &job, (size_t)count))
        call(&job, &(kstub_range){{0, 0, 0}, job.items});
    return KSTUB_OK;
}

kstub_status kstub_host_launch(kstub_kernel *kernel, const struct kstub_queue *queue,
                               const kstub_launch_request *request)
{
    (void)queue;
    return run(kernel, request, kernel->variant->thunk, request->addresses);
}

/* A launch with an offset runs a thunk that moves each range, so that other launches pay nothing.
 */
struct shifted {
    kstub_host_thunk thunk;
    void *const *addresses;
    kstub_dim3 offset;
};

static kstub_dim3 sum(kstub_dim3 a, kstub_dim3 b)
{
    return kstub_dim3_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static void call_shifted(const kstub_run_options *options, void *const *addresses,
                         const kstub_range *range, uint64_t *counters)
{
    const struct shifted *shifted = addresses[0];
    kstub_range moved = {sum(range->start, shifted->offset), sum(range->limit, shifted->offset)};
    shifted->thunk(options, shifted->addresses, &moved, counters);
}

kstub_status kstub_host_launch_with(kstub_kernel *kernel, const struct kstub_queue *queue,
                                    const kstub_launch_request *request)
{
    (void)queue;
    struct shifted shifted = {kernel->variant->thunk, request->addresses,
                              kstub_options_of(request)->offset};
    return run(kernel, request, call_shifted, (void *[]){&shifted});
}

kstub_status kstub_host_entry(kstub_kernel *kernel, const kstub_launch_request *request)
{
    struct kstub_queue unused;
    if (!KSTUB_LIKELY(kstub_launch_is_plain(kernel, request, KSTUB_BOUND_BY_TOTAL, &unused)))
        return kstub_launch_general(kernel, request);
    return kstub_host_launch(kernel, NULL, request);
}
