/// @kstub items(1) block(1)
extern "C" __global__ void sample(cudaTextureObject_t texture, float x, float y, float *out)
{
    *out = tex2D<float>(texture, x, y);
}

/// @kstub items(1) block(1)
extern "C" __global__ void sample_pair(cudaTextureObject_t texture, float x, float y, float *out)
{
    uchar2 texel = tex2D<uchar2>(texture, x, y);
    *out = texel.x * 1000 + texel.y;
}

/// @kstub items(1) block(1)
extern "C" __global__ void fetch(cudaTextureObject_t texture, int index, float *out)
{
    *out = tex1Dfetch<float>(texture, index);
}

namespace checks
{
/// @kstub items(8) block(4)
__global__ void insist(int most)
{
    if (blockIdx.x * blockDim.x + threadIdx.x > most)
        __trap();
}
} // namespace checks

/// @kstub items(64) block(64)
extern "C" __global__ void race(float *out)
{
    __shared__ float cells[64];
    cells[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = cells[63 - threadIdx.x];
}

struct Line {
    float slope, base;
};

static __constant__ Line lines[2];
extern __device__ const int sentinel = 5;
__device__ int unread[2] = {3, 4};

namespace totals
{
__device__ unsigned calls = 100;
}

/// @kstub items(2) block(2)
extern "C" __global__ void evaluate(float x, float *out)
{
    out[threadIdx.x] = lines[threadIdx.x].slope * x + lines[threadIdx.x].base;
    atomicAdd(&totals::calls, 1);
}
