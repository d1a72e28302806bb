/* Finds an #if that tests what a header would have defined, had it been read. */
#include "clang/include_path.h"
#include "scan/cuda/cuda.h"
#include "scan/errors.h"
#include "scan/macros.h"
#include "support/arena.h"

#include <fnmatch.h>

/* What the standard headers define, and their stand-ins don't. */
static const char hidden_macros[] = "__cpp_lib_* FP_[FILNSZ]* MATH_ERR* math_errhandling HUGE_VALL";
static const char hidden_unix_macros[] = "PTHREAD_* HUGE_VAL_F* M_[12PLS]*[fl] M_E[fl] M_*f[136]* "
                                         "MAXFLOAT SNAN SNAN[FL]* issubnormal";

/* What the standard headers define that nvcc includes unasked, and that the first try omits. */
static const char implicit_macros[] =
    "assert BUFSIZ CLOCKS_PER_SEC EOF EXIT_FAILURE EXIT_SUCCESS FILENAME_MAX FOPEN_MAX L_tmpnam "
    "MB_CUR_MAX RAND_MAX SEEK_CUR SEEK_END SEEK_SET stderr stdin stdout TIME_UTC TMP_MAX "
    "_IO[FLN]BF";
static const char implicit_unix_macros[] =
    "ADJ_* alloca assert_perror CLOCK_[BMPRT]* is*_l isascii L_c[tu]* MOD_[CEFMNOST]* P_tmpdir "
    "RENAME_* SEEK_* STA_* str*dupa TIMER_ABSTIME toascii* WCONTINUED WEXIT* WIF[CES]* WNO[HW]* "
    "WSTOP* WTERMSIG WUNTRACED _ASSERT_H _CTYPE_H _MATH_H _STDIO_H _STDLIB_H _STRING_H _TIME_H "
    "__GLIBCXX__ _GLIBCXX_* _LIBCPP_VERSION";

static const char runtime_macros[] = "CU_* cuda[A-Z]* _CG_* CUDA_IPC_HANDLE_SIZE CUDART_DEVICE "
                                     "CUDARTAPI_CDECL __CUDART_API_VERSION";

/* What a check of one parse needs. */
struct checker {
    struct reading *reading;
    string_list missing, standard_macros, runtime_macros;
};

static string_list standard_macros(const struct setup *setup)
{
    bool is_unix = setup->target.abi == HOST_ABI_UNIX;
    bool is_nvcc = !cuda_is_for_clang(&setup->flags);
    return string_split(string_format("%s %s %s %s", hidden_macros,
                                      is_unix ? hidden_unix_macros : "",
                                      is_nvcc ? implicit_macros : "",
                                      is_nvcc && is_unix ? implicit_unix_macros : ""),
                        " ");
}

static bool matches_any(const char *name, const string_list *patterns)
{
    FOR_EACH (const char, pattern, *patterns)
        if (fnmatch(pattern, name, 0) == 0)
            return true;
    return false;
}

static const char *definer_of(const struct checker *checker, const char *macro)
{
    const struct setup *setup = checker->reading->setup;
    const struct cuda_setup *cuda = setup->own;
    FOR_EACH (const char, header, checker->missing) {
        if (toolkit_may_define(header, macro))
            return string_format("the missing header '%s' may define; " TOOLKIT_ADVICE, header);
    }
    bool is_standard = matches_any(macro, &checker->standard_macros);
    if (is_standard && setup->target.lacks_library)
        return string_format("the standard headers of '%s' may define; " TARGET_ADVICE,
                             setup->target.triple);
    /* These only lead to a second try, with headers that settle the matter. */
    if (cuda->prelude == PRELUDE_OWN &&
        (is_standard || (cuda->toolkit.include && matches_any(macro, &checker->runtime_macros))))
        return "a header that has a stand-in may define; " TOOLKIT_ADVICE;
    return NULL;
}

/* The end of a sentence about an unread header that may define the macro, or one that it expands
 * to; or NULL. */
static const char *unread_definer(const struct checker *checker, const char *macro,
                                  bool is_expanded)
{
    string_list names = {0};
    if (is_expanded)
        macros_expand(&names, checker->reading, macro);
    else
        LIST_ADD(names, macro);
    FOR_EACH (const char, name, names) {
        const char *definer = definer_of(checker, name);
        if (definer)
            return string_format("'%s', which %s", name, definer);
    }
    return NULL;
}

/* `__has_include(<cub/cub.cuh>)` is false until the second try. */
static bool asks_for_toolkit_header(const struct cuda_setup *setup, const struct tokens *tokens,
                                    size_t at)
{
    if (!setup->toolkit.include || setup->prelude == PRELUDE_TOOLKIT ||
        !token_is(tokens, at, "__has_include") || at + 2 >= tokens->count)
        return false;
    const char *name = header_name(token_text(tokens, at + 2));
    return name && toolkit_has_header(name);
}

/* Whether the directives from `hash` to its #endif choose only among whole blocks of code. */
static bool holds_only_code(const struct tokens *tokens, size_t hash)
{
    size_t conditions = 0;
    long depth = 0;
    for (size_t at = hash; at < tokens->count && depth >= 0; at++) {
        if (!tokens->items[at].starts_directive) {
            depth += token_is(tokens, at, "{") - token_is(tokens, at, "}");
            continue;
        }
        bool opens = token_opens_condition(tokens, at);
        bool closes = token_is(tokens, at + 1, "endif");
        if (!opens && !closes && !token_starts_branch(tokens, at))
            return false;
        conditions = conditions + (opens || at == hash) - closes;
        if (!opens && conditions <= !closes && depth)
            return false;
        if (!conditions)
            return true;
    }
    return false;
}

/* Whether the token lies in the body of a function that isn't constexpr. */
static bool in_skipped_body(const struct reading *reading, const struct source_file *file,
                            size_t at)
{
    const struct tokens *tokens = &file->tokens;
    CXTranslationUnit unit = reading->parsed.unit;
    for (size_t depth = 0; at-- > 2;) {
        if (!token_is_code(&tokens->items[at]))
            continue;
        depth += token_is(tokens, at, "}");
        if (!token_is(tokens, at, "{"))
            continue;
        if (depth) {
            depth--;
            continue;
        }
        size_t closing = at - 1 - token_is(tokens, at - 1, "const");
        size_t opening =
            token_is(tokens, closing, ")") ? tokens_opening_bracket(tokens, closing) : 0;
        if (!opening)
            continue;
        unsigned name = tokens->items[opening - 1].start;
        CXCursor owner = clang_getCursor(unit, clang_getLocationForOffset(unit, file->file, name));
        if (cursor_is_function(owner))
            return cursor_is_run_time_value(owner);
    }
    return false;
}

static bool check_file(const struct checker *checker, struct source_file *file,
                       struct diagnostics *diagnostics)
{
    struct reading *reading = checker->reading;
    const struct tokens *tokens = reading_tokens(reading, file);
    for (size_t hash = 0; hash < tokens->count; hash++) {
        if (!token_opens_condition(tokens, hash) && !token_starts_branch(tokens, hash))
            continue;
        for (size_t at = hash + 2, end = tokens_directive_end(tokens, hash); at < end; at++) {
            const struct token *token = &tokens->items[at];
            if (token->kind != TOKEN_WORD)
                continue;
            const char *definer = asks_for_toolkit_header(reading->setup->own, tokens, at)
                                      ? "for a header that the toolkit may have; " TOOLKIT_ADVICE
                                      : unread_definer(checker, token_text(tokens, at),
                                                       !token_is_only_tested(tokens, at));
            if (!definer)
                continue;
            if (holds_only_code(tokens, hash) && in_skipped_body(reading, file, hash))
                break;
            report(diagnostics, RULE_SOURCE_ERROR, token_location(token, file->path),
                   "this tests %s", definer);
            return false;
        }
    }
    return true;
}

bool cuda_check_conditions(struct reading *reading, struct diagnostics *diagnostics)
{
    struct checker checker = {reading, errors_missing_libraries(reading),
                              standard_macros(reading->setup),
                              .runtime_macros = string_split(runtime_macros, " ")};
    file_list files = reading_user_files(reading);
    FOR_EACH (struct source_file, file, files) {
        if (!check_file(&checker, file, diagnostics))
            return false;
    }
    return true;
}
