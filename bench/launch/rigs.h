/* What variants run on. Each function here exits with a message if it can't do its job. */
#ifndef BENCH_LAUNCH_RIGS_H
#define BENCH_LAUNCH_RIGS_H

#include "variants.h"

struct rig {
    const char *title;
    struct inputs inputs[2]; /* calls take them in turn */
    variant_function *const *harness;
    int timed_calls, counted_calls; /* in one batch */
    /* Whether a call of the variant delivers the right arguments and shape. */
    bool (*delivers)(const struct rig *rig, variant_function *variant, int arity);
    /* Optional: waits for a batch's work, which isn't measured. */
    void (*drain)(const struct rig *rig);
};

enum rig_id {
    RIG_PACK,
    RIG_CUDA,
    RIG_CUDA_SWITCHING,
    RIG_OPENCL_ONE,
    RIG_OPENCL_ALL,
    RIG_COUNT
};

extern struct rig rigs[RIG_COUNT];
extern const int argument_counts[ARITIES];

void open_cuda_rigs(void);
void open_opencl_rigs(void);

_Noreturn void fail(const char *message);
void check(kstub_status status);

/* Loads the module, makes a stream and buffers, and sets the values. Buffer k holds `seed` + k. */
void fill_inputs(struct inputs *in, kstub_device *device, int seed);

/* Makes `to` the same as `from`, but for one value: the number of items. */
void vary_items(struct inputs *to, const struct inputs *from);

/* The kernel of that arity, from one load of the module. */
kstub_kernel *find_kernel(struct work_module *module, int arity);

#endif
