/* Expressions. What has a side effect or makes a choice becomes instructions. */
#include "audit/read/reader.h"

#include "calls/tokens.h"
#include "clang/types.h"
#include "support/input_limits.h"

enum {
    MAX_NAME_BYTES = 4096
};

/* The caller takes one from the depth afterwards, if this returns true. */
bool descend(struct reader *reader, CXCursor cursor)
{
    if (reader->body.depth < MAX_CODE_DEPTH) {
        reader->body.depth++;
        return true;
    }
    if (!reader->diagnostics->errors)
        report(reader->diagnostics, RULE_INPUT_LIMIT, location_of(reader, cursor, NULL),
               "this code is nested more than %d deep, which the audit doesn't read",
               MAX_CODE_DEPTH);
    return false;
}

const struct node *constant_of(CXCursor cursor)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return &unknown_node;
    const struct node *node = clang_EvalResult_getKind(result) != CXEval_Int ? &unknown_node
                              : clang_EvalResult_isUnsignedInt(result)
                                  ? integer_node((int64_t)clang_EvalResult_getAsUnsigned(result))
                                  : integer_node(clang_EvalResult_getAsLongLong(result));
    clang_EvalResult_dispose(result);
    return node;
}

/* Escapes stay as they are written, since no kernel's name has any. */
static const struct node *read_string(struct reader *reader, CXCursor cursor)
{
    const char *quoted = libclang_spelling(cursor), *start = strchr(quoted, '"');
    if (!start || !start[1])
        return &unknown_node;
    const char *text = string_copy_bytes(start + 1, strlen(start) - 2);
    struct node *node = NEW_WITH(struct node, NODE_STRING, .string = text);
    if (string_is_identifier(text) && strlen(text) < MAX_NAME_BYTES) {
        LIST_ADD(reader->body.function->strings, text);
        node->origin = origin_of(reader, ORIGIN_TEXT, clang_getCursorType(cursor), cursor, quoted);
    } else if (strchr(text, '(') &&
               (strstr(text, "kernel ") || strstr(text, "__global__") || strstr(text, ".entry"))) {
        LIST_ADD(reader->unit->kernel_texts, text);
    }
    return node;
}

static const struct node *through_reference(const struct node *node, CXCursor use)
{
    return typed_node(node->variable->is_reference ? pointee_node(node, NULL) : node,
                      clang_getCursorType(use));
}

static const struct node *read_reference(struct reader *reader, CXCursor cursor)
{
    CXCursor target = clang_getCursorReferenced(cursor);
    if (target.kind == CXCursor_EnumConstantDecl)
        return integer_node(clang_getEnumConstantDeclValue(target));
    if (cursor_is_function(target))
        return NEW_WITH(struct node, NODE_FUNCTION,
                        .function = &callable_of(reader, target)->function);
    if (target.kind != CXCursor_VarDecl && target.kind != CXCursor_ParmDecl) {
        /* An instance's template argument hangs below the reference. */
        struct operands operands = operands_in(cursor);
        return operands.count ? read_expression(reader, operands.last) : &unknown_node;
    }
    struct variable *variable = variable_of(reader, target);
    const struct node *constant =
        variable->is_const && variable->kind == VARIABLE_GLOBAL && !variable->initialiser
            ? constant_of(cursor)
            : &unknown_node;
    if (constant->kind == NODE_INTEGER)
        return constant;
    const struct node *node = variable_node(reader, variable);
    /* libclang gives a parameter the array type that it was written with. */
    if (target.kind == CXCursor_ParmDecl && !variable->is_reference &&
        type_is_array(cursor_type(cursor)))
        return node;
    return through_reference(node, cursor);
}

static const struct node *read_this(struct reader *reader)
{
    const variable_list *params = &reader->body.function->params;
    return params->count && string_equal(params->items[0]->name, "this")
               ? variable_node(reader, params->items[0])
               : &unknown_node;
}

const struct node *read_object(struct reader *reader, CXCursor object)
{
    if (clang_Cursor_isNull(object))
        return pointee_node(read_this(reader), NULL);
    CXType type = cursor_type(object);
    if (type.kind == CXType_Pointer || type_is_array(type))
        return typed_node(pointee_node(read_rvalue(reader, object), NULL),
                          clang_getPointeeType(type));
    return read_expression(reader, object);
}

static const struct node *read_member(struct reader *reader, CXCursor cursor)
{
    CXCursor field = clang_getCursorReferenced(cursor);
    if (field.kind == CXCursor_VarDecl || field.kind == CXCursor_EnumConstantDecl)
        return read_reference(reader, cursor);
    const struct node *record = read_object(reader, operands_in(cursor).first);
    if (field.kind != CXCursor_FieldDecl)
        return record;
    struct variable *variable = variable_of(reader, field);
    /* An anonymous member isn't always shown, and an entry of a map stands for its value. */
    if (!string_is_identifier(variable->name) ||
        (string_equal(variable->name, "second") && library_of(field)))
        return typed_node(record, clang_getCursorType(cursor));
    return through_reference(field_node(reader, record, variable), cursor);
}

static const struct node *read_subscript(struct reader *reader, CXCursor cursor)
{
    struct operands operands = operands_in(cursor);
    if (operands.count != 2)
        return &unknown_node;
    const struct node *base = read_expression(reader, operands.first);
    const struct node *index = read_rvalue(reader, operands.second);
    return typed_node(base->is_array ? element_node(base, index) : pointee_node(base, index),
                      clang_getCursorType(cursor));
}

CXCursor without_casts(CXCursor cursor)
{
    while (cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_ParenExpr) {
        struct operands operands = operands_in(cursor);
        if (operands.count != 1)
            break;
        cursor = operands.first;
    }
    return cursor;
}

static const struct node *decayed(struct reader *reader, const struct node *node, CXCursor cursor)
{
    if (!node->is_array || !node_is_place(node))
        return node;
    cursor = without_casts(cursor);
    struct node *address = NEW_COPY(struct node, bare_address(element_node(node, NULL)));
    struct origin *origin =
        NEW_COPY(struct origin, origin_of(reader, ORIGIN_ARRAY, clang_getCursorType(cursor), cursor,
                                          node_name(node)));
    if (node->kind == NODE_FIELD && string_equal(node->variable->name, "addresses"))
        origin->pack = pack_of(reader, clang_getCursorReferenced(cursor));
    address->origin = origin;
    return address;
}

const struct node *read_rvalue(struct reader *reader, CXCursor cursor)
{
    return decayed(reader, read_expression(reader, cursor), cursor);
}

static bool is_void_pointer(CXType canonical)
{
    return canonical.kind == CXType_Pointer && clang_getPointeeType(canonical).kind == CXType_Void;
}

/* A cast changes nothing that is followed, but one to void * is the last to know the type. */
static const struct node *read_cast(struct reader *reader, CXCursor cursor, CXCursor operand)
{
    const struct node *node = read_expression(reader, operand);
    if (!is_void_pointer(cursor_type(cursor)))
        return node;
    node = decayed(reader, node, operand);
    CXType from = cursor_type(operand);
    if (is_void_pointer(from) || node->kind == NODE_ADDRESS || node->kind == NODE_STRING ||
        (node->kind == NODE_INTEGER && !node->integer) || from.kind == CXType_NullPtr)
        return node;
    CXType written = clang_getCursorType(operand);
    CXType pointee = clang_getPointeeType(written.kind == CXType_Pointer ? written : from);
    pointee = type_is_array(from) ? clang_getArrayElementType(from) : pointee;
    bool is_pointer = pointee.kind != CXType_Invalid && host_role_of(from) == HOST_PLAIN;
    const struct origin *origin =
        origin_of(reader, is_pointer ? ORIGIN_POINTER : ORIGIN_VALUE,
                  is_pointer ? pointee : written, without_casts(operand), node_name(node));
    return NEW_WITH(struct node, NODE_ERASE, .left = node, .origin = origin);
}

static const struct node *read_statement_expression(struct reader *reader, CXCursor cursor)
{
    cursor_list statements = libclang_children(cursor_child(cursor, CXCursor_CompoundStmt));
    CXCursor outer = reader->body.statement;
    const struct node *result = &unknown_node;
    for (size_t i = 0; i < statements.count; i++) {
        if (i + 1 == statements.count && clang_isExpression(statements.items[i]->kind))
            result = in_temporary(reader, read_rvalue(reader, *statements.items[i]));
        else
            read_statement(reader, *statements.items[i]);
    }
    reader->body.statement = outer;
    return result;
}

static const struct node *read_braces(struct reader *reader, CXCursor cursor, CXCursor list)
{
    const struct node *made = typed_node(temporary_node(reader), clang_getCursorType(cursor));
    read_initialiser(reader, made, clang_getCursorType(cursor), list);
    return made;
}

static const struct node *read_new(struct reader *reader, CXCursor cursor)
{
    const struct node *pointer = allocated(reader, cursor);
    CXCursor value = operands_in(cursor).last;
    if (value.kind == CXCursor_CallExpr || value.kind == CXCursor_InitListExpr)
        read_initialiser(reader, pointee_node(pointer, NULL), clang_getCursorType(value), value);
    return pointer;
}

/* Its body is read as its closure's method. What it captures is the enclosing function's own. */
static const struct node *read_lambda(struct reader *reader, CXCursor cursor)
{
    cursor_list methods =
        cursor_children(clang_getTypeDeclaration(cursor_type(cursor)), CXCursor_CXXMethod);
    FOR_EACH (CXCursor, method, methods)
        callable_of(reader, *method);
    return &unknown_node;
}

static const struct node *read_initializer_list(struct reader *reader, CXCursor cursor,
                                                CXCursor array)
{
    const struct node *list =
        typed_node(read_expression(reader, array), clang_getCursorType(cursor));
    emit_assign(reader, field_node(reader, list, reader->size_field),
                integer_node(clang_getArraySize(cursor_type(array))));
    return list;
}

/* libclang doesn't say which is selected, but that one has the type of the whole. */
static const struct node *read_generic(struct reader *reader, CXCursor cursor)
{
    cursor_list operands = operands_of(cursor), alike = {0};
    for (size_t i = 1; i < operands.count; i++)
        if (clang_equalTypes(cursor_type(*operands.items[i]), cursor_type(cursor)))
            LIST_ADD(alike, operands.items[i]);
    return alike.count == 1 ? read_expression(reader, *alike.items[0]) : &unknown_node;
}

static const struct node *read_other(struct reader *reader, CXCursor cursor)
{
    struct operands operands = operands_in(cursor);
    if (operands.count == 1 && cursor.kind == CXCursor_UnexposedExpr && reader->body.has_varargs &&
        clang_equalCursors(bare_expression(cursor), cursor) &&
        string_equal(first_token(cursor), "__builtin_va_arg"))
        return read_va_arg(reader, operands.first);
    if (operands.count == 1 && type_is_array(cursor_type(operands.first)) &&
        type_is_aggregate(cursor_type(cursor)))
        return read_initializer_list(reader, cursor, operands.first);
    if (operands.count == 1)
        return read_cast(reader, cursor, operands.first);
    if (!operands.count)
        return constant_of(cursor);
    cursor_list all = operands_of(cursor);
    FOR_EACH (CXCursor, operand, all)
        read_expression(reader, *operand);
    return &unknown_node;
}

static const struct node *read_kind(struct reader *reader, CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
        return read_reference(reader, cursor);
    case CXCursor_MemberRefExpr:
        return read_member(reader, cursor);
    case CXCursor_ArraySubscriptExpr:
        return read_subscript(reader, cursor);
    case CXCursor_CallExpr:
        return read_invocation(reader, cursor);
    case CXCursor_StringLiteral:
        return read_string(reader, cursor);
    case CXCursor_UnaryOperator:
        return read_unary(reader, cursor);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return read_binary(reader, cursor);
    case CXCursor_ConditionalOperator: {
        struct operands operands = operands_in(cursor);
        return read_choice(reader, cursor, operands.first, operands.second, operands.last);
    }
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return read_cast(reader, cursor, operands_in(cursor).last);
    case CXCursor_CompoundLiteralExpr:
        return read_braces(reader, cursor, operands_in(cursor).last);
    case CXCursor_InitListExpr:
        return read_braces(reader, cursor, cursor);
    case CXCursor_GenericSelectionExpr:
        return read_generic(reader, cursor);
    case CXCursor_StmtExpr:
        return read_statement_expression(reader, cursor);
    case CXCursor_CXXThisExpr:
        return read_this(reader);
    case CXCursor_CXXNewExpr:
        return read_new(reader, cursor);
    case CXCursor_LambdaExpr:
        return read_lambda(reader, cursor);
    case CXCursor_CXXThrowExpr:
        emit(reader, INSTRUCTION_STOP);
        return &unknown_node;
    case CXCursor_GNUNullExpr:
    case CXCursor_CXXNullPtrLiteralExpr:
        return integer_node(0);
    case CXCursor_FloatingLiteral:
        return &unknown_node;
    case CXCursor_UnaryExpr: /* sizeof */
    case CXCursor_SizeOfPackExpr:
        return constant_of(cursor);
    default:
        return read_other(reader, cursor);
    }
}

const struct node *read_expression(struct reader *reader, CXCursor cursor)
{
    if (!clang_isExpression(cursor.kind) || !descend(reader, cursor))
        return &unknown_node;
    const struct node *node = read_kind(reader, cursor);
    reader->body.depth--;
    return node;
}
