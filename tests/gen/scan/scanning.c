#include "scanning.h"

#include "support/arena.h"

#include <stdlib.h>

struct scan_options options_of(const char *flags)
{
    arena_start(abort);
    struct scan_options options = {0};
    char *rest = string_copy(flags);
    for (const char *word; (word = strsep(&rest, " "));) {
        if (*word)
            LIST_ADD(options.flags, word);
    }
    struct diagnostics diagnostics = {0};
    if (file_exists("annotations.json"))
        options.annotations = annotation_file_read("annotations.json", &diagnostics);
    cr_assert_eq(diagnostics.errors, 0);
    return options;
}

struct source source_of(const char *path)
{
    struct source source = {.path = path, .name = path, .language = LANGUAGE_CUDA};
    if (string_ends_with(path, ".cl"))
        source.language = LANGUAGE_OPENCL;
    if (string_ends_with(path, ".c"))
        source.language = LANGUAGE_HOST;
    return source;
}

struct outcome outcome_of(const char *out, const struct diagnostics *diagnostics)
{
    char *printed = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&printed, &size);
    diagnostics_print(stream, diagnostics);
    cr_assert_eq(fclose(stream), 0);
    struct outcome outcome = {diagnostics->errors != 0, out, string_copy(printed)};
    free(printed);
    return outcome;
}

static const char *describe(const struct param *param)
{
    return string_format("%s%s%s %s%s", param->kind == PARAM_SHARED ? "shared " : "",
                         param->is_const ? "const " : "", type_name(param->type),
                         param->kind == PARAM_MEMORY ? "*" : "", param->name);
}

struct scanned *scan_file(const char *path, const char *flags)
{
    struct scanned *scanned = NEW(struct scanned);
    struct scan_options options = options_of(flags);
    struct diagnostics diagnostics = {0};
    scanned->source = source_of(path);
    scan_check_flags(&options.flags, &diagnostics);
    if (!diagnostics.errors)
        scan_source(&scanned->source, &options, &diagnostics);
    struct text out = {0};
    FOR_EACH (struct variant, variant, scanned->source.variants) {
        string_list params = {0};
        FOR_EACH (struct param, param, variant->params)
            LIST_ADD(params, describe(param));
        text_add_format(&out, "%s(%s)\n", variant->name, string_join(&params, ", "));
    }
    scanned->outcome = outcome_of(text_string(&out), &diagnostics);
    return scanned;
}

struct scanned *scan_text(const char *path, const char *flags, const char *text)
{
    write_file(path, text);
    return scan_file(path, flags);
}

void assert_kernels(const struct scanned *scanned, const char *expected)
{
    const char *found = assert_success(scanned->outcome).out;
    cr_assert_str_eq(found, expected, "found:\n%sand not:\n%s", found, expected);
}

const struct variant *variant_named(const struct scanned *scanned, const char *name)
{
    assert_success(scanned->outcome);
    FOR_EACH (struct variant, variant, scanned->source.variants) {
        if (string_equal(variant->name, name))
            return variant;
    }
    cr_assert_fail("no '%s' among:\n%s", name, scanned->outcome.out);
    abort();
}

const char *fields_of(const struct type *record)
{
    string_list fields = {0};
    FOR_EACH (struct field, field, record->fields)
        LIST_ADD(fields, string_format("%s:%s@%zu", field->name, type_name(field->type),
                                       field->bit_offset / 8));
    return string_join(&fields, " ");
}
