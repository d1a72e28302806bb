#include <kstub/tiling.h>

/// One CPU thread does the work of a whole block, so it needs no barrier.
/// @kstub host shared(float cache)
void transpose(kstub_range range, kstub_tiling tiling, const float *in, float *out, float *cache)
{
    int pitch = tiling.tile_x + 1;
    int64_t limit = kstub_tile_block(&tiling, range.limit.x);

    for (int64_t block = kstub_tile_block(&tiling, range.start.x); block < limit; block++) {
        for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
            kstub_tile tile = kstub_tile_of(&tiling, block, step_z);
            for (int row = 0; row < tile.height; row++)
                for (int column = 0; column < tile.width; column++)
                    cache[row * pitch + column] =
                        in[kstub_tile_offset(&tiling, &tile, row, column)];
            for (int column = 0; column < tile.width; column++)
                for (int row = 0; row < tile.height; row++)
                    out[kstub_tile_transposed_offset(&tiling, &tile, row, column)] =
                        cache[row * pitch + column];
        }
    }
}

/// A tile fits in the CPU's own cache, so this one copies directly.
/// @kstub host shared(float cache)
void transpose_pixels(kstub_range range, kstub_tiling tiling, kstub_index channels, const float *in,
                      float *out, float *cache)
{
    int64_t limit = kstub_tile_block(&tiling, range.limit.x);
    (void)cache;

    for (int64_t block = kstub_tile_block(&tiling, range.start.x); block < limit; block++) {
        for (int step_z = 0; step_z < tiling.tiles_per_block_z; step_z++) {
            kstub_tile tile = kstub_tile_of(&tiling, block, step_z);
            for (int row = 0; row < tile.height; row++)
                for (int column = 0; column < tile.width; column++)
                    out[kstub_tile_channel_offset(&tiling, &tile, channels, row, column)] =
                        in[kstub_tile_offset(&tiling, &tile, row, column)];
        }
    }
}
