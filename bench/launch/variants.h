/* What is measured. A variant does one pack or one launch. It is called through a pointer from
 * another file and reads everything from `struct inputs`, so the optimiser knows no value. */
#ifndef BENCH_LAUNCH_VARIANTS_H
#define BENCH_LAUNCH_VARIANTS_H

#include <kstub/kstub.h>

KSTUB_BEGIN_DECLS

enum {
    ARITIES = 3,
    BUFFERS = 6,
    SCALARS = 7,
    BLOCK = 64 /* as annotated */
};

/* The kernels' arguments, in order: Buffers, Ints and Floats. Int 0 is the number of items. */
/* clang-format off */
#define ARGUMENTS_3(B, I, F) B(0) B(1) I(0)
#define ARGUMENTS_8(B, I, F) B(0) B(1) B(2) I(0) F(0) I(1) F(1) I(2)
#define ARGUMENTS_20(B, I, F)                                                                      \
    B(0) B(1) B(2) B(3) B(4) B(5)                                                                  \
    I(0) F(0) I(1) F(1) I(2) F(2) I(3) F(3) I(4) F(4) I(5) F(5) I(6) F(6)
/* clang-format on */

/* One buffer, in the form that each variant would keep it in. */
struct buffer {
    unsigned long long address;
    struct _cl_mem *object;
    kstub_mem_f32 handle;
    kstub_mem_f32 *pointer; /* to `handle` */
    void *hpp, *boost;
};

typedef unsigned cuda_launch_function(void *function, unsigned grid_x, unsigned grid_y,
                                      unsigned grid_z, unsigned block_x, unsigned block_y,
                                      unsigned block_z, unsigned shared_bytes, void *stream,
                                      void **params, void **extra);

/* No two neighbouring arguments are neighbours here, or a stub could copy both with one move. */
struct inputs {
    struct buffer buffers[BUFFERS];
    int32_t ints[SCALARS];
    float floats[SCALARS];
    int32_t block; /* BLOCK, where the compiler mustn't know it */
    struct work_module *module;
    kstub_stream stream;
    void *kernels[ARITIES]; /* the peers' CUfunction or cl_kernel */
    void (*consume)(void *const *addresses, size_t shared_bytes);
    cuda_launch_function *cuLaunchKernel;
};

/* Returns 0 for success. */
typedef int variant_function(const struct inputs *in);

/* Defines `name`, a variant for each arity. BODY(arity, its index, ...) is the function's body. */
#define DEFINE_VARIANT(name, BODY, ...)                                                            \
    DEFINE_ARITY(name, BODY, 3, 0, __VA_ARGS__)                                                    \
    DEFINE_ARITY(name, BODY, 8, 1, __VA_ARGS__)                                                    \
    DEFINE_ARITY(name, BODY, 20, 2, __VA_ARGS__)                                                   \
    variant_function *const name[ARITIES] = {name##_3, name##_8, name##_20}

#define DEFINE_ARITY(name, BODY, arity, index, ...)                                                \
    static int name##_##arity(const struct inputs *in)                                             \
    {                                                                                              \
        BODY(arity, index, __VA_ARGS__);                                                           \
    }

/* Arguments of a call, each after a comma. */
#define PASS_ADDRESS(k) , in->buffers[k].address
#define PASS_INT(k) , in->ints[k]
#define PASS_FLOAT(k) , in->floats[k]

typedef variant_function *const variant_functions[ARITIES];

/* stubs.c */
extern variant_functions pack_borrowed, pack_handles, pack_pointers;
extern variant_functions launch_automatic, launch_shaped, launch_pointers;
/* by_hand.c */
extern variant_functions pack_nothing, pack_by_hand, launch_nothing, cuda_bare, cuda_bare_shaped;
extern variant_functions opencl_raw, opencl_raw_changed;
/* stream_executor.cpp */
extern variant_functions pack_heap_vector, pack_counted_array;
/* opencl_hpp.cpp and boost_compute.cpp. Each wraps the queue, kernels and buffers of `in`. */
extern variant_functions opencl_hpp, opencl_boost;
void opencl_hpp_wrap(struct inputs *in);
void opencl_boost_wrap(struct inputs *in);

KSTUB_END_DECLS

#endif
