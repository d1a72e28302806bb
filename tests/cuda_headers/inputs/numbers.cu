/* Each thread evaluates a table of cases for one input. */
#include "../cases/rows.h"

#include <cuda_bf16.h>

/* A result is followed by its size, which sets the unit in the last place. */
#define REAL(expression, reference, ulps)                                                          \
    {                                                                                              \
        auto value = (expression);                                                                 \
        *out++ = (double)value;                                                                    \
        *out++ = sizeof value;                                                                     \
    }
#define EXACT(expression, reference) *out++ = (expression);

#define REAL_INPUTS                                                                                \
    int i = blockIdx.x * blockDim.x + threadIdx.x;                                                 \
    double x = in[3 * i], y = in[3 * i + 1], z = in[3 * i + 2];                                    \
    float f = x, g = y, h = z;                                                                     \
    out += i * stride

__global__ void floats(const double *in, double *out, int stride)
{
    REAL_INPUTS;
#include "../cases/floats.def"
}

__global__ void libm(const double *in, double *out, int stride)
{
#if defined KSTUB_EMULATING || defined __NVCC__
    REAL_INPUTS;
    double second, third;
    float low, high;
    int whole;
#include "../cases/libm.def"
#endif
}

__global__ void halves(const double *in, double *out, int stride)
{
    REAL_INPUTS;
    using T = half;
    using Pair = half2;
    T a = f, b = g, c = h, sum;
#define NAME(before, after) before##half##after
#include "../cases/narrow.def"
#undef NAME
}

__global__ void bfloats(const double *in, double *out, int stride)
{
    REAL_INPUTS;
    using T = nv_bfloat16;
    using Pair = nv_bfloat162;
    T a = f, b = g, c = h, sum;
#define NAME(before, after) before##bfloat16##after
#include "../cases/narrow.def"
}

__global__ void integers(const unsigned long long *in, unsigned long long *out, int stride)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long p = in[2 * i], q = in[2 * i + 1];
    unsigned a = p, b = q, c = p >> 32;
    out += i * stride;
#include "../cases/integers.def"
}
