__kernel void add(int n, int amount, __global int *values)
{
    if (get_global_id(0) < (size_t)n)
        values[get_global_id(0)] += amount;
}
