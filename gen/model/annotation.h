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

struct alignment {
    const char *name;
    struct expression *bytes;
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

/* One annotation, as text. Two with one subject must say the same. */
struct statement {
    const char *subject, *text;
    struct location where;
};

/* The text of a kernel's comments, without their annotations. Either may be NULL. */
struct documentation {
    const char *text;
    /* Only that of Doxygen's comments. The header has it, so editing it recompiles the callers. */
    const char *for_stub;
};

/* Zeroed, it says nothing. */
struct annotations {
    struct dimensions items, block;
    LIST(struct extent) extents;
    LIST(struct alignment) alignments;
    LIST(struct expression) requirements;
    LIST(struct shared_annotation) shared;
    LIST(struct instance_request) instances;
    const char *name, *family;
    struct location family_where;
    bool exact, skip, host;
    LIST(struct statement) statements;
    struct map stated;                          /* the first of those for each subject */
    LIST(struct annotation_reader) inheritable; /* at the start of each but instantiate() */
    bool is_inherited;                          /* see annotations_inherit() */
};

#endif
