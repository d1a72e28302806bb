/* The kernels that a name can mean. */
#include "audit/audit.h"
#include "clang/lexer.h"
#include "support/arena.h"

#include <fnmatch.h>
#include <stdlib.h>

static bool is_in(const struct known_kernel *kernel, enum language language)
{
    return language == ANY_LANGUAGE || kernel->language == language;
}

static struct known_kernel *kernel_for(struct catalogue *catalogue, const struct variant *variant)
{
    kernel_list *namesakes = MAP_GET_OR_NEW(kernel_list, &catalogue->by_symbol, variant->symbol);
    FOR_EACH (struct known_kernel, kernel, *namesakes)
        if (kernel->language == variant->source->language)
            return kernel;
    const char *name = string_starts_with(variant->symbol, "_Z") ? variant->name : variant->symbol;
    struct known_kernel *kernel =
        NEW_WITH(struct known_kernel, variant->symbol, name, .language = variant->source->language);
    LIST_ADD(*namesakes, kernel);
    LIST_ADD(catalogue->kernels, kernel);
    return kernel;
}

void catalogue_add(struct catalogue *catalogue, const struct source *source)
{
    FOR_EACH (struct variant, variant, source->variants) {
        if (source_is_linked(source))
            return;
        struct known_kernel *kernel = kernel_for(catalogue, variant);
        LIST_ADD(kernel->signatures, variant);
    }
}

const kernel_list *catalogue_find(struct catalogue *catalogue, const char *pattern,
                                  enum language language)
{
    const char *key = string_format("%d%s", language, pattern);
    kernel_list *found = map_get(&catalogue->matches, key);
    if (found)
        return found;
    found = MAP_GET_OR_NEW(kernel_list, &catalogue->matches, key);
    bool is_pattern = strchr(pattern, '*');
    const kernel_list *candidates =
        is_pattern ? &catalogue->kernels : map_get(&catalogue->by_symbol, pattern);
    FOR_EACH (struct known_kernel, kernel, candidates ? *candidates : (kernel_list){0})
        if (is_in(kernel, language) && (!is_pattern || fnmatch(pattern, kernel->symbol, 0) == 0))
            LIST_ADD(*found, kernel);
    return found;
}

/* Whether the name comes before a parenthesis, in a declaration that has a word for kernels. */
static bool declares(const char *text, const char *name)
{
    if (!strstr(text, name))
        return false;
    struct tokens tokens = tokens_of(text, strlen(text));
    bool is_kernel = false;
    for (size_t i = 0; i < tokens.count; i++) {
        if (tokens.items[i].kind == TOKEN_COMMENT)
            continue;
        const char *word = token_text(&tokens, i);
        if (is_kernel && string_equal(word, name) && token_is(&tokens, i + 1, "("))
            return true;
        is_kernel = (is_kernel && !string_is_among(word, " ; { } ")) || string_equal(word, "entry");
        for (size_t language = 0; language < LANGUAGE_COUNT; language++)
            is_kernel |= languages[language].code != CODE_LINKED &&
                         string_is_among(word, languages[language].kernel_words);
    }
    return false;
}

/* The template's own name in an instance's symbol, as "scale" in _ZN2fx5scaleIfEEvPT_; or NULL. */
static const char *template_in(const char *symbol)
{
    if (!string_starts_with(symbol, "_Z"))
        return NULL;
    for (const char *at = symbol + 2 + (symbol[2] == 'N');;) {
        char *name;
        size_t length = strtoul(at, &name, 10);
        if (!length || length > strlen(name))
            return NULL;
        at = name + length;
        if (*at == 'I')
            return string_copy_bytes(name, length);
    }
}

const char *catalogue_excuse(struct catalogue *catalogue, const char *name, enum language language)
{
    if (!catalogue_find(catalogue, "*", language)->count)
        return string_format("no %s kernel was given, so '%s' can't be looked up",
                             language == ANY_LANGUAGE ? "such" : languages[language].title, name);
    const char *template = template_in(name);
    FOR_EACH (struct known_kernel, kernel, catalogue->kernels)
        if (is_in(kernel, language) && string_equal(kernel->name, name))
            return NULL;
    FOR_EACH (const char, text, catalogue->texts)
        if (declares(text, template ? template : name))
            return string_format(
                "'%s' is declared where its signature wasn't read, as in a string, "
                "a template or under an #if; give it as a manifest, scanned with "
                "the flags that bring it out",
                name);
    return NULL;
}

const char *catalogue_suggestion(const struct catalogue *catalogue, const char *name,
                                 enum language language)
{
    string_list symbols = {0};
    FOR_EACH (struct known_kernel, kernel, catalogue->kernels) {
        if (!is_in(kernel, language))
            continue;
        if (string_equal(kernel->name, name))
            return string_format("; the symbol of '%s' is '%s', since it isn't extern \"C\"", name,
                                 kernel->symbol);
        LIST_ADD(symbols, kernel->symbol);
    }
    return string_suggestion(name, &symbols, "");
}
