#include <cooperative_groups.h>

/// Each block takes the next one's element. The barrier traps unless the launch is cooperative.
/// @kstub block(32) extent(x[grid.x])
extern "C" __global__ void rotate(unsigned *x)
{
    unsigned next = x[(blockIdx.x + 1) % gridDim.x];
#ifdef WITH_TOOLKIT
    cooperative_groups::this_grid().sync();
#endif
    if (threadIdx.x == 0)
        x[blockIdx.x] = next;
}
