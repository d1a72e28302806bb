#include "sample.h"

#define ITEM(axis) ((int)(blockIdx.axis * blockDim.axis + threadIdx.axis))

/// @kstub items(n) block(64) extent(x[n], y[n])
extern "C" __global__ void saxpy(int n, float a, const float *x, float *y)
{
    if (ITEM(x) < n)
        y[ITEM(x)] += a * x[ITEM(x)];
}

extern "C" __global__ void visit(int width, int height, int depth, int *cells)
{
    if (ITEM(x) < width && ITEM(y) < height && ITEM(z) < depth)
        cells[(ITEM(z) * height + ITEM(y)) * width + ITEM(x)] += 1;
}

/// @kstub items(n) exact
extern "C" __global__ void unguarded(int n, int *cells)
{
    cells[ITEM(x)] += 1;
}

/// @kstub items(1) block(1)
extern "C" __global__ void echo(signed char a, unsigned short b, unsigned long long step, float s,
                                float4 v, Sample sample, float *out)
{
    out[0] = a;
    out[1] = b;
    out[2] = step >> 32;
    out[3] = step & 0xffff;
    out[4] = s;
    out[5] = v.x + 10 * v.w;
    out[6] = sample.tag + sample.gain + sample.steps[2];
}

/// @kstub items(n) shared(unsigned char spare) shared(float4 tile[block.x])
extern "C" __global__ void stage(int n, float *data)
{
    extern __shared__ float4 memory[];
    float4 *tile = memory + 1; // after at most 16 spare bytes
    tile[threadIdx.x].w = ITEM(x) < n ? data[ITEM(x)] : 0;
    __syncthreads();
    if (ITEM(x) < n)
        data[ITEM(x)] = 2 * tile[threadIdx.x].w;
}

/// @kstub items(n) require(block.x == 16)
extern "C" __global__ void sixteen(int n, int *cells)
{
    if (ITEM(x) < n)
        cells[ITEM(x)] += 1;
}

/// @kstub require(a % 4 == 0) items(a / b) block(1) extent(cells[a * b])
extern "C" __global__ void fussy(long long a, long long b, const int *bias, int *cells)
{
    cells[ITEM(x)] = bias ? *bias : -1;
}

/// @kstub family(add) items(1) block(1)
extern "C" __global__ void add_one(int *cells)
{
    *cells += 1;
}

/// @kstub family(add) items(1) block(1)
extern "C" __global__ void add_ten(int *cells)
{
    *cells += 10;
}

extern "C" __global__ void only_cuda()
{
}

/// @kstub items(n) extent(in[n], out[n])
extern "C" __global__ void negate(int n, const int *__restrict__ in, int *out)
{
    if (ITEM(x) < n)
        out[ITEM(x)] = -in[ITEM(x)];
}

/// @kstub items(1) block(1)
extern "C" __global__ void add_pair(const int *__restrict__ a, const int *__restrict__ b, int *sum)
{
    *sum = *a + *b;
}

extern "C" __global__ void unsized(int *cells)
{
    extern __shared__ int spare[];
    spare[0] = 5;
    *cells = spare[0];
}
