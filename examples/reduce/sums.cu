#include <kstub/tile.h>

/// Adds each row of `in` to its element of `sums`.
/// @kstub require(tiling.reduction == KSTUB_REDUCTION_ROW)
/// @kstub items(tiling.block_count * tiling.threads_per_block) block(tiling.threads_per_block)
/// @kstub extent(in[tiling.element_count], sums[tiling.result_count])
/// @kstub shared(int partials[tiling.threads_per_block])
extern "C" __global__ void sum_rows(kstub_tiling tiling, const int *in, int *sums)
{
    extern __shared__ int partials[];
    int thread = threadIdx.x, lane = thread % tiling.threads_x;
    int row = kstub_tile_row(&tiling, thread, 0);

    int own = 0;
    for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
        kstub_tile tile = kstub_tile_of(&tiling, blockIdx.x, step_z);
        for (int step_x = 0; step_x < tiling.steps_x; step_x++) {
            int column = kstub_tile_column(&tiling, thread, step_x);
            if (kstub_tile_contains(&tile, row, column))
                own += in[kstub_tile_offset(&tiling, &tile, row, column)];
        }
    }

    // The planner makes threads_x a power of two.
    partials[thread] = own;
    for (int distance = tiling.threads_x / 2; distance > 0; distance /= 2) {
        __syncthreads();
        if (lane < distance)
            partials[thread] += partials[thread + distance];
    }
    kstub_tile first = kstub_tile_of(&tiling, blockIdx.x, 0);
    if (lane == 0 && row < first.height)
        atomicAdd(&sums[kstub_tile_result_offset(&tiling, &first, row, 0)], partials[thread]);
}

/// Adds each column of `in` to its element of `sums`.
/// @kstub require(tiling.reduction == KSTUB_REDUCTION_COLUMN)
/// @kstub items(tiling.block_count * tiling.threads_per_block) block(tiling.threads_per_block)
/// @kstub extent(in[tiling.element_count], sums[tiling.result_count])
/// @kstub shared(int partials[tiling.threads_y * tiling.tile_x])
extern "C" __global__ void sum_columns(kstub_tiling tiling, const int *in, int *sums)
{
    extern __shared__ int partials[];
    int thread = threadIdx.x;
    kstub_tile tile = kstub_tile_of(&tiling, blockIdx.x, 0);

    int own[KSTUB_TILE_MAX_PARTIALS] = {0};
    for (int step_y = 0; step_y < tiling.steps_y; step_y++) {
        for (int step_x = 0; step_x < tiling.steps_x; step_x++) {
            int row = kstub_tile_row(&tiling, thread, step_y);
            int column = kstub_tile_column(&tiling, thread, step_x);
            if (kstub_tile_contains(&tile, row, column))
                own[kstub_tile_partial(&tiling, step_x)] +=
                    in[kstub_tile_offset(&tiling, &tile, row, column)];
        }
    }

    int line = kstub_tile_row(&tiling, thread, 0) * tiling.tile_x;
    for (int step_x = 0; step_x < tiling.steps_x; step_x++)
        partials[line + kstub_tile_column(&tiling, thread, step_x)] =
            own[kstub_tile_partial(&tiling, step_x)];
    __syncthreads();
    for (int column = thread; column < tile.width; column += tiling.threads_per_block) {
        int sum = 0;
        for (int row = 0; row < tiling.threads_y; row++)
            sum += partials[row * tiling.tile_x + column];
        atomicAdd(&sums[kstub_tile_result_offset(&tiling, &tile, 0, column)], sum);
    }
}
