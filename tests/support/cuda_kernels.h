/* The tests of CUDA kernels run on the emulator. tests/gpu builds them again with ON_GPU, so that a
 * real GPU is held to the same expected values. */
#ifndef TESTS_SUPPORT_CUDA_KERNELS_H
#define TESTS_SUPPORT_CUDA_KERNELS_H

#include "support/status.h"

#include <kstub/kstub.h>

#ifndef ON_GPU
#define ON_GPU 0
#endif

static inline kstub_device *open_cuda_device(void)
{
    kstub_device *device;
    kstub_status status = kstub_device_open(ON_GPU ? "cuda" : "emulator", &device);
    if (ON_GPU && status == KSTUB_ERROR_UNAVAILABLE)
        cr_skip_test("for want of an NVIDIA GPU");
    assert_ok(status);
    return device;
}

#endif
