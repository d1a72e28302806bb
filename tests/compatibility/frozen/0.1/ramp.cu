#include "line.h"
enum Sign { Up, Down };

/// @kstub items(n) block(WIDTH) extent(out[n]) require(n >= 0) shared(float tile[block.x])
extern "C" __global__ void draw(float *out, int n, Line line, Sign sign)
{
    extern __shared__ float tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = line.start + line.slope * i;
    if (i < n)
        out[i] = sign == Up ? tile[threadIdx.x] : -tile[threadIdx.x];
}

struct Ink { float value; int count; };
extern "C" __global__ void paint_f32(float *out, Ink ink)
{
    if (threadIdx.x < ink.count)
        out[threadIdx.x] = ink.value;
}
