#include <kstub/kstub.h>

// @kstub host items(1) aligned(p, 64 / share)
void touch(kstub_range range, int share, uint8_t *p)
{
    (void)range, (void)share, (void)p;
}
