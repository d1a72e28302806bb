/* The program's kernels, as they were before it used kstubgen. */

/* Copies an image's red channel to a buffer. */
__kernel void extract(__read_only image2d_t image, sampler_t sampler, __global float *plane,
                      int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        plane[y * width + x] = read_imagef(image, sampler, (int2)(x, y)).x;
}

/* Multiplies each pixel by its weight and a gain. */
__kernel void expose(__read_only image2d_t in, __write_only image2d_t out, sampler_t sampler,
                     __global const float *weights, int width, int height, float gain)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float4 pixel = read_imagef(in, sampler, (int2)(x, y));
    write_imagef(out, (int2)(x, y), pixel * weights[y * width + x] * gain);
}
