/* A template's text as a tree. */
#ifndef EMIT_MUSTACHE_PARSE_H
#define EMIT_MUSTACHE_PARSE_H

#include "support/diagnostic.h"
#include "support/embedded.h"

enum {
    MUSTACHE_MAX_DEPTH = 64 /* of sections and partials */
};

struct mustache_node {
    char sigil;         /* '#', '^' or '>'; '=' for a variable, and 0 for plain text */
    const char *text;   /* the plain text, or the tag's name */
    const char *indent; /* of a partial that stands alone on its line */
    struct location where;
    LIST(struct mustache_node) children;
};

/* A node whose children are the file's parts; or NULL, after reporting an error. */
struct mustache_node *mustache_parse(const struct embedded_file *file,
                                     struct diagnostics *diagnostics);

#endif
