#include "fixture.h"

#include <stdlib.h>

kstub_device *device;
m_module *module;
kstub_mem_i32 out;

void open_emulator(void)
{
    setenv("KSTUB_HOST_THREADS", "3", true);
    device = open_cuda_device();
    assert_ok(m_load(device, NULL, &module));
    assert_ok(kstub_alloc(device, &out, CELLS));
    assert_ok(kstub_fill_bytes(NULL, &out, 0, out.raw.bytes));
}

void close_emulator(void)
{
    kstub_free(&out);
    m_unload(module);
    kstub_device_close(device);
}

const int32_t *results(kstub_status launched)
{
    static int32_t values[CELLS];
    assert_ok(launched);
    assert_ok(kstub_download(NULL, values, &out, CELLS));
    return values;
}
