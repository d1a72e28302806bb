#include "loops.h"

#include <kstub/kstub.h>

/// @kstub host
void empty(kstub_range range)
{
    (void)range;
}

/// @kstub host
void compute(kstub_range range, const float *x, float *out)
{
    for (int64_t i = range.start.x; i < range.limit.x; i++)
        out[i] = iterate(x[i]);
}

/// @kstub host
void memory(kstub_range range, const float *x, const float *y, float *out)
{
    for (int64_t i = range.start.x; i < range.limit.x; i++)
        out[i] = triad(x[i], y[i]);
}
