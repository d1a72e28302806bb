/* For sm_90. Without nvcc this has only the signatures, for the driver double. */
#ifdef WITH_TOOLKIT
#define IN_CLUSTERS __cluster_dims__()
#define PTX(...) asm volatile(__VA_ARGS__)
#else
#define IN_CLUSTERS
#define PTX(...)
#endif

__device__ volatile unsigned consumer_started, overlapped;

/// Writes the size of its cluster and its place there. One thread first gives a dependent launch
/// time to start, so that one which didn't wait would read too early.
/// @kstub extent(x[grid.x * block.x])
extern "C" __global__ void IN_CLUSTERS produce(unsigned *x)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, size = 0, rank = 0;
    PTX("griddepcontrol.launch_dependents;");
    PTX("mov.u32 %0, %%cluster_nctarank;" : "=r"(size));
    PTX("mov.u32 %0, %%cluster_ctarank;" : "=r"(rank));
    if (i == 0) {
        for (long long start = clock64(); !consumer_started && clock64() - start < 1 << 28;)
            ;
        overlapped = consumer_started;
    }
    x[i] = 100 * size + rank;
}

/// @kstub extent(x[grid.x * block.x])
extern "C" __global__ void consume(unsigned *x)
{
    consumer_started = 1;
    PTX("griddepcontrol.wait;" ::: "memory");
    x[blockIdx.x * blockDim.x + threadIdx.x] *= 2;
}
