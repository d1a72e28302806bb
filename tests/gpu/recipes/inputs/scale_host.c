/* What the kernel does with no BIAS, for the driver double to do in its place. */
#include <kstub/kstub.h>

/// @kstub host
void scale(kstub_range range, float *x, int n, float factor)
{
    for (int64_t i = 0; i < range.limit.x && i < n; i++)
        x[i] *= factor;
}
