#include "probe_types.h"

/// Launches of this don't commute, so the result shows their order.
/// @kstub items(n) extent(x[n])
extern "C" __global__ void advance(unsigned *x, int n, unsigned factor, unsigned term)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < (unsigned)n)
        x[i] = x[i] * factor + term;
}

/// Reverses x through shared memory, in one block.
/// @kstub items(256) block(256) extent(x[n]) shared(unsigned tile[n])
extern "C" __global__ void reverse(unsigned *x, int n)
{
    extern __shared__ unsigned tile[];
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        tile[i] = x[i];
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        x[i] = tile[n - 1 - i];
}

/// @kstub items(1) block(1) extent(out[18])
extern "C" __global__ void copy_aligned(unsigned char before, Aligned value, unsigned char after,
                                        unsigned *out)
{
    for (int i = 0; i < 16; i++)
        out[i] = value.words[i];
    out[16] = before;
    out[17] = after;
}
