/* The start of the translated part of NAME.kstub.c; not for use by hand. Its pragmas last to the
 * end of that file. */
#ifndef KSTUB_EMULATED_KERNEL_H
#define KSTUB_EMULATED_KERNEL_H

/* The results must not depend on the target's flags, and its warnings are for code that people
 * write. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#pragma float_control(precise, on)
#pragma clang fp contract(off)
#else
#pragma GCC optimize("no-fast-math", "fp-contract=off", "no-math-errno", "no-trapping-math")
#define KSTUB_PTX_QUIET_(...) _Pragma(#__VA_ARGS__)
#define KSTUB_PTX_IGNORE_(warning) KSTUB_PTX_QUIET_(GCC diagnostic ignored warning)
KSTUB_PTX_IGNORE_("-Wpragmas")
KSTUB_PTX_IGNORE_("-Warray-bounds")
KSTUB_PTX_IGNORE_("-Wbad-function-cast")
KSTUB_PTX_IGNORE_("-Wcast-align")
KSTUB_PTX_IGNORE_("-Wconversion")
KSTUB_PTX_IGNORE_("-Wdeclaration-after-statement")
KSTUB_PTX_IGNORE_("-Wdouble-promotion")
KSTUB_PTX_IGNORE_("-Wfloat-conversion")
KSTUB_PTX_IGNORE_("-Wfloat-equal")
KSTUB_PTX_IGNORE_("-Winfinite-recursion")
KSTUB_PTX_IGNORE_("-Wmaybe-uninitialized")
KSTUB_PTX_IGNORE_("-Wnull-dereference")
KSTUB_PTX_IGNORE_("-Wpedantic")
KSTUB_PTX_IGNORE_("-Wsign-conversion")
KSTUB_PTX_IGNORE_("-Wstringop-overflow")
KSTUB_PTX_IGNORE_("-Wswitch-default")
KSTUB_PTX_IGNORE_("-Wtype-limits")
KSTUB_PTX_IGNORE_("-Wuninitialized")
KSTUB_PTX_IGNORE_("-Wunused-but-set-variable")
KSTUB_PTX_IGNORE_("-Wunused-function")
KSTUB_PTX_IGNORE_("-Wunused-label")
KSTUB_PTX_IGNORE_("-Wunused-parameter")
KSTUB_PTX_IGNORE_("-Wunused-variable")
#endif

#include <kstub/emulated/floats.h>
#include <kstub/emulated/integers.h>

/* The running thread. The block is a copy, which the compiler knows that no store changes. */
typedef struct kstub_ptx_place {
    kstub_emulated_block block, *original;
    kstub_emulated_thread *self; /* if it can wait */
    uint32_t tid[3], thread;
} kstub_ptx_place;

/* A device function. `params` starts with its result, if it has one. Returns whether the thread
 * waits; it is then called again with the same frame. */
typedef bool kstub_ptx_function(const kstub_ptx_place *at_, void *memory_,
                                unsigned char *const *params_);

/* Memory of any declared type and alignment. */
#define KSTUB_PTX_DEFINE_CELL_(name, type)                                                         \
    typedef type __attribute__((__may_alias__, __aligned__(1))) kstub_ptx_cell_##name
KSTUB_PTX_DEFINE_CELL_(b8, uint8_t);
KSTUB_PTX_DEFINE_CELL_(b16, uint16_t);
KSTUB_PTX_DEFINE_CELL_(b32, uint32_t);
KSTUB_PTX_DEFINE_CELL_(b64, uint64_t);
KSTUB_PTX_DEFINE_CELL_(f32, float);
KSTUB_PTX_DEFINE_CELL_(f64, double);
#define KSTUB_PTX_CELL(name, address) (*(kstub_ptx_cell_##name *)(address))

/* A global address, as a distance from a pointer of which the compiler knows nothing. It can then
 * vectorise a loop over threads, which it can't do past a cast from an integer. */
#define KSTUB_PTX_GLOBAL(address)                                                                  \
    (at_->block.shared + (int64_t)((address) - at_->block.shared_address))

/* These are macros so that a sanitizer's report starts at the kernel's own line. */
#define KSTUB_PTX_SERVE(service, ...)                                                              \
    at_->block.services->service(at_->original, at_->thread, __VA_ARGS__)
#define KSTUB_PTX_STOP(service, site, text)                                                        \
    (KSTUB_PTX_SERVE(service, site, text), __builtin_unreachable())
#define KSTUB_PTX_CHECK(...) (at_->block.validates ? KSTUB_PTX_SERVE(check, __VA_ARGS__) : (void)0)

/* What a kernel's body returns. At a plain __syncthreads() it notes only the site in its record,
 * and returns that plus KSTUB_PTX_SYNCS. */
enum {
    KSTUB_PTX_EXITS,
    KSTUB_PTX_WAITS,
    KSTUB_PTX_SYNCS
};

static inline void kstub_ptx_post_barriers(kstub_emulated_block *block)
{
    for (kstub_emulated_thread *self = block->threads; self < block->threads + block->thread_count;
         self++)
        if (self->wait == KSTUB_WAIT_NONE) {
            self->wait = KSTUB_WAIT_BARRIER;
            self->value = self->members = self->operands[0] = 0;
        }
}

/* The two loops over a block's threads: for a kernel that never waits, and for one that may. */
#define KSTUB_PTX_PLAIN(body)                                                                      \
    for (uint32_t z_ = 0; z_ < at_.block.ntid[2]; z_++)                                            \
        for (uint32_t y_ = 0; y_ < at_.block.ntid[1]; y_++)                                        \
            for (int32_t x_ = 0; x_ < (int32_t)at_.block.ntid[0]; x_++) {                          \
                at_.tid[0] = (uint32_t)x_, at_.tid[1] = y_, at_.tid[2] = z_;                       \
                at_.thread = (z_ * at_.block.ntid[1] + y_) * at_.block.ntid[0] + (uint32_t)x_;     \
                body(&at_, NULL, &params_);                                                        \
            }
/* While all the threads stop at one plain barrier, they go on without the library's help. It
 * gets a look now and then, in case they never end. */
#define KSTUB_PTX_RESUMING(body)                                                                   \
    uint32_t all_, any_, rounds_ = 16;                                                             \
    do {                                                                                           \
        all_ = UINT32_MAX, any_ = 0;                                                               \
        for (at_.thread = 0; at_.thread < at_.block.thread_count; at_.thread++) {                  \
            uint32_t stop_ = KSTUB_PTX_WAITS;                                                      \
            at_.self = at_.block.threads + at_.thread;                                             \
            at_.tid[0] = at_.self->tid[0], at_.tid[1] = at_.self->tid[1],                          \
            at_.tid[2] = at_.self->tid[2];                                                         \
            if (at_.self->wait == KSTUB_WAIT_NONE)                                                 \
                stop_ =                                                                            \
                    body(&at_, (struct body##_frame *)at_.block.frames + at_.thread, &params_);    \
            if (stop_ == KSTUB_PTX_EXITS)                                                          \
                at_.self->wait = KSTUB_WAIT_EXITED;                                                \
            all_ &= stop_, any_ |= stop_;                                                          \
        }                                                                                          \
    } while (all_ == any_ && any_ > KSTUB_PTX_WAITS && !at_.block.validates && --rounds_);         \
    if (any_ > KSTUB_PTX_WAITS)                                                                    \
        kstub_ptx_post_barriers(block_);
#define KSTUB_PTX_LOOP_(name, loop, body, checks)                                                  \
    static void name(kstub_emulated_block *block_)                                                 \
    {                                                                                              \
        kstub_ptx_place at_ = {*block_, block_, NULL, {0, 0, 0}, 0};                               \
        struct body##_params params_;                                                              \
        body##_take(&params_, block_->params);                                                     \
        at_.block.validates = checks;                                                              \
        loop(body)                                                                                 \
    }

/* Each defines BODY_run, a kernel's `run`. The second also makes a copy with no validation, and
 * with the processor's fused and vector instructions. */
#define KSTUB_PTX_KERNEL(loop, body) KSTUB_PTX_LOOP_(body##_run, loop, body, block_->validates)

#if defined(__x86_64__) && !defined(__FMA__)
#define KSTUB_PTX_FAST_ __attribute__((__target__("avx2,fma")))
#define KSTUB_PTX_IS_FAST_ (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define KSTUB_PTX_FAST_
#define KSTUB_PTX_IS_FAST_ true
#endif

#ifdef __OPTIMIZE__
#define KSTUB_PTX_SMALL_KERNEL(loop, body)                                                         \
    KSTUB_PTX_LOOP_(body##_general, loop, body, block_->validates)                                 \
    KSTUB_PTX_FAST_ KSTUB_PTX_LOOP_(body##_fast, loop, body,                                       \
                                    false) static void body##_run(kstub_emulated_block *block_)    \
    {                                                                                              \
        (!block_->validates && KSTUB_PTX_IS_FAST_ ? body##_fast : body##_general)(block_);         \
    }
#else
#define KSTUB_PTX_SMALL_KERNEL KSTUB_PTX_KERNEL
#endif

#endif
