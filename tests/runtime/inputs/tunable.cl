#ifndef VALUE
#define VALUE float
#endif
#ifndef BIAS
#define BIAS 0
#endif
#ifndef GROUP
#define GROUP 4
#endif

/// @kstub items(1) block(1)
kernel void put(global float *out, VALUE value)
{
    *out = value + BIAS;
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void grouped(global float *out)
{
}
