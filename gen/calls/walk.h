/* Finds, in a parsed caller, the calls and other uses of the functions that a client selects. */
#ifndef CALLS_WALK_H
#define CALLS_WALK_H

#include "clang/libclang.h"
#include "model/call.h"

struct walk_client {
    void *context; /* for each callback */

    /* Whether a function of this name may be wanted. It is asked of every function, so it should be
     * quick, and it alone decides about one that C code calls without declaring it. */
    bool (*wants_name)(void *context, const char *name);

    /* Whether this declaration of such a name is wanted. The walker skips a wanted one's body. */
    bool (*wants_function)(void *context, CXCursor function, const char *name);

    /* If not NULL, it is offered each declaration outside a template, in a caller that has no
     * errors. The walker goes on into those that it doesn't take. */
    bool (*takes_declaration)(void *context, CXCursor declaration);
};

/* A wanted function that the caller or its headers declare. */
struct callee {
    const char *name;
    CXCursor function;
    struct declaration *declaration; /* NULL until a call needs it */
};

typedef LIST(struct callee) callee_list;

/* Fills in the caller's calls and allowances, and returns the wanted functions that it declares. */
callee_list walk_calls(struct caller *caller, const struct parsed *parsed,
                       const struct walk_client *client, bool is_cxx);

#endif
