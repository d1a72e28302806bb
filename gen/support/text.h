/* Strings in the arena, and a buffer for building them. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/list.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, position + 1)))

/* A zeroed text is empty. */
struct text {
    char *bytes;
    size_t size, capacity;
    /* Set at the start, for a text that may reach megabytes. Growing then frees the old bytes, so
     * nothing may point into them, nor add to a copy of this struct. */
    bool frees_old;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const void *bytes, size_t size);
void text_add_char(struct text *text, char character);
PRINTF_LIKE(2) void text_add_format(struct text *text, const char *format, ...);

/* The bytes so far, ending in a NUL. Adding more may change them. */
const char *text_string(const struct text *text);

char *string_copy(const char *string);
char *string_copy_bytes(const char *bytes, size_t size);
PRINTF_LIKE(1) char *string_format(const char *format, ...);
char *string_format_list(const char *format, va_list arguments);
const char *string_join(const string_list *strings, const char *separator);

/* The parts between any of those characters, less the empty ones. */
string_list string_split(const char *string, const char *separators);

/* As a shell would split and unquote them, but with no expansion, which wordexp() can't omit. */
string_list string_split_words(const char *at);

const char *string_replace(const char *string, const char *part, const char *instead);

/* A copy without the white space at either end. */
const char *string_trimmed(const char *bytes, size_t size);

void strings_sort(const string_list *strings);

/* Where the string first stands in the list, or the list's count. */
size_t string_index(const string_list *strings, const char *wanted);
bool strings_have(const string_list *strings, const char *wanted);

/* Either may be NULL, which equals only NULL. */
bool string_equal(const char *a, const char *b);
bool string_ends_with(const char *string, const char *suffix);
bool string_is_identifier(const char *string);

/* `words` has a space before and after each: " < <= ". */
bool string_is_among(const char *word, const char *words);

uint64_t string_hash(const char *string);

/* For a hash of several pieces: continues `hash`, which is at first HASH_START. */
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size);

/* False unless the string is all digits, and their number fits. */
bool string_read_decimal(uint64_t *number, const char *string);

/* A copy with '_' for each byte that can't be in an identifier. */
char *string_as_identifier(const char *string);

char *string_in_upper_case(const char *string);

/* As a C string literal that leaves UTF-8 readable, for #line and #error. */
const char *string_quoted(const char *string);

/* The length of the UTF-8 byte order mark that the string starts with, or 0. */
size_t string_mark_length(const char *string);
bool string_has_utf16_mark(const char *string);

/* The string with each byte that isn't valid UTF-8 read as Latin-1. */
const char *string_as_utf8(const char *string);

/* The candidate that `word` is probably a misspelling of, or NULL. */
const char *string_nearest(const char *word, const string_list *candidates);

/* "; did you mean 'block'?", or else `otherwise`. */
const char *string_suggestion(const char *word, const string_list *candidates,
                              const char *otherwise);

/* Inline, since the prefix is usually a literal and some callers ask at every character. */
static inline bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

#endif
