kernel void brighten(read_only image2d_t source, write_only image2d_t target)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(target, at, 2 * read_imagef(source, at));
}

kernel void probe(read_only image2d_t source, sampler_t sampler, float x, global float *out)
{
    *out = read_imagef(source, sampler, (float2)(x, 0.5F)).x;
}

kernel void probe_volume(read_only image3d_t source, int4 at, global float *out)
{
    *out = read_imagef(source, at).x;
}

kernel void probe_layers(read_only image2d_array_t source, int4 at, global float *out)
{
    *out = read_imagef(source, at).x;
}
