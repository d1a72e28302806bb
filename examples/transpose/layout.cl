#include <kstub/tile.h>

static void load_tile(__local float *cache, __global const float *in, const kstub_tiling *tiling,
                      const kstub_tile *tile)
{
    int thread = get_local_id(0), pitch = tiling->tile_x + 1;

    for (int step_y = 0; step_y < tiling->steps_y; step_y++) {
        for (int step_x = 0; step_x < tiling->steps_x; step_x++) {
            int row = kstub_tile_row(tiling, thread, step_y);
            int column = kstub_tile_column(tiling, thread, step_x);
            if (kstub_tile_contains(tile, row, column))
                cache[row * pitch + column] = in[kstub_tile_offset(tiling, tile, row, column)];
        }
    }
}

__kernel void transpose(kstub_tiling tiling, __global const float *in, __global float *out,
                        __local float *cache)
{
    int thread = get_local_id(0), pitch = tiling.tile_x + 1;

    for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
        kstub_tile tile = kstub_tile_of(&tiling, get_group_id(0), step_z);
        load_tile(cache, in, &tiling, &tile);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = thread; i < tile.height * tile.width; i += tiling.threads_per_block) {
            int row = i % tile.height, column = i / tile.height;
            out[kstub_tile_transposed_offset(&tiling, &tile, row, column)] =
                cache[row * pitch + column];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

__kernel void transpose_pixels(kstub_tiling tiling, kstub_index channels, __global const float *in,
                               __global float *out, __local float *cache)
{
    int thread = get_local_id(0), pitch = tiling.tile_x + 1;

    for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
        kstub_tile tile = kstub_tile_of(&tiling, get_group_id(0), step_z);
        load_tile(cache, in, &tiling, &tile);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = thread; i < tile.height * tile.width; i += tiling.threads_per_block) {
            int row, column;
            kstub_tile_channel_place(&tiling, &tile, channels, i, &row, &column);
            out[kstub_tile_channel_offset(&tiling, &tile, channels, row, column)] =
                cache[row * pitch + column];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
