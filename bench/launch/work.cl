/* Each adds up its arguments, so that a launch that gets one wrong is noticed. */

__kernel void k3(__global float *out, __global const float *a, int n)
{
    if (get_global_id(0) == 0)
        *out = *a + n;
}

__kernel void k8(__global float *out, __global const float *a, __global const float *b, int n,
                 float f0, int i1, float f1, int i2)
{
    if (get_global_id(0) == 0)
        *out = *a + *b + n + f0 + i1 + f1 + i2;
}

__kernel void k20(__global float *out, __global const float *a, __global const float *b,
                  __global const float *c, __global const float *d, __global const float *e, int n,
                  float f0, int i1, float f1, int i2, float f2, int i3, float f3, int i4, float f4,
                  int i5, float f5, int i6, float f6)
{
    if (get_global_id(0) == 0)
        *out = *a + *b + *c + *d + *e + n + f0 + i1 + f1 + i2 + f2 + i3 + f3 + i4 + f4 + i5 + f5 +
               i6 + f6;
}
