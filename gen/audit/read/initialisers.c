/* Initialisers, as an assignment to each part. */
#include "audit/read/reader.h"
#include "clang/types.h"

enum {
    MAX_NUMBERS = 256, /* a longer table of numbers is data, and selects no kernel */
    MAX_ZEROED_FIELDS = 32,
};

/* The items of one pair of braces that are still to be read. */
struct items {
    cursor_list all;
    size_t next;
};

static bool is_designated(CXCursor item)
{
    return item.kind == CXCursor_UnexposedExpr && clang_getCursorType(item).kind == CXType_Void;
}

static bool has_parts(CXType canonical)
{
    return type_is_array(canonical) || type_is_aggregate(canonical);
}

static const struct node *field_place(struct reader *reader, const struct node *record,
                                      CXCursor field)
{
    struct variable *variable = variable_of(reader, field);
    return string_is_identifier(variable->name) ? field_node(reader, record, variable) : record;
}

/* Returns the position of the part that the first designator names. */
static size_t read_designated(struct reader *reader, const struct node *place, CXType type,
                              CXCursor item, const cursor_list *fields)
{
    cursor_list parts = libclang_children(item);
    size_t position = 0;
    for (size_t i = 0; i + 1 < parts.count; i++) {
        if (parts.items[i]->kind == CXCursor_MemberRef) {
            CXCursor field = clang_getCursorReferenced(*parts.items[i]);
            while (!i && position < fields->count &&
                   !clang_equalCursors(*fields->items[position], field))
                position++;
            place = field_place(reader, place, field);
            type = cursor_type(field);
        } else {
            const struct call_value *index = call_value_of(*parts.items[i]);
            position = i ? position : index->magnitude;
            place = element_node(place, integer_node((int64_t)index->magnitude));
            type = clang_getArrayElementType(type);
        }
    }
    if (parts.count > 1 && type.kind != CXType_Invalid)
        read_initialiser(reader, place, type, *parts.items[parts.count - 1]);
    return position;
}

static void read_parts(struct reader *reader, const struct node *place, CXType type,
                       struct items *items, bool has_braces);

static void read_part(struct reader *reader, const struct node *place, CXType type,
                      struct items *items)
{
    CXCursor item = *items->all.items[items->next];
    CXType given = cursor_type(item);
    size_t before = items->next;
    if (has_parts(type) && item.kind != CXCursor_InitListExpr && given.kind != CXType_Record &&
        !(type_is_array(type) && type_is_array(given)))
        read_parts(reader, place, type, items, false);
    else
        read_initialiser(reader, place, type, item);
    items->next += items->next == before;
}

/* A table often ends in an entry that is all zeros. */
static void zero_fields(struct reader *reader, const struct node *place, const cursor_list *fields)
{
    if (place->kind != NODE_ELEMENT || fields->count > MAX_ZEROED_FIELDS)
        return;
    FOR_EACH (CXCursor, field, *fields)
        if (!has_parts(cursor_type(*field)))
            emit_assign(reader, field_place(reader, place, *field), integer_node(0));
}

/* Without braces of its own, the object takes as many items as it has parts. */
static void read_parts(struct reader *reader, const struct node *place, CXType type,
                       struct items *items, bool has_braces)
{
    bool is_array = type_is_array(type);
    cursor_list fields = is_array ? (cursor_list){0} : type_fields(type);
    /* std::array has one field, whose elements are its own. */
    if (fields.count == 1 && library_of(*fields.items[0]) &&
        type_is_array(cursor_type(*fields.items[0]))) {
        read_part(reader, place, cursor_type(*fields.items[0]), items);
        return;
    }
    size_t count = is_array ? (size_t)clang_getArraySize(type) : fields.count;
    if (!is_array && clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl)
        count = count > 0;
    if (items->all.count < count || (items->all.count && is_designated(*items->all.items[0])))
        zero_fields(reader, place, &fields);
    for (size_t position = 0; items->next < items->all.count; position++) {
        CXCursor item = *items->all.items[items->next];
        if (is_designated(item) && has_braces) {
            position = read_designated(reader, place, type, item, &fields);
            items->next++;
        } else if (is_designated(item) || position >= count) {
            return;
        } else if (is_array) {
            read_part(reader, element_node(place, integer_node((int64_t)position)),
                      clang_getArrayElementType(type), items);
        } else {
            read_part(reader, field_place(reader, place, *fields.items[position]),
                      cursor_type(*fields.items[position]), items);
        }
    }
}

static bool is_long_data(CXType type)
{
    CXType element = type_without_arrays(type);
    return element.kind <= CXType_LongDouble &&
           clang_Type_getSizeOf(type) > MAX_NUMBERS * clang_Type_getSizeOf(element);
}

static CXCursor without_wrapping(CXCursor value)
{
    value = without_casts(value);
    return value.kind == CXCursor_CXXFunctionalCastExpr ? without_casts(operands_in(value).last)
                                                        : value;
}

void read_initialiser(struct reader *reader, const struct node *place, CXType type, CXCursor value)
{
    type = clang_getCanonicalType(type);
    if (type_is_reference(type)) {
        emit_assign(reader, place, address_node(reader, read_expression(reader, value), value));
        return;
    }
    place = typed_node(place, type);
    CXCursor bare = type.kind == CXType_Record || place->is_array ? without_wrapping(value) : value;
    if (bare.kind == CXCursor_CallExpr &&
        clang_getCursorReferenced(bare).kind == CXCursor_Constructor) {
        read_construction(reader, place, bare);
    } else if (bare.kind != CXCursor_InitListExpr) {
        emit_assign(reader, place,
                    (place->is_array ? read_expression : read_rvalue)(reader, value));
    } else if (!has_parts(type)) {
        struct operands operands = operands_in(bare);
        emit_assign(reader, place,
                    operands.count ? read_rvalue(reader, operands.last) : integer_node(0));
    } else if (!is_long_data(type) && descend(reader, value)) {
        if (place->kind == NODE_VARIABLE)
            emit_assign(reader, place, &unknown_node);
        read_parts(reader, place, type, &(struct items){.all = operands_of(bare)}, true);
        reader->body.depth--;
    }
}

void read_variable(struct reader *reader, CXCursor declaration)
{
    struct variable *variable = variable_of(reader, declaration);
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    if (variable->kind != VARIABLE_GLOBAL && !clang_Cursor_isNull(value))
        read_initialiser(reader, variable_node(reader, variable), clang_getCursorType(declaration),
                         value);
}
