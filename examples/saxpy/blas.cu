/// y = a*x + y
/// @kstub items(n) block(256) extent(x[n], y[n])
extern "C" __global__ void saxpy(int n, float a, const float *x, float *y)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < (unsigned)n)
        y[i] = a * x[i] + y[i];
}
