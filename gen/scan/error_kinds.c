#include "scan/error_kinds.h"

#include "scan/scanner.h"
#include "scan/unknown_words.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

bool error_refuses_parameter(CXDiagnostic error)
{
    const char *message = libclang_message(error);
    return strstr(message, "kernel parameters may not contain pointers") ||
           strstr(message, "cannot be used as the type of a kernel parameter");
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

bool error_is_of(CXDiagnostic error, const char *category)
{
    return string_equal(libclang_string(clang_getDiagnosticCategoryText(error)), category);
}

/* Whether the place is in a method, of the kind that a class's layout doesn't depend on. */
static bool in_plain_method(CXCursor record, struct offset place)
{
    if (clang_isInvalidDeclaration(record))
        return false;
    cursor_list members = libclang_children(record);
    FOR_EACH (CXCursor, member, members) {
        if (cursor_is_function(*member) && cursor_covers(*member, place))
            return cursor_is_run_time_value(*member) &&
                   !strstr(cursor_print(*member, false), "virtual") &&
                   member->kind != CXCursor_Destructor;
    }
    return false;
}

static bool is_harmless_in(const struct span *span, CXDiagnostic error, struct offset place)
{
    const char *message = libclang_message(error);
    bool is_class = cursor_is_record(span->cursor) || span->cursor.kind == CXCursor_ClassTemplate;
    if (span->is_reached && !(is_class && in_plain_method(span->cursor, place)))
        return false;
    if (cursor_in_system_header(span->cursor))
        return true;
    /* To recover from bad syntax clang skips tokens, perhaps whole kernels; but not past a body. */
    if (!error_is_of(error, ERROR_OF_MEANING)) {
        cursor_list body = cursor_children(span->cursor, CXCursor_CompoundStmt);
        return body.count && cursor_covers(*body.items[0], place);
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

static bool is_macro_use(const struct reading *reading, CXFile file, unsigned offset)
{
    CXTranslationUnit unit = reading->parsed.unit;
    return clang_getCursor(unit, clang_getLocationForOffset(unit, file, offset)).kind ==
           CXCursor_MacroExpansion;
}

/* Whether the word could be, or stand for, __global__. */
static bool may_mark_kernel(const struct reading *reading, const struct source_file *file,
                            size_t at)
{
    const char *word = token_text(&file->tokens, at);
    if (file->tokens.items[at].kind != TOKEN_WORD || strlen(word) <= 2 ||
        string_is_among(word, " __host__ __device__ __forceinline__ __inline__ "))
        return false;
    return looks_like_macro(word) || strcasestr(word, "kernel") ||
           is_macro_use(reading, file->file, file->tokens.items[at].start);
}

/* clang takes `void f(thrust::device_vector<float> &v) {...}` for a variable with bad syntax if it
 * doesn't know thrust. That does no harm if the text is plainly one function and no kernel, and the
 * parser went on with what follows it. */
static bool in_lone_function(struct reading *reading, const struct span *span,
                             const struct span *next, struct offset place)
{
    struct source_file *file = reading_file(reading, span->start.file);
    if (!reading->setup->scanner->is_cxx || !file || span->start.file != place.file ||
        span->is_reached)
        return false;
    const struct tokens *tokens = reading_tokens(reading, file);
    size_t at = tokens_find(tokens, span->start.offset);
    for (; at < tokens->count && !token_is(tokens, at, "("); at++) {
        if (token_is_code(&tokens->items[at]) &&
            (may_mark_kernel(reading, file, at) || token_is(tokens, at, "{") ||
             token_is(tokens, at, ";")))
            return false;
    }
    /* With no type before its name it is a macro's use. */
    if (at < tokens_find(tokens, span->start.offset) + 2)
        return false;
    for (size_t depth = 0; at < tokens->count; at++) {
        if (!token_is_code(&tokens->items[at]))
            continue;
        depth = depth + token_is(tokens, at, "{") - token_is(tokens, at, "}");
        if (!depth && (token_is(tokens, at, ";") || token_is(tokens, at, "}")))
            break;
    }
    if (at == tokens->count || place.offset > tokens->items[at].end)
        return false;
    unsigned resumed = next && next->start.file == place.file ? next->start.offset : UINT_MAX;
    if (resumed < tokens->items[at].end)
        return false;
    for (at++; at < tokens->count && tokens->items[at].start < resumed; at++) {
        if (token_is_code(&tokens->items[at]) &&
            (token_is(tokens, at, "(") || token_is(tokens, at, "<") ||
             may_mark_kernel(reading, file, at)))
            return false;
    }
    return true;
}

static const char *missing_header(CXDiagnostic error)
{
    const char *message = libclang_message(error);
    return string_ends_with(message, "file not found") ? quoted_name(message) : NULL;
}

const char *error_missing_library(const struct setup *setup, CXDiagnostic error)
{
    const char *header = setup->scanner->is_library_header ? missing_header(error) : NULL;
    return header && setup->scanner->is_library_header(header) ? header : NULL;
}

static bool is_unknown_word_before_kernel(struct reading *reading, CXDiagnostic error)
{
    CXSourceLocation location = clang_getDiagnosticLocation(error);
    struct offset place = offset_of(location);
    struct source_file *file = reading_file(reading, place.file);
    /* clang takes the word in `void Entry k()` for a variable. */
    bool follows_void = strstr(libclang_message(error), "incomplete type 'void'");
    if (!file || reading->setup->scanner->needs_mark || clang_Location_isInSystemHeader(location) ||
        (!follows_void && !string_starts_with(libclang_message(error), "unknown type name")))
        return false;
    const struct tokens *tokens = reading_tokens(reading, file);
    size_t word = tokens_find(tokens, place.offset);
    return word < tokens->count && (follows_void ? unknown_word_precedes_name(tokens, word)
                                                 : unknown_word_may_hide_kernel(tokens, word));
}

static bool lacks_intrinsic(const char *message)
{
    return string_starts_with(message, "use of undeclared identifier '__") ||
           (string_starts_with(message, "no member named '__") &&
            string_ends_with(message, "' in the global namespace"));
}

bool error_is_harmless(const struct spans *spans, CXDiagnostic error)
{
    struct offset place = offset_of(clang_getDiagnosticLocation(error));
    /* gcc comes with <omp.h>, and clang doesn't. */
    if (missing_header(error))
        return string_equal(missing_header(error), "omp.h");
    /* Only nvcc declares the intrinsics that the toolkit's constexpr functions call at run time. */
    if (clang_Location_isInSystemHeader(clang_getDiagnosticLocation(error)) &&
        lacks_intrinsic(libclang_message(error)))
        return true;
    if (is_unknown_word_before_kernel(spans->reading, error))
        return false;
    size_t after = spans_up_to(spans, place);
    if (after && in_lone_function(spans->reading, spans->all.items[after - 1],
                                  spans->all.items[after], place))
        return true;
    /* A macro's use holds all that it declares, and a typedef holds the struct that it defines. */
    bool is_held = false;
    while (after-- > 0) {
        const struct span *span = spans->all.items[after];
        if (span->start.file != place.file ||
            (place.offset >= span->end && place.offset != span->start.offset))
            break;
        if (!is_harmless_in(span, error, place))
            return false;
        is_held = true;
    }
    return is_held || in_using_directive(spans->reading, place);
}

/* clang's message about `void BOUNDS k()` doesn't name the word that it didn't know. */
void error_suggest_macro(struct reading *reading, struct diagnostic *reported, CXDiagnostic error)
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
    if (!is_macro_use(reading, place.file, place.offset) &&
        looks_like_macro(token_text(tokens, at)))
        report_note(reported, (struct location){0},
                    "if '%s' is a macro, give the -D or -include that defines it after '--'",
                    token_text(tokens, at));
}
