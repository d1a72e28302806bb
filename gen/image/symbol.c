/* The symbols of internal kernels, without what compilers add to keep them apart:
 *
 *     clang         _ZL1kPi  _ZN12_GLOBAL__N_11kEPi        with -fgpu-rdc, SYMBOL__intern__HASH
 *     nvcc          _Z1kPi   _ZN33_GLOBAL__N__HASH1kEPi    with -rdc, __nv_static_22_HASH_SYMBOL
 */
#include "image/image.h"
#include "support/arena.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* clang puts an L before the name of a static function, and nvcc doesn't. */
static bool is_static_mark(const char *at)
{
    return *at == 'L' && isdigit((unsigned char)at[1]);
}

/* nullptr as a template argument. */
#define CLANG_NULLPTR "LDn0E"
#define NVCC_NULLPTR "LDnE"

const char *image_symbol_of_nvcc(const char *symbol, const char *name)
{
    if (!string_starts_with(symbol, "_Z"))
        return symbol;
    symbol = string_replace(symbol, CLANG_NULLPTR, NVCC_NULLPTR);
    const char *at = symbol + 2 + (symbol[2] == 'N');
    for (char *end; *at >= '1' && *at <= '9';) {
        size_t length = strtoul(at, &end, 10);
        at = end + strnlen(end, length);
    }
    if (!is_static_mark(at) ||
        !string_starts_with(at + 1, string_format("%zu%s", strlen(name), name)))
        return symbol;
    return string_format("%.*s%s", (int)(at - symbol), symbol, at + 1);
}

/* nvcc leaves the name of a static variable alone, unless that is in a namespace. */
const char *image_variable_of_nvcc(const char *symbol, const char *name)
{
    return string_starts_with(symbol, "_ZL") ? name : symbol;
}

bool image_symbol_varies(const char *symbol)
{
    return strstr(symbol, "12_GLOBAL__N_1") || strstr(symbol, CLANG_NULLPTR);
}

static const char *without_affixes(const char *symbol)
{
    static const char prefix[] = "__nv_static_";
    static const char *const suffixes[] = {"__intern__", "__static__", "__anon__"};
    if (string_starts_with(symbol, prefix)) {
        char *rest;
        size_t length = strtoul(symbol + strlen(prefix), &rest, 10);
        if (length < strlen(rest) && length + 2 <= strlen(rest))
            return rest + length + 2;
    }
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        for (const char *at = symbol; (at = strstr(at, suffixes[i])); at++) {
            const char *hash = at + strlen(suffixes[i]);
            if (*hash && !hash[strspn(hash, "0123456789abcdef")])
                return string_copy_bytes(symbol, (size_t)(at - symbol));
        }
    return symbol;
}

bool image_symbol_has_name(const char *symbol, const char *qualified)
{
    const char *name = string_copy_bytes(qualified, strcspn(qualified, "<"));
    name = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    return string_equal(without_affixes(symbol), name) ||
           strstr(symbol, string_format("%zu%s", strlen(name), name));
}

/* The end of the namespace at `at`, such as 12_GLOBAL__N_1, if its name starts with `stem` and
 * another name follows; or NULL. */
static const char *skip_namespace(const char *at, const char *end, const char *stem)
{
    enum {
        MOST_DIGITS = 3
    };
    size_t length = 0;
    for (size_t i = 0; i < MOST_DIGITS && isdigit((unsigned char)*at); i++)
        length = length * 10 + (size_t)(*at++ - '0');
    if (length < strlen(stem) || length >= (size_t)(end - at) || !string_starts_with(at, stem))
        return NULL;
    at += length;
    /* image_symbol_plain() leaves a # for an unnamed namespace. */
    return isdigit((unsigned char)*at) || is_static_mark(at) || *at == '#' ? at : NULL;
}

const char *image_symbol_plain(const char *symbol)
{
    symbol = without_affixes(symbol);
    if (!string_starts_with(symbol, "_Z"))
        return symbol;
    symbol = string_replace(symbol, CLANG_NULLPTR, NVCC_NULLPTR);
    struct text plain = {0};
    for (const char *at = symbol, *end = at + strlen(at); at < end;) {
        const char *next = skip_namespace(at, end, "_GLOBAL__N_");
        if (next)
            text_add_char(&plain, '#');
        else if (!is_static_mark(at))
            text_add_char(&plain, *at);
        at = next ? next : at + 1;
    }
    return text_string(&plain);
}

/* The end of the back reference at `at`, such as S_ or S1_; or NULL. */
static const char *skip_back_reference(const char *at)
{
    if (*at++ != 'S')
        return NULL;
    for (size_t i = 0; i < 2 && (isdigit((unsigned char)*at) || isupper((unsigned char)*at)); i++)
        at++;
    return *at == '_' ? at + 1 : NULL;
}

const char *image_symbol_outline(const char *symbol)
{
    struct text outline = {0};
    const char *start = image_symbol_plain(symbol);
    for (const char *at = start, *end = at + strlen(at); at < end;) {
        const char *next = skip_namespace(at, end, "_INTERNAL_");
        bool is_kept = !next && *at != 'N' && *at != 'E';
        next = next ? next : skip_back_reference(at);
        /* One that starts a nested name may be that namespace. Any other leaves its S. */
        if (is_kept && !(next && at > start && at[-1] == 'N'))
            text_add_char(&outline, *at);
        at = next ? next : at + 1;
    }
    return text_string(&outline);
}
