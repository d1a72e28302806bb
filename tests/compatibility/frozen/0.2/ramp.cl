#include "line.h"
enum Sign { Up, Down };

kernel void draw(global float *out, local float *tile, int n, Line line, enum Sign sign)
{
    int i = get_global_id(0), t = get_local_id(0);
    tile[t] = line.start + line.slope * i;
    if (i < n)
        out[i] = sign == Up ? tile[t] : -tile[t];
}

typedef struct { float value; int count; } Ink;
kernel void paint_f32(global float *out, Ink ink)
{
    if (get_global_id(0) < ink.count)
        out[get_global_id(0)] = ink.value;
}
kernel void paint_i32(global int *out, Ink ink)
{
    if (get_global_id(0) < ink.count)
        out[get_global_id(0)] = (int)ink.value;
}

kernel void amplify(int n, global const float *restrict in, global float *out)
{
    if (get_global_id(0) < n)
        out[get_global_id(0)] = 2 * in[get_global_id(0)];
}

kernel void pick(read_only image2d_t picture, sampler_t sampler, global float *out)
{
    *out = read_imagef(picture, sampler, (int2)(9, 0)).y;
}
