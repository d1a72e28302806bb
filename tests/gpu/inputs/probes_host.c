/* What the probes do, for the driver double to do in their place. `range` is the whole launch. */
#include "probe_types.h"

#include <kstub/kstub.h>

#include <string.h>

/// @kstub host
void advance(kstub_range range, unsigned *x, int n, unsigned factor, unsigned term)
{
    for (int64_t i = 0; i < range.limit.x && i < n; i++)
        x[i] = x[i] * factor + term;
}

/// @kstub host shared(unsigned tile)
void reverse(kstub_range range, unsigned *x, int n, unsigned *tile)
{
    (void)range;
    memcpy(tile, x, (size_t)n * sizeof *x);
    for (int i = 0; i < n; i++)
        x[i] = tile[n - 1 - i];
}

/// @kstub host
void copy_aligned(kstub_range range, unsigned char before, Aligned value, unsigned char after,
                  unsigned *out)
{
    (void)range;
    memcpy(out, value.words, sizeof value.words);
    out[16] = before;
    out[17] = after;
}

/// @kstub host
void rotate(kstub_range range, unsigned *x)
{
    size_t last = (size_t)range.limit.x / 32 - 1;
    unsigned first = x[0];
    memmove(x, x + 1, last * sizeof *x);
    x[last] = first;
}

/// @kstub host
void copy_large(kstub_range range, Large value, unsigned *out)
{
    memcpy(out, value.words, (size_t)range.limit.x * sizeof *out);
}
