/* Makes nodes and instructions. */
#include "audit/read/reader.h"
#include "clang/types.h"

const struct node unknown_node = {.kind = NODE_UNKNOWN};

const struct node *integer_node(int64_t value)
{
    return NEW_WITH(struct node, NODE_INTEGER, .integer = value);
}

const struct node *operation_node(enum operator_kind operation, const struct node *left,
                                  const struct node *right)
{
    return NEW_WITH(struct node, NODE_OPERATION, .operation = operation, .left = left,
                    .right = right);
}

static void note_shared(struct reader *reader, struct variable *variable)
{
    variable_list *shared = &reader->body.function->shared;
    const char *name = variable->key ? variable->key : variable->name;
    if (map_get(&reader->body.named, name) == variable)
        return;
    map_put(&reader->body.named, name, variable);
    LIST_ADD(*shared, variable);
}

const struct node *variable_node(struct reader *reader, struct variable *variable)
{
    if (variable->kind == VARIABLE_GLOBAL)
        note_shared(reader, variable);
    else if (variable->owner != reader->body.function)
        variable->is_captured = true;
    return NEW_WITH(struct node, NODE_VARIABLE, .variable = variable);
}

const struct node *field_node(struct reader *reader, const struct node *record,
                              struct variable *field)
{
    note_shared(reader, field);
    return NEW_WITH(struct node, NODE_FIELD, .variable = field, .left = as_place(reader, record));
}

const struct node *element_node(const struct node *array, const struct node *index)
{
    if (!node_is_place(array))
        return pointee_node(array, index);
    return NEW_WITH(struct node, NODE_ELEMENT, .is_indexed = true, .left = array, .right = index);
}

/* With no index it is the first. */
const struct node *pointee_node(const struct node *pointer, const struct node *index)
{
    return NEW_WITH(struct node, NODE_ELEMENT, .left = pointer, .right = index);
}

const struct node *typed_node(const struct node *place, CXType type)
{
    CXType canonical = clang_getCanonicalType(type);
    if (type_is_reference(canonical))
        canonical = clang_getPointeeType(canonical);
    bool is_array = type_is_array(canonical), is_record = type_is_aggregate(canonical);
    if (place->is_array == is_array && place->is_record == is_record)
        return place;
    struct node *typed = NEW_COPY(struct node, place);
    typed->is_array = is_array;
    typed->is_record = is_record;
    return typed;
}

const struct node *temporary_node(struct reader *reader)
{
    return variable_node(reader, new_local(reader, VARIABLE_LOCAL, NULL));
}

const struct node *in_temporary(struct reader *reader, const struct node *value)
{
    struct node *temporary = NEW_COPY(struct node, temporary_node(reader));
    temporary->is_record = value->is_record;
    emit_assign(reader, temporary, value);
    return temporary;
}

const struct node *as_place(struct reader *reader, const struct node *value)
{
    return node_is_place(value) ? value : in_temporary(reader, value);
}

const struct origin *origin_of(struct reader *reader, enum origin_form form, CXType type,
                               CXCursor cursor, const char *name)
{
    return NEW_WITH(struct origin, form, form == ORIGIN_TEXT ? NULL : host_type_of(reader, type),
                    name, cursor.kind == CXCursor_MemberRefExpr, span_of(reader, cursor, name),
                    .function = reader->body.function);
}

/* The variable that the place is a part of, or NULL. */
static struct variable *whole_of(const struct node *place)
{
    while (place->kind == NODE_FIELD || (place->kind == NODE_ELEMENT && place->is_indexed))
        place = place->left;
    return place->kind == NODE_VARIABLE ? place->variable : NULL;
}

const struct node *bare_address(const struct node *place)
{
    struct variable *whole = whole_of(place);
    if (whole)
        whole->is_escaped = true;
    return NEW_WITH(struct node, NODE_ADDRESS, .left = place);
}

const struct node *address_node(struct reader *reader, const struct node *place, CXCursor cursor)
{
    if (place->kind == NODE_FUNCTION)
        return place;
    /* What a reference is bound to says more than the reference does. */
    if (place->kind == NODE_ELEMENT && !place->right && place->left->kind == NODE_VARIABLE &&
        place->left->variable->is_reference)
        return place->left;
    const char *name = node_name(place);
    place = as_place(reader, place);
    struct node *address = NEW_COPY(struct node, bare_address(place));
    enum origin_form form = place->kind == NODE_ELEMENT ? ORIGIN_POINTER : ORIGIN_OBJECT;
    address->origin = origin_of(reader, form, clang_getCursorType(cursor), cursor, name);
    return address;
}

struct instruction *emit(struct reader *reader, enum instruction_kind kind)
{
    struct instruction *instruction = NEW_WITH(struct instruction, .kind = kind);
    LIST_ADD(reader->body.function->code, instruction);
    return instruction;
}

void emit_assign(struct reader *reader, const struct node *target, const struct node *value)
{
    if (!node_is_place(target))
        return;
    struct variable *whole = whole_of(target);
    if (whole && whole->initialiser != reader->body.function)
        whole->is_assigned = true;
    if (whole && whole->owner && whole->owner != reader->body.function)
        whole->is_changed_by_lambda = true;
    struct instruction *instruction = emit(reader, INSTRUCTION_ASSIGN);
    instruction->target = target;
    instruction->value = value;
}

void emit_jump(struct reader *reader, const struct label *label)
{
    emit(reader, label ? INSTRUCTION_JUMP : INSTRUCTION_STOP)->label = label;
}

void emit_branch(struct reader *reader, const struct node *value, const struct label *if_false,
                 const struct label *loop)
{
    struct instruction *branch = emit(reader, INSTRUCTION_BRANCH);
    branch->value = value;
    branch->label = if_false;
    branch->loop = loop;
}

struct label *new_label(struct reader *reader)
{
    struct label *label = NEW_WITH(struct label, SIZE_MAX);
    LIST_ADD(reader->body.all_labels, label);
    return label;
}

void place_label(struct reader *reader, struct label *label)
{
    label->index = reader->body.function->code.count;
}
