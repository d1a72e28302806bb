/* What the conformance cases are written with. A failed expectation ends its case. */
#ifndef TESTS_RUNTIME_CONFORMANCE_FIXTURE_H
#define TESTS_RUNTIME_CONFORMANCE_FIXTURE_H

#include "conf.kstub.h"

enum {
    COUNT = 1000 /* of each buffer's elements */
};

struct fixture {
    const char *selector;
    kstub_device *device;
    const kstub_device_info *info;
    conf_module *module;
    kstub_mem_f32 x, y;  /* x[i] is i, and y[i] is 1 */
    kstub_mem_i32 cells; /* zeros */
};

struct conformance_case {
    const char *name;
    void (*run)(struct fixture *f);
};

/* Each list ends with an entry of NULLs. */
extern const struct conformance_case launch_cases[], refusal_cases[], memory_cases[], wait_cases[],
    lifetime_cases[], region_cases[], image_cases[], validation_cases[];

/* rusticl reports a lower limit than the kernels' blocks need, though it runs them. */
#define LOAD_OPTIONS(...) (&(kstub_load_options){.allow_threads = 256, __VA_ARGS__})

#define CASE(function) {#function, function}

#define EXPECT(condition) ((condition) ? (void)0 : fail_case(__FILE__, __LINE__, #condition))
#define OK(call) EXPECT((call) == KSTUB_OK)

/* The call fails with that status, and its message contains `words`. */
#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(kstub_last_error(), words))

_Noreturn void fail_case(const char *file, int line, const char *expectation);
_Noreturn void skip_case(const char *reason);

/* Whether the device runs the kernels' CUDA variants. */
static inline bool runs_cuda(const struct fixture *f)
{
    return f->info->backend == KSTUB_BACKEND_CUDA || f->info->backend == KSTUB_BACKEND_EMULATOR;
}

/* Whether the first `count` cells hold `value`, and the rest 0. */
bool cells_are(struct fixture *f, int64_t count, int32_t value);

/* Whether each y[i] is 1 + factor * i from `first` up to `limit`, and 1 elsewhere. */
bool y_is_scaled(struct fixture *f, float factor, int first, int limit);

#endif
