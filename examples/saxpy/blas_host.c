#include <kstub/kstub.h>

/// @kstub host
void saxpy(kstub_range range, int n, float a, const float *x, float *y)
{
    for (int64_t i = range.start.x; i < range.limit.x && i < n; i++)
        y[i] = a * x[i] + y[i];
}
