/* A caller is parsed as it is. If that gives errors, clang may have dropped just the calls that
 * matter, so it is parsed again with an overload of each callee that takes anything. */
#include "calls/scan.h"

#include "clang/compiler.h"
#include "clang/editor.h"
#include "clang/include_path.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"

#include <string.h>

#define GCC_FOLDER BUILT_IN_FOLDER "/gcc"

/* gcc's own headers that clang may lack. Its others would clash with clang's. */
static const char *const gcc_headers[] = {"omp.h", "openacc.h", "quadmath.h"};

static void lend_gcc_headers(struct parse_request *request)
{
    const char *folder = include_gcc_folder();
    for (size_t i = 0; folder && i < COUNT_OF(gcc_headers); i++) {
        const char *header = path_from(folder, gcc_headers[i]);
        if (!path_is_regular(header))
            continue;
        /* clang's malloc attribute takes no deallocator. */
        const char *text = string_format("#define __malloc__(...) __malloc__\n#include \"%s\"\n"
                                         "#undef __malloc__\n",
                                         header);
        unsaved_add(&request->files, path_from(GCC_FOLDER, gcc_headers[i]), text, strlen(text));
    }
    LIST_ADD(request->arguments, "-idirafter" GCC_FOLDER);
}

static struct parse_request request_for(const struct compile_command *command,
                                        const struct target *target)
{
    struct parse_request request = {.path = command->path, .with_instantiations = true};
    bool is_cxx = command->language == CALLER_CXX;
    /* gcc 12's standards. Unlike -w, -Wno-everything also stops the warnings that clang makes
     * errors by default, several of which are about wrong calls. */
    REQUEST_ADD(&request, is_cxx ? "-xc++" : "-xc", is_cxx ? "-std=gnu++17" : "-std=gnu17",
                "-Wno-everything", "-w", "-fbracket-depth=1024");
    if (is_cxx)
        LIST_ADD(request.arguments, "-fsized-deallocation");
    target_add_arguments(&request, target);
    LIST_ADD_ALL(request.arguments, command->flags.arguments);
    lend_gcc_headers(&request);
    return request;
}

/* Returns whether a header is missing, after which no type can be trusted. */
static bool read_errors(struct diagnostics *errors, CXTranslationUnit unit)
{
    struct diagnostics missing = {0};
    error_list all = libclang_errors(unit);
    FOR_EACH (void, error, all)
        libclang_report(strstr(libclang_message(error), "' file not found") ? &missing : errors,
                        RULE_CALLER_ERROR, error);
    if (missing.errors)
        *errors = missing;
    return missing.errors;
}

static const char *overload_of(const struct callee *callee, bool is_cxx)
{
    const char *result = libclang_type_text(clang_getCursorResultType(callee->function));
    return string_format(is_cxx ? "\nextern \"C++\" %s %s(...);"
                                : "\n__attribute__((overloadable)) %s %s(...);",
                         result, callee->name);
}

/* Makes the request read each file that declares a callee with the overloads at its end. */
static void overload_callees(struct parse_request *request, const callee_list *callees, bool is_cxx)
{
    struct editor editor = {0};
    FOR_EACH (struct callee, callee, *callees) {
        const char *path = libclang_cursor_location(callee->function).file;
        if (path)
            editor_insert(&editor, path, SIZE_MAX, overload_of(callee, is_cxx), NULL);
    }
    editor_apply_all(&editor, &request->files);
}

static bool has_error(const struct diagnostics *errors, const struct diagnostic *wanted)
{
    FOR_EACH (struct diagnostic, error, errors->all)
        if (error->where.line == wanted->where.line &&
            string_equal(error->message, wanted->message))
            return true;
    return false;
}

/* An error that the overloads didn't cure is in an argument itself, which clang then drops or gives
 * a made-up type. */
static bool is_damaged(const struct call *call, const struct diagnostics *before,
                       const struct diagnostics *after)
{
    FOR_EACH (struct diagnostic, error, after->all)
        if (error->where.line >= call->first_line && error->where.line <= call->last_line &&
            string_equal(error->where.file, call->where.file) &&
            !strstr(error->message, call->name) && has_error(before, error))
            return true;
    return false;
}

static void read_with_overloads(struct caller *caller, const struct parsed *parsed,
                                const struct walk_client *client, bool is_cxx)
{
    struct diagnostics remaining = {0};
    read_errors(&remaining, parsed->unit);
    struct caller second = {.errors = caller->errors};
    walk_calls(&second, parsed, client, is_cxx);
    caller->allowances = second.allowances;
    caller->calls = (call_list){0};
    FOR_EACH (struct call, call, second.calls)
        if (!is_damaged(call, &caller->errors, &remaining))
            LIST_ADD(caller->calls, call);
}

/* `compiler` may be NULL. The request's own files stay as they are. */
static void read_caller(struct caller *caller, struct parse_request request,
                        struct compiler *compiler, const struct walk_client *client, bool is_cxx,
                        struct diagnostics *diagnostics)
{
    struct parsed parsed;
    if (!compiler_parse(compiler, &parsed, &request, diagnostics))
        return;
    libclang_dependencies(&caller->dependencies, parsed.unit);
    callee_list callees = {0};
    if (!read_errors(&caller->errors, parsed.unit))
        callees = walk_calls(caller, &parsed, client, is_cxx);
    bool again = caller->errors.errors && callees.count;
    if (again) {
        unsaved_list given = request.files;
        request.files = (unsaved_list){0};
        FOR_EACH (struct CXUnsavedFile, file, given)
            unsaved_add(&request.files, file->Filename, file->Contents, file->Length);
        overload_callees(&request, &callees, is_cxx);
    }
    libclang_dispose(&parsed);

    if (again && compiler_parse(compiler, &parsed, &request, diagnostics)) {
        read_with_overloads(caller, &parsed, client, is_cxx);
        libclang_dispose(&parsed);
    }
}

/* A file that libclang parses with its own macros is no wrong file. What it can't parse is then
 * gcc's own dialect, or a wrong call, which is reported as such. */
static void take_clangs_view(struct caller *caller, const struct caller *clangs)
{
    LIST_ADD_ALL(caller->dependencies, clangs->dependencies);
    if (clangs->errors.errors)
        return;
    LIST_ADD_ALL(caller->calls, clangs->calls);
    if (!caller->allowances.count)
        caller->allowances = clangs->allowances;
    FOR_EACH (struct diagnostic, error, caller->errors.all)
        error->rule = RULE_UNPARSED_BRANCH;
}

void scan_caller(struct caller *caller, const struct compile_command *command,
                 const struct walk_client *client, struct diagnostics *diagnostics)
{
    const char *path = command->path;
    struct text content;
    if (!file_read(&content, path, MAX_SOURCE_BYTES, "caller", diagnostics))
        return;
    if (command->language == CALLER_UNKNOWN) {
        report(diagnostics, RULE_CALLER_FLAGS, (struct location){.file = path},
               "this file is read as a caller, but its extension is neither C's nor C++'s; give "
               "'-x c' or '-x c++' after '--'");
        return;
    }
    bool is_cxx = command->language == CALLER_CXX;
    caller->path = path;
    struct target target = target_of(&command->flags, is_cxx);
    if (target.is_unknown) {
        report(diagnostics, RULE_UNSUPPORTED_TARGET, (struct location){.file = path},
               "cannot check calls for the target '%s': %s", target.triple, target.problem);
        return;
    }
    struct parse_request request = request_for(command, &target);
    unsaved_add(&request.files, path, text_string(&content), content.size);
    const char *usual = compiler_usual(&target, is_cxx ? "c++" : "cc");
    struct compiler *compiler =
        compiler_new(&command->flags, &target, command->compiler ? command->compiler : usual);
    compiler_add_usual_ways(compiler, is_cxx);
    FOR_EACH (const struct header, header, command->headers)
        compiler_expect(compiler, header->path, header->text);
    read_caller(caller, request, compiler, client, is_cxx, diagnostics);
    compiler_report(compiler, diagnostics);
    if (caller->errors.errors && compiler_made_difference(compiler)) {
        struct caller clangs = {.path = path};
        read_caller(&clangs, request, NULL, client, is_cxx, diagnostics);
        take_clangs_view(caller, &clangs);
    }
}

void report_caller_errors(const char *path, const struct diagnostics *errors,
                          struct diagnostics *diagnostics)
{
    struct diagnostic *last = NULL;
    FOR_EACH (struct diagnostic, error, errors->all) {
        diagnostics_add(diagnostics, error);
        if (error->rule == RULE_UNPARSED_BRANCH) {
            report_note(error, (struct location){.file = path},
                        "libclang parses this file only with clang's macros, so calls that an #if "
                        "keeps from clang may be unchecked");
            return;
        }
        last = error;
    }
    if (last)
        report_note(last, (struct location){.file = path},
                    "calls can be checked only in a file that libclang parses; if this one "
                    "compiles, give its flags after '--' or with -p");
}
