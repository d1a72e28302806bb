/* The functions of a source that are kernels, or in C may be, each with all its declarations. */
#ifndef SCAN_KERNELS_FUNCTIONS_H
#define SCAN_KERNELS_FUNCTIONS_H

#include "scan/kernels/comments.h"

struct declaration {
    CXCursor cursor;
    struct preamble preamble;
};

/* A function, a function template or an explicit specialisation. */
struct function {
    LIST(struct declaration) declarations;
    struct declaration *definition; /* or NULL; a template always has its likeliest */
    bool is_template;
    bool is_skipped, wants_instances; /* of a template; set by the caller */
    cursor_list instances;            /* of a template: those that the source or a probe has made */
    /* What a template's comments say, for its instances; set by the caller. */
    struct annotations *commented;
    struct documentation doc;
};

typedef LIST(struct function) function_list;

struct functions {
    function_list all; /* by the place of their definitions */
    struct cursor_map by_cursor;
};

struct functions functions_find(struct reading *reading);

/* The one that a cursor declares, or NULL. */
struct function *functions_get(const struct functions *functions, CXCursor cursor);

#endif
