/* Kernels of 3, 8 and 20 arguments, each buffer with an extent to check. The driver that gets these
 * runs nothing; work.cl has the bodies. */

/// @kstub items(n) block(64) extent(out[n], a[n])
extern "C" __global__ void k3(float *out, const float *a, int n)
{
}

/// @kstub items(n) block(64) extent(out[n], a[n], b[n])
extern "C" __global__ void k8(float *out, const float *a, const float *b, int n, float f0, int i1,
                              float f1, int i2)
{
}

/// @kstub items(n) block(64) extent(out[n], a[n], b[n], c[n], d[n], e[n])
extern "C" __global__ void k20(float *out, const float *a, const float *b, const float *c,
                               const float *d, const float *e, int n, float f0, int i1, float f1,
                               int i2, float f2, int i3, float f3, int i4, float f4, int i5,
                               float f5, int i6, float f6)
{
}
