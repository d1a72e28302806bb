#include <kstub/tiling.h>

#define GLOBAL
#define COUNT(address) __atomic_fetch_add(address, 1, __ATOMIC_RELAXED)
#include "visit.h"

/// @kstub host
void visit(kstub_range range, kstub_tiling tiling, int *visits, int *owners)
{
    int64_t limit = kstub_tile_block(&tiling, range.limit.x);
    for (int64_t block = kstub_tile_block(&tiling, range.start.x); block < limit; block++)
        for (int thread = 0; thread < tiling.threads_per_block; thread++)
            visit_thread(&tiling, block, thread, visits, owners);
}

/// @kstub host
void locate(kstub_range range, kstub_tiling tiling, int64_t block, int64_t *found)
{
    (void)range;
    kstub_tile tile = kstub_tile_of(&tiling, block, tiling.tiles_per_block_z - 1);
    found[0] = kstub_tile_offset(&tiling, &tile, tile.height - 1, tile.width - 1);
    found[1] = kstub_tile_transposed_offset(&tiling, &tile, tile.height - 1, tile.width - 1);
}
