/* What a CUDA source that was translated for the emulator shares with the library; not for use by
 * hand. A kstub_emulated_module is the `bytes` of a code row of the format KSTUB_FORMAT_EMULATED.
 *
 * A global, constant, local or generic address is a host address. A shared address is an offset. */
#ifndef KSTUB_EMULATED_H
#define KSTUB_EMULATED_H

#include <kstub/base.h>

KSTUB_BEGIN_DECLS

/* What a thread waits for. From KSTUB_WAIT_WARP on, it waits for the lanes in its `members`. */
enum {
    KSTUB_WAIT_NONE,
    KSTUB_WAIT_EXITED,
    KSTUB_WAIT_TURN,  /* it can go on, but lets the others run first */
    KSTUB_WAIT_PLACE, /* the same, but also for lanes with a lower place in `members` */
    KSTUB_WAIT_GRID,
    KSTUB_WAIT_BARRIER,     /* `members` is the number of threads, or 0 for all */
    KSTUB_WAIT_ANY_BARRIER, /* the same, but they may wait at different instructions */
    KSTUB_WAIT_ARRIVAL,     /* it counts towards a barrier, and goes on */
    KSTUB_WAIT_ACTIVE_LANES,
    KSTUB_WAIT_WARP,
    KSTUB_WAIT_SHUFFLE_UP,
    KSTUB_WAIT_SHUFFLE_DOWN,
    KSTUB_WAIT_SHUFFLE_XOR,
    KSTUB_WAIT_SHUFFLE_INDEX,
    KSTUB_WAIT_BALLOT,
    KSTUB_WAIT_MATCH,
    KSTUB_WAIT_ADD, /* these reduce the lanes' values, as 64-bit signed integers */
    KSTUB_WAIT_MIN,
    KSTUB_WAIT_MAX,
    KSTUB_WAIT_AND,
    KSTUB_WAIT_OR,
    KSTUB_WAIT_XOR
};

enum {
    KSTUB_ROUND_NEAREST,
    KSTUB_ROUND_TO_ZERO,
    KSTUB_ROUND_DOWN,
    KSTUB_ROUND_UP
};

/* Bytes of shared memory before each variable, which AddressSanitizer guards. */
#define KSTUB_SHARED_GAP 256

/* A place in the source. */
typedef struct kstub_emulated_site {
    const char *file;
    uint32_t line;
} kstub_emulated_site;

typedef struct kstub_emulated_thread {
    uint32_t wait, site, members;
    uint32_t operands[2]; /* a barrier's number; a shuffle's lane and clamp */
    /* What it brings. Then what it gets: a lane's value, a mask of lanes, or at a barrier the
     * number of threads that brought true. */
    uint64_t value;
    uint32_t
        others; /* whether the shuffle's lane was in range; or the lanes or threads that came */
    uint32_t tid[3];
} kstub_emulated_thread;

enum {
    KSTUB_TOUCH_READ = 0,
    KSTUB_TOUCH_WRITE = 1,
    KSTUB_TOUCH_ATOMIC = 2, /* or volatile */
    KSTUB_TOUCH_SHARED = 4  /* it must lie in shared memory */
};

typedef struct kstub_emulated_block kstub_emulated_block;

/* The library's functions. `thread` counts from the block's first, and `site` is an index. */
typedef struct kstub_emulated_services {
    /* These two don't return. */
    void (*trap)(kstub_emulated_block *block, uint32_t thread, uint32_t site, const char *reason);
    void (*fail_assertion)(kstub_emulated_block *block, uint32_t thread, uint32_t site,
                           const char *text);
    /* Called only under validation. `value` is what a plain store is about to write, or NULL. */
    void (*check)(kstub_emulated_block *block, uint32_t thread, uint32_t site, const void *address,
                  uint32_t size, uint32_t access, const void *value);
    /* In place of a turn, where a thread can't wait. */
    void (*poll)(kstub_emulated_block *block, uint32_t thread, uint32_t site);
    void (*fence)(kstub_emulated_block *block);
    int32_t (*print)(const char *format, const unsigned char *arguments);
    /* Gives the bits of four lanes, in `lanes`. */
    void (*sample)(kstub_emulated_block *block, uint32_t thread, uint32_t site, uint64_t texture,
                   double x, double y, bool is_indexed, uint32_t *lanes);
    uint64_t (*clock)(kstub_emulated_block *block);
    void (*set_rounding)(int mode);
} kstub_emulated_services;

struct kstub_emulated_block {
    const kstub_emulated_services *services;
    uint32_t ntid[3], ctaid[3], nctaid[3];
    uint32_t thread_count;
    uint32_t dynamic_offset, dynamic_bytes; /* of shared memory */
    bool validates, is_cooperative;
    unsigned char *shared;
    uint64_t shared_address; /* the same, for KSTUB_PTX_GLOBAL */
    void *const *globals;
    void *const *params;
    /* One of each for every thread, if the kernel can wait. A frame starts with a uint32_t, which
     * is 0 when the thread starts. */
    kstub_emulated_thread *threads;
    void *frames;
};

/* A __shared__ variable. */
typedef struct kstub_emulated_shared {
    uint32_t offset, size;
} kstub_emulated_shared;

typedef struct kstub_emulated_kernel {
    const char *symbol;
    const uint32_t *param_sizes;
    uint32_t param_count;
    uint32_t shared_bytes; /* static */
    uint32_t max_threads;  /* __launch_bounds__, or 0 */
    uint32_t shared_count;
    const char *unsupported; /* why it can't be launched, with the line; or NULL */
    /* Runs each thread of the block that doesn't wait, until it waits or exits. */
    void (*run)(kstub_emulated_block *block);
    size_t frame_size, frame_align;       /* 0 if no thread ever waits */
    const kstub_emulated_shared *shareds; /* in the order of their offsets */
} kstub_emulated_kernel;

/* A __device__ or __constant__ variable. */
typedef struct kstub_emulated_global {
    size_t size, align;
    const char *symbol; /* by which the stubs ask for it, or NULL */
} kstub_emulated_global;

typedef struct kstub_emulated_module {
    const kstub_emulated_kernel *kernels;
    const kstub_emulated_global *globals;
    const kstub_emulated_site *sites;
    void (*initialise)(void *const *globals); /* which start as zeros */
    uint32_t kernel_count, global_count;
} kstub_emulated_module;

KSTUB_END_DECLS

#endif
