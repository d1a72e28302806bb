/// @kstub items(n) block(64) extent(out[n], a[n], b[n])
extern "C" __global__ void timed(float *out, const float *a, const float *b, int n, float f0,
                                 int i1, float f1, int i2)
{
}
