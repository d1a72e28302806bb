#include "proof/cuda_globals.h"

#include "clang/naming.h"

static struct map find_tags(const struct reading *reading)
{
    struct map tags = {0};
    FOR_EACH (CXCursor, cursor, reading->declarations)
        if (cursor_is_tag(*cursor))
            map_put(&tags, libclang_spelling(*cursor), cursor);
    return tags;
}

/* Declares `name` as the variable's type, beside the variable, and returns its full name.
 *
 * The compiler may not see the variable at all, as under an #if for another architecture. A
 * variable hides a struct of its own name, and __typeof__ takes either, so one is declared. */
static const char *name_type(struct claims *claims, const struct found_global *found,
                             const struct map *tags, const char *name)
{
    const struct global *global = found->global;
    CXCursor parent = clang_getCursorSemanticParent(found->cursor);
    struct scope_text scope = cursor_scope_text(parent);
    const char *own = libclang_spelling(found->cursor);
    struct exported_name exported = name_export(parent, name);
    bool is_enclosed = *exported.declarations || is_in_unnamed_namespace(found->cursor);
    const char *variable = is_enclosed ? own : string_format("%s%s", exported.prefix, own);
    struct text line = {0};
    if (!map_get(tags, own))
        text_add_format(&line, "struct %s; ", own);
    text_add_format(&line, "typedef __typeof__(%s) %s;", variable, name);
    if (global->mangled && !global->is_const)
        text_add_format(&line, " KSTUB_KEEP_(%s_kept, %s, %s);", name, name, variable);
    claims_line(claims, "%s%s%s%s", scope.open, text_string(&line), scope.close,
                exported.declarations);
    return string_format("%s%s", exported.prefix, name);
}

/* Returns the namespace that has the test. Variables of one type share it. */
static const char *add_test(struct claims *claims, struct map *tests, const struct global *global,
                            const char *name)
{
    struct type *element = type_innermost(global->type);
    const char *key =
        string_format("%s %s", type_name(global->type),
                      type_is_users(element) ? address_key(element) : element->spelling);
    const char *test = string_format("%s_test", name), *known = map_add(tests, key, test);
    if (known)
        return known;
    string_list conditions = {0};
    struct claims own = {.where = claims->where, .conditions = &conditions};
    claims_add_type(&own, global->type, (struct source_name){"kstub_type", false}, "");
    claims_line(claims, "namespace %s {\n%sKSTUB_TEST_(%s); }", test, text_string(&own.text),
                string_join(&conditions, ",\n    "));
    claims->file = NULL; /* the test may have moved to another */
    return test;
}

static const char *name_for(const char *tag, size_t index)
{
    return string_format("kstub_global_%s_%zu", tag, index);
}

void cuda_globals_add_tests(struct claims *claims, const struct attempt *attempt, const char *tag)
{
    if (!attempt->globals.count)
        return;
    struct map tags = find_tags(&attempt->reading), tests = {0};
    for (size_t i = 0; i < attempt->globals.count; i++) {
        const struct found_global *found = attempt->globals.items[i];
        const char *name = name_for(tag, i);
        claims->where = found->global->where;
        const char *type = name_type(claims, found, &tags, name);
        const char *test = add_test(claims, &tests, found->global, name);
        claims_line(claims, "enum { %s_holds = KSTUB_PASSES_(%s, %s)%s };", name, test, type,
                    found->global->is_const ? "" : string_format(" && !KSTUB_IS_CONST_(%s)", type));
    }
}

void cuda_globals_add_witnesses(struct text *text, const struct attempt *attempt, const char *tag)
{
    for (size_t i = 0; i < attempt->globals.count; i++) {
        const char *witness = attempt->globals.items[i]->global->witness;
        /* Units that are included in one file may have a variable of one header in common. */
        text_add_format(text,
                        "#ifndef KSTUB_HAS_%s\n#define KSTUB_HAS_%s\n"
                        "extern \"C\" __device__ __attribute__((__weak__)) KSTUB_KEPT_ unsigned "
                        "char %s[KSTUB_WITNESS_SIZE_(%s_holds)] = {0};\n#endif\n",
                        witness, witness, witness, name_for(tag, i));
    }
}
