/* What each timed way of launching is given. */
#ifndef TESTS_GPU_TIMING_H
#define TESTS_GPU_TIMING_H

#include <kstub/kstub.h>

KSTUB_BEGIN_DECLS

struct timed_call {
    struct probes_module *module;
    kstub_stream stream;
    kstub_mem_f32 out, a, b;
    int32_t n, i1, i2;
    float f0, f1;
    struct CUfunc_st *function;
    const struct gpu_driver *driver;
};

/* Returns 0 for success. NULL unless chevrons.cu is linked in. */
__attribute__((weak)) int launch_with_chevrons(struct timed_call *call);

KSTUB_END_DECLS

#endif
