/* Reading a manifest's JSON values. Each function refuses a value that isn't what it asks for, and
 * then returns an empty one. A NULL key stands for the node itself. */
#ifndef MANIFEST_NODE_H
#define MANIFEST_NODE_H

#include "model/module.h"

#include <jansson.h>

struct manifest_reader {
    const char *path;
    struct module *module;
    struct map types, sources, kernels; /* by name */
    struct diagnostics faults;
};

/* A value, and the way to it from the root. The value is NULL if it is missing or was refused. */
struct node {
    struct manifest_reader *reader;
    json_t *value;
    const struct node *parent;
    const char *key; /* NULL for an element */
    size_t index;
};

/* Declares `struct node item`, and stops at the first fault. */
#define FOR_EACH_ELEMENT(item, object, name)                                                       \
    for (struct node item##_array = node_member(object, name, JSON_ARRAY),                         \
                     item = {(object)->reader, .parent = &item##_array};                           \
         !item.reader->faults.errors &&                                                            \
         (item.value = json_array_get(item##_array.value, item.index));                            \
         item.index++)

struct node node_child(const struct node *node, const char *key); /* of any type, or missing */
bool node_has(const struct node *object, const char *key);

/* `problem` reads after the member's name: "is empty". */
void node_refuse(const struct node *node, const char *key, const char *problem);

/* JSON_TRUE stands for either truth value. */
struct node node_member(const struct node *object, const char *key, json_type type);

bool node_flag(const struct node *object, const char *key);
bool node_optional_flag(const struct node *object, const char *key); /* false if it is missing */
const char *node_string(const struct node *object, const char *key);
const char *node_word(const struct node *object, const char *key); /* a string that isn't empty */
size_t node_size(const struct node *object, const char *key);
uint32_t node_unsigned(const struct node *object, const char *key);

#endif
