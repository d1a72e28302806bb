/* Comments to annotations. */
#ifndef ANNOTATIONS_ANNOTATIONS_H
#define ANNOTATIONS_ANNOTATIONS_H

#include "annotations/expression.h"
#include "model/annotation.h"

#define ANNOTATION_MARKER "@kstub"

typedef LIST(struct expression) expression_list;

/* Adds the @kstub lines of `comment` to `annotations`. The comment is raw source text, markers and
 * all, of one comment or of a run of them, and begins at `start`. Returns the rest as
 * documentation: UTF-8 lines without markers. */
struct documentation annotations_parse_comment(struct annotations *annotations, const char *comment,
                                               struct location start,
                                               struct diagnostics *diagnostics);

/* Adds a template's annotations to those of one of its instances, with fresh expressions. It leaves
 * out instantiate(), which is as long as there are instances, and so does any later
 * annotation_file_apply(). */
void annotations_inherit(struct annotations *instance, const struct annotations *template,
                         struct diagnostics *diagnostics);

/* Whether annotations_parse_comment() would find any @kstub line; if so, `where` is the first. */
bool annotations_in_comment(struct location *where, const char *comment, struct location start);

/* Every EXPRESSION_NAME in the annotations. */
expression_list annotations_names(const struct annotations *annotations);

#endif
