/* The usual launch needs only a row of comparisons before the driver. Any other, and any that fails
 * one of them, goes to kstub_launch_general(), which does everything in turn and says why. */
#ifndef RUNTIME_PLAIN_LAUNCH_H
#define RUNTIME_PLAIN_LAUNCH_H

#include "core.h"

/* What bounds the size of a back end's launches. It is a constant, so each pays for one test. */
enum kstub_size_bound {
    KSTUB_BOUND_BY_GRID, /* the device limits each axis of the grid */
    KSTUB_BOUND_BY_TOTAL /* it doesn't, so the total could overflow */
};

KSTUB_INLINE kstub_launch_request kstub_request_of(const kstub_linear_request *request)
{
    return (kstub_launch_request){.items = {request->items, 1, 1},
                                  .block = {request->block, 1, 1},
                                  .grid = {request->grid, 1, 1},
                                  .flags = KSTUB_LAUNCH_LINEAR | KSTUB_LAUNCH_LENT,
                                  .stream = request->stream,
                                  .addresses = request->addresses};
}

/* Whether the total fits 64 bits with room to spare, for any block that the items round up to. */
KSTUB_INLINE bool kstub_total_is_modest(const kstub_dim3 *items)
{
    int64_t total;
    return !__builtin_mul_overflow(items->x, items->y, &total) &&
           !__builtin_mul_overflow(total, items->z, &total) && total >> 40 == 0;
}

KSTUB_INLINE bool kstub_launch_fits(const kstub_launch_request *request,
                                    const struct kstub_kernel_limits *limits,
                                    enum kstub_size_bound bound)
{
    const kstub_dim3 *grid = &request->grid, *block = &request->block;
    bool by_grid = bound == KSTUB_BOUND_BY_GRID;
    if (!KSTUB_LIKELY(request->shared_bytes <= (uint64_t)limits->plain_shared_bytes) ||
        (by_grid && !KSTUB_LIKELY(grid->x <= limits->grid.x)) ||
        !KSTUB_LIKELY(block->x <= limits->block.x))
        return false;
    if (KSTUB_LIKELY(request->flags & KSTUB_LAUNCH_LINEAR))
        return block->x <= limits->threads;
    return (by_grid ? grid->y <= limits->grid.y && grid->z <= limits->grid.z
                    : kstub_total_is_modest(&request->items)) &&
           block->y <= limits->block.y && block->z <= limits->block.z &&
           (uint64_t)block->x * (uint64_t)block->y * (uint64_t)block->z <=
               (uint64_t)limits->threads;
}

/* If so, also gives its queue. */
KSTUB_INLINE bool kstub_launch_is_plain(const kstub_kernel *kernel,
                                        const kstub_launch_request *request,
                                        enum kstub_size_bound bound, struct kstub_queue *queue)
{
    kstub_device *device = kernel->device;
    if (!KSTUB_LIKELY(!atomic_load_explicit(&device->watchers, memory_order_relaxed)) ||
        (!KSTUB_IS_KNOWN_(request->flags == (KSTUB_LAUNCH_LINEAR | KSTUB_LAUNCH_LENT)) &&
         !KSTUB_LIKELY(!(request->flags & kernel->unusual_flags))) ||
        !KSTUB_LIKELY(kstub_launch_fits(request, &kernel->limits, bound)))
        return false;
    void *native = request->stream ? request->stream->native : device->default_queue.native;
    *queue = (struct kstub_queue){device, native, NULL};
    return !request->stream || KSTUB_LIKELY(request->stream->device == device);
}

#endif
