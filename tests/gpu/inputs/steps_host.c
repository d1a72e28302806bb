/* What steps.cu does, for the driver double to do in its place. */
#include "on_double.h"

#include <kstub/kstub.h>

/// @kstub host
void produce(kstub_range range, unsigned *x)
{
    unsigned size = on_double.cluster ? on_double.cluster : 1;
    for (int64_t i = 0; i < range.limit.x; i++)
        x[i] = 100 * size + (unsigned)i / on_double.block % size;
}

/// @kstub host
void consume(kstub_range range, unsigned *x)
{
    for (int64_t i = 0; i < range.limit.x; i++)
        x[i] *= 2;
}
