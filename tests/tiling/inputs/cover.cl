#define GLOBAL __global
#define COUNT(address) atomic_inc(address)
#include "visit.h"

__kernel void visit(kstub_tiling tiling, __global int *visits, __global int *owners)
{
    visit_thread(&tiling, get_group_id(0), get_local_id(0), visits, owners);
}

__kernel void locate(kstub_tiling tiling, long block, __global long *found)
{
    kstub_tile tile = kstub_tile_of(&tiling, block, tiling.tiles_per_block_z - 1);
    found[0] = kstub_tile_offset(&tiling, &tile, tile.height - 1, tile.width - 1);
    found[1] = kstub_tile_transposed_offset(&tiling, &tile, tile.height - 1, tile.width - 1);
}
