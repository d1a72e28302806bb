/* One CPU thread does the work of a whole block, so these keep a partial result for each row or
 * column of the tile. Blocks on other threads may add to the same sum, as they do on a GPU. */
#include <kstub/tiling.h>

#include <string.h>

/// @kstub host shared(int partials)
void sum_rows(kstub_range range, kstub_tiling tiling, const int *in, int *sums, int *partials)
{
    int64_t limit = kstub_tile_block(&tiling, range.limit.x);
    for (int64_t block = kstub_tile_block(&tiling, range.start.x); block < limit; block++) {
        memset(partials, 0, (size_t)tiling.tile_y * sizeof *partials);
        for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
            kstub_tile tile = kstub_tile_of(&tiling, block, step_z);
            for (int row = 0; row < tile.height; row++)
                for (int column = 0; column < tile.width; column++)
                    partials[row] += in[kstub_tile_offset(&tiling, &tile, row, column)];
        }
        kstub_tile first = kstub_tile_of(&tiling, block, 0);
        for (int row = 0; row < first.height; row++)
            __atomic_fetch_add(&sums[kstub_tile_result_offset(&tiling, &first, row, 0)],
                               partials[row], __ATOMIC_RELAXED);
    }
}

/// @kstub host shared(int partials)
void sum_columns(kstub_range range, kstub_tiling tiling, const int *in, int *sums, int *partials)
{
    int64_t limit = kstub_tile_block(&tiling, range.limit.x);
    for (int64_t block = kstub_tile_block(&tiling, range.start.x); block < limit; block++) {
        kstub_tile tile = kstub_tile_of(&tiling, block, 0);
        memset(partials, 0, (size_t)tile.width * sizeof *partials);
        for (int row = 0; row < tile.height; row++)
            for (int column = 0; column < tile.width; column++)
                partials[column] += in[kstub_tile_offset(&tiling, &tile, row, column)];
        for (int column = 0; column < tile.width; column++)
            __atomic_fetch_add(&sums[kstub_tile_result_offset(&tiling, &tile, 0, column)],
                               partials[column], __ATOMIC_RELAXED);
    }
}
