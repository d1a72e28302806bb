#include <kstub/host.h>
#include <kstub/types.h>

/// @kstub host
void shift(kstub_range range, kstub_f32x4 *pixels, int32_t count, kstub_f32x4 by, kstub_f32x3a more)
{
    for (int64_t i = range.start.x; i < range.limit.x && i < count; i++)
        for (int lane = 0; lane < 4; lane++)
            pixels[i].s[lane] += by.s[lane] + (lane < 3 ? more.s[lane] : 0);
}
