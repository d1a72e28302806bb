kernel void mixed(local char *A, int a, global float *b, local float4 *B, long c, local short *C,
                  global const int *d, float2 e) {}
kernel void nothing(void) {}
