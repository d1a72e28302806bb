/// @kstub items(count) extent(pixels[count])
kernel void shift(global float4 *pixels, int count, float4 by, float3 more)
{
    int i = get_global_id(0);
    if (i < count)
        pixels[i] += by + (float4)(more, 0);
}
