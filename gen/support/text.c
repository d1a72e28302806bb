#include "support/text.h"

#include "support/arena.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const char spaces[] = " \t\n\v\f\r";

static void reserve(struct text *text, size_t size)
{
    if (text->size + size < text->capacity)
        return;
    text->capacity = 2 * text->capacity + size + 32;
    text->bytes = text->frees_old ? arena_resize(text->bytes, text->capacity)
                                  : ENLARGED(text->bytes, text->size, text->capacity);
}

void text_add_bytes(struct text *text, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    reserve(text, size);
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    text->bytes[text->size] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char character)
{
    text_add_bytes(text, &character, 1);
}

void text_add_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *formatted;
    if (vasprintf(&formatted, format, arguments) < 0)
        arena_fail();
    va_end(arguments);
    text_add(text, formatted);
    free(formatted);
}

const char *text_string(const struct text *text)
{
    return text->size ? text->bytes : "";
}

char *string_copy_bytes(const char *bytes, size_t size)
{
    char *copy = arena_allocate(size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *string_copy(const char *string)
{
    return string_copy_bytes(string, strlen(string));
}

char *string_format_list(const char *format, va_list arguments)
{
    char *formatted;
    if (vasprintf(&formatted, format, arguments) < 0)
        arena_fail();
    char *string = string_copy(formatted);
    free(formatted);
    return string;
}

char *string_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = string_format_list(format, arguments);
    va_end(arguments);
    return string;
}

const char *string_join(const string_list *strings, const char *separator)
{
    struct text text = {0};
    for (size_t i = 0; i < strings->count; i++) {
        text_add(&text, i ? separator : "");
        text_add(&text, strings->items[i]);
    }
    return text_string(&text);
}

string_list string_split(const char *string, const char *separators)
{
    string_list parts = {0};
    char *rest = string_copy(string);
    for (const char *part; (part = strtok_r(rest, separators, &rest));)
        LIST_ADD(parts, part);
    return parts;
}

const char *string_replace(const char *string, const char *part, const char *instead)
{
    struct text result = {0};
    for (const char *found; (found = strstr(string, part)); string = found + strlen(part))
        text_add_format(&result, "%.*s%s", (int)(found - string), string, instead);
    return result.size ? string_format("%s%s", text_string(&result), string) : string;
}

const char *string_trimmed(const char *bytes, size_t size)
{
    while (size && isspace((unsigned char)bytes[size - 1]))
        size--;
    const char *copy = string_copy_bytes(bytes, size);
    return copy + strspn(copy, spaces);
}

size_t string_index(const string_list *strings, const char *wanted)
{
    size_t index = 0;
    while (index < strings->count && !string_equal(strings->items[index], wanted))
        index++;
    return index;
}

bool strings_have(const string_list *strings, const char *wanted)
{
    return string_index(strings, wanted) < strings->count;
}

/* Adds the word at `at`, quoted as for a shell, and returns its end. */
static const char *read_word(struct text *word, const char *at)
{
    for (char quote = '\0'; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
            text_add_char(word, *++at);
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            text_add_char(word, *at);
    }
    return at;
}

string_list string_split_words(const char *at)
{
    string_list words = {0};
    while (*(at += strspn(at, spaces))) {
        struct text word = {0};
        at = read_word(&word, at);
        LIST_ADD(words, text_string(&word));
    }
    return words;
}

bool string_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool string_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), tail = strlen(suffix);
    return tail <= length && strcmp(string + length - tail, suffix) == 0;
}

bool string_is_identifier(const char *string)
{
    const char *at = string;
    while (isalnum((unsigned char)*at) || *at == '_')
        at++;
    return at != string && !*at && !isdigit((unsigned char)*string);
}

bool string_read_decimal(uint64_t *number, const char *string)
{
    char *end;
    errno = 0;
    *number = strtoull(string, &end, 10);
    return isdigit((unsigned char)*string) && !*end && !errno;
}

char *string_as_identifier(const char *string)
{
    char *identifier = string_copy(string);
    for (char *at = identifier; *at; at++)
        *at = (char)(isalnum((unsigned char)*at) ? *at : '_');
    return identifier;
}

bool string_is_among(const char *word, const char *words)
{
    return strstr(words, string_format(" %s ", word)) != NULL;
}

char *string_in_upper_case(const char *string)
{
    char *upper = string_copy(string);
    for (char *at = upper; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return upper;
}

const char *string_quoted(const char *string)
{
    struct text literal = {0};
    text_add_char(&literal, '"');
    for (; *string; string++) {
        /* A question mark could be part of a trigraph. */
        if (strchr("\"\\?", *string))
            text_add_char(&literal, '\\');
        if (iscntrl((unsigned char)*string))
            text_add_format(&literal, "\\%03o", (unsigned)*string);
        else
            text_add_char(&literal, *string);
    }
    text_add_char(&literal, '"');
    return text_string(&literal);
}

size_t string_mark_length(const char *string)
{
    static const char mark[] = "\xef\xbb\xbf";
    return string_starts_with(string, mark) ? strlen(mark) : 0;
}

bool string_has_utf16_mark(const char *string)
{
    return string_starts_with(string, "\xff\xfe") || string_starts_with(string, "\xfe\xff");
}

/* FNV-1a. Generated names hold these values, so the function must not change. */
uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3;
    return hash;
}

uint64_t string_hash(const char *string)
{
    uint64_t hash = hash_bytes(HASH_START, string, strlen(string));
    return hash ^ hash >> 32;
}

/* Jansson is the judge, since it must accept the result. glibc's UTF-8 goes past U+10FFFF. */
static bool is_utf8(const char *bytes, size_t size)
{
    json_auto_t *string = json_stringn(bytes, size);
    return string != NULL;
}

const char *string_as_utf8(const char *string)
{
    if (is_utf8(string, strlen(string)))
        return string;
    struct text text = {0};
    while (*string) {
        unsigned char first = (unsigned char)*string;
        size_t length = strnlen(string, 1U + (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0));
        bool is_valid = first < 0x80 || is_utf8(string, length);
        if (is_valid)
            text_add_bytes(&text, string, length);
        else
            text_add_format(&text, "%c%c", 0xc0 | first >> 6, 0x80 | (first & 0x3f));
        string += is_valid ? length : 1;
    }
    return text_string(&text);
}

enum {
    LONGEST_WORD = 64
};

/* Insertions, deletions, replacements and swaps of neighbours; case is free. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

const char *string_nearest(const char *word, const string_list *candidates)
{
    const char *nearest = NULL;
    size_t limit = (strlen(word) + 1) / 3 + 1;
    FOR_EACH (const char, candidate, *candidates) {
        size_t distance = edit_distance(word, candidate);
        if (distance < limit) {
            limit = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

const char *string_suggestion(const char *word, const string_list *candidates,
                              const char *otherwise)
{
    const char *nearest = string_nearest(word, candidates);
    return nearest ? string_format("; did you mean '%s'?", nearest) : otherwise;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(const string_list *strings)
{
    if (strings->count)
        qsort(strings->items, strings->count, sizeof *strings->items, by_text);
}
