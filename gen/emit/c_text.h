/* Pieces of C. Whatever the user wrote passes through here, and so stays text. */
#ifndef EMIT_C_TEXT_H
#define EMIT_C_TEXT_H

#include "model/module.h"
#include "support/map.h"

/* A string literal, quotes included. For NULL, "NULL". */
const char *c_string(const char *string);

/* The same for any bytes, as adjacent literals on lines of their own. */
const char *c_string_lines(const char *bytes, size_t size);

/* The text, fit to stand inside a block comment, with " *" before each line but the first. */
const char *c_comment_text(const char *text);

const char *c_integer(int64_t value, bool is_unsigned);

/* "float x", "kstub_mem *x". */
const char *c_declaration(const char *type, const char *name);

/* The items with commas or another separator between, in lines that have room for two levels of
 * indentation. */
const char *c_list(const string_list *items);
const char *c_lines(const string_list *items, const char *separator);

/* What C and C++ reserve, and the user's types that generated code names. */
struct reserved_names {
    struct map words;
    const char *module_prefix;
};

struct reserved_names c_reserved_names(const struct module *module);

/* Whether the header can do without a macro of this name. */
bool c_may_undefine(const struct reserved_names *reserved, const char *name);

/* An identifier for each of `wanted`: the same name wherever that is allowed and not yet in
 * `taken`, to which the results are added. */
string_list c_identifiers(const struct reserved_names *reserved, struct map *taken,
                          const string_list *wanted);

#endif
