/* Finds what a build may read besides its text and flags. OpenCL can't list the files that a build
 * read, so a program that reads any isn't cached. A false alarm here costs only time. */
#include "cache.h"

#include <ctype.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static bool starts_with_any(const char *text, const char *const *starts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strncmp(text, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

bool kstub_cache_asks_outside(const char *joined)
{
    return strstr(joined, "__has_include") || strstr(joined, "__has_embed") ||
           strstr(joined, "__DATE__") || strstr(joined, "__TIME__") ||
           strstr(joined, "__TIMESTAMP__");
}

/* Vendors have flags of their own, so this lists the harmless ones. */
bool kstub_cache_takes_flags(const char *flags)
{
    static const char *const harmless[] = {"-D", "-U", "-I", "-cl-", "-w", "-Werror", "-g", "-O"};
    static const char gaps[] = " \t\r\n\"'";
    for (const char *at = flags; *(at += strspn(at, gaps)); at += strcspn(at, gaps))
        if (*at == '@' || (*at == '-' && !starts_with_any(at, harmless, COUNT_OF(harmless))))
            return false;
    return !kstub_cache_asks_outside(flags);
}

/* The length of the backslash and line break at `text`, or 0. Compilers allow spaces between them,
 * and OpenCL C has C99's trigraphs. */
static size_t continuation_length(const char *text)
{
    size_t length = *text == '\\' ? 1 : *text == '?' && strncmp(text, "?\?/", 3) == 0 ? 3 : 0;
    if (length == 0)
        return 0;
    length += strspn(text + length, " \t\f\v");
    if (text[length] == '\r')
        return length + 1 + (text[length + 1] == '\n');
    return text[length] == '\n' ? length + 1 : 0;
}

char *kstub_cache_join_lines(const char *text)
{
    char *joined = malloc(strlen(text) + 1), *end = joined;
    if (!joined)
        return NULL;
    /* The breaks that are taken out follow the joined line, so that later lines keep their numbers.
     */
    for (size_t breaks = 0; *text;) {
        size_t skipped = continuation_length(text);
        breaks += skipped > 0;
        text += skipped;
        if (skipped > 0)
            continue;
        for (; *text == '\n' && breaks > 0; breaks--)
            *end++ = '\n';
        *end++ = *text++;
    }
    *end = '\0';
    return joined;
}

/* Whether a directive's name can start at `at`: after any spelling of #, or after a comment. */
static bool may_name_directive(const char *text, const char *at)
{
    static const char *const marks[] = {"#", "%:", "?\?=", "*/"};
    while (at > text && strchr(" \t\f\v", at[-1]))
        at--;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t length = strlen(marks[i]);
        if ((size_t)(at - text) >= length && memcmp(at - length, marks[i], length) == 0)
            return true;
    }
    return false;
}

bool kstub_cache_forbid_includes(char *joined)
{
    static const char *const names[] = {"include", "include_next", "import", "embed"};
    static const char error[] = {'e', 'r', 'r', 'o', 'r'};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        for (char *at = joined; (at = strstr(at, names[i])); at += length) {
            if (isalnum((unsigned char)at[length]) || at[length] == '_' ||
                !may_name_directive(joined, at))
                continue;
            memset(at, ' ', length);
            memcpy(at, error, sizeof error);
            found = true;
        }
    }
    return found;
}
