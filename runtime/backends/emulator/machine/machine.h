/* Runs translated kernels. It knows nothing of contexts, streams or handles, and a device address
 * is a host address. */
#ifndef RUNTIME_EMULATOR_MACHINE_H
#define RUNTIME_EMULATOR_MACHINE_H

#include "backends/cuda/driver.h"
#include "workers/workers.h"

#include <kstub/emulated.h>

/* One load of a module, with global variables of its own. */
struct kstub_machine;

struct kstub_machine_launch {
    const kstub_emulated_kernel *kernel; /* one that isn't `unsupported` */
    uint32_t grid[3], block[3];
    uint32_t shared_bytes; /* dynamic */
    void *const *params;
    bool is_cooperative;
    bool validates; /* it also reports races on shared memory, and misaligned accesses */
    struct kstub_workers *workers;
};

/* Why a kernel stopped. */
struct kstub_machine_fault {
    CUresult result;    /* what a GPU would give */
    char message[1024]; /* with the block, the thread and the source's lines, but not the kernel */
};

/* A texture object's handle is the address of one of these. */
struct kstub_machine_texture {
    const unsigned char *data;
    size_t pitch;
    uint32_t width, height; /* a height of 0: linear memory, which is only indexed */
    uint32_t channels, channel_bytes;
    enum {
        KSTUB_TEXEL_UNSIGNED,
        KSTUB_TEXEL_SIGNED,
        KSTUB_TEXEL_FLOAT
    } kind;
    enum {
        KSTUB_EDGE_WRAP, /* these have the values of CUaddress_mode */
        KSTUB_EDGE_CLAMP,
        KSTUB_EDGE_MIRROR,
        KSTUB_EDGE_BORDER
    } edges[2];
    bool is_linear, has_normalized_coordinates, reads_as_integer;
};

/* NULL if memory ran out. */
struct kstub_machine *kstub_machine_load(const kstub_emulated_module *module);
void kstub_machine_unload(struct kstub_machine *machine);

/* Where one of the module's `globals` lies. */
void *kstub_machine_global(const struct kstub_machine *machine, uint32_t index);

/* Returns when all blocks have ended. Returns false, and fills in `fault`, if one failed. Any
 * thread may call it. */
bool kstub_machine_run(struct kstub_machine *machine, const struct kstub_machine_launch *launch,
                       struct kstub_machine_fault *fault);

#endif
