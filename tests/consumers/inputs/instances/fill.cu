template <class T, int FACTOR> __global__ void fill(T *out, T value)
{
    out[threadIdx.x] = value * FACTOR;
}

#if __CUDA_ARCH__ >= 800
extern "C" __global__ void newer(int *out)
{
    *out = 1;
}
#endif

void launch(int *out)
{
    fill<int, 3><<<1, 1>>>(out, 0);
}
