#include "emulated.h"

kstub_device *device;
functions_module *module;

void open_module(void)
{
    device = open_cuda_device();
    assert_ok(functions_load(device, NULL, &module));
}

void close_module(void)
{
    functions_unload(module);
    assert_ok(kstub_device_close(device));
}
