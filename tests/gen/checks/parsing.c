#include "parsing.h"

#include "annotations/annotations.h"
#include "annotations/expression.h"
#include "support/arena.h"

struct parsed parse(const char *comment)
{
    struct parsed parsed = {0};
    parsed.doc =
        annotations_parse_comment(&parsed.annotations, comment,
                                  (struct location){.file = "k.cu", 1, 1}, &parsed.diagnostics)
            .text;
    return parsed;
}

static void add_dimensions(string_list *parts, const char *word, const struct dimensions *sizes)
{
    string_list axes = {0};
    for (size_t i = 0; i < COUNT_OF(sizes->axes) && sizes->axes[i]; i++)
        LIST_ADD(axes, expression_text(sizes->axes[i]));
    if (axes.count)
        LIST_ADD(*parts, formatted("%s(%s)", word, string_join(&axes, ", ")));
}

static void add_if(string_list *parts, bool present, const char *part)
{
    if (present)
        LIST_ADD(*parts, part);
}

const char *restate(const struct annotations *annotations)
{
    string_list parts = {0};
    add_dimensions(&parts, "items", &annotations->items);
    add_dimensions(&parts, "block", &annotations->block);
    FOR_EACH (struct extent, extent, annotations->extents)
        LIST_ADD(parts, formatted("extent(%s[%s])", extent->name, expression_text(extent->count)));
    FOR_EACH (struct expression, requirement, annotations->requirements)
        LIST_ADD(parts, formatted("require(%s)", expression_text(requirement)));
    FOR_EACH (struct shared_annotation, shared, annotations->shared)
        LIST_ADD(parts, formatted("shared(%s|%s|%s)", shared->type_spelling, shared->name,
                                  shared->count ? expression_text(shared->count) : ""));
    FOR_EACH (struct instance_request, instance, annotations->instances)
        LIST_ADD(parts, formatted("instantiate(%s|%s)", instance->name ? instance->name : "",
                                  instance->spelling));
    if (annotations->name)
        LIST_ADD(parts, formatted("name(%s)", annotations->name));
    if (annotations->family)
        LIST_ADD(parts, formatted("family(%s)", annotations->family));
    add_if(&parts, annotations->exact, "exact");
    add_if(&parts, annotations->skip, "skip");
    add_if(&parts, annotations->host, "host");
    return string_join(&parts, " ");
}

const char *listed(const struct diagnostics *diagnostics)
{
    struct text text = {0};
    FOR_EACH (struct diagnostic, diagnostic, diagnostics->all)
        text_add_format(&text, "%u:%u [%s] %s\n", diagnostic->where.line, diagnostic->where.column,
                        rule_id(diagnostic->rule), diagnostic->message);
    return text_string(&text);
}

void assert_equal(const char *actual, const char *expected, const char *input)
{
    cr_assert(string_equal(actual, expected), "for:\n%.400s\nexpected:\n%s\nbut got:\n%s", input,
              expected ? expected : "(none)", actual ? actual : "(none)");
}
