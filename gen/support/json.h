/* What Jansson needs in order to read users' JSON and to write the generator's. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include "support/diagnostic.h"

#include <jansson.h>

/* A file that a user wrote. */
struct json_file {
    const char *path, *what;
    enum rule rule; /* under which it is refused */
    size_t flags;   /* Jansson's */
    json_t *root;
    struct text_cursor start;
};

/* Sets `root` and `start`, or reports why it can't. */
bool json_file_parse(struct json_file *file, struct text content, struct diagnostics *diagnostics);

/* Jansson refuses text that isn't UTF-8, and a user's paths and comments may be Latin-1. NULL gives
 * NULL, for which json_object_set_new() adds no member. */
static inline json_t *json_text(const char *text)
{
    return text ? json_string(string_as_utf8(text)) : NULL;
}

static inline int json_add_to_text(const char *bytes, size_t size, void *text)
{
    text_add_bytes(text, bytes, size);
    return 0;
}

/* The text of a whole file, ending in a newline. */
static inline const char *json_file_text(const json_t *root)
{
    struct text text = {0};
    json_dump_callback(root, json_add_to_text, &text, JSON_INDENT(2));
    text_add_char(&text, '\n');
    return text_string(&text);
}

#endif
