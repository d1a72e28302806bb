/* A parse's kernels as variants: their names, annotations and signatures. */
#ifndef SCAN_KERNELS_KERNELS_H
#define SCAN_KERNELS_KERNELS_H

#include "scan/kernels/functions.h"
#include "scan/types/types.h"

/* An integer that a kernel's annotations rest on. */
struct kernel_constant {
    const char *text; /* an expression of the source's language */
    int64_t value;
    struct location where;
    bool holds_at_end; /* it has that value at the end of the source too, if that was asked */
};

typedef LIST(struct kernel_constant) constant_list;

/* An instance of a kernel template that a function's body uses. */
struct launched_instance {
    const char *template, *qualified; /* "ns::k" and "ns::k<float, 4>" */
    const char *expression;           /* that names it in its template's scope, or NULL */
};

struct launches {
    LIST(struct launched_instance) instances;
    struct diagnostics doubts;
    struct map shared_users; /* for the scanner, which learns those from the same parse */
};

/* A variant, and what the later steps need to know of it. */
struct found_kernel {
    struct variant *variant;
    CXCursor cursor;
    struct function *function; /* for an instance, its template */
    const char *request_name;  /* what instantiate() calls it, or NULL */
    bool is_requested;         /* an instance that no declaration of the source makes */
    bool is_named_by_user;     /* in instantiate() */
    const char *instantiation; /* the declaration that makes a requested one */
    const char *condition;     /* for #if: false where the kernel is known not to exist; or NULL */
    struct probe_place place, end_place;
    /* The arguments of __launch_bounds__, __cluster_dims__ and reqd_work_group_size, or NULL. */
    const char *bounds, *cluster, *required_block;
    constant_list constants;
};

typedef LIST(struct found_kernel) found_list;

struct found_global {
    struct global *global;
    CXCursor cursor;
};

typedef LIST(struct found_global) found_global_list;

/* One try at scanning a source. A scanner may make several, with different setups. */
struct attempt {
    struct setup setup;
    struct reading reading; /* stays open until reading_end() */
    found_list found;
    found_global_list globals;
    struct map own_instances; /* those that the source makes without any probe */
    struct diagnostics diagnostics;
    /* Those for other architectures, still open, each with just the kernels that are new in it. */
    LIST(struct attempt) others;
};

struct attempt *attempt_run(const struct setup *setup);

/* Ends its reading, and those of its others. */
void attempt_end(struct attempt *attempt);

/* Renames each instance that is only launched, and whose default name another kernel has too. */
void kernels_part_namesakes(const found_list *kernels);

/* Fills in the variant's symbol and parameters, and the found kernel's texts. */
void kernel_read_signature(struct found_kernel *kernel, struct type_reader *types,
                           struct diagnostics *diagnostics);

/* The variables that can be copied as bytes. Any other gets a note, and never an error. */
found_global_list globals_read(struct reading *reading, struct diagnostics *diagnostics);

/* How its note ends for a declaration with an error, which other headers may cure. */
#define GLOBAL_IS_INVALID "libclang can't read its declaration"

/* Evaluates the names and types in annotations, and the numbers in attributes. That takes a parse
 * of its own, unless they are all plain numbers. */
void kernels_evaluate(const found_list *kernels, const struct setup *setup,
                      struct diagnostics *diagnostics);

#endif
