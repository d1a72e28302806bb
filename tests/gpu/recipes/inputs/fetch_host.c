/* What the kernel does, for the driver double to do in its place. */
#include "../stand_ins.h"

#include <kstub/kstub.h>

/// @kstub host
void fetch(kstub_range range, CUtensorMap map, int x, int y, float *tile)
{
    const cuuint64_t *words = map.opaque;
    for (int64_t i = 0; i < range.limit.x; i++) {
        cuuint64_t column = x + i % words[MAP_BOX_WIDTH], row = y + i / words[MAP_BOX_WIDTH];
        const float *line = (const float *)(words[MAP_ADDRESS] + row * words[MAP_PITCH]);
        tile[i] = column < words[MAP_WIDTH] && row < words[MAP_HEIGHT] ? line[column] : 0;
    }
}
