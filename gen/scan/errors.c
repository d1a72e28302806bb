#include "scan/errors.h"

#include "scan/spelling.h"
#include "support/arena.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_REPORTED = 20
};

/* A declaration at namespace scope. */
struct span {
    CXCursor cursor;
    struct offset start;
    unsigned end;
    bool is_reached; /* a signature may depend on it */
};

typedef LIST(struct span) span_list;

struct judge {
    struct reading *reading;
    span_list spans;    /* by file and offset */
    struct map by_name; /* of span_list */
    span_list unread;   /* reached, with their own names still to follow */
};

static const char *message_of(CXDiagnostic error)
{
    return libclang_string(clang_getDiagnosticSpelling(error));
}

bool error_refuses_parameter(CXDiagnostic error)
{
    const char *message = message_of(error);
    return strstr(message, "kernel parameters may not contain pointers") ||
           strstr(message, "cannot be used as the type of a kernel parameter");
}

static int compare_places(struct offset a, struct offset b)
{
    if (a.file != b.file)
        return (uintptr_t)a.file < (uintptr_t)b.file ? -1 : 1;
    return (a.offset > b.offset) - (a.offset < b.offset);
}

static int compare_spans(const void *a, const void *b)
{
    return compare_places((*(struct span *const *)a)->start, (*(struct span *const *)b)->start);
}

static void add_name(struct judge *judge, CXCursor named, struct span *span)
{
    const char *name = libclang_spelling(named);
    span_list *spans = map_get(&judge->by_name, name);
    if (!spans) {
        spans = NEW(span_list);
        map_put(&judge->by_name, name, spans);
    }
    LIST_ADD(*spans, span);
}

static void index_declarations(struct judge *judge)
{
    FOR_EACH (CXCursor, cursor, judge->reading->declarations) {
        if (cursor_is_scope(*cursor))
            continue;
        struct span *span = NEW(struct span);
        *span = (struct span){*cursor, cursor_start(*cursor), cursor_end(*cursor).offset, false};
        LIST_ADD(judge->spans, span);
        add_name(judge, *cursor, span);
        /* A member that is defined outside its class is part of that. */
        CXCursor parent = clang_getCursorSemanticParent(*cursor);
        if (cursor_is_record(*cursor) && cursor_is_record(parent))
            add_name(judge, parent, span);
        if (cursor->kind != CXCursor_EnumDecl)
            continue;
        cursor_list enumerators = libclang_children(*cursor);
        FOR_EACH (CXCursor, enumerator, enumerators)
            add_name(judge, *enumerator, span);
    }
    if (judge->spans.count)
        qsort((void *)judge->spans.items, judge->spans.count, sizeof(struct span *), compare_spans);
}

static bool is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
           (cursor.kind >= CXCursor_Constructor && cursor.kind <= CXCursor_ConversionFunction) ||
           cursor.kind == CXCursor_CXXMethod;
}

/* Whether a type can depend on it only through sizeof, decltype and their like. */
static bool is_run_time_value(CXCursor cursor)
{
    if (is_function(cursor))
        return !strstr(cursor_print(cursor, false), "constexpr");
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    return cursor.kind == CXCursor_VarDecl && !clang_isInvalidDeclaration(cursor) &&
           !clang_isConstQualifiedType(type) && type_address_space(type) != ADDRESS_SPACE_CONSTANT;
}

static void reach_name(struct judge *judge, const char *name, bool with_values)
{
    const span_list *spans = map_get(&judge->by_name, name);
    for (size_t i = 0; spans && i < spans->count; i++) {
        struct span *span = spans->items[i];
        if (!span->is_reached && (with_values || !is_run_time_value(span->cursor))) {
            span->is_reached = true;
            LIST_ADD(judge->unread, span);
        }
    }
}

static void reach_words(struct judge *judge, const char *text, bool with_values)
{
    struct tokens tokens = tokens_of(text, strlen(text));
    for (size_t i = 0; i < tokens.count; i++) {
        if (tokens.items[i].kind == TOKEN_WORD)
            reach_name(judge, token_text(&tokens, i), with_values);
    }
}

/* Follows names and not references, since a reference to a broken declaration is dropped. The text
 * as written has the names that clang dropped, and as printed it has those that macros made. */
static void reach_from(struct judge *judge, const struct span *span)
{
    bool is_opaque = is_function(span->cursor) && is_run_time_value(span->cursor);
    const char *printed = cursor_print(span->cursor, !is_opaque);
    bool with_values = strstr(printed, "sizeof") || strstr(printed, "decltype") ||
                       strstr(printed, "typeof") || strcasestr(printed, "alignof");
    reach_words(judge, printed, with_values);
    const struct source_file *file = reading_file(judge->reading, span->start.file);
    if (file && file->text && span->start.offset < span->end && span->end <= file->size)
        reach_words(judge,
                    string_copy_bytes(file->text + span->start.offset,
                                      span->end - span->start.offset),
                    with_values);
}

static const char *quoted_name(const char *message)
{
    const char *start = strchr(message, '\'');
    return start ? string_copy_bytes(start + 1, strcspn(start + 1, "'")) : "";
}

static bool looks_like_macro(const char *name)
{
    bool has_lower = false;
    for (const char *at = name; *at; at++)
        has_lower |= islower(*at & 127) != 0;
    return *name && (!has_lower || string_starts_with(name, "__"));
}

/* An unknown word before a function's name may be a macro that should have made it a kernel. */
static bool may_hide_kernel(const struct span *span, struct offset place, const char *message)
{
    if (strstr(message, "type specifier") || strstr(message, "incomplete type 'void'") ||
        string_starts_with(message, "kernel") || strstr(message, "__global__"))
        return true;
    if (span->cursor.kind != CXCursor_FunctionDecl &&
        span->cursor.kind != CXCursor_FunctionTemplate && span->cursor.kind != CXCursor_VarDecl)
        return false;
    const char *name = quoted_name(message);
    return place.offset <= offset_of(clang_getCursorLocation(span->cursor)).offset &&
           (looks_like_macro(name) || strcasestr(name, "kernel"));
}

static bool covers(CXCursor cursor, struct offset place)
{
    return cursor_start(cursor).offset <= place.offset && place.offset < cursor_end(cursor).offset;
}

/* Whether the place is in a method, of the kind that a class's layout doesn't depend on. */
static bool in_plain_method(CXCursor record, struct offset place)
{
    if (clang_isInvalidDeclaration(record))
        return false;
    cursor_list members = libclang_children(record);
    FOR_EACH (CXCursor, member, members) {
        if (is_function(*member) && covers(*member, place))
            return is_run_time_value(*member) && !strstr(cursor_print(*member, false), "virtual") &&
                   member->kind != CXCursor_Destructor;
    }
    return false;
}

static bool is_harmless_in(const struct span *span, CXDiagnostic error, struct offset place)
{
    const char *message = message_of(error);
    bool is_class = cursor_is_record(span->cursor) || span->cursor.kind == CXCursor_ClassTemplate;
    if (span->is_reached && !(is_class && in_plain_method(span->cursor, place)))
        return false;
    if (cursor_in_system_header(span->cursor))
        return true;
    /* To recover from bad syntax clang skips tokens, perhaps whole kernels; but not past a body. */
    if (!string_equal(libclang_string(clang_getDiagnosticCategoryText(error)), "Semantic Issue")) {
        CXCursor body = cursor_child(span->cursor, CXCursor_CompoundStmt);
        return !clang_Cursor_isNull(body) && covers(body, place);
    }
    return !may_hide_kernel(span, place, message);
}

/* A failed `using` declares nothing, so what needs it has an error of its own. */
static bool in_using_directive(struct reading *reading, struct offset place)
{
    struct source_file *file = reading_file(reading, place.file);
    if (!file)
        return false;
    const struct tokens *tokens = reading_tokens(reading, file);
    size_t at = tokens_find(tokens, place.offset);
    while (at && at < tokens->count && tokens->items[at - 1].line == tokens->items[at].line &&
           !token_is(tokens, at - 1, ";"))
        at--;
    return (token_is(tokens, at, "using") && !token_is(tokens, at + 2, "=")) ||
           (token_is(tokens, at, "namespace") && token_is(tokens, at + 2, "=")) ||
           token_is(tokens, at, "static_assert");
}

static bool is_missing_library_header(const struct setup *setup, const char *message)
{
    return setup->language == LANGUAGE_CUDA && string_ends_with(message, "file not found") &&
           toolkit_has_header(quoted_name(message));
}

static bool is_harmless(const struct judge *judge, CXDiagnostic error)
{
    struct offset place = offset_of(clang_getDiagnosticLocation(error));
    if (string_ends_with(message_of(error), "file not found"))
        return is_missing_library_header(judge->reading->setup, message_of(error));
    const span_list *spans = &judge->spans;
    size_t after = 0;
    for (size_t high = spans->count; after < high;) {
        size_t middle = after + (high - after) / 2;
        if (compare_places(spans->items[middle]->start, place) <= 0)
            after = middle + 1;
        else
            high = middle;
    }
    /* A macro's use holds all that it declares, and a typedef holds the struct that it defines. */
    bool is_held = false;
    while (after-- > 0) {
        const struct span *span = spans->items[after];
        if (span->start.file != place.file ||
            (place.offset >= span->end && place.offset != span->start.offset))
            break;
        if (!is_harmless_in(span, error, place))
            return false;
        is_held = true;
    }
    return is_held || in_using_directive(judge->reading, place);
}

/* The parse with bodies has the error that the parse without them swallowed. */
static void report_early_end(const struct reading *reading, struct diagnostics *diagnostics)
{
    struct setup setup = *reading->setup;
    setup.with_bodies = true;
    struct parse_request request = setup_request(&setup);
    unsaved_add(&request.files, setup.path, text_string(&setup.text), setup.text.size);
    struct parsed parsed;
    if (!libclang_parse(&parsed, &request, diagnostics))
        return;
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parsed.unit);
    unsigned count = clang_getNumDiagnosticsInSet(all);
    if (count)
        libclang_report(diagnostics, RULE_SOURCE_ERROR, clang_getDiagnosticInSet(all, count - 1));
    else
        report(diagnostics, RULE_SOURCE_ERROR, (struct location){.file = setup.path},
               "the file ends in the middle of a declaration");
    libclang_dispose(&parsed);
}

static bool is_past_end(struct reading *reading, CXDiagnostic error)
{
    struct offset place = offset_of(clang_getDiagnosticLocation(error));
    const struct source_file *file = reading_file(reading, place.file);
    return file && place.offset > file->size;
}

/* clang's message about `void BOUNDS k()` doesn't name the word that it didn't know. */
static void suggest_macro(struct reading *reading, struct diagnostic *reported, CXDiagnostic error)
{
    struct offset place = offset_of(clang_getDiagnosticLocation(error));
    struct source_file *file = reading_file(reading, place.file);
    if (!file || (!strstr(reported->message, "type specifier") &&
                  !strstr(reported->message, "incomplete type") &&
                  !string_starts_with(reported->message, "unknown type name")))
        return;
    const struct tokens *tokens = reading_tokens(reading, file);
    size_t at = tokens_find(tokens, place.offset);
    if (at == tokens->count || tokens->items[at].kind != TOKEN_WORD)
        return;
    CXTranslationUnit unit = reading->parsed.unit;
    CXCursor there = clang_getCursor(unit, clang_getLocationForOffset(unit, place.file, place.offset));
    if (there.kind != CXCursor_MacroExpansion && looks_like_macro(token_text(tokens, at)))
        report_note(reported, (struct location){0},
                    "if '%s' is a macro, give the -D or -include that defines it after '--'",
                    token_text(tokens, at));
}

static void report_errors(struct reading *reading, const error_list *errors,
                          struct diagnostics *diagnostics)
{
    struct diagnostic *last = NULL;
    for (size_t i = 0; i < errors->count && i < MAX_REPORTED; i++) {
        last = libclang_report(diagnostics, RULE_SOURCE_ERROR, errors->items[i]);
        if (!last->where.file)
            last->where.file = reading->setup->path;
        suggest_macro(reading, last, errors->items[i]);
    }
    if (errors->count > MAX_REPORTED)
        report_note(last, (struct location){0}, "%zu more errors aren't shown",
                    errors->count - MAX_REPORTED);
    FOR_EACH (void, error, reading->errors) {
        if (last && is_missing_library_header(reading->setup, message_of(error)))
            report_note(last, libclang_location(clang_getDiagnosticLocation(error)),
                        "%s; give the CUDA toolkit's folder as --cuda-path, or the library's as -I",
                        message_of(error));
    }
}

static bool is_condition(const struct tokens *tokens, size_t hash)
{
    return token_is(tokens, hash + 1, "if") || token_is(tokens, hash + 1, "elif") ||
           token_is(tokens, hash + 1, "ifdef") || token_is(tokens, hash + 1, "ifndef");
}

/* An #if on a macro of a library whose header is missing takes a branch without any error. */
static bool report_blind_condition(struct reading *reading, struct diagnostics *diagnostics)
{
    const char *header = NULL;
    FOR_EACH (void, error, reading->errors) {
        if (!header && is_missing_library_header(reading->setup, message_of(error)))
            header = quoted_name(message_of(error));
    }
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
                   "this tests '%s', which the missing header '%s' may define; give the CUDA "
                   "toolkit's folder as --cuda-path, or the library's as -I",
                   token_text(tokens, i), header);
            return true;
        }
    }
    return false;
}

bool errors_judge(struct reading *reading, const cursor_list *roots,
                  struct diagnostics *diagnostics)
{
    struct judge judge = {.reading = reading};
    if (reading->errors.count) {
        index_declarations(&judge);
        FOR_EACH (CXCursor, root, *roots)
            reach_name(&judge, libclang_spelling(*root), true);
        for (size_t i = 0; i < judge.unread.count; i++)
            reach_from(&judge, judge.unread.items[i]);
    }
    error_list fatal = {0};
    bool ends_early = !reading->probes.saw_end;
    FOR_EACH (void, error, reading->errors) {
        if (is_past_end(reading, error))
            ends_early = true;
        else if (!error_refuses_parameter(error) &&
                 (reading->setup->with_bodies || !is_harmless(&judge, error)))
            LIST_ADD(fatal, error);
    }
    if (fatal.count)
        report_errors(reading, &fatal, diagnostics);
    else if (ends_early)
        report_early_end(reading, diagnostics);
    return !fatal.count && !ends_early && !report_blind_condition(reading, diagnostics);
}
