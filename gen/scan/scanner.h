/* What one language adds to scanning. The files beside this one, and those in kernels/ and types/,
 * do the rest for all languages alike. A member marked "optional" may be NULL. */
#ifndef SCAN_SCANNER_H
#define SCAN_SCANNER_H

#include "scan/kernels/kernels.h"

struct scanner {
    bool is_cxx;         /* it has templates, base classes and namespaces */
    bool needs_mark;     /* a function is a kernel only if it is annotated `host` */
    bool can_fall_back;  /* see setup_fall_back() */
    unsigned own_params; /* how many parameters come before those that a launch passes */

    /* Optional: how the language's compilers disagree about the size of long double. */
    const char *long_double_doubt;

    /* Optional: why the language can't be read for a target that others can be, or NULL. */
    const char *(*target_problem)(const struct target *target);

    /* Optional: the compiler whose version macros the source sees, or NULL for libclang's. */
    struct compiler *(*compiler)(const struct setup *setup);

    /* Optional: tries the source in several ways, in place of one attempt_run(). */
    struct attempt *(*attempt)(const struct setup *setup);

    /* Adds clang's arguments, the user's among them, and any built-in headers. */
    void (*add_arguments)(struct parse_request *request, const struct setup *setup);

    /* Whether the function or function template is a kernel, or with `needs_mark` may be one. */
    bool (*is_kernel)(const struct setup *setup, CXCursor cursor);

    /* Optional: whether the variable is one of the user's in device memory, and its symbols. */
    bool (*is_global)(const struct setup *setup, CXCursor cursor);
    void (*read_global)(struct global *global, CXCursor cursor);

    /* Optional: whether a source may do without this header, if no signature needs it. */
    bool (*is_library_header)(const char *name);
    const char *library_advice; /* how the user supplies such a header */

    /* Optional: reports what makes a parse without errors doubtful, and then returns false. */
    bool (*check_parse)(struct reading *reading, struct diagnostics *diagnostics);

    /* The type that a typedef of this name stands for, if it is more than what it names; or NULL.
     */
    struct type *(*known_typedef)(const char *name, CXType type);

    /* Reads the kernel's attributes, corrects its symbol, and checks the language's own rules. The
     * parameters have been read. `type` is the function's canonical type. */
    void (*read_kernel)(struct found_kernel *kernel, CXType type, struct reading *reading,
                        struct diagnostics *diagnostics);

    /* Optional: what remains to do for a source that has no errors, while its parse is open. */
    void (*finish)(struct attempt *attempt, struct diagnostics *diagnostics);

    /* Optional: the text to compile in place of the source. It is called after `finish`. */
    struct text (*unit)(const struct attempt *attempt, struct diagnostics *diagnostics);
};

extern const struct scanner cuda_scanner, opencl_scanner, host_scanner;

#endif
