/* Stands for the toolkit's header of this name: half and half2. */
#pragma once

#include <cuda_runtime.h>

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

struct __half {
    _Float16 __x;
    __half() = default;
    __host__ __device__ __half(float value) : __x((_Float16)value)
    {
    }
    __host__ __device__ operator float() const
    {
        return (float)__x;
    }
};

struct __attribute__((aligned(4))) __half2 {
    __half x, y;
};

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

static __host__ __device__ inline __half __float2half(float value)
{
    return value;
}

static __host__ __device__ inline __half __float2half_rn(float value)
{
    return value;
}

static __host__ __device__ inline float __half2float(__half value)
{
    return value;
}
