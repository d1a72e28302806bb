typedef struct { float power; float4 colour; } Light;

kernel void shade(global float4 *out, local float *tile, int width, int height, Light light) {}

// @kstub family(clear) exact
kernel void clear_8(global uchar *plane, write_only image2d_t mask) {}
// @kstub family(clear)
kernel void clear_16(global ushort *plane, write_only image2d_t mask) {}
