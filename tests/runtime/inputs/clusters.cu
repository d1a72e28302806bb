/* The tests write this source's PTX themselves, since only nvcc compiles clusters. */
extern "C" __global__ void plain(int n)
{
}

extern "C" __global__ void __cluster_dims__(2) paired(int n)
{
}

extern "C" __global__ void __cluster_dims__() unsized(int n)
{
}

__device__ float level[4];
