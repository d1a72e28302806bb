#include "m.kstub.h"

#include <stdio.h>

int main(void)
{
    int32_t value = 0;
    kstub_device *device;
    m_module *m;
    kstub_mem_i32 out;
    KSTUB_TRY(kstub_device_open("emulator", &device));
    KSTUB_TRY(m_load(device, NULL, &m));
    KSTUB_TRY(kstub_alloc(device, &out, 1));
    KSTUB_TRY(m_launch_fill_i32_3(m, NULL, kstub_1d(1, 1), &out, 7));
    KSTUB_TRY(kstub_download(NULL, &value, &out, 1));
    printf("filled with %d\n", value);
    if (m_launch_newer(m, NULL, kstub_1d(1, 1), &out) == KSTUB_ERROR_NOT_FOUND)
        puts(kstub_last_error());
    kstub_free(&out);
    m_unload(m);
    kstub_device_close(device);
    return 0;
}
