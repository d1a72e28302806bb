#include "shapes.kstub.h"
#include "tiles.kstub.h"
#include "unchecked.kstub.h"

#include <stdio.h>

/* Only the module that asks for it is held to the exact type, or to any. */
void pack(tiles_args_clear *loose, unchecked_args_clear *unchecked, short narrow, long wide)
{
    tiles_pack_clear(loose, narrow, NULL);
    unchecked_pack_clear(unchecked, wide, NULL);
}

static kstub_status run(Point *point)
{
    kstub_device *device;
    shapes_module *shapes;
    kstub_mem_Point points;
    int count = 1;
    KSTUB_TRY(kstub_device_open(NULL, &device));
    KSTUB_TRY(shapes_load(device, NULL, &shapes));
    KSTUB_TRY(kstub_alloc(device, &points, 1));
    KSTUB_TRY(kstub_upload(NULL, &points, point, 1));
    KSTUB_TRY(shapes_launch_move(shapes, NULL, kstub_auto(), count, (Point){3, 7}, &points));
    return kstub_download(NULL, point, &points, 1);
}

int main(void)
{
    Point point = {10, 20};
    kstub_status status = run(&point);
    printf("moved to %d %d %s\n", point.x, point.y, kstub_last_error());
    return status != KSTUB_OK;
}
