/* The structs and enums of a host program's header. */
#include "scan/scan.h"

#include "clang/spelling.h"
#include "clang/types.h"
#include "proof/host.h"
#include "scan/errors.h"
#include "scan/stray_macro.h"
#include "scan/types/types.h"
#include "support/arena.h"
#include "support/file.h"

static const char *keyword_of(CXCursor cursor)
{
    return cursor.kind == CXCursor_TypedefDecl ? "" : string_format("%s ", spell_keyword(cursor));
}

static bool names_type(CXCursor cursor)
{
    if (cursor.kind == CXCursor_TypedefDecl)
        return type_is_tagged(cursor_type(cursor));
    if (!cursor_is_tag(cursor))
        return false;
    /* Newer versions of libclang give a struct without a tag the name of its typedef. */
    const char *spelling = libclang_type_text(clang_getCursorType(cursor));
    return clang_isCursorDefinition(cursor) && *spell_name(cursor) &&
           string_starts_with(spelling, keyword_of(cursor));
}

/* C puts a tag that is declared inside a struct at file scope. */
static void find_names(cursor_list *names, const cursor_list *cursors)
{
    FOR_EACH (CXCursor, cursor, *cursors) {
        if (cursor_in_system_header(*cursor))
            continue;
        if (names_type(*cursor))
            LIST_ADD(*names, cursor);
        if (cursor_is_record(*cursor)) {
            cursor_list members = libclang_children(*cursor);
            find_names(names, &members);
        }
    }
}

static bool read_header(struct reading *reading, void *context, struct diagnostics *diagnostics)
{
    type_list *types = context;
    cursor_list names = {0};
    find_names(&names, &reading->declarations);
    /* A typedef of an unknown type looks like one of int, so every typedef counts. */
    cursor_list roots = {0};
    LIST_ADD_ALL(roots, names);
    FOR_EACH (CXCursor, cursor, reading->declarations) {
        if (cursor->kind == CXCursor_TypedefDecl && !cursor_in_system_header(*cursor))
            LIST_ADD(roots, cursor);
    }
    if (!errors_judge(reading, &roots, diagnostics))
        return false;

    struct type_reader reader = {reading, diagnostics, .depth = 0};
    FOR_EACH (CXCursor, name, names) {
        CXType declared = clang_getCursorType(*name);
        struct type *type = NEW_COPY(struct type, types_read_pointee(&reader, declared));
        if (type->kind != TYPE_RECORD && type->kind != TYPE_ENUM)
            continue;
        type->name = libclang_spelling(*name);
        type->host_spelling = string_format("%s%s", keyword_of(*name), type->name);
        type->align = (size_t)clang_Type_getAlignOf(declared); /* a typedef may have its own */
        if (!reader.passed_limit)
            host_claim_members(&type->host_claims, &type->claimed_fields, type,
                               type->host_spelling);
        LIST_ADD(*types, type);
    }
    return false;
}

/* The generated header includes it, and so will the caller. One that only includes others, or only
 * declares, needs no guard; so what counts is whether a second inclusion gives further errors. */
static void check_guard(const struct setup *setup, struct diagnostics *diagnostics)
{
    struct parse_request request = setup_request(setup);
    request.path = BUILT_IN_FOLDER "/twice.c";
    const char *line = string_format("#include \"%s\"\n", path_in_real_folder(setup->path));
    const char *text = string_format("%s%s", line, line);
    unsaved_add(&request.files, request.path, text, strlen(text));
    struct parsed parsed;
    if (!compiler_parse(setup->compiler, &parsed, &request, diagnostics))
        return;
    error_list errors = libclang_errors(parsed.unit);
    FOR_EACH (void, error, errors) {
        if (!string_starts_with(libclang_message(error), "redefinition of"))
            continue;
        const char *file = libclang_location(clang_getDiagnosticLocation(error)).file;
        report(diagnostics, RULE_NO_INCLUDE_GUARD, (struct location){.file = file},
               "this header has no include guard, so a file can't include both it and the stubs, "
               "which include it too; add a guard or '#pragma once'");
        break;
    }
    libclang_dispose(&parsed);
}

struct header {
    type_list types;
    string_list files;
    struct diagnostics diagnostics;
};

static struct header read_once(const struct setup *setup)
{
    struct header header = {0};
    struct reading reading = reading_start(setup);
    reading_run(&reading, read_header, &header.types, &header.diagnostics);
    if (!header.diagnostics.errors)
        check_guard(setup, &header.diagnostics);
    if (reading.parsed.unit)
        libclang_dependencies(&header.files, reading.parsed.unit);
    reading_end(&reading);
    return header;
}

void scan_host_header(type_list *types, string_list *dependencies, const char *path,
                      const struct scan_options *options, struct diagnostics *diagnostics)
{
    struct setup setup;
    if (!setup_start(&setup, LANGUAGE_HOST, path, "host header", options, diagnostics))
        return;
    const struct compiler *compiler = setup.compiler;
    struct header first = read_once(&setup), header = first;
    while ((header.diagnostics.errors || setup_forced_stubs(&setup, &header.files)) &&
           setup_fall_back(&setup))
        header = read_once(&setup);
    header = header.diagnostics.errors && first.diagnostics.errors ? first : header;
    stray_macro_note(&setup, &header.diagnostics);
    LIST_ADD_ALL(*types, header.types);
    LIST_ADD_ALL(*dependencies, setup.flags.files);
    LIST_ADD_ALL(*dependencies, header.files);
    diagnostics_append(diagnostics, &header.diagnostics);
    compiler_report(compiler, diagnostics);
}
