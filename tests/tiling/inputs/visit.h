/* One thread's share of a tensor, in any of the languages. The includer defines GLOBAL and COUNT. */
#include <kstub/tile.h>

static void visit_thread(const kstub_tiling *tiling, kstub_index block, int thread,
                         GLOBAL int *visits, GLOBAL int *owners)
{
    for (int step_z = 0; step_z < tiling->tiles_per_block_z; step_z++) {
        kstub_tile tile = kstub_tile_of(tiling, block, step_z);
        for (int step_y = 0; step_y < tiling->steps_y; step_y++) {
            for (int step_x = 0; step_x < tiling->steps_x; step_x++) {
                int row = kstub_tile_row(tiling, thread, step_y);
                int column = kstub_tile_column(tiling, thread, step_x);
                if (!kstub_tile_contains(&tile, row, column))
                    continue;
                kstub_index offset = kstub_tile_offset(tiling, &tile, row, column);
                COUNT(&visits[offset]);
                owners[offset] = (int)(block * tiling->threads_per_block + thread);
            }
        }
    }
}
