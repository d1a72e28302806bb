#include "fuzz.h"

#include "annotations/annotations.h"
#include "annotations/expression.h"
#include "check/check.h"

#include <string.h>

static const struct location start = {.file = "fuzz.cu", 1, 1};

/* What is written out must read back as itself. */
static void require_round_trip(const struct expression *expression)
{
    const char *text = expression_text(expression);
    struct annotations again = {0};
    struct diagnostics diagnostics = {0};
    annotations_parse_comment(&again, string_format("// @kstub require(%s)", text), start,
                              &diagnostics);
    /* Needed parentheses count against the limit, so the deepest expressions may not fit again. */
    if (diagnostics.errors && diagnostics.all.items[0]->rule == RULE_INPUT_LIMIT)
        return;
    REQUIRE(again.requirements.count == 1);
    FOR_EACH (struct expression, read_back, again.requirements)
        REQUIRE(string_equal(expression_text(read_back), text));
}

/* These go to a compiler as they are. */
static void require_contained(const char *spelling)
{
    REQUIRE(!strpbrk(spelling, ";{}#\"\\\n") && !strstr(spelling, "/*") && !strstr(spelling, "//"));
}

void fuzz(struct text input, struct diagnostics *diagnostics)
{
    struct variant *variant = fuzz_variant("k");
    struct annotations *annotations = &variant->annotations;
    struct location where;
    const char *doc =
        annotations_parse_comment(annotations, text_string(&input), start, diagnostics).text;
    REQUIRE(!doc || string_equal(doc, string_as_utf8(doc)));
    REQUIRE(!diagnostics->errors || annotations_in_comment(&where, text_string(&input), start));
    FOR_EACH (struct expression, requirement, annotations->requirements)
        require_round_trip(requirement);
    FOR_EACH (struct shared_annotation, shared, annotations->shared)
        require_contained(shared->type_spelling);
    FOR_EACH (struct instance_request, instance, annotations->instances)
        require_contained(instance->spelling);
    check_annotations(variant, diagnostics);
}
