#include "model/type.h"

#include "support/arena.h"
#include "support/map.h"

static const struct number numbers[] = {
    {"i8", "int8_t", NUMBER_SIGNED, 1},    {"u8", "uint8_t", NUMBER_UNSIGNED, 1},
    {"i16", "int16_t", NUMBER_SIGNED, 2},  {"u16", "uint16_t", NUMBER_UNSIGNED, 2},
    {"i32", "int32_t", NUMBER_SIGNED, 4},  {"u32", "uint32_t", NUMBER_UNSIGNED, 4},
    {"i64", "int64_t", NUMBER_SIGNED, 8},  {"u64", "uint64_t", NUMBER_UNSIGNED, 8},
    {"f16", "kstub_f16", NUMBER_FLOAT, 2}, {"bf16", "kstub_bf16", NUMBER_FLOAT, 2},
    {"f32", "float", NUMBER_FLOAT, 4},     {"f64", "double", NUMBER_FLOAT, 8},
    {"bool", "bool", NUMBER_BOOL, 1},
};

static const char *const fixed_names[] = {
    [TYPE_VOID] = "void",
    [TYPE_ADDRESS] = "address",
    [TYPE_TEXTURE] = "texture",
    [TYPE_SURFACE] = "surface",
    [TYPE_IMAGE] = "image",
    [TYPE_SAMPLER] = "sampler",
    [TYPE_UNSUPPORTED] = "unsupported",
};

const struct number *number_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (string_equal(numbers[i].name, name))
            return &numbers[i];
    return NULL;
}

const struct number *number_of(enum number_class class, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i].class == class && numbers[i].size == size)
            return &numbers[i];
    return NULL;
}

const char *type_identifier(const struct type *type)
{
    switch (type->kind) {
    case TYPE_NUMBER:
        return type->number->name;
    case TYPE_VECTOR:
        return string_format("%sx%zu%s", type->number->name, type->count,
                             type->size > type->count * type->number->size ? "a" : "");
    case TYPE_ENUM:
    case TYPE_RECORD:
        return type->name ? type->name : "unnamed";
    case TYPE_ARRAY:
        return string_format("%s_%zu", type_identifier(type->element), type->count);
    default:
        return fixed_names[type->kind];
    }
}

const char *type_name(const struct type *type)
{
    struct text dimensions = {0};
    for (; type->kind == TYPE_ARRAY; type = type->element)
        text_add_format(&dimensions, "[%zu]", type->count);
    const char *keyword = "";
    if (type->kind == TYPE_ENUM)
        keyword = "enum ";
    else if (type->kind == TYPE_RECORD)
        keyword = type->is_union ? "union " : "struct ";
    return string_format("%s%s%s", keyword, type_identifier(type), text_string(&dimensions));
}

struct type *type_of_number(const struct number *number)
{
    return NEW_WITH(struct type, TYPE_NUMBER, number->size, number->size, number->name,
                    .number = number);
}

bool type_is_users(const struct type *type)
{
    return (type->kind == TYPE_RECORD || type->kind == TYPE_ENUM) && !type->is_runtime_type;
}

bool type_is_integer(const struct type *type)
{
    return type->kind == TYPE_ENUM ||
           (type->kind == TYPE_NUMBER && type->number->class != NUMBER_FLOAT);
}

const struct field *type_field(const struct type *record, const char *name)
{
    FOR_EACH (struct field, field, record->fields) {
        if (string_equal(field->name, name))
            return field;
        const struct field *inner = *field->name ? NULL : type_field(field->type, name);
        if (inner)
            return inner;
    }
    return NULL;
}

static void add_parts(type_part_list *parts, struct map *visited, struct type_part part)
{
    for (; part.type->kind == TYPE_ARRAY && !part.type->problem; part.type = part.type->element)
        part.path = string_format("%s[0]", part.path);
    LIST_ADD(*parts, NEW_COPY(struct type_part, &part));
    if (part.type->problem || part.type->kind != TYPE_RECORD ||
        map_add(visited, address_key(part.type), parts))
        return;
    FOR_EACH (struct field, field, part.type->fields) {
        const char *dot = *part.path && *field->name ? "." : "";
        const char *path = string_format("%s%s%s", part.path, dot, field->name);
        add_parts(parts, visited, (struct type_part){field->type, field, path});
    }
}

type_part_list type_parts(const struct type *type, const char *name)
{
    type_part_list parts = {0};
    add_parts(&parts, &(struct map){0}, (struct type_part){type, NULL, name});
    return parts;
}

struct type *type_innermost(struct type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}
