/* Writes JSON straight to text. Jansson reads all our JSON, but to write it would need a tree,
 * which takes several times the text's memory, and it can't keep a parameter on one line of an
 * indented file, as a readable diff of a checked-in manifest needs. */
#ifndef SUPPORT_JSON_WRITER_H
#define SUPPORT_JSON_WRITER_H

#include "support/text.h"

/* Zeroed, it is ready for one value. */
struct json_writer {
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
void write_open(struct json_writer *writer, const char *key, char bracket, enum layout layout);
void write_close(struct json_writer *writer, char bracket);

/* Writes nothing if `value` is NULL. The result is UTF-8 whatever `value` is. */
void write_string(struct json_writer *writer, const char *key, const char *value);
void write_unsigned(struct json_writer *writer, const char *key, uint64_t value);
void write_bool(struct json_writer *writer, const char *key, bool value);

/* `json` is a value that is already written out. */
void write_raw(struct json_writer *writer, const char *key, const char *json);

#endif
