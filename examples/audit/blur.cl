kernel void blur(global const float *in, global float *out, int width, float strength)
{
    int x = get_global_id(0);
    float around = (in[max(x - 1, 0)] + in[min(x + 1, width - 1)]) / 2;
    out[x] = mix(in[x], around, strength);
}
