/// @kstub shared(char bytes)
extern "C" __global__ void roomy(int *out)
{
    __shared__ volatile int flag;
    extern __shared__ char bytes[];
    flag = *out;
    __syncthreads();
    *out = bytes[flag];
}

/// @kstub shared(char tags) shared(float4 tile)
extern "C" __global__ void two_tiles(int n)
{
}

extern "C" __global__ void __launch_bounds__(128) bounded(int n)
{
}

namespace image {
__global__ void blur(float *pixels, int radius)
{
}
}
