#include "annotations/reader.h"

#include "annotations/annotations.h"
#include "support/arena.h"

#include <ctype.h>
#include <string.h>

/* The last five have no use, and are here so that they can't pass for two tokens that have. */
static const char pairs[][3] = {"<<", ">>", "<=", ">=", "==", "!=", "&&",
                                "||", "::", "->", "++", "--", "/*", "*/"};

struct location annotation_line_locate(const struct annotation_line *line, size_t offset,
                                       size_t length)
{
    struct location where = line->where;
    if (line->columns) {
        where.column = line->columns[offset];
        where.length = line->columns[offset + length] - where.column;
    } else {
        where.column += (unsigned)offset;
        where.length = (unsigned)length;
    }
    return where;
}

size_t annotation_word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    return length;
}

static size_t space_length(const char *at)
{
    static const char no_break_space[] = "\xc2\xa0";
    return string_starts_with(at, no_break_space) ? 2 : isspace((unsigned char)*at) != 0;
}

/* A fraction is part of the token, so that the message can quote the whole number. */
static size_t number_length(const char *at)
{
    size_t length = annotation_word_length(at);
    while (at[length] == '.' || (at[length] == '\'' && isalnum((unsigned char)at[length + 1])))
        length += 1 + annotation_word_length(at + length + 1);
    return length;
}

static size_t symbol_length(const char *at)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (string_starts_with(at, pairs[i]))
            return 2;
    size_t length = 1;
    while ((*at & 0x80) && (at[length] & 0xc0) == 0x80)
        length++;
    return length;
}

/* Whether nothing is left but a remark, or the backslash that continues a line of a macro. */
static bool ends_line(const char *at)
{
    return !*at || string_starts_with(at, "//") || string_equal(at, "\\");
}

/* Moves to the next line if a parenthesis is open. That line may repeat the marker. */
static bool continue_below(struct annotation_reader *reader)
{
    if (!reader->parentheses || !reader->line[1])
        return false;
    const struct annotation_line *next = reader->line[1];
    const char *at = next->text + next->margin;
    at += strspn(at, " \t");
    size_t length = strlen(ANNOTATION_MARKER);
    bool marked = string_starts_with(at, ANNOTATION_MARKER) && !annotation_word_length(at + length);
    if (marked && annotation_starts(at + length, true))
        return false;
    reader->line++;
    reader->offset = marked ? (size_t)(at + length - next->text) : 0;
    return true;
}

static void read_token(struct annotation_reader *reader)
{
    struct annotation_token *token = &reader->token;
    const char *at;
    for (token->follows_space = false;; token->follows_space = true) {
        at = (*reader->line)->text + reader->offset;
        if (space_length(at))
            reader->offset += space_length(at);
        else if (!ends_line(at) || !continue_below(reader))
            break;
    }
    if (ends_line(at)) {
        *token = (struct annotation_token){ANNOTATION_END, "", reader->previous, true};
        token->where.column += token->where.length;
        token->where.length = 0;
        return;
    }
    size_t length = annotation_word_length(at);
    token->kind = length ? ANNOTATION_WORD : ANNOTATION_SYMBOL;
    if (isdigit((unsigned char)*at)) {
        token->kind = ANNOTATION_NUMBER;
        length = number_length(at);
    } else if (!length) {
        length = symbol_length(at);
    }
    token->text = string_copy_bytes(at, length);
    token->where = annotation_line_locate(*reader->line, reader->offset, length);
    reader->offset += length;
}

struct annotation_reader reader_start(struct annotation_line *const *line, size_t offset,
                                      struct diagnostics *diagnostics)
{
    struct annotation_reader reader = {.line = line, .offset = offset, .diagnostics = diagnostics};
    reader.previous = annotation_line_locate(*line, offset, 0);
    read_token(&reader);
    return reader;
}

struct annotation_token reader_take(struct annotation_reader *reader)
{
    struct annotation_token token = reader->token;
    if (token.kind == ANNOTATION_END)
        return token;
    reader->parentheses += reader_sees(reader, "(");
    reader->parentheses -= reader->parentheses && reader_sees(reader, ")");
    reader->previous = token.where;
    read_token(reader);
    return token;
}

bool reader_sees(const struct annotation_reader *reader, const char *text)
{
    return string_equal(reader->token.text, text);
}

bool reader_accept(struct annotation_reader *reader, const char *text)
{
    if (!reader_sees(reader, text))
        return false;
    reader_take(reader);
    return true;
}

bool reader_expect(struct annotation_reader *reader, const char *text)
{
    if (!reader->failed && reader_accept(reader, text))
        return true;
    reader_fail_expecting(reader, string_format("'%s'", text));
    return false;
}

struct annotation_token reader_take_word(struct annotation_reader *reader, const char *what)
{
    if (reader->token.kind == ANNOTATION_WORD)
        return reader_take(reader);
    reader_fail_expecting(reader, what);
    return (struct annotation_token){.text = ""};
}

struct location reader_span(const struct annotation_reader *reader, struct location first)
{
    if (reader->previous.line == first.line && reader->previous.column >= first.column)
        first.length = reader->previous.column + reader->previous.length - first.column;
    return first;
}

void reader_fail(struct annotation_reader *reader, enum rule rule, struct location where,
                 const char *format, ...)
{
    if (reader->failed)
        return;
    reader->failed = true;
    va_list arguments;
    va_start(arguments, format);
    report(reader->diagnostics, rule, where, "%s", string_format_list(format, arguments));
    va_end(arguments);
}

void reader_fail_expecting(struct annotation_reader *reader, const char *what)
{
    const struct annotation_token *token = &reader->token;
    if (token->kind == ANNOTATION_END)
        reader_fail(reader, RULE_ANNOTATION_SYNTAX, token->where,
                    "expected %s, but the annotation ends here", what);
    else
        reader_fail(reader, RULE_ANNOTATION_SYNTAX, token->where, "expected %s, not '%s'", what,
                    token->text);
}
