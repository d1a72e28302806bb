struct Step {
    unsigned char shift;
    unsigned factor, term;
};

__constant__ Step recipe[2];
static __device__ unsigned bias = 7;

namespace totals
{
__device__ unsigned long long items;
}

/// @kstub items(n) extent(x[n])
extern "C" __global__ void follow_recipe(unsigned *x, int n)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= (unsigned)n)
        return;
    const Step &step = recipe[i % 2];
    x[i] = (x[i] >> step.shift) * step.factor + step.term + bias;
    atomicAdd(&totals::items, 1ULL);
}

/// Keeps the stream busy.
/// @kstub items(1) block(1)
extern "C" __global__ void linger(long long cycles)
{
    for (long long start = clock64(); clock64() - start < cycles;)
        ;
}
