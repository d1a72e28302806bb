#include <kstub/tile.h>
__kernel void clear(int n, __global int *out) { out[n] = 0; }
