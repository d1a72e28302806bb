#include "scan/errors.h"

#define TOOLKIT_ADVICE "give the CUDA toolkit's folder as --cuda-path, or the library's as -I"

enum {
    MAX_REPORTED = 20
};

/* The parse with bodies has the error that the parse without them swallowed. */
static void report_early_end(const struct reading *reading, struct diagnostics *diagnostics)
{
    struct parsed parsed;
    if (!setup_parse_bodies(&parsed, reading->setup, diagnostics))
        return;
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parsed.unit);
    unsigned count = clang_getNumDiagnosticsInSet(all);
    if (count)
        libclang_report(diagnostics, RULE_SOURCE_ERROR, clang_getDiagnosticInSet(all, count - 1));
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

const char *errors_missing_library(const struct reading *reading)
{
    FOR_EACH (void, error, reading->errors) {
        const char *header = error_missing_library(reading->setup, error);
        if (header)
            return header;
    }
    return NULL;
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
    const char *header = errors_missing_library(reading);
    if (last && header)
        report_note(last, (struct location){0}, "'%s' wasn't found; " TOOLKIT_ADVICE, header);
}

static bool is_condition(const struct tokens *tokens, size_t hash)
{
    return token_is(tokens, hash + 1, "if") || token_is(tokens, hash + 1, "elif") ||
           token_is(tokens, hash + 1, "ifdef") || token_is(tokens, hash + 1, "ifndef");
}

/* An #if on a macro of a library whose header is missing takes a branch without any error. */
static bool report_blind_condition(struct reading *reading, struct diagnostics *diagnostics)
{
    const char *header = errors_missing_library(reading);
    file_list files = header ? reading_user_files(reading) : (file_list){0};
    FOR_EACH (struct source_file, file, files) {
        const struct tokens *tokens = reading_tokens(reading, file);
        bool in_condition = false;
        for (size_t i = 0; i < tokens->count; i++) {
            const struct token *token = &tokens->items[i];
            if (token->starts_directive || !token->in_directive)
                in_condition = token->starts_directive && is_condition(tokens, i);
            if (!in_condition || token->kind != TOKEN_WORD ||
                !toolkit_may_define(token_text(tokens, i)))
                continue;
            report(diagnostics, RULE_SOURCE_ERROR,
                   (struct location){.file = file->path, .line = token->line},
                   "this tests '%s', which the missing header '%s' may define; " TOOLKIT_ADVICE,
                   token_text(tokens, i), header);
            return true;
        }
    }
    return false;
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
    if (!fatal.count && spans.reached_invalid)
        fatal = passed;
    if (fatal.count)
        report_errors(reading, &fatal, diagnostics);
    else if (ends_early)
        report_early_end(reading, diagnostics);
    return !fatal.count && !ends_early && !report_blind_condition(reading, diagnostics);
}
