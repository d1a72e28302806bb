/* A small Mustache renderer over Jansson values.
 *
 * It has {{name}} and {{.}}, {{#section}}, {{^inverted}}, {{> partial}} and {{! comments}}. Nothing
 * is escaped, and an unknown name is an error. A section is skipped for null, false, "" and [].
 * Because the output is C, a tag opens at the last two of a run of braces, and each line of a value
 * is indented like the line that its tag stands on. */
#ifndef EMIT_MUSTACHE_H
#define EMIT_MUSTACHE_H

#include "support/diagnostic.h"
#include "support/embedded.h"

#include <jansson.h>

/* Renders the file NAME.mustache of `templates`, where its partials are too. Returns NULL after
 * reporting an error. */
const char *mustache_render(const struct embedded_file *templates, const char *name,
                            const json_t *view, struct diagnostics *diagnostics);

/* A list of the view that is too long to hold. Each item is made in a scratch when its turn comes,
 * and freed once it has been rendered. */
struct mustache_list {
    const char *name;
    size_t count;
    json_t *(*item)(const void *context, size_t index);
    const void *context;
};

/* The same as mustache_render(), for a view that also has such a list. */
const char *mustache_render_with(const struct embedded_file *templates, const char *name,
                                 const json_t *view, const struct mustache_list *list,
                                 struct diagnostics *diagnostics);

#endif
