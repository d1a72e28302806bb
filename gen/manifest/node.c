#include "manifest/node.h"

static const char *node_path(const struct node *node)
{
    if (!node->parent)
        return "";
    const char *before = node_path(node->parent);
    return node->key ? string_format("%s%s%s", before, *before ? "." : "", node->key)
                     : string_format("%s[%zu]", before, node->index);
}

struct node node_child(const struct node *node, const char *key)
{
    return key ? (struct node){node->reader, json_object_get(node->value, key), node, key, 0}
               : *node;
}

/* Only the first fault is worth reading: the remedy for all is to generate the file again. */
void node_refuse(const struct node *node, const char *key, const char *problem)
{
    struct node wrong = node_child(node, key);
    if (!node->reader->faults.errors)
        report(&node->reader->faults, RULE_BAD_MANIFEST,
               (struct location){.file = node->reader->path},
               "this isn't a manifest from 'kstubgen gen': %s %s",
               wrong.parent ? string_format("'%s'", node_path(&wrong)) : "the whole", problem);
}

struct node node_member(const struct node *object, const char *key, json_type type)
{
    static const char *const problems[] = {
        [JSON_OBJECT] = "must be an object",   [JSON_ARRAY] = "must be an array",
        [JSON_STRING] = "must be a string",    [JSON_INTEGER] = "must be an integer",
        [JSON_TRUE] = "must be true or false",
    };
    if (key && !json_is_object(object->value))
        node_refuse(object, NULL, problems[JSON_OBJECT]);
    struct node node = node_child(object, key);
    if (node.value && (json_is_false(node.value) ? JSON_TRUE : json_typeof(node.value)) == type)
        return node;
    node_refuse(object, key, node.value ? problems[type] : "is missing");
    node.value = NULL;
    return node;
}

bool node_has(const struct node *object, const char *key)
{
    return json_object_get(object->value, key) != NULL;
}

bool node_flag(const struct node *object, const char *key)
{
    const json_t *value = node_member(object, key, JSON_TRUE).value;
    return json_is_true(value);
}

bool node_optional_flag(const struct node *object, const char *key)
{
    return node_has(object, key) && node_flag(object, key);
}

const char *node_string(const struct node *object, const char *key)
{
    const char *string = json_string_value(node_member(object, key, JSON_STRING).value);
    return string ? string : "";
}

const char *node_word(const struct node *object, const char *key)
{
    const char *name = node_string(object, key);
    if (!*name)
        node_refuse(object, key, "is empty");
    return name;
}

size_t node_size(const struct node *object, const char *key)
{
    json_int_t value = json_integer_value(node_member(object, key, JSON_INTEGER).value);
    if (value < 0)
        node_refuse(object, key, "is out of range");
    return (size_t)value;
}

uint32_t node_unsigned(const struct node *object, const char *key)
{
    if (node_size(object, key) > UINT32_MAX)
        node_refuse(object, key, "is out of range");
    return (uint32_t)node_size(object, key);
}
