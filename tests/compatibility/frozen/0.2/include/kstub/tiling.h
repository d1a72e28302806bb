/* Tilings: a tensor of z by y by x elements, mapped onto tiles, blocks of tiles and threads. Choose
 * the numbers with kstub_tiling_init(), or let a planner choose them. Kernels read the result
 * through <kstub/tile.h>.
 *
 * All arithmetic is checked, and after a failure the tiling is zeroed. A tensor of no elements has
 * no blocks, so its launch does nothing. These functions keep no state. */
#ifndef KSTUB_TILING_H
#define KSTUB_TILING_H

#include <kstub/device.h>
#include <kstub/tile.h>

KSTUB_BEGIN_DECLS

typedef struct kstub_tiling_options {
    int64_t threads_y, threads_x; /* in a block; 0 means 1 */
    int64_t tile_y, tile_x;       /* multiples of the threads; 0 means one element for each */
    int64_t tiles_per_block_z;    /* a divisor of z; 0 means 1 */
    bool contiguous;              /* a thread's columns are adjacent, instead of dilated */
    /* KSTUB_REDUCTION_ROW needs tile_y equal to threads_y. KSTUB_REDUCTION_COLUMN needs one tile
     * per block, and at most KSTUB_TILE_MAX_PARTIALS columns per thread. */
    int reduction;
    uint64_t reserved[4];
} kstub_tiling_options;

/* A broken rule is KSTUB_ERROR_INVALID_ARGUMENT, and a count that is too large for its field is
 * KSTUB_ERROR_LIMIT; the message names it. NULL options are all defaults. */
KSTUB_API kstub_status kstub_tiling_init(kstub_tiling *tiling, int64_t z, int64_t y, int64_t x,
                                         const kstub_tiling_options *options);

/* A one-dimensional grid of one-dimensional blocks. A launch refuses a zeroed tiling's shape. */
KSTUB_INLINE kstub_shape kstub_tiling_shape(const kstub_tiling *tiling)
{
    return kstub_grid(kstub_dim3_of(tiling->threads_per_block ? tiling->block_count : -1, 1, 1),
                      kstub_dim3_of(tiling->threads_per_block, 1, 1));
}

/* The planners take a row-major tensor of `rank` dimensions, outermost first. They drop dimensions
 * of size 1 and merge neighbours; KSTUB_ERROR_UNSUPPORTED says what is left if that doesn't fit
 * three. Tile sides and thread counts are powers of two, within `limits`, or else the result is
 * KSTUB_ERROR_LIMIT. Pass kstub_device_get_info(device), or a copy with a kernel's lower limits. */

/* Dimension i of the output is dimension permutation[i] of the input. The tiling is of the input,
 * and shared memory has room for tile_y * (tile_x + 1) elements. */
KSTUB_API kstub_status kstub_tiling_plan_transpose(kstub_tiling *tiling,
                                                   const kstub_device_info *limits,
                                                   size_t element_size, size_t rank,
                                                   const int64_t *sizes, const int *permutation);

/* The same, but the innermost dimension may stay innermost, as an RGB image's does when its rows
 * and columns trade places. `*channels` is that dimension's size after merging, or 1 if there is
 * none; pass it to the kernel. The tiling's x counts elements, so a row of pixels is `*channels`
 * times its width, and tile_x may be that times a power of two. */
KSTUB_API kstub_status kstub_tiling_plan_channel_transpose(kstub_tiling *tiling, int64_t *channels,
                                                           const kstub_device_info *limits,
                                                           size_t element_size, size_t rank,
                                                           const int64_t *sizes,
                                                           const int *permutation);

/* Dimension i is reduced if reduced[i], and `tiling->reduction` tells which kind that makes. Shared
 * memory has room for every thread's partial results, each of `element_size` bytes. */
KSTUB_API kstub_status kstub_tiling_plan_reduction(kstub_tiling *tiling,
                                                   const kstub_device_info *limits,
                                                   size_t element_size, size_t rank,
                                                   const int64_t *sizes, const bool *reduced);

KSTUB_END_DECLS

#endif
