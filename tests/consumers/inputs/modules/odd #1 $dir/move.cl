#include <kernel_point.h>
#if !defined ONLY_OPENCL || defined NEVER
#error wrong flags
#endif
__kernel void move(int count, Point by, __global Point *points)
{
    points[get_global_id(0)].x += STEP(by.x, by.y);
}
