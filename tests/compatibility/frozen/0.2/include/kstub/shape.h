/* Launch shapes: how many work-items run, and in what blocks (OpenCL's work-groups).
 *
 * With a block size the grid rounds up, unless the launch is exact. A block of 0 means the kernel's
 * annotated or required size; failing that, OpenCL and the host run exactly the items, and CUDA
 * chooses by occupancy. A launch of zero items succeeds and does nothing. */
#ifndef KSTUB_SHAPE_H
#define KSTUB_SHAPE_H

#include <kstub/base.h>

KSTUB_BEGIN_DECLS

struct _cl_event;
struct CUlaunchAttribute_st;

typedef struct kstub_dim3 {
    int64_t x, y, z;
} kstub_dim3;

/* The items that a host variant handles: from `start` up to, but not including, `limit`. */
typedef struct kstub_range {
    kstub_dim3 start, limit;
} kstub_range;

typedef enum kstub_shape_kind {
    KSTUB_SHAPE_AUTO,  /* the kernel's items() annotation gives the size */
    KSTUB_SHAPE_ITEMS, /* `size` counts work-items */
    KSTUB_SHAPE_GRID   /* `size` counts blocks */
} kstub_shape_kind;

typedef struct kstub_shape {
    kstub_dim3 size;
    kstub_dim3 block;
    /* CUDA: dynamic shared memory besides, and after, that of the shared parameters. */
    int64_t shared_bytes;
    /* Receives the launch's cl_event, which the caller releases; NULL after a failure, and on other
     * back ends. */
    struct _cl_event **native_event;
    kstub_shape_kind kind;
    bool exact;       /* never run more than `size` items */
    bool cooperative; /* CUDA: all blocks run at once, and may synchronise with each other */
    uint64_t reserved[2];
} kstub_shape;

/* What few launches need; see kstub_with(). A back end refuses a member that it can't honour, with
 * KSTUB_ERROR_UNSUPPORTED. */
typedef struct kstub_launch_options {
    /* OpenCL and the host: the index of the first item. The shape still gives their number. */
    kstub_dim3 offset;
    /* OpenCL: the caller's cl_events, which the launch waits for even if it has no items. */
    struct _cl_event *const *wait_events;
    size_t wait_count;
    /* CUDA: the blocks in each cluster, which must divide the grid. All zeros means no cluster, and
     * otherwise an axis that is 0 counts as 1. */
    kstub_dim3 cluster;
    /* CUDA: the caller's CUlaunchAttributes, for cuLaunchKernelEx. The driver writes to one that
     * gives a result. */
    const struct CUlaunchAttribute_st *attributes;
    size_t attribute_count;
    uint64_t reserved[6];
} kstub_launch_options;

KSTUB_INLINE kstub_dim3 kstub_dim3_of(int64_t x, int64_t y, int64_t z)
{
    kstub_dim3 dim = {x, y, z};
    return dim;
}

KSTUB_INLINE kstub_shape kstub_shape_of_(kstub_shape_kind kind, kstub_dim3 size, kstub_dim3 block)
{
    kstub_shape shape = {size, block, 0, NULL, kind, false, false, {0, 0}};
    return shape;
}

/* The items and the block that the kernel's annotations give. */
KSTUB_INLINE kstub_shape kstub_auto(void)
{
    return kstub_shape_of_(KSTUB_SHAPE_AUTO, kstub_dim3_of(0, 0, 0), kstub_dim3_of(0, 0, 0));
}

/* In a shape's reserved[1], and then in its launch's flags: the dimensions that it was made with.
 */
#define KSTUB_SHAPE_2D_ 64U
#define KSTUB_SHAPE_3D_ 128U

KSTUB_INLINE kstub_shape kstub_items_(uint64_t dimensions, kstub_dim3 size, kstub_dim3 block)
{
    kstub_shape shape = kstub_shape_of_(KSTUB_SHAPE_ITEMS, size, block);
    shape.reserved[1] = dimensions;
    return shape;
}

/* OpenCL's get_work_dim() is 3 for the first and 2 for the second, even where a size is 1. */
KSTUB_INLINE kstub_shape kstub_3d(int64_t width, int64_t height, int64_t depth, int64_t block_x,
                                  int64_t block_y, int64_t block_z)
{
    return kstub_items_(KSTUB_SHAPE_3D_, kstub_dim3_of(width, height, depth),
                        kstub_dim3_of(block_x, block_y, block_z));
}

KSTUB_INLINE kstub_shape kstub_2d(int64_t width, int64_t height, int64_t block_x, int64_t block_y)
{
    return kstub_items_(KSTUB_SHAPE_2D_, kstub_dim3_of(width, height, 1),
                        kstub_dim3_of(block_x, block_y, 1));
}

KSTUB_INLINE kstub_shape kstub_1d(int64_t items, int64_t block)
{
    return kstub_items_(0, kstub_dim3_of(items, 1, 1), kstub_dim3_of(block, 1, 1));
}

/* As CUDA's <<<blocks, block>>>. */
KSTUB_INLINE kstub_shape kstub_grid(kstub_dim3 blocks, kstub_dim3 block)
{
    return kstub_shape_of_(KSTUB_SHAPE_GRID, blocks, block);
}

/* The shape, with these options in place of any that it had; NULL means none. They aren't copied,
 * so they must last until the launch returns. */
KSTUB_INLINE kstub_shape kstub_with(kstub_shape shape, const kstub_launch_options *options)
{
    shape.reserved[0] = (uintptr_t)options;
    return shape;
}

KSTUB_INLINE const kstub_launch_options *kstub_options_of_(const kstub_shape *shape)
{
    return (const kstub_launch_options *)(uintptr_t)shape->reserved[0];
}

KSTUB_END_DECLS

#endif
