#include "sample.h"

#define ITEM(axis) ((int)get_global_id(axis))

kernel void saxpy(int n, float a, global const float *x, global float *y)
{
    if (ITEM(0) < n)
        y[ITEM(0)] += a * x[ITEM(0)];
}

kernel void visit(int width, int height, int depth, global int *cells)
{
    if (ITEM(0) < width && ITEM(1) < height && ITEM(2) < depth)
        cells[(ITEM(2) * height + ITEM(1)) * width + ITEM(0)] += 1;
}

kernel void unguarded(int n, global int *cells)
{
    cells[ITEM(0)] += 1;
}

kernel void echo(char a, ushort b, ulong step, float s, float4 v, Sample sample, global float *out)
{
    out[0] = a;
    out[1] = b;
    out[2] = step >> 32;
    out[3] = step & 0xffff;
    out[4] = s;
    out[5] = v.x + 10 * v.w;
    out[6] = sample.tag + sample.gain + sample.steps[2];
}

kernel void stage(int n, local uchar *spare, global float *data, local float4 *tile)
{
    tile[get_local_id(0)] = ITEM(0) < n ? data[ITEM(0)] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM(0) < n)
        data[ITEM(0)] = 2 * tile[get_local_id(0)].w;
}

__attribute__((reqd_work_group_size(16, 1, 1))) kernel void sixteen(int n, global int *cells)
{
    if (ITEM(0) < n)
        cells[ITEM(0)] += 1;
}

kernel void fussy(long a, long b, global const int *bias, global int *cells)
{
    cells[ITEM(0)] = bias ? *bias : -1;
}

kernel void add_one(global int *cells)
{
    *cells += 1;
}

kernel void add_ten(global int *cells)
{
    *cells += 10;
}

kernel void only_opencl(void)
{
}

kernel void negate(int n, global const int *restrict in, global int *out)
{
    if (ITEM(0) < n)
        out[ITEM(0)] = -in[ITEM(0)];
}

kernel void add_pair(global const int *restrict a, global const int *restrict b, global int *sum)
{
    *sum = *a + *b;
}
