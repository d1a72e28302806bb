#include "support/text.h"

#include "support/arena.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static char *make_room(struct text *text, size_t size)
{
    if (text->size + size >= text->capacity) {
        text->capacity = 2 * text->capacity + size + 32;
        char *larger = arena_allocate(text->capacity);
        if (text->size)
            memcpy(larger, text->bytes, text->size);
        text->bytes = larger;
    }
    return text->bytes + text->size;
}

void text_add_bytes(struct text *text, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    char *end = make_room(text, size);
    memcpy(end, bytes, size);
    end[size] = '\0';
    text->size += size;
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_number(struct text *text, uint64_t number)
{
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    text_add_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

void text_add_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add(text, string_format_list(format, arguments));
    va_end(arguments);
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

/* Nearly every format only joins a few short strings, which vsnprintf does more slowly.
 * Returns the length, or -1 for any other format and for a result that doesn't fit. */
static int join_strings(char *out, size_t capacity, const char *format, va_list arguments)
{
    size_t size = 0;
    for (; *format && size < capacity; format++) {
        if (*format != '%') {
            out[size++] = *format;
            continue;
        }
        const char *string = *++format == 's' ? va_arg(arguments, const char *) : NULL;
        if (!string)
            return -1;
        size_t length = strlen(string);
        if (length >= capacity - size)
            return -1;
        memcpy(out + size, string, length + 1);
        size += length;
    }
    return size < capacity ? (int)size : -1;
}

char *string_format_list(const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = join_strings(small, sizeof small, format, again);
    va_end(again);
    if (length < 0) {
        va_copy(again, arguments);
        length = vsnprintf(small, sizeof small, format, again);
        va_end(again);
    }
    size_t size = length > 0 ? (size_t)length : 0;
    if (size < sizeof small)
        return string_copy_bytes(small, size);
    char *string = arena_allocate(size + 1);
    vsnprintf(string, size + 1, format, arguments);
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
    while (*(at += strspn(at, " \t\n\v\f\r"))) {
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

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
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

/* FNV-1a. Generated names hold these values, so the function must not change. */
uint64_t string_hash(const char *string)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *string; string++)
        hash = (hash ^ (unsigned char)*string) * 0x100000001b3;
    return hash ^ hash >> 32;
}

/* The length of the well-formed UTF-8 sequence that starts here, or 0. */
static size_t utf8_length(const unsigned char *at)
{
    if (at[0] < 0x80)
        return 1;
    if (at[0] < 0xc2 || at[0] > 0xf4)
        return 0;
    size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[length] || code > 0x10ffff || surrogate ? 0 : length;
}

const char *string_as_utf8(const char *string)
{
    const unsigned char *at = (const unsigned char *)string;
    while (*at && *at < 0x80)
        at++;
    if (!*at)
        return string;
    struct text text = {0};
    for (at = (const unsigned char *)string; *at;) {
        size_t length = utf8_length(at);
        if (length)
            text_add_bytes(&text, at, length);
        else
            text_add_format(&text, "%c%c", 0xc0 | *at >> 6, 0x80 | (*at & 0x3f));
        at += length ? length : 1;
    }
    return text_string(&text);
}

enum {
    LONGEST_WORD = 64
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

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
            cost[i][j] =
                smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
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
