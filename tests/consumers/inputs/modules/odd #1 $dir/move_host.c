#include <kernel_point.h>
#include <kstub/kstub.h>
#if defined ONLY_OPENCL || defined NEVER
#error wrong flags
#endif
/// @kstub host
void move(kstub_range range, int count, Point by, Point *points)
{
    for (int64_t i = range.start.x; i < range.limit.x && i < count; i++)
        points[i].x += STEP(by.x, by.y);
}
