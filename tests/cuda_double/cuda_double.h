/* A strict stand-in for libcuda.so.1: the emulator's model of the driver, with faults that a test
 * can plant. It takes each kernel's parameters from PTX, records launches, and refuses what the
 * driver refuses. It runs no kernel, and a device pointer is a host address.
 *
 * Work is queued until something waits for it, as the model's queue.h describes. An asynchronous
 * copy treats all host memory as pinned: it uses the memory when it runs, not during the call.
 *
 * With CUDA_DOUBLE_TRACE=1 it prints each launch on stderr:
 *   launch NAME grid X Y Z block X Y Z shared N params HEX HEX ... */
#ifndef TESTS_CUDA_DOUBLE_H
#define TESTS_CUDA_DOUBLE_H

#include <stdbool.h>
#include <stddef.h>

struct cuda_double_launch {
    const char *name;
    unsigned grid[3], block[3], shared_bytes;
    unsigned cluster[3]; /* from an attribute, or zeros */
    unsigned attributes; /* a bit for each CUlaunchAttributeID that it was given */
    bool cooperative;
    void *function, *stream, *context;
    const void *module;
    size_t param_count;
    const size_t *param_sizes; /* from the PTX */
    void *const *params;       /* copies of that many bytes */
};

/* A test may change these before it opens a device. */
extern struct cuda_double_settings {
    unsigned init_result;
    int driver_version, device_count;
    int architecture;    /* 90 for sm_90 */
    int newest_ptx;      /* 90 for `.version 9.0` */
    bool events_pending; /* cuEventQuery says "not ready", and lets no work run */
    /* Sees each launch as it is made. One for which it returns true isn't queued. */
    bool (*capture)(const struct cuda_double_launch *launch);
    /* Does the kernel's work, when something waits for it. Called for one launch at a time. */
    void (*run_kernel)(const struct cuda_double_launch *launch);
} cuda_double;

enum {
    CUDA_DOUBLE_SHARED_BYTES = 49152,
    CUDA_DOUBLE_OPT_IN_SHARED_BYTES = 101376,
    CUDA_DOUBLE_REGISTERS = 24
};

/* The launches that were accepted. The last one lasts until the next, or until its module goes. */
size_t cuda_double_launch_count(void);
const struct cuda_double_launch *cuda_double_last_launch(void);

/* For `run_kernel`: the bytes of a variable in the launch's module, or NULL. A variable starts with
 * the numbers that the PTX gives it, up to the first address. */
void *cuda_double_variable(const struct cuda_double_launch *launch, const char *symbol);

/* How often a function has been called, by its exported name; NULL counts them all. */
size_t cuda_double_call_count(const char *function);

/* The references to primary contexts, and the other contexts, modules, allocations, textures,
 * streams and events, that haven't been released. */
size_t cuda_double_live_objects(void);

/* Makes the call after the next `skip` fail with `result`, once. A call that releases something
 * does so all the same. cuda_double_failed_call() names it, and is NULL until it has come. */
void cuda_double_fail(size_t skip, unsigned result);
const char *cuda_double_failed_call(void);

/* As a kernel's fault does: from now on, work in the context fails with `result`. */
void cuda_double_poison(void *context, unsigned result);

#endif
