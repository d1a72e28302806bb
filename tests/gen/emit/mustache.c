#include "emit/mustache.h"
#include "support/arena.h"
#include "support/scratch.h"

#include <stdlib.h>

/* The output, or the first error's line and message. */
static const char *render(const char *text)
{
    const struct embedded_file files[] = {
        {"main.mustache", text, strlen(text)}, {"two.mustache", "a\n\n{{n}}\n", 9}, {0}};
    arena_start(abort);
    json_t *view = json_loads("{\"n\": 7, \"s\": \"<x>\", \"no\": false, \"lines\": \"p\\nq\","
                              "\"list\": [{\"n\": 1}, {}], \"o\": {\"k\": \"v\"}, \"none\": []}",
                              0, NULL);
    struct diagnostics diagnostics = {0};
    const char *out = mustache_render(files, "main", view, &diagnostics);
    FOR_EACH (struct diagnostic, error, diagnostics.all)
        return formatted("%u: %s", error->where.line, error->message);
    return out;
}

Test(mustache, renders_each_kind_of_tag)
{
    cr_assert_str_eq(render("{{n}} {{ s }} {{#o}}{{k}}{{/o}}{{! gone }}"), "7 <x> v");
    cr_assert_str_eq(render("{{#list}}{{n}},{{/list}}"), "1,7,");
    cr_assert_str_eq(render("{{#s}}{{.}}{{/s}}{{#no}}a{{/no}}{{^none}}b{{/none}}{{^n}}c{{/n}}"),
                     "<x>b");
    cr_assert_str_eq(render("int a[] = {{{n}}};"), "int a[] = {7};");
}

Test(mustache, keeps_indentation_and_drops_lines_of_tags)
{
    cr_assert_str_eq(render("  {{#o}}\n  {{> two}}\n  {{/o}}\nz"), "  a\n\n  7\nz");
    cr_assert_str_eq(render("  f({{lines}});"), "  f(p\n  q);");
}

Test(mustache, reports_mistakes_with_their_line)
{
    cr_assert_str_eq(render("\n{{#o}}{{typo}}{{/o}}"), "2: unknown name 'typo'");
    cr_assert_str_eq(render("{{#o}}"), "1: section 'o' is never closed");
    cr_assert_str_eq(render("{{#o}}\n{{/s}}"), "2: 's' is not the innermost open section");
    cr_assert_str_eq(render("\n\n{{n"), "3: this tag is never closed");
    cr_assert_str_eq(render("{{list}}"), "1: 'list' is neither a string nor an integer");
    cr_assert_str_eq(render("{{> three}}"), "1: there is no template 'three'");
    cr_assert_str_eq(render("{{> main}}"), "1: templates nest too deeply");
}

static json_t *square(const void *key, size_t index)
{
    return json_pack("{si}", key, (int)(index * index));
}

Test(mustache, makes_the_items_of_a_list_as_it_goes)
{
    static const char text[] = "{{#squares}}{{n}}{{unit}} {{/squares}}{{^squares}}none{{/squares}}";
    const struct embedded_file files[] = {{"main.mustache", text, strlen(text)}, {0}};
    arena_start(abort);
    json_t *view = json_pack("{ss}", "unit", "m");
    struct diagnostics diagnostics = {0};
    struct mustache_list list = {"squares", 4, square, "n"};
    cr_assert_str_eq(mustache_render_with(files, "main", view, &list, &diagnostics),
                     "0m 1m 4m 9m ");
    list.count = 0;
    cr_assert_str_eq(mustache_render_with(files, "main", view, &list, &diagnostics), "none");
}
