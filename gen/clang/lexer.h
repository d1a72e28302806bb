/* The one reader of C, C++, CUDA and OpenCL text, for what no cursor shows: comments, directives
 * and the text between declarations. clang_tokenize() would do, but costs as much as the parse. */
#ifndef CLANG_LEXER_H
#define CLANG_LEXER_H

#include "support/diagnostic.h"
#include "support/text.h"

enum token_kind {
    TOKEN_WORD,
    TOKEN_LITERAL, /* a number, a string, a character or a header's <name> */
    TOKEN_MARK,    /* any other single character, or the %: that starts a directive */
    TOKEN_COMMENT,
};

struct token {
    unsigned start, end; /* offsets */
    unsigned line, column, last_line;
    unsigned char kind;
    bool starts_directive, in_directive;
    bool is_inactive; /* in a branch of #if that wasn't taken; set by the caller */
    bool is_claimed;  /* a comment that belongs to a kernel; set by the caller */
};

enum line_state {
    LINE_EMPTY,
    LINE_CODE,
    LINE_AFTER_HASH, /* this and the rest are in a directive */
    LINE_BEFORE_HEADER,
    LINE_DIRECTIVE,
};

/* Reads tokens one by one. A copy reads on by itself. */
struct lexer {
    const char *text, *at, *end, *line_start;
    unsigned line;
    enum line_state state;
    bool is_plain_c;         /* with no raw strings and no 1'000, as OpenCL C; set by the caller */
    bool may_hide_directive; /* it passed a raw string, or a block comment that holds a # */
    bool is_cut_short;       /* the text ended inside a comment or a raw string */
};

/* Here and in tokens_of(), a NUL must come at or after the end of the text. */
struct lexer lexer_start(const char *text, size_t size);

/* False at the end of the text. */
bool lexer_next(struct lexer *lexer, struct token *token);

/* Each goes past the end of the line of the last token. The first is the fast way through a line of
 * code. The second gives what it passed, with lines joined and a space for each comment. */
void lexer_skip_line(struct lexer *lexer);
const char *lexer_take_line(struct lexer *lexer);

/* The identifier or number at the start of `text`; it may be empty. */
const char *leading_word(const char *text);

/* Each identifier outside literals and comments, in order and with repeats. */
string_list identifiers_in(const char *text);

struct tokens {
    const char *text;
    size_t size;
    struct token *items;
    size_t count;
};

struct tokens tokens_of(const char *text, size_t size);

/* The index of the first token that ends after `offset`, or the count. */
size_t tokens_find(const struct tokens *tokens, unsigned offset);

/* The index of the bracket that the one at `index` closes, or `index` if it closes none. */
size_t tokens_opening_bracket(const struct tokens *tokens, size_t index);

struct location token_location(const struct token *token, const char *path);

/* Neither a comment, nor part of a directive, nor inactive. */
bool token_is_code(const struct token *token);

/* False past the last token. */
bool token_is(const struct tokens *tokens, size_t index, const char *text);

/* Whether it is the # of an #if, #ifdef or #ifndef. */
bool token_opens_condition(const struct tokens *tokens, size_t index);

/* The same for an #else or any kind of #elif, and for a directive that is among `words`. */
bool token_starts_branch(const struct tokens *tokens, size_t index);
bool token_is_directive(const struct tokens *tokens, size_t index, const char *words);

/* The index after the last token of the directive that starts at `hash`. */
size_t tokens_directive_end(const struct tokens *tokens, size_t hash);

/* Whether it follows one of `words`, with or without a parenthesis between. */
bool token_is_operand_of(const struct tokens *tokens, size_t index, const char *words);

/* Whether the word is only asked to be defined, and so isn't expanded. */
bool token_is_only_tested(const struct tokens *tokens, size_t index);

const char *token_text(const struct tokens *tokens, size_t index);

#endif
