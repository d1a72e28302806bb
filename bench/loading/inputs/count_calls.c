/* Prints four numbers of driver calls: for a load, for one with the context current, for a lazy
 * load, and for the first use of a kernel after that. */
#include "cuda_double.h"
#include "driver_api.h"
#include "m.kstub.h"

#include <kstub/cuda_interop.h>
#include <stdio.h>

static kstub_status count_load(kstub_device *device, bool lazy)
{
    m_module *module;
    kstub_kernel *kernel;
    kstub_kernel_info info;
    size_t start = cuda_double_call_count(NULL);
    KSTUB_TRY(m_load(device, &(kstub_load_options){.lazy = lazy}, &module));
    size_t loaded = cuda_double_call_count(NULL);
    /* This fails if the module has no code, which a load doesn't. */
    KSTUB_TRY(m_kernel(module, "k1", &kernel));
    KSTUB_TRY(kstub_kernel_get_info(kernel, &info));
    printf("%zu ", loaded - start);
    if (lazy)
        printf("%zu\n", cuda_double_call_count(NULL) - loaded);
    return m_unload(module);
}

static kstub_status count_all(void)
{
    kstub_device *device;
    KSTUB_TRY(kstub_device_open("cuda", &device));
    KSTUB_TRY(count_load(device, false));
    cuCtxSetCurrent(kstub_cuda_context(device));
    KSTUB_TRY(count_load(device, false));
    cuCtxSetCurrent(NULL);
    KSTUB_TRY(count_load(device, true));
    return kstub_device_close(device);
}

int main(void)
{
    if (count_all() == KSTUB_OK)
        return 0;
    fprintf(stderr, "%s\n", kstub_last_error());
    return 1;
}
