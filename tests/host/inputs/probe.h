/* The kernels `call` and `call_with_scratch` hand each partition to a function of the test's. */
#ifndef TESTS_HOST_PROBE_H
#define TESTS_HOST_PROBE_H

#include <kstub/kstub.h>

struct hook {
    void (*function)(void *user, kstub_range range, char *const *scratch);
    void *user;
};

#define HOOK(function, user) ((uint64_t)(uintptr_t)&(struct hook){function, user})

#endif
