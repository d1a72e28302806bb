kernel void answer(global float *out)
{
}
