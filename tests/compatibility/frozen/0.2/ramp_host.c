#include "line.h"
#include <kstub/kstub.h>
enum Sign { Up, Down };

/// @kstub host
void draw(kstub_range range, float *out, int n, Line line, enum Sign sign, float *tile)
{
    for (int64_t i = range.start.x; i < range.limit.x && i < n; i++) {
        tile[0] = line.start + line.slope * (float)i;
        out[i] = sign == Up ? tile[0] : -tile[0];
    }
}

typedef struct { float value; int count; } Ink;
/// @kstub host
void paint_f32(kstub_range range, float *out, Ink ink)
{
    for (int64_t i = range.start.x; i < range.limit.x && i < ink.count; i++)
        out[i] = ink.value;
}

/// @kstub host
void amplify(kstub_range range, int n, const float *restrict in, float *out)
{
    for (int64_t i = range.start.x; i < range.limit.x && i < n; i++)
        out[i] = 2 * in[i];
}
