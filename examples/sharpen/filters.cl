/* An unsharp mask, in passes over images. */

/// Blurs along `step`, with the weights of the distances from 0 to `radius`.
/// @kstub items(width, height) block(8, 4) extent(weights[radius + 1])
kernel void blur(int width, int height, read_only image2d_t source, sampler_t edge,
                 write_only image2d_t target, int2 step, int radius, constant float *weights)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= width || at.y >= height)
        return;
    float4 sum = 0;
    for (int i = -radius; i <= radius; i++)
        sum += weights[abs(i)] * read_imagef(source, edge, at + i * step);
    write_imagef(target, at, sum);
}

/// Writes each pixel of the launch to its own place among rows of `pitch` pixels.
/// @kstub exact
kernel void sharpen(read_only image2d_t picture, read_only image2d_t blurred, float amount,
                    int pitch, global float4 *pixels)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 pixel = read_imagef(picture, at);
    pixels[at.y * pitch + at.x] = pixel + amount * (pixel - read_imagef(blurred, at));
}
