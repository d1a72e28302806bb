/* ABI 1: the tables in the code that release 0.1 generated. They are frozen, since users have that
 * code and objects made from it. Loading converts them to those of tables.h. */
#ifndef KSTUB_DESCRIPTOR_H
#define KSTUB_DESCRIPTOR_H

#include <kstub/tables.h>

KSTUB_BEGIN_DECLS

typedef enum kstub_language {
    KSTUB_LANGUAGE_CUDA,
    KSTUB_LANGUAGE_OPENCL,
    KSTUB_LANGUAGE_HOST,
    KSTUB_LANGUAGE_COUNT
} kstub_language;

typedef struct kstub_param_descriptor {
    const char *name;
    kstub_param_kind kind;
    uint32_t size;  /* of the packed value; for shared memory, of one element */
    uint32_t align; /* likewise */
} kstub_param_descriptor;

typedef struct kstub_variant_descriptor {
    const char *symbol;         /* NULL: the kernel has no variant in this language */
    const char *demangled;      /* with the parameter types */
    uint32_t source;            /* index into the module's sources */
    uint32_t max_threads;       /* __launch_bounds__, or 0 */
    uint32_t required_block[3]; /* reqd_work_group_size, or zeros */
    uint32_t cluster[3];        /* __cluster_dims__, or zeros */
    kstub_host_thunk thunk;
} kstub_variant_descriptor;

typedef struct kstub_kernel_descriptor {
    const char *name;
    const kstub_param_descriptor *params; /* all of them, shared ones included */
    uint32_t param_count;
    kstub_variant_descriptor variants[KSTUB_LANGUAGE_COUNT];
} kstub_kernel_descriptor;

typedef struct kstub_source_descriptor {
    const char *name; /* the file's name, by which kstub_load_options picks a source */
    kstub_language language;
    /* A CUDA image, or OpenCL text with its includes; followed by a NUL that `size` leaves out.
     * NULL for a host source, and for a CUDA source that was generated without an image. */
    const void *code;
    size_t size;
    /* OpenCL: text to compile after the source. It fails to compile, mentioning a name that starts
     * with kstub_ or the kernel's own, unless the signatures are those that the stubs have. */
    const char *proof;
    const char *build_options; /* OpenCL: those given to the generator, or NULL */
} kstub_source_descriptor;

typedef struct kstub_module_descriptor {
    uint32_t abi; /* stays first in every ABI */
    const char *name;
    const kstub_source_descriptor *sources;
    uint32_t source_count;
    const kstub_kernel_descriptor *kernels;
    uint32_t kernel_count;
} kstub_module_descriptor;

KSTUB_END_DECLS

#endif
