/* Errors, warnings and notes: collected during a run, and printed as a compiler would. */
#ifndef SUPPORT_DIAGNOSTIC_H
#define SUPPORT_DIAGNOSTIC_H

#include "support/list.h"
#include "support/text.h"

#include <stdio.h>

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
};

enum rule {
#define RULE(name, id, severity) RULE_##name,
#include "support/rules.def"
#undef RULE
    RULE_COUNT
};

/* Lines and columns count from 1, columns in bytes. Any trailing part may be zero: unknown. */
struct location {
    const char *file;
    unsigned line, column;
    unsigned length;       /* bytes to underline */
    const char *line_text; /* the line, where it can't be read from the file; "" if unknown */
};

/* A place in a text that ends in a NUL. If `where` has a line_text, that is kept up to date too. */
struct text_cursor {
    const char *at;
    struct location where;
};

/* Moves on by `count` bytes, or to the end. */
void text_cursor_advance(struct text_cursor *cursor, size_t count);

struct diagnostic {
    enum rule rule; /* a note that belongs to another diagnostic has that one's */
    struct location where;
    const char *message;
    LIST(struct diagnostic) notes;
};

struct diagnostics {
    LIST(struct diagnostic) all;
    size_t errors;
};

const char *rule_id(enum rule rule);
enum severity rule_severity(enum rule rule);
const char *severity_name(enum severity severity); /* in messages, JSON and SARIF alike */

/* Messages start in lower case, quote names in '', and have no full stop. */
PRINTF_LIKE(4)
struct diagnostic *report(struct diagnostics *diagnostics, enum rule rule, struct location where,
                          const char *format, ...);
PRINTF_LIKE(3)
void report_note(struct diagnostic *diagnostic, struct location where, const char *format, ...);

/* A mistake on the command line. */
#define REPORT_USAGE(diagnostics, ...)                                                             \
    report(diagnostics, RULE_USAGE, (struct location){0}, __VA_ARGS__)

void diagnostics_add(struct diagnostics *to, struct diagnostic *diagnostic);
void diagnostics_append(struct diagnostics *to, const struct diagnostics *from);

/* Prints each with its source line and caret, in colour on a terminal, and an exact repeat once. */
void diagnostics_print(FILE *stream, const struct diagnostics *diagnostics);

/* The text of the location's line without its line ending, or NULL. Not thread-safe. `cache` starts
 * zeroed, and keeps the files that were read. */
struct map;
const char *location_line(struct map *cache, struct location where);

#endif
