#include "scan/scan.h"

#include "scan/scanner.h"
#include "scan/stray_macro.h"

static bool is_usable(const struct attempt *attempt, const struct setup *setup)
{
    string_list *files = &setup->source->dependencies;
    *files = (string_list){0};
    if (attempt->diagnostics.errors)
        return false;
    libclang_dependencies(files, attempt->reading.parsed.unit);
    return !setup_forced_stubs(setup, files);
}

void scan_source(struct source *source, const struct scan_options *options,
                 struct diagnostics *diagnostics)
{
    struct setup setup;
    if (!setup_start(&setup, source->language, source->path, "source", options, diagnostics))
        return;
    setup.source = source;
    const struct scanner *scanner = setup.scanner;
    const struct compiler *compiler = setup.compiler;
    struct attempt *attempt = (scanner->attempt ? scanner->attempt : attempt_run)(&setup);
    const struct diagnostics *first = &attempt->diagnostics;
    while (!is_usable(attempt, &setup) && setup_fall_back(&setup)) {
        reading_end(&attempt->reading);
        attempt = attempt_run(&setup);
    }
    struct diagnostics *found = &attempt->diagnostics;
    if (found->errors && first->errors)
        *found = *first;
    else if (first->errors && !source->unit)
        report(
            found, RULE_ASSUMED_MACROS, first->all.items[0]->where,
            "libclang can't read this as the compiler would (%s), so it read the source with its "
            "own macros; give --unit, so that the compiler proves the result",
            first->all.items[0]->message);
    stray_macro_note(&setup, found);
    if (!found->errors) {
        LIST_ADD_ALL(source->dependencies, setup.flags.files);
        FOR_EACH (struct found_kernel, kernel, attempt->found)
            LIST_ADD(source->variants, kernel->variant);
        FOR_EACH (struct found_global, variable, attempt->globals)
            LIST_ADD(source->globals, variable->global);
        if (scanner->finish)
            scanner->finish(attempt, found);
    }
    if (!found->errors && options->unit)
        *options->unit = scanner->unit(attempt, found);
    attempt_end(attempt);
    compiler_report(compiler, diagnostics);
    diagnostics_append(diagnostics, found);
}

void scan_check_flags(const string_list *flags, struct diagnostics *diagnostics)
{
    flags_add(&(struct flags){0}, flags, diagnostics);
}
