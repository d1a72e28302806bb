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

__constant__ float gain[2];

/// @kstub items(n, 1) block(4) extent(in[n], out[n]) aligned(out, 16)
extern "C" __global__ void amplify(int n, const float *__restrict__ in, float *out)
{
    __shared__ float staged[4];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    staged[threadIdx.x] = i < n ? in[i] : 0;
    __syncthreads();
    if (i < n)
        out[i] = 2 * staged[threadIdx.x] + gain[1];
}
