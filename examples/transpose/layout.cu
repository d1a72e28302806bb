#include <kstub/tile.h>

static __device__ void load_tile(float *cache, const float *in, const kstub_tiling *tiling,
                                 const kstub_tile *tile)
{
    int thread = threadIdx.x, pitch = tiling->tile_x + 1;

    for (int step_y = 0; step_y < tiling->steps_y; step_y++) {
        for (int step_x = 0; step_x < tiling->steps_x; step_x++) {
            int row = kstub_tile_row(tiling, thread, step_y);
            int column = kstub_tile_column(tiling, thread, step_x);
            if (kstub_tile_contains(tile, row, column))
                cache[row * pitch + column] = in[kstub_tile_offset(tiling, tile, row, column)];
        }
    }
}

/// Transposes z by y by x to z by x by y. A tile passes through shared memory, so that neighbouring
/// threads both read and write neighbouring elements; the extra column avoids bank conflicts.
/// @kstub items(tiling.block_count * tiling.threads_per_block) block(tiling.threads_per_block)
/// @kstub extent(in[tiling.element_count], out[tiling.element_count])
/// @kstub shared(float cache[tiling.tile_y * (tiling.tile_x + 1)])
extern "C" __global__ void transpose(kstub_tiling tiling, const float *in, float *out)
{
    extern __shared__ float cache[];
    int thread = threadIdx.x, pitch = tiling.tile_x + 1;

    for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
        kstub_tile tile = kstub_tile_of(&tiling, blockIdx.x, step_z);
        load_tile(cache, in, &tiling, &tile);
        __syncthreads();
        for (int i = thread; i < tile.height * tile.width; i += tiling.threads_per_block) {
            int row = i % tile.height, column = i / tile.height;
            out[kstub_tile_transposed_offset(&tiling, &tile, row, column)] =
                cache[row * pitch + column];
        }
        __syncthreads();
    }
}

/// The same for pixels of `channels` elements each, which stay together.
/// @kstub items(tiling.block_count * tiling.threads_per_block) block(tiling.threads_per_block)
/// @kstub extent(in[tiling.element_count], out[tiling.element_count])
/// @kstub shared(float cache[tiling.tile_y * (tiling.tile_x + 1)])
extern "C" __global__ void transpose_pixels(kstub_tiling tiling, kstub_index channels,
                                            const float *in, float *out)
{
    extern __shared__ float cache[];
    int thread = threadIdx.x, pitch = tiling.tile_x + 1;

    for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
        kstub_tile tile = kstub_tile_of(&tiling, blockIdx.x, step_z);
        load_tile(cache, in, &tiling, &tile);
        __syncthreads();
        for (int i = thread; i < tile.height * tile.width; i += tiling.threads_per_block) {
            int row, column;
            kstub_tile_channel_place(&tiling, &tile, channels, i, &row, &column);
            out[kstub_tile_channel_offset(&tiling, &tile, channels, row, column)] =
                cache[row * pitch + column];
        }
        __syncthreads();
    }
}
