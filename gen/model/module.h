/* A module: sources, the kernel variants in them, and the kernels that those merge into. */
#ifndef MODEL_MODULE_H
#define MODEL_MODULE_H

#include "model/annotation.h"
#include "model/language.h"
#include "model/qualifiers.h"
#include "model/type.h"

enum param_kind {
    PARAM_SCALAR,
    PARAM_MEMORY,
    PARAM_SHARED,
    PARAM_TEXTURE,
    PARAM_SURFACE,
    PARAM_IMAGE,
    PARAM_SAMPLER,
    PARAM_KIND_COUNT
};

struct param {
    const char *name; /* "" if unnamed; a kernel's parameters all have distinct names */
    enum param_kind kind;
    /* The value's type, or for memory and shared the pointee's: without array dimensions, and void
     * if it is incomplete. */
    struct type *type;
    bool is_const;        /* memory whose pointee is const or __constant */
    const char *spelling; /* the type as declared: "const float *" */
    struct location where;

    /* A kernel's parameter has those of any variant, and a family's those of all its members. */
    struct qualifiers qualifiers;

    /* Of a linked variant's value: its type as the source names it, and a C declaration of a type
     * that is passed in the same way, up to the declarator. Plain numbers need no such twin. */
    const char *own_type, *twin;

    /* Set by merge_variants(). */
    struct param *merged;     /* of a variant's parameter: the kernel's */
    size_t index;             /* of a kernel's parameter: its position */
    struct expression *count; /* of a kernel's shared parameter that the launch stub sizes */

    /* Set by collect_types(): a pointee that C lacks, in whose place `type` has become void. */
    const struct type *foreign_type;
};

typedef LIST(struct param) param_list;

/* One function in one source. */
struct variant {
    struct source *source;
    const char *name;        /* "ns_k", "k_f32_4", an overload's types appended; or from name() */
    const char *qualified;   /* "ns::k<float, 4>" */
    const char *demangled;   /* the same with the parameter types */
    const char *symbol;      /* as nvcc, the OpenCL compiler or the C compiler writes it */
    const char *param_types; /* see kstub_variant_row */
    /* Internal linkage, so compilers disagree about `symbol`, and an image has the last word. */
    bool is_internal;
    bool is_only_launched; /* an instance that only --launched-instances asks for */
    bool is_partial;       /* some of the architectures in the flags lack it */
    bool declares_shared;  /* CUDA: it has shared(), or was seen to use `extern __shared__` */
    struct location where;
    struct documentation doc;
    param_list params; /* without a host function's range */
    struct annotations annotations;
    uint32_t max_threads;       /* __launch_bounds__, or 0 */
    uint32_t required_block[3]; /* reqd_work_group_size, or zeros */
    uint32_t cluster[3];        /* __cluster_dims__, or zeros */
    bool needs_cluster;         /* its __cluster_dims__ is empty */
    size_t recorded_bytes;      /* variant_param_bytes(), if it was read from a manifest */
    struct body_facts *body;    /* OpenCL, if scan_options.read_bodies */
};

/* A variable in device memory that can be copied as bytes. */
struct global {
    struct source *source;
    const char *name;      /* as in NAME_global_name: "ns_table" */
    const char *qualified; /* "ns::table" */
    const char *symbol;    /* in the image that was checked last, or else as nvcc writes it */
    const char *scanned_symbol;
    const char *mangled; /* clang's, if it has internal linkage; otherwise NULL */
    const char *witness; /* see fingerprint_witness() */
    struct type *type;   /* with its array dimensions */
    bool is_const;
    bool is_refuted; /* an image has another type for it, so it gets no stub */
    struct location where;
};

typedef LIST(struct global) global_list;

struct source {
    const char *path; /* as given */
    const char *name; /* for output: the shortest tail of the path that no other source has */
    enum language language;
    size_t index;
    LIST(struct variant) variants; /* in source order, without those that say `skip` */
    global_list globals;
    string_list dependencies; /* the files on disk that were read, this one among them */

    /* clang's errors about parameter types that OpenCL forbids. They leave the signatures right. */
    struct diagnostics refusals;

    /* What NAME.kstub.c embeds: see kstub_code_row. */
    struct text code;
    const char *proof, *build_options;
    bool is_checked;
    string_list emulator_words; /* those of the headers that a translation includes */
    const char *translation, *translation_name; /* C for the emulator, or NULL; and its table */

    /* Of linked code: the file to write, which is compiled in its place, or NULL; and its claims.
     */
    const char *unit, *claims;
    struct text after_claims; /* what restores the macros that those set aside */
    uint64_t claims_hash;
};

/* One signature, with the annotations of all its variants. Their expressions name variants'
 * parameters, whose `merged` leads here. */
struct kernel {
    const char *name;
    size_t index;
    struct documentation doc;
    LIST(struct variant) variants; /* at least one, in the order of the languages */
    param_list params;
    struct dimensions items, block;
    LIST(struct extent) extents;
    LIST(struct alignment) alignments;
    LIST(struct expression) requirements;
    bool exact;
    const struct annotations *with_family; /* the first that say family(), or NULL */
    struct family *family;
    struct vulkan_plan *vulkan; /* set by plan_vulkan() */
};

struct family {
    const char *name;
    LIST(struct kernel) members;
    param_list params; /* the first member's, with void where the pointees differ */
};

typedef LIST(struct type) type_list;

struct module {
    bool omits_member_stubs; /* from the header, which has only their families' */
    const char *name;        /* NULL for `scan` */
    LIST(struct source) sources;
    LIST(struct kernel) kernels;
    LIST(struct family) families;
    global_list globals; /* set by collect_types(): those that get a stub */
    /* Set by collect_types(): the named records and enums that the stubs use, each once under a
     * name of its own, and after those that it contains. */
    type_list types;
    string_list host_headers; /* as #include should spell them */
    const char *fingerprint;  /* set by emit_prepare() */
};

const char *param_kind_name(enum param_kind kind); /* "memory" */

/* Of the value that the driver gets; 8 for memory and handles, and for shared memory. */
size_t param_size(const struct param *param);
size_t param_align(const struct param *param);

/* For messages: "f32", "device memory of const f32", "shared memory of f32", "a texture". */
const char *param_describe(const struct param *param);

/* For messages: "'x'", or "3" for a third parameter that has no name. */
const char *param_label(const struct param *param, size_t position);

/* NULL if none has that name. */
struct param *param_find(const param_list *params, const char *name);

/* Returns NULL, unless the kernel has a variant in that language already, which is kept and
 * returned. */
struct variant *kernel_add_variant(struct kernel *kernel, struct variant *variant);

/* The bytes that the by-value parameters take as members of one struct, without tail padding. */
size_t kernel_pod_bytes(const struct kernel *kernel);

/* The bytes of all the parameters that the variant declares, laid out likewise. */
size_t variant_param_bytes(const struct variant *variant);

/* The most that any of its variants takes. */
size_t kernel_param_bytes(const struct kernel *kernel);

/* Whether it is compiled into the program. */
bool source_is_linked(const struct source *source);

size_t align_up(size_t offset, size_t alignment);

#endif
