/* Annotation text as tokens, for the parsers of annotations and of their expressions. */
#ifndef ANNOTATIONS_READER_H
#define ANNOTATIONS_READER_H

#include "annotations/annotations.h"

/* A line of a comment without its markers, or a string of an annotations file. */
struct annotation_line {
    const char *text;
    struct location where;   /* of text[0] */
    const unsigned *columns; /* of each byte and of the end, if escapes shift them; or NULL */
    size_t margin;           /* bytes that are decoration, unless the line continues another */
    bool is_doxygen;         /* its comment has one of Doxygen's opening markers */
};

typedef LIST(struct annotation_line) annotation_lines;

enum annotation_token_kind {
    ANNOTATION_END,
    ANNOTATION_WORD,
    ANNOTATION_NUMBER,
    ANNOTATION_SYMBOL, /* any other character, or an operator of two */
};

struct annotation_token {
    enum annotation_token_kind kind;
    const char *text;
    struct location where;
    bool follows_space;
};

struct annotation_reader {
    struct annotation_line *const *line; /* in a list; the next is read only inside parentheses */
    size_t offset;
    struct annotation_token token; /* the first that hasn't been taken */
    struct location previous;
    size_t parentheses; /* open before `token` */
    unsigned nesting;   /* of the expression being parsed */
    bool failed;        /* the current annotation has had its one error */
    struct diagnostics *diagnostics;
};

struct location annotation_line_locate(const struct annotation_line *line, size_t offset,
                                       size_t length);

/* The length of the run of letters, digits and underscores that starts here. */
size_t annotation_word_length(const char *at);

struct annotation_reader reader_start(struct annotation_line *const *line, size_t offset,
                                      struct diagnostics *diagnostics);
struct annotation_token reader_take(struct annotation_reader *reader);
bool reader_sees(const struct annotation_reader *reader, const char *text);

/* Each takes the token if it is `text`; reader_expect() fails if it isn't. */
bool reader_accept(struct annotation_reader *reader, const char *text);
bool reader_expect(struct annotation_reader *reader, const char *text);

/* Takes a word. Otherwise it fails, expecting `what`, and the result's text is "". */
struct annotation_token reader_take_word(struct annotation_reader *reader, const char *what);

/* From `first` to the last token taken, as far as they share a line. */
struct location reader_span(const struct annotation_reader *reader, struct location first);

/* Each reports, unless the current annotation has already failed. */
PRINTF_LIKE(4)
void reader_fail(struct annotation_reader *reader, enum rule rule, struct location where,
                 const char *format, ...);
void reader_fail_expecting(struct annotation_reader *reader, const char *what);

/* NULL if it failed. */
struct expression *expression_parse(struct annotation_reader *reader);

/* Adds the annotations from the reader's place to its end. */
void annotations_parse(struct annotations *annotations, struct annotation_reader *reader);

/* Whether the text starts as an annotation does; with `needs_arguments`, as in "block(". */
bool annotation_starts(const char *text, bool needs_arguments);

#endif
