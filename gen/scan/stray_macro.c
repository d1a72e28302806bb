#include "scan/stray_macro.h"

#include "scan/scanner.h"
#include "support/arena.h"

#include <string.h>

enum {
    MOST_TRIES = 16 /* each is a parse */
};

static string_list definitions_for(const struct setup *setup, enum language language)
{
    struct flags flags = {.audience = 1U << language};
    flags_add(&flags, &setup->options->flags, NULL);
    return flags_values(&flags, " -D ");
}

static bool parses_without(const struct setup *setup, const char *macro)
{
    struct parse_request request = setup_request(setup);
    REQUEST_ADD(&request, string_format("-U%s", macro));
    unsaved_add(&request.files, setup->path, text_string(&setup->text), setup->text.size);
    struct parsed parsed;
    if (!compiler_parse(setup->compiler, &parsed, &request, NEW(struct diagnostics)))
        return false;
    bool is_clean = !libclang_errors(parsed.unit).count;
    libclang_dispose(&parsed);
    return is_clean;
}

void stray_macro_note(const struct setup *setup, struct diagnostics *diagnostics)
{
    /* Host headers and host variants share their files with CUDA, whose half of those is C++. */
    if (setup->scanner->is_cxx)
        return;
    struct diagnostic *error = NULL;
    FOR_EACH (struct diagnostic, diagnostic, diagnostics->all)
        error = !error && diagnostic->rule == RULE_SOURCE_ERROR ? diagnostic : error;
    if (!error)
        return;
    string_list own = flags_values(&setup->flags, " -D ");
    string_list cuda = definitions_for(setup, LANGUAGE_CUDA);
    size_t tries = 0;
    FOR_EACH (const char, definition, cuda) {
        const char *macro = string_copy_bytes(definition, strcspn(definition, "=("));
        if (!strings_have(&own, definition) || tries++ >= MOST_TRIES ||
            !parses_without(setup, macro))
            continue;
        /* The error may be one that only our own additions to the file provoke. */
        if (!parses_without(setup, "KSTUB_NO_SUCH_MACRO"))
            report_note(error, (struct location){0},
                        "'%s' has no errors without '-D%s', which every language gets; if that is "
                        "only for CUDA, write '-Xcuda -D%s', or in CMake put it in CUDA_OPTIONS",
                        setup->path, definition, definition);
        return;
    }
}
