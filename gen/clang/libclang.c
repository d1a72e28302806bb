#include "clang/libclang.h"

#include "support/arena.h"
#include "support/file.h"
#include "support/map.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const struct embedded_file runtime_headers[];

static struct libclang library;

/* Distributions keep the headers at different places beside the library, under the major version
 * or the whole one. */
static void find_resource_include(const char *whole_version)
{
    Dl_info loaded;
    char real[PATH_MAX];
    if (!dladdr(dlsym(RTLD_NEXT, "clang_createIndex"), &loaded) ||
        !realpath(loaded.dli_fname, real))
        return;
    const char *folders[] = {".", string_format("../llvm-%u/lib", library.major), "../lib", ".."};
    const char *versions[] = {string_format("%u", library.major), whole_version};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        for (size_t j = 0; j < COUNT_OF(versions); j++) {
            const char *include =
                string_format("%s/%s/clang/%s/include", path_folder(real), folders[i], versions[j]);
            if (access(string_format("%s/stddef.h", include), R_OK) == 0 &&
                realpath(include, library.resource_include))
                return;
        }
    }
    library.resource_include[0] = '\0';
}

/* libclang recovers from a crash in a signal handler, which can't run once a deeply nested source
 * has used up the stack. So it parses on the caller's thread, which has a spare stack for it. */
static void prepare_crash_recovery(void)
{
    setenv("LIBCLANG_NOTHREADS", "1", 0);
    clang_disposeIndex(clang_createIndex(0, 0));
    struct sigaction action;
    if (sigaction(SIGSEGV, NULL, &action) == 0) {
        action.sa_flags |= SA_ONSTACK;
        sigaction(SIGSEGV, &action, NULL);
    }
}

static void start_library(void)
{
    const char *description = libclang_string(clang_getClangVersion());
    (void)snprintf(library.description, sizeof library.description, "%s", description);
    const char *word = strstr(description, "version ");
    const char *version = word ? word + strlen("version ") : "";
    library.major = (unsigned)strtoul(version, NULL, 10);
    find_resource_include(string_copy_bytes(version, strspn(version, "0123456789.")));
    prepare_crash_recovery();
}

const struct libclang *libclang_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    return &library;
}

void request_add(struct parse_request *request, const char *const *arguments)
{
    for (; *arguments; arguments++)
        LIST_ADD(request->arguments, *arguments);
}

struct CXUnsavedFile *unsaved_add(unsaved_list *files, const char *path, const char *bytes,
                                  size_t size)
{
    struct CXUnsavedFile *file = NEW_WITH(struct CXUnsavedFile, path, bytes, size);
    LIST_ADD(*files, file);
    return file;
}

void unsaved_add_embedded(unsaved_list *files, const char *folder,
                          const struct embedded_file *table)
{
    for (const struct embedded_file *file = table; file->name; file++)
        unsaved_add(files, string_format("%s/%s", folder, file->name), file->bytes, file->size);
}

static enum CXErrorCode parse_on_spare_stack(struct parsed *parsed,
                                             const struct parse_request *request)
{
    const char *resources = library.resource_include;
    struct parse_request whole = {0};
    LIST_ADD_ALL(whole.arguments, request->arguments);
    /* For targets without an operating system clang ignores -resource-dir, hence -idirafter. */
    REQUEST_ADD(&whole, "-ferror-limit=0", "-fno-spell-checking", "-isystem",
                (BUILT_IN_RUNTIME_FOLDER), "-idirafter", resources, "-resource-dir",
                path_folder(resources));
    unsaved_add_embedded(&whole.files, BUILT_IN_RUNTIME_FOLDER, runtime_headers);
    LIST_ADD_ALL(whole.files, request->files);
    struct CXUnsavedFile *files = NEW_ARRAY(struct CXUnsavedFile, whole.files.count);
    for (size_t i = 0; i < whole.files.count; i++)
        files[i] = *whole.files.items[i];

    char spare[1 << 16];
    stack_t ours = {.ss_sp = spare, .ss_size = sizeof spare};
    stack_t before;
    bool swapped = sigaltstack(&ours, &before) == 0;
    enum CXErrorCode code = clang_parseTranslationUnit2(
        parsed->index, request->path, whole.arguments.items, (int)whole.arguments.count, files,
        (unsigned)whole.files.count, request->options | CXTranslationUnit_KeepGoing, &parsed->unit);
    if (swapped)
        sigaltstack(&before, NULL);
    return code;
}

bool libclang_parse(struct parsed *parsed, const struct parse_request *request,
                    struct diagnostics *diagnostics)
{
    *parsed = (struct parsed){0};
    struct location file = {.file = request->path};
    if (!*libclang_library()->resource_include) {
        report(diagnostics, RULE_LIBCLANG, file,
               "can't find the headers that belong to %s; install them (Debian: "
               "libclang-common-%u-dev)",
               library.description, library.major);
        return false;
    }
    /* Such an index lists what the parser handed on, and not what the source spells out. */
    parsed->index = clang_createIndex(request->with_instantiations, 0);
    enum CXErrorCode code = parse_on_spare_stack(parsed, request);
    if (code == CXError_Success)
        return true;
    libclang_dispose(parsed);
    if (code == CXError_Crashed)
        report(diagnostics, RULE_LIBCLANG, file, "%s crashed on this file", library.description);
    else
        report(diagnostics, RULE_LIBCLANG, file, "%s can't parse this file with the flags '%s'",
               library.description, string_join(&request->arguments, " "));
    return false;
}

void libclang_dispose(struct parsed *parsed)
{
    if (parsed->unit)
        clang_disposeTranslationUnit(parsed->unit);
    if (parsed->index)
        clang_disposeIndex(parsed->index);
    *parsed = (struct parsed){0};
}

void libclang_index(const struct parsed *parsed, IndexerCallbacks callbacks, void *context,
                    unsigned options)
{
    CXIndexAction action = clang_IndexAction_create(parsed->index);
    clang_indexTranslationUnit(action, context, &callbacks, sizeof callbacks, options,
                               parsed->unit);
    clang_IndexAction_dispose(action);
}

const char *libclang_string(CXString string)
{
    const char *bytes = clang_getCString(string);
    const char *copy = bytes && *bytes ? string_copy(bytes) : "";
    clang_disposeString(string);
    return copy;
}

const char *libclang_spelling(CXCursor cursor)
{
    return libclang_string(clang_getCursorSpelling(cursor));
}

/* clang_getSpellingLocation() stops at the macro's use before libclang 19; tokenizing doesn't. */
const char *libclang_token(CXTranslationUnit unit, CXSourceLocation *location)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(unit, clang_getRange(*location, *location), &tokens, &count);
    const char *spelling = count ? libclang_string(clang_getTokenSpelling(unit, tokens[0])) : "";
    *location = count ? clang_getTokenLocation(unit, tokens[0]) : clang_getNullLocation();
    clang_disposeTokens(unit, tokens, count);
    return spelling;
}

struct location libclang_location(CXSourceLocation location)
{
    struct location where = {0};
    CXFile file;
    clang_getFileLocation(location, &file, &where.line, &where.column, NULL);
    if (!file)
        return (struct location){0};
    where.file = libclang_path(file);
    return where;
}

struct location libclang_range_location(CXSourceRange range)
{
    struct location where = libclang_location(clang_getRangeStart(range));
    unsigned line, column;
    clang_getFileLocation(clang_getRangeEnd(range), NULL, &line, &column, NULL);
    if (where.file && line == where.line && column > where.column)
        where.length = column - where.column;
    return where;
}

struct location libclang_cursor_location(CXCursor cursor)
{
    if (clang_isInvalid(cursor.kind))
        return (struct location){0};
    CXSourceRange name = clang_Cursor_getSpellingNameRange(cursor, 0, 0);
    if (clang_Range_isNull(name))
        return libclang_location(clang_getCursorLocation(cursor));
    return libclang_range_location(name);
}

const char *libclang_type_text(CXType type)
{
    return libclang_string(clang_getTypeSpelling(type));
}

const char *libclang_path(CXFile file)
{
    return libclang_string(clang_getFileName(file));
}

const char *libclang_message(CXDiagnostic diagnostic)
{
    return libclang_string(clang_getDiagnosticSpelling(diagnostic));
}

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData children)
{
    (void)parent;
    LIST_ADD(*(cursor_list *)children, NEW_COPY(CXCursor, &cursor));
    return CXChildVisit_Continue;
}

cursor_list libclang_children(CXCursor parent)
{
    cursor_list children = {0};
    clang_visitChildren(parent, add_child, &children);
    return children;
}

error_list libclang_errors(CXTranslationUnit unit)
{
    error_list errors = {0};
    /* The unit owns the set, and builds it anew for each clang_getDiagnostic(). */
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            LIST_ADD(errors, diagnostic);
    }
    return errors;
}

/* A place in a built-in file means nothing to the user. */
static struct location diagnostic_location(CXDiagnostic diagnostic)
{
    struct location where = libclang_location(clang_getDiagnosticLocation(diagnostic));
    return where.file && libclang_is_built_in(where.file) ? (struct location){0} : where;
}

struct diagnostic *libclang_report(struct diagnostics *diagnostics, enum rule rule,
                                   CXDiagnostic diagnostic)
{
    struct diagnostic *reported = report(diagnostics, rule, diagnostic_location(diagnostic), "%s",
                                         libclang_message(diagnostic));
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        struct location where = diagnostic_location(note);
        const char *message = libclang_message(note);
        /* Of a chain of includes, the user's own is the one that helps. */
        if (where.file && (i == 0 || !string_starts_with(message, "in file included from")))
            report_note(reported, where, "%s", message);
        clang_disposeDiagnostic(note);
    }
    return reported;
}

bool libclang_is_built_in(const char *path)
{
    return string_starts_with(path, BUILT_IN_FOLDER "/");
}

const struct embedded_file *libclang_runtime_header(const char *path)
{
    static const char folder[] = BUILT_IN_RUNTIME_FOLDER "/";
    return string_starts_with(path, folder) ? embedded_find(runtime_headers, path + strlen(folder))
                                            : NULL;
}

static void add_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData all)
{
    CXSourceLocation *copy = NEW_ARRAY(CXSourceLocation, depth + 1);
    for (unsigned i = 0; i < depth; i++)
        copy[i] = stack[i];
    LIST_ADD(*(inclusion_list *)all,
             NEW_WITH(struct inclusion, file, libclang_path(file), copy, depth));
}

inclusion_list libclang_inclusions(CXTranslationUnit unit)
{
    inclusion_list all = {0};
    clang_getInclusions(unit, add_inclusion, &all);
    return all;
}

void libclang_dependencies(string_list *dependencies, CXTranslationUnit unit)
{
    struct map seen = {0};
    FOR_EACH (const char, path, *dependencies)
        map_put(&seen, path, path);
    inclusion_list inclusions = libclang_inclusions(unit);
    FOR_EACH (struct inclusion, read, inclusions)
        if (*read->path && !libclang_is_built_in(read->path) && !map_add(&seen, read->path, read))
            LIST_ADD(*dependencies, read->path);
}
