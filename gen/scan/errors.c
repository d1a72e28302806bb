#include "scan/errors.h"

#include "scan/body_errors.h"
#include "scan/scanner.h"

enum {
    MAX_REPORTED = 20
};

/* The parse with bodies has the error that the parse without them swallowed. */
static void report_early_end(const struct reading *reading, struct diagnostics *diagnostics)
{
    struct parsed parsed;
    if (!setup_parse_bodies(&parsed, reading->setup, diagnostics))
        return;
    error_list errors = libclang_errors(parsed.unit);
    if (errors.count)
        libclang_report(diagnostics, RULE_SOURCE_ERROR, errors.items[errors.count - 1]);
    else
        report(diagnostics, RULE_SOURCE_ERROR, (struct location){.file = reading->setup->path},
               "the file ends in the middle of a declaration");
    libclang_dispose(&parsed);
}

static bool is_past_end(struct reading *reading, CXDiagnostic error)
{
    struct offset place = offset_of(clang_getDiagnosticLocation(error));
    const struct source_file *file = reading_file(reading, place.file);
    return file && place.offset > file->size;
}

string_list errors_missing_libraries(const struct reading *reading)
{
    string_list headers = {0};
    FOR_EACH (void, error, reading->errors) {
        const char *header = error_missing_library(reading->setup, error);
        if (header)
            LIST_ADD(headers, header);
    }
    return headers;
}

static void report_errors(struct reading *reading, const error_list *errors,
                          struct diagnostics *diagnostics)
{
    struct diagnostic *last = NULL;
    for (size_t i = 0; i < errors->count && i < MAX_REPORTED; i++) {
        last = libclang_report(diagnostics, RULE_SOURCE_ERROR, errors->items[i]);
        if (!last->where.file)
            last->where.file = reading->setup->path;
        error_suggest_macro(reading, last, errors->items[i]);
    }
    if (errors->count > MAX_REPORTED)
        report_note(last, (struct location){0}, "%zu more errors aren't shown",
                    errors->count - MAX_REPORTED);
    const struct target *target = &reading->setup->target;
    if (last && target->lacks_library && reading->setup->scanner->compiler)
        report_note(last, (struct location){0},
                    "the standard headers of '%s' weren't found; " TARGET_ADVICE, target->triple);
    string_list missing = errors_missing_libraries(reading);
    if (last && missing.count)
        report_note(last, (struct location){0}, "'%s' wasn't found; %s", missing.items[0],
                    reading->setup->scanner->library_advice);
}

bool errors_judge(struct reading *reading, const cursor_list *roots,
                  struct diagnostics *diagnostics)
{
    struct spans spans = reading->errors.count ? spans_find(reading, roots) : (struct spans){0};
    error_list fatal = {0};
    error_list passed = {0};
    bool ends_early = !reading->probes.saw_end;
    FOR_EACH (void, error, reading->errors) {
        if (is_past_end(reading, error))
            ends_early = true;
        else if (error_refuses_parameter(error) || error_missing_library(reading->setup, error))
            continue;
        else if (error_is_harmless(&spans, error))
            LIST_ADD(passed, error);
        else
            LIST_ADD(fatal, error);
    }
    if (fatal.count && !ends_early && body_errors_are_harmless(&spans, &fatal)) {
        LIST_ADD_ALL(passed, fatal);
        fatal = (error_list){0};
    }
    if (!fatal.count && spans.reached_invalid)
        fatal = passed;
    if (fatal.count)
        report_errors(reading, &fatal, diagnostics);
    else if (ends_early)
        report_early_end(reading, diagnostics);
    const struct scanner *scanner = reading->setup->scanner;
    return !fatal.count && !ends_early &&
           (!scanner->check_parse || scanner->check_parse(reading, diagnostics));
}
