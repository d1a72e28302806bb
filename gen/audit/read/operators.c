/* Operators and conditions. */
#include "audit/read/reader.h"

#include "calls/tokens.h"

static const struct node *negated(const struct node *node)
{
    return operation_node(OPERATOR_EQUAL, node, integer_node(0));
}

static const struct node *combine(const char *word, size_t length, const struct node *left,
                                  const struct node *right)
{
    static const struct {
        const char *word;
        enum operator_kind operation;
        bool swaps, negates;
    } operators[] = {
        {"+", OPERATOR_ADD, false, false},          {"-", OPERATOR_SUBTRACT, false, false},
        {"*", OPERATOR_MULTIPLY, false, false},     {"/", OPERATOR_DIVIDE, false, false},
        {"%", OPERATOR_REMAINDER, false, false},    {"<<", OPERATOR_SHIFT_LEFT, false, false},
        {">>", OPERATOR_SHIFT_RIGHT, false, false}, {"&", OPERATOR_AND, false, false},
        {"|", OPERATOR_OR, false, false},           {"^", OPERATOR_XOR, false, false},
        {"==", OPERATOR_EQUAL, false, false},       {"!=", OPERATOR_EQUAL, false, true},
        {"<", OPERATOR_LESS, false, false},         {">", OPERATOR_LESS, true, false},
        {">=", OPERATOR_LESS, false, true},         {"<=", OPERATOR_LESS, true, true},
    };
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (strlen(operators[i].word) != length || memcmp(operators[i].word, word, length) != 0)
            continue;
        bool swaps = operators[i].swaps;
        const struct node *node =
            operation_node(operators[i].operation, swaps ? right : left, swaps ? left : right);
        return operators[i].negates ? negated(node) : node;
    }
    return &unknown_node;
}

/* Numbers are followed as integers, and pointers by whole elements. */
static bool is_followed(CXCursor cursor)
{
    CXType type = cursor_type(cursor);
    if (type.kind == CXType_Pointer)
        return clang_getPointeeType(type).kind != CXType_Void;
    return type.kind < CXType_Float || type.kind > CXType_LongDouble;
}

const struct node *read_unary(struct reader *reader, CXCursor cursor)
{
    CXCursor operand = operands_in(cursor).first;
    const char *word = unary_operator(cursor);
    if (string_equal(word, "&"))
        return address_node(reader, read_expression(reader, operand), without_casts(operand));
    const struct node *node = read_rvalue(reader, operand);
    if (word && strlen(word) == 1) {
        if (*word == '*')
            return node->kind == NODE_FUNCTION
                       ? node
                       : typed_node(pointee_node(node, NULL), clang_getCursorType(cursor));
        if (*word == '~')
            return operation_node(OPERATOR_XOR, node, integer_node(-1));
        return *word == '!' ? negated(node) : combine(word, 1, integer_node(0), node);
    }
    if (word && *word == '_')
        return string_equal(word, "__extension__") ? node : &unknown_node;
    const struct node *result = word && !word[2] ? node : in_temporary(reader, node);
    emit_assign(reader, node,
                word && is_followed(cursor) ? combine(word, 1, node, integer_node(1))
                                            : &unknown_node);
    return result;
}

/* A macro may hide the operator from an old libclang. Only an assignment leaves its left operand a
 * place, and only that or a comma gives a struct. */
static const char *operator_in(CXCursor cursor, const struct operands *operands)
{
    const char *word = binary_operator(cursor, operands->first, operands->last);
    CXCursor left = operands->first;
    while (!word && left.kind == CXCursor_ParenExpr)
        left = operands_in(left).first;
    if (word || cursor.kind != CXCursor_BinaryOperator)
        return word;
    enum CXCursorKind named = clang_getCursorReferenced(left).kind;
    bool is_place =
        left.kind == CXCursor_ArraySubscriptExpr || left.kind == CXCursor_MemberRefExpr ||
        (left.kind == CXCursor_DeclRefExpr && named != CXCursor_EnumConstantDecl) ||
        (left.kind == CXCursor_UnaryOperator && string_equal(unary_operator(left), "*"));
    if (is_place && clang_equalTypes(cursor_type(left), cursor_type(cursor)))
        return "=";
    return cursor_type(cursor).kind == CXType_Record ? "," : NULL;
}

const struct node *read_choice(struct reader *reader, CXCursor cursor, CXCursor condition,
                               CXCursor if_true, CXCursor if_false)
{
    /* In C++ the choice may be between two objects, to bind a reference or to assign. */
    CXType type = cursor_type(cursor);
    bool is_object = type_is_aggregate(type) ||
                     (type.kind == CXType_Pointer && if_true.kind != CXCursor_UnexposedExpr &&
                      reader->is_cxx && host_role_of(type) == HOST_KERNEL);
    const struct node *result = temporary_node(reader);
    struct label *other = new_label(reader), *end = new_label(reader);
    read_condition(reader, condition, other, NULL);
    for (int truth = 1; truth >= 0; truth--) {
        CXCursor chosen = truth ? if_true : if_false;
        const struct node *value =
            clang_Cursor_isNull(chosen) ? integer_node(truth) : read_rvalue(reader, chosen);
        emit_assign(reader, result, is_object ? bare_address(as_place(reader, value)) : value);
        if (truth)
            emit_jump(reader, end);
        place_label(reader, truth ? other : end);
    }
    return is_object ? typed_node(pointee_node(result, NULL), type) : result;
}

const struct node *read_binary(struct reader *reader, CXCursor cursor)
{
    struct operands operands = operands_in(cursor);
    const char *word = operands.count == 2 ? operator_in(cursor, &operands) : NULL;
    if (word && string_is_among(word, " && || "))
        return read_choice(reader, cursor, cursor, clang_getNullCursor(), clang_getNullCursor());
    const struct node *left = read_rvalue(reader, operands.first);
    const struct node *right = read_rvalue(reader, operands.last);
    if (string_equal(word, ","))
        return right;
    bool assigns = cursor.kind == CXCursor_CompoundAssignOperator;
    if (!string_equal(word, "=")) {
        right = word && is_followed(cursor) ? combine(word, strlen(word) - assigns, left, right)
                                            : &unknown_node;
        if (!assigns)
            return word ? right : constant_of(cursor);
    }
    emit_assign(reader, left, right);
    return left;
}

static void read_either(struct reader *reader, const struct operands *operands,
                        const struct label *if_false, const struct label *loop)
{
    struct label *second = new_label(reader), *taken = new_label(reader);
    read_condition(reader, operands->first, second, loop);
    emit_jump(reader, taken);
    place_label(reader, second);
    read_condition(reader, operands->last, if_false, loop);
    place_label(reader, taken);
}

void read_condition(struct reader *reader, CXCursor cursor, const struct label *if_false,
                    const struct label *loop)
{
    if (!descend(reader, cursor))
        return;
    CXCursor bare = reader->body.has_varargs ? bare_expression(cursor) : without_casts(cursor);
    struct operands operands = operands_in(bare);
    const char *word = bare.kind == CXCursor_BinaryOperator && operands.count == 2
                           ? operator_in(bare, &operands)
                           : NULL;
    if (string_equal(word, "&&")) {
        read_condition(reader, operands.first, if_false, loop);
        read_condition(reader, operands.last, if_false, loop);
    } else if (string_equal(word, "||")) {
        read_either(reader, &operands, if_false, loop);
    } else {
        emit_branch(reader, read_rvalue(reader, bare), if_false, loop);
    }
    reader->body.depth--;
}
