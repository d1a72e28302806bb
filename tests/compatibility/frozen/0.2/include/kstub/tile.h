/* From a block and a thread to the elements of a tiled tensor. This header includes no other of
 * kstub's, and is CUDA, OpenCL C 1.2, C11 and C++17. A kernel takes a kstub_tiling by value, made
 * by <kstub/tiling.h>, and over all its blocks and threads this visits each element once:
 *
 *     for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
 *         kstub_tile tile = kstub_tile_of(&tiling, block, step_z);
 *         for (int step_y = 0; step_y < tiling.steps_y; step_y++)
 *             for (int step_x = 0; step_x < tiling.steps_x; step_x++) {
 *                 int row = kstub_tile_row(&tiling, thread, step_y);
 *                 int column = kstub_tile_column(&tiling, thread, step_x);
 *                 if (kstub_tile_contains(&tile, row, column))
 *                     visit(kstub_tile_offset(&tiling, &tile, row, column));
 *             }
 *     }
 *
 * `block` is blockIdx.x or get_group_id(0), and `thread` is threadIdx.x or get_local_id(0). */
#ifndef KSTUB_TILE_H
#define KSTUB_TILE_H

/* kstub_index has 64 bits and int has 32 in every language. Device compilers may lack stdint.h. */
#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
typedef long kstub_index;
#elif defined(__CUDACC__) || defined(__CUDA__)
typedef long long kstub_index;
#else
#include <stdbool.h>
#include <stdint.h>
typedef int64_t kstub_index;
#endif

#if defined(__CUDA__) && defined(__clang__)
#define KSTUB_TILE_INLINE_ static inline __attribute__((host, device, unused))
#elif defined(__CUDACC__)
#define KSTUB_TILE_INLINE_ static inline __host__ __device__
#elif defined(__GNUC__) || defined(__clang__)
#define KSTUB_TILE_INLINE_ static inline __attribute__((unused))
#else
#define KSTUB_TILE_INLINE_ static inline
#endif

/* The values of kstub_tiling.reduction. */
#define KSTUB_REDUCTION_NONE 0
#define KSTUB_REDUCTION_ROW 1    /* z and x are reduced, and y is kept */
#define KSTUB_REDUCTION_COLUMN 2 /* y is reduced, and z and x are kept */

/* No thread keeps more partial results than this, so they fit an array in registers. */
#define KSTUB_TILE_MAX_PARTIALS 4

/* A row-major tensor of z by y by x elements, cut into tiles of 1 by tile_y by tile_x. Read it
 * freely; only <kstub/tiling.h> writes one. */
typedef struct kstub_tiling {
    kstub_index elements_z, elements_y, elements_x;
    kstub_index tiles_z, tiles_y, tiles_x;
    kstub_index blocks_z, blocks_y, blocks_x;
    kstub_index element_count, tile_count, block_count;
    kstub_index result_count; /* the elements that are kept: all, unless this is a reduction */
    int tile_y, tile_x;
    int tiles_per_block_z;
    int threads_y, threads_x, threads_per_block;
    int steps_y, steps_x; /* the rows and the columns of a tile that one thread handles */
    int dilated;          /* 1: a thread's columns are threads_x apart; 0: they are adjacent */
    int reduction;
    int partial_count; /* the partial results that a thread keeps; 0 unless this is a reduction */
    int reserved[3];
} kstub_tiling;

/* A tile's first element and its extent, which is less than tile_y by tile_x at an edge. */
typedef struct kstub_tile {
    kstub_index z, y, x;
    int height, width;
} kstub_tile;

/* A block's tile number `step_z`, which is below tiles_per_block_z. Blocks are row-major. */
KSTUB_TILE_INLINE_ kstub_tile kstub_tile_of(const kstub_tiling *tiling, kstub_index block,
                                            int step_z)
{
    kstub_index line = block / tiling->blocks_x;
    kstub_index plane = line / tiling->blocks_y;
    kstub_index rows, columns;
    kstub_tile tile;
    tile.z = plane * tiling->tiles_per_block_z + step_z;
    tile.y = (line - plane * tiling->blocks_y) * tiling->tile_y;
    tile.x = (block - line * tiling->blocks_x) * tiling->tile_x;
    rows = tiling->elements_y - tile.y;
    columns = tiling->elements_x - tile.x;
    tile.height = rows < tiling->tile_y ? (int)rows : tiling->tile_y;
    tile.width = columns < tiling->tile_x ? (int)columns : tiling->tile_x;
    return tile;
}

/* For a host variant, whose range is whole blocks of threads: its blocks are those from
 * kstub_tile_block(&tiling, range.start.x) up to kstub_tile_block(&tiling, range.limit.x). */
KSTUB_TILE_INLINE_ kstub_index kstub_tile_block(const kstub_tiling *tiling, kstub_index item)
{
    return item / tiling->threads_per_block;
}

/* A thread's row of the tile, for `step_y` below steps_y. */
KSTUB_TILE_INLINE_ int kstub_tile_row(const kstub_tiling *tiling, int thread, int step_y)
{
    return thread / tiling->threads_x + step_y * tiling->threads_y;
}

/* A thread's column of the tile, for `step_x` below steps_x. */
KSTUB_TILE_INLINE_ int kstub_tile_column(const kstub_tiling *tiling, int thread, int step_x)
{
    int lane = thread % tiling->threads_x;
    return tiling->dilated ? lane + step_x * tiling->threads_x : lane * tiling->steps_x + step_x;
}

/* False where an edge tile reaches past the tensor. The functions below need it to be true. */
KSTUB_TILE_INLINE_ bool kstub_tile_contains(const kstub_tile *tile, int row, int column)
{
    return row < tile->height && column < tile->width;
}

/* Where an element is in the tensor, counted in elements. */
KSTUB_TILE_INLINE_ kstub_index kstub_tile_offset(const kstub_tiling *tiling, const kstub_tile *tile,
                                                 int row, int column)
{
    return (tile->z * tiling->elements_y + tile->y + row) * tiling->elements_x + tile->x + column;
}

/* Where it is in the 0-2-1 transpose, a tensor of z by x by y. */
KSTUB_TILE_INLINE_ kstub_index kstub_tile_transposed_offset(const kstub_tiling *tiling,
                                                            const kstub_tile *tile, int row,
                                                            int column)
{
    return (tile->z * tiling->elements_x + tile->x + column) * tiling->elements_y + tile->y + row;
}

/* Where it is in a transpose that keeps each pixel's `channels` together: a tensor of z by
 * x / channels by y by channels. */
KSTUB_TILE_INLINE_ kstub_index kstub_tile_channel_offset(const kstub_tiling *tiling,
                                                         const kstub_tile *tile,
                                                         kstub_index channels, int row, int column)
{
    kstub_index channel = (tile->x + column) % channels;
    return (tile->z * tiling->elements_x + tile->x + column - channel) * tiling->elements_y +
           (tile->y + row) * channels + channel;
}

/* The place of a tile's element number `index`, which is below height * width, in an order that
 * keeps the neighbours of that transpose together. Writes that follow it coalesce. */
KSTUB_TILE_INLINE_ void kstub_tile_channel_place(const kstub_tiling *tiling, const kstub_tile *tile,
                                                 kstub_index channels, int index, int *row,
                                                 int *column)
{
    /* A tile that cuts through pixels has long runs in its rows already. */
    int run = tiling->tile_x % channels == 0 ? (int)channels : tile->width;
    *row = index / run % tile->height;
    *column = index / run / tile->height * run + index % run;
}

/* In a reduction, the result that it contributes to, below result_count. */
KSTUB_TILE_INLINE_ kstub_index kstub_tile_result_offset(const kstub_tiling *tiling,
                                                        const kstub_tile *tile, int row, int column)
{
    if (tiling->reduction == KSTUB_REDUCTION_ROW)
        return tile->y + row;
    return tile->z * tiling->elements_x + tile->x + column;
}

/* In a reduction, which of a thread's partial results takes its elements of `step_x`. All that one
 * partial result takes, over all of the thread's steps, contribute to the same result. */
KSTUB_TILE_INLINE_ int kstub_tile_partial(const kstub_tiling *tiling, int step_x)
{
    return tiling->reduction == KSTUB_REDUCTION_ROW ? 0 : step_x;
}

#endif
