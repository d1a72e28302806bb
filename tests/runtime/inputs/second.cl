#ifdef BROKEN
#error this line is broken on request
#endif

/// @kstub items(1) block(1)
kernel void sample(read_only image2d_t picture, sampler_t sampler, global float *out)
{
    *out = read_imagef(picture, sampler, (int2)(0, 0)).x;
}

/// @kstub items(1) block(1)
kernel void mix_all(int word, long wide, float4 vector, local int *scratch, global float *out)
{
    *scratch = word;
    *out = *scratch + wide + vector.w;
}

/// @kstub items(4, height) block(1) aligned(out, 64)
kernel void look_up(int height, constant float *table, global float *out)
{
}
