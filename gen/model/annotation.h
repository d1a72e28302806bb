/* What the @kstub lines of a comment, or an annotations file, say about one function. */
#ifndef MODEL_ANNOTATION_H
#define MODEL_ANNOTATION_H

#include "model/expression.h"
#include "model/type.h"
#include "support/map.h"

/* items(...) or block(...). Absent if axes[0] is NULL; an axis that was left out is NULL. */
struct dimensions {
    struct expression *axes[3];
    struct location where;
};

struct extent {
    const char *name;
    struct expression *count;
    struct location where;
    struct param *param; /* set by check_annotations() */
};

struct shared_annotation {
    const char *type_spelling; /* tokens of a type name, in the source's language */
    const char *name;
    struct expression *count; /* NULL if the caller gives it */
    struct location where;
    struct type *type; /* set by the scanner */
};

struct instance_request {
    const char *spelling; /* "k<float, 4>": balanced, and only such tokens as a template-id has */
    const char *name;     /* or NULL */
    struct location where;
};

/* Zeroed, it says nothing. */
struct annotations {
    struct dimensions items, block;
    LIST(struct extent) extents;
    LIST(struct expression) requirements;
    LIST(struct shared_annotation) shared;
    LIST(struct instance_request) instances;
    const char *name, *family;
    struct location name_where, family_where;
    bool exact, skip, host;
    struct map stated; /* for the parser: what has been said, and where */
};

typedef LIST(struct expression) expression_list;

/* Adds the @kstub lines of `comment` to `annotations`. The comment is raw source text, markers and
 * all, of one comment or of a run of them, and begins at `start`. Returns the rest as
 * documentation: UTF-8 lines without markers, or NULL. Each call makes fresh expressions, so parse
 * once for each instance of a template. */
const char *annotations_parse_comment(struct annotations *annotations, const char *comment,
                                      struct location start, struct diagnostics *diagnostics);

/* Whether annotations_parse_comment() would find any @kstub line; if so, `where` is the first. */
bool annotations_in_comment(struct location *where, const char *comment, struct location start);

/* Every EXPRESSION_NAME in the annotations. */
expression_list annotations_names(const struct annotations *annotations);

#endif
