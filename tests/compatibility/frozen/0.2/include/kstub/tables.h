/* The constant tables in which NAME.kstub.c describes a module; not for use by hand.
 *
 * A kernel has variants, each in one source. A source has a list of code, each in one format, and a
 * back end takes some formats. Every list is a pointer and a count, and a module is written with
 * the macros below, so it has the layout and the ABI of the header that compiles it. */
#ifndef KSTUB_TABLES_H
#define KSTUB_TABLES_H

#include <kstub/access.h>
#include <kstub/checked.h>
#include <kstub/shape.h>

KSTUB_BEGIN_DECLS

/* Objects hold the values of these three, so a new one goes at the end. */
typedef enum kstub_format {
    KSTUB_FORMAT_NONE,
    KSTUB_FORMAT_CUDA_IMAGE,  /* PTX, a cubin or a fatbin */
    KSTUB_FORMAT_OPENCL_TEXT, /* OpenCL C, with its includes */
    KSTUB_FORMAT_LINKED_C,    /* no bytes: each variant has a thunk */
    KSTUB_FORMAT_EMULATED     /* a kstub_emulated_module */
} kstub_format;

typedef enum kstub_param_kind {
    KSTUB_PARAM_SCALAR,
    KSTUB_PARAM_MEMORY,
    KSTUB_PARAM_SHARED,
    KSTUB_PARAM_TEXTURE,
    KSTUB_PARAM_SURFACE,
    KSTUB_PARAM_IMAGE,
    KSTUB_PARAM_SAMPLER
} kstub_param_kind;

/* OpenCL's types of image. */
typedef enum kstub_image_kind {
    KSTUB_IMAGE_NONE,
    KSTUB_IMAGE_1D,
    KSTUB_IMAGE_1D_ARRAY,
    KSTUB_IMAGE_1D_BUFFER,
    KSTUB_IMAGE_2D,
    KSTUB_IMAGE_2D_ARRAY,
    KSTUB_IMAGE_2D_DEPTH,
    KSTUB_IMAGE_2D_ARRAY_DEPTH,
    KSTUB_IMAGE_2D_MSAA,
    KSTUB_IMAGE_2D_ARRAY_MSAA,
    KSTUB_IMAGE_2D_MSAA_DEPTH,
    KSTUB_IMAGE_2D_ARRAY_MSAA_DEPTH,
    KSTUB_IMAGE_3D
} kstub_image_kind;

/* What a thunk gets besides the arguments. */
typedef struct kstub_run_options {
    void *const *scratch; /* this partition's memory for each shared parameter, in order */
} kstub_run_options;

/* Calls one linked variant on one partition. `params` is the argument array's `addresses`. The
 * runtime does the counting, so generated thunks leave `counters` alone. */
typedef void kstub_thunk_function(const kstub_run_options *options, void *const *params,
                                  const kstub_range *bounds, uint64_t *counters);
typedef kstub_thunk_function *kstub_host_thunk;

/* The value at one of those addresses, which may be less aligned than the variant's own type. */
#define KSTUB_ARGUMENT(type, address)                                                              \
    __extension__({                                                                                \
        union {                                                                                    \
            unsigned char kstub_bytes[sizeof(type)];                                               \
            type kstub_value;                                                                      \
        } kstub_copy;                                                                              \
        __builtin_memcpy(kstub_copy.kstub_bytes, address, sizeof kstub_copy.kstub_bytes);          \
        kstub_copy.kstub_value;                                                                    \
    })

typedef struct kstub_code_row {
    kstub_format format;
    const void *bytes; /* followed by a NUL that `size` leaves out; NULL if none are embedded */
    size_t size;
    const char *const *pieces; /* in place of `bytes`: text, of which sources may share parts */
    /* Text to compile after the code. It fails to compile, mentioning a name that starts with
     * kstub_ or the kernel's own, unless the signatures are those that the stubs have. */
    const char *const *proof_pieces;
    uint32_t piece_count, proof_piece_count;
    const char *build_options; /* those given to the generator, or NULL */
    bool is_checked; /* the generator found each kernel's parameters in `bytes` to be the stub's */
} kstub_code_row;

typedef struct kstub_source_row {
    const char *name; /* the file's name, by which kstub_load_options picks a source */
    const kstub_code_row *codes;
    uint32_t code_count;
} kstub_source_row;

typedef struct kstub_param_row {
    const char *name;
    kstub_param_kind kind;
    uint32_t size, align; /* of the packed value; for shared memory, of one element */
    /* The rest are for validation, and are zeros in the tables of ABI 1. */
    kstub_access access;
    uint32_t element_align;
    uint32_t restrict_variants; /* a bit for each variant in which it is restrict */
    bool is_constant;           /* OpenCL's __constant */
    kstub_image_kind image_kind;
} kstub_param_row;

typedef struct kstub_variant_row {
    const char *symbol;
    const char *demangled;      /* with the parameter types */
    uint32_t source;            /* index into the module's sources */
    uint32_t max_threads;       /* __launch_bounds__, or 0 */
    uint32_t required_block[3]; /* reqd_work_group_size, or zeros */
    uint32_t cluster[3];        /* __cluster_dims__, or zeros */
    bool needs_cluster;         /* its __cluster_dims__ is empty */
    bool declares_shared;       /* it has dynamic shared memory */
    kstub_host_thunk thunk;
    /* To compare with what a driver says of the caller's own program: "float*, uint"; or NULL. */
    const char *param_types;
} kstub_variant_row;

/* The largest extent() and aligned() of one parameter; see kstub_extent_function. */
typedef struct kstub_extent {
    const char *text; /* NULL if it has none */
    uint64_t bytes;
    size_t element_size;
    uint64_t align; /* or 0 */
} kstub_extent;

/* The stub has passed this count, so it has no fault and its size doesn't overflow. */
KSTUB_INLINE void kstub_extent_raise(kstub_extent *extent, size_t element_size, kstub_int count,
                                     const char *text)
{
    if ((uint64_t)count.value * element_size < extent->bytes)
        return;
    extent->text = text;
    extent->bytes = (uint64_t)count.value * element_size;
    extent->element_size = element_size;
}

KSTUB_INLINE void kstub_extent_align(kstub_extent *extent, kstub_int bytes)
{
    if ((uint64_t)bytes.value > extent->align)
        extent->align = (uint64_t)bytes.value;
}

/* Works out a launch's extents again, for validation: one for each parameter. */
struct kstub_launch_request;
typedef void kstub_extent_function(kstub_extent *extents,
                                   const struct kstub_launch_request *request, void *const *args);

typedef struct kstub_kernel_row {
    const char *name;
    const kstub_param_row *params; /* all of them, shared ones included */
    const kstub_variant_row *variants;
    uint32_t param_count, variant_count;
    kstub_extent_function *extents; /* or NULL */
} kstub_kernel_row;

/* A variable in device memory. */
typedef struct kstub_global_row {
    const char *name, *symbol;
    /* The symbol of a variable that a unit adds to the image. Its size is KSTUB_WITNESS_HOLDS if
     * the image's compiler gave the global the type that the stub has. */
    const char *witness;
    size_t size;
    uint32_t source;
    bool is_const;
} kstub_global_row;

#define KSTUB_WITNESS_HOLDS 1

typedef struct kstub_module_table {
    uint32_t abi; /* stays first in every ABI */
    const char *name;
    const kstub_source_row *sources;
    const kstub_kernel_row *kernels;
    const kstub_global_row *globals;
    uint32_t source_count, kernel_count, global_count;
} kstub_module_table;

/* Each takes the row's first member, and then any of the others by name. The rest are zero. */
#define KSTUB_MODULE(...) {.abi = KSTUB_ABI, .name = __VA_ARGS__}
#define KSTUB_SOURCE(...) {.name = __VA_ARGS__}
#define KSTUB_CODE(...) {.format = __VA_ARGS__}
#define KSTUB_KERNEL(...) {.name = __VA_ARGS__}
#define KSTUB_GLOBAL(...) {.name = __VA_ARGS__}
#define KSTUB_VARIANT(...) {.symbol = __VA_ARGS__}
#define KSTUB_PARAM(name_, kind_, size_, ...)                                                      \
    {.name = (name_), .kind = (kind_), .size = (size_), .align = __VA_ARGS__}

/* The usual parameters. Memory takes the alignment of its elements, and then any other members. */
#define KSTUB_SCALAR(name_, size_, align_) KSTUB_PARAM(name_, KSTUB_PARAM_SCALAR, size_, align_)
#define KSTUB_MEMORY(name_, access_, ...)                                                          \
    KSTUB_PARAM(name_, KSTUB_PARAM_MEMORY, 8, 8, .access = KSTUB_ACCESS_##access_,                 \
                .element_align = __VA_ARGS__)
#define KSTUB_IMAGE(name_, access_, kind_)                                                         \
    KSTUB_PARAM(name_, KSTUB_PARAM_IMAGE, 8, 8, .access = KSTUB_ACCESS_##access_,                  \
                .image_kind = KSTUB_IMAGE_##kind_)

/* Each sets a pointer and its count from an array: KSTUB_LIST(kernel, rows) sets `kernels`. */
#define KSTUB_LIST(noun, rows) .noun##s = (rows), .noun##_count = sizeof(rows) / sizeof *(rows)
#define KSTUB_BYTES(string) .bytes = (string), .size = sizeof(string) - 1

KSTUB_END_DECLS

#endif
