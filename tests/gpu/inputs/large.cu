/* A source of its own, because an older driver would refuse the whole image. */
#include "probe_types.h"

/// @kstub items(2000) block(250) extent(out[2000])
extern "C" __global__ void copy_large(Large value, unsigned *out)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = value.words[i];
}
