typedef struct {
    int width;
    float gain;
    long offset;
} Params;

kernel void scale(global float *data, float factor, int count) {}
kernel void shift(global float *data, float amount, int count) {}
kernel void crop(global float *data, int width, int height) {}
kernel void sum(global const float *in, local float *scratch) {}
kernel void tune(Params params) {}
kernel void tint(float4 colour) {}
kernel void sample(read_only image2d_t image, sampler_t sampler) {}
kernel void stride(ulong step) {}
kernel void wide(global int *a, int b, int c, int d, int e) {}
kernel void fill_8(global uchar *out, uchar value) {}
kernel void fill_16(global ushort *out, uchar value) {}
kernel void edge_x(global float *out, int radius) {}
kernel void edge_y(global float *out, float radius) {}
kernel void idle(int n) {}
kernel void none(void) {}
kernel void pass(global float *in, global float *out) {}
#ifdef EXTRA
kernel void optional(int n) {}
#endif
