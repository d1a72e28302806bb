/* Writes JSON straight to text, since a tree of a large module would take ten times the memory. */
#ifndef MODEL_MANIFEST_JSON_H
#define MODEL_MANIFEST_JSON_H

#include "support/text.h"

/* Zeroed, it is ready for one value. */
struct writer {
    struct text text;
    unsigned depth;
    unsigned flat_from; /* the depth from which values share a line, or 0 */
    bool needs_comma;
};

enum layout {
    LAYOUT_LINES, /* a line for each member */
    LAYOUT_FLAT,  /* all on one line */
};

/* `key` is NULL inside an array. `bracket` is '{' or '[', and '}' or ']'. */
void write_open(struct writer *writer, const char *key, char bracket, enum layout layout);
void write_close(struct writer *writer, char bracket);

/* Writes nothing if `value` is NULL. The result is UTF-8 whatever `value` is. */
void write_string(struct writer *writer, const char *key, const char *value);
void write_unsigned(struct writer *writer, const char *key, uint64_t value);
void write_bool(struct writer *writer, const char *key, bool value);

/* `json` is a value that is already written out. */
void write_raw(struct writer *writer, const char *key, const char *json);

#endif
