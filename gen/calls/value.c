#include "calls/value.h"

#include "calls/names.h"
#include "calls/overflow.h"
#include "calls/tokens.h"
#include "clang/cursors.h"
#include "clang/types.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"

#include <limits.h>

static const struct {
    enum CXTypeKind first, last;
    enum value_class class;
    bool is_signed;
} type_classes[] = {
    {CXType_Bool, CXType_Bool, VALUE_BOOL, false},
    {CXType_Char_U, CXType_UInt128, VALUE_INTEGER, false},
    {CXType_Char_S, CXType_Int128, VALUE_INTEGER, true},
    {CXType_Float, CXType_LongDouble, VALUE_FLOAT, true},
    {CXType_Float128, CXType_Float16, VALUE_FLOAT, true},
    {CXType_NullPtr, CXType_NullPtr, VALUE_NULL, false},
    {CXType_Record, CXType_Record, VALUE_RECORD, false},
    {CXType_Pointer, CXType_Pointer, VALUE_POINTER, false},
    {CXType_ConstantArray, CXType_ConstantArray, VALUE_POINTER, false},
    {CXType_IncompleteArray, CXType_VariableArray, VALUE_POINTER, false},
    {CXType_Invalid, CXType_Invalid, VALUE_UNKNOWN, false},
    {CXType_Dependent, CXType_Dependent, VALUE_UNKNOWN, false},
};

enum {
    INT_BITS = 32,
    MAX_BASE_DEPTH = 8, /* a template can derive from itself */
    CONSTANT_BITS = 64, /* the most that libclang can evaluate */
};

static void identify(struct call_type *described, CXCursor declaration)
{
    described->identity = cursor_usr(declaration);
    described->tag = libclang_spelling(declaration);
    const char *file = libclang_location(clang_getCursorLocation(declaration)).file;
    described->is_handle =
        string_starts_with(described->tag, "kstub_") || (file && path_is_generated_header(file));
}

static void read_aliases(struct call_type *described, CXType type)
{
    for (CXCursor declaration = clang_getTypeDeclaration(type);
         declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_TypeAliasDecl;
         declaration = clang_getTypeDeclaration(type)) {
        LIST_ADD(described->aliases, libclang_spelling(declaration));
        type = clang_getTypedefDeclUnderlyingType(declaration);
    }
    described->hides_aliases = type.kind != clang_getCanonicalType(type).kind;
}

static void read_pointee(struct call_type *described, CXType pointer)
{
    CXType pointee = pointer.kind == CXType_Pointer ? clang_getPointeeType(pointer)
                                                    : clang_getArrayElementType(pointer);
    /* A canonical array type holds its elements' qualifiers itself. */
    described->points_to_const =
        clang_isConstQualifiedType(pointee) ||
        (pointer.kind != CXType_Pointer && clang_isConstQualifiedType(pointer));
    described->points_to_void = pointee.kind == CXType_Void;
    if (pointee.kind == CXType_Record)
        identify(described, clang_getTypeDeclaration(pointee));
}

static void read_lanes(struct call_type *described, CXType record)
{
    CXCursor declaration = clang_getTypeDeclaration(record);
    if (declaration.kind != CXCursor_UnionDecl)
        return;
    cursor_list fields = cursor_children(declaration, CXCursor_FieldDecl);
    FOR_EACH (CXCursor, field, fields) {
        CXType array = cursor_type(*field);
        if (array.kind != CXType_ConstantArray || !string_equal(libclang_spelling(*field), "s") ||
            clang_Type_getSizeOf(array) != clang_Type_getSizeOf(record))
            continue;
        struct call_type lane = call_type_of(clang_getArrayElementType(array));
        described->lane = NEW_COPY(struct call_type, &lane);
        described->lane_count = (size_t)clang_getArraySize(array);
    }
}

struct call_type call_type_of(CXType type)
{
    struct call_type described = {.class = VALUE_OTHER};
    described.spelling = libclang_type_text(type);
    CXType canonical = clang_getCanonicalType(type);
    described.canonical = libclang_type_text(canonical);
    if (canonical.kind == CXType_Atomic) {
        type = clang_Type_getValueType(canonical);
        canonical = clang_getCanonicalType(type);
    }
    if (type_is_tagged(canonical))
        identify(&described, clang_getTypeDeclaration(canonical));
    if (canonical.kind == CXType_Enum) {
        described.is_enum = true;
        canonical = clang_getCanonicalType(
            clang_getEnumDeclIntegerType(clang_getTypeDeclaration(canonical)));
    }
    for (size_t i = 0; i < COUNT_OF(type_classes); i++) {
        if (canonical.kind >= type_classes[i].first && canonical.kind <= type_classes[i].last) {
            described.class = type_classes[i].class;
            described.is_signed = type_classes[i].is_signed;
        }
    }
    if (described.class == VALUE_POINTER)
        read_pointee(&described, canonical);
    if (described.class == VALUE_RECORD)
        read_lanes(&described, canonical);
    if (described.class == VALUE_INTEGER || described.class == VALUE_FLOAT)
        described.bits = (unsigned)clang_Type_getSizeOf(canonical) * CHAR_BIT;
    if (described.class == VALUE_BOOL)
        described.bits = 1;
    if (described.bits && !described.is_enum)
        read_aliases(&described, type);
    return described;
}

cursor_list operands_of(CXCursor expression)
{
    cursor_list children = libclang_children(expression), operands = {0};
    FOR_EACH (CXCursor, child, children)
        if (clang_isExpression(child->kind))
            LIST_ADD(operands, child);
    return operands;
}

static enum CXChildVisitResult add_operand(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct operands *operands = data;
    if (clang_isExpression(cursor.kind)) {
        if (operands->count < 2)
            *(operands->count ? &operands->second : &operands->first) = cursor;
        operands->last = cursor;
        operands->count++;
    }
    return CXChildVisit_Continue;
}

struct operands operands_in(CXCursor cursor)
{
    struct operands operands = {clang_getNullCursor(), clang_getNullCursor(), clang_getNullCursor(),
                                0};
    clang_visitChildren(cursor, add_operand, &operands);
    return operands;
}

/* Implicit conversions are unexposed, and unlike va_arg() they span just what their operand does.
 */
CXCursor bare_expression(CXCursor expression)
{
    while (expression.kind == CXCursor_ParenExpr || expression.kind == CXCursor_UnexposedExpr) {
        struct operands operands = operands_in(expression);
        if (operands.count != 1 || clang_getCursorType(expression).kind == CXType_Dependent)
            break;
        CXCursor inner = operands.first;
        if (expression.kind == CXCursor_UnexposedExpr &&
            !clang_equalRanges(clang_getCursorExtent(expression), clang_getCursorExtent(inner)))
            break;
        expression = inner;
    }
    return expression;
}

static void evaluate(struct call_value *value, CXCursor expression)
{
    bool is_float = value->type.class == VALUE_FLOAT;
    if (!value->type.bits || (!is_float && value->type.bits > CONSTANT_BITS))
        return;
    CXEvalResult result = clang_Cursor_Evaluate(expression);
    if (!result)
        return;
    value->is_constant = clang_EvalResult_getKind(result) == (is_float ? CXEval_Float : CXEval_Int);
    if (value->is_constant && is_float) {
        value->real = clang_EvalResult_getAsDouble(result);
    } else if (value->is_constant) {
        uint64_t bits = clang_EvalResult_getAsUnsigned(result);
        value->is_negative = !clang_EvalResult_isUnsignedInt(result) && bits > INT64_MAX;
        value->magnitude = value->is_negative ? 0 - bits : bits;
    }
    clang_EvalResult_dispose(result);
}

static void read_binary(struct call_value *value, cursor_list *parts, CXCursor expression,
                        const cursor_list *operands)
{
    const char *word = binary_operator(expression, *operands->items[0], *operands->items[1]);
    /* An operator that can't be read gets the benefit of the doubt. */
    if (!word || string_is_among(word, " < > <= >= == != && || ")) {
        value->is_truth = value->type.bits == INT_BITS && value->type.is_signed;
        if (word)
            return;
    }
    value->operation = word;
    value->selects = !word || string_is_among(word, " & | ^ , ");
    if (string_equal(word, "=") || (value->type.bits > INT_BITS && !value->selects))
        return;
    if (!string_equal(word, ","))
        LIST_ADD(*parts, operands->items[0]);
    if (!word || !string_is_among(word, " << >> "))
        LIST_ADD(*parts, operands->items[1]);
}

/* Returns the operands whose values make up this one. */
static cursor_list read_operator(struct call_value *value, CXCursor expression)
{
    cursor_list operands = operands_of(expression), parts = {0};
    bool is_integer = value->type.class == VALUE_INTEGER;
    if (expression.kind == CXCursor_StmtExpr) {
        cursor_list statements = libclang_children(cursor_child(expression, CXCursor_CompoundStmt));
        value->selects = true;
        if (statements.count && clang_isExpression(statements.items[statements.count - 1]->kind))
            LIST_ADD(parts, statements.items[statements.count - 1]);
    } else if (expression.kind == CXCursor_ConditionalOperator && operands.count == 3) {
        value->selects = true;
        LIST_ADD(parts, operands.items[1]);
        LIST_ADD(parts, operands.items[2]);
    } else if (expression.kind == CXCursor_BinaryOperator && operands.count == 2 && is_integer) {
        read_binary(value, &parts, expression, &operands);
    } else if (expression.kind == CXCursor_UnaryOperator && operands.count == 1 && is_integer) {
        const char *word = first_token(expression);
        value->is_truth = string_equal(word, "!");
        if (string_is_among(word, " + - ~ __extension__ "))
            parts = operands;
    }
    return parts;
}

static void read_reference(struct call_value *value, CXCursor declaration)
{
    if (declaration.kind == CXCursor_EnumConstantDecl) {
        identify(&value->type, clang_getCursorSemanticParent(declaration));
        value->enumerator = libclang_spelling(declaration);
    }
    if (declaration.kind == CXCursor_FieldDecl && clang_Cursor_isBitField(declaration)) {
        int width = clang_getFieldDeclBitWidth(declaration);
        value->is_truth = width == 1 && !value->type.is_signed;
        value->width = width > 0 && (unsigned)width < value->width ? (unsigned)width : value->width;
    }
}

static bool is_from_stdbool(CXCursor literal)
{
    CXSourceLocation spelled = spelled_location(clang_Cursor_getTranslationUnit(literal),
                                                clang_getCursorLocation(literal));
    const char *file = libclang_location(spelled).file;
    return file && string_ends_with(file, "/stdbool.h");
}

static struct call_value *value_of(CXCursor expression, bool in_instance, unsigned depth);

/* Reads each operand once, though it may be both a part and a side of the operation. */
static void read_parts(struct call_value *value, CXCursor expression, const cursor_list *parts,
                       bool in_instance, unsigned depth)
{
    cursor_list sides = value->operation ? operands_of(expression) : (cursor_list){0};
    if (sides.count) {
        value->left = value_of(*sides.items[0], in_instance, depth);
        value->right = value_of(*sides.items[1], in_instance, depth);
    }
    FOR_EACH (CXCursor, part, *parts) {
        if (!sides.count)
            LIST_ADD(value->operands, value_of(*part, in_instance, depth));
        else
            LIST_ADD(value->operands,
                     clang_equalCursors(*part, *sides.items[0]) ? value->left : value->right);
    }
}

/* C's NULL is (void *)0. */
static bool is_null(const struct call_value *value, CXCursor expression)
{
    if (expression.kind == CXCursor_GNUNullExpr)
        return true;
    if (expression.kind != CXCursor_CStyleCastExpr || !value->type.points_to_void)
        return false;
    cursor_list operands = operands_of(expression);
    if (!operands.count)
        return false;
    CXCursor operand = bare_expression(*operands.items[operands.count - 1]);
    return operand.kind == CXCursor_IntegerLiteral && value_of(operand, false, 0)->is_zero_literal;
}

static struct call_value *value_of(CXCursor expression, bool in_instance, unsigned depth)
{
    expression = bare_expression(expression);
    struct call_value *value = NEW(struct call_value);
    value->type = call_type_of(clang_getCursorType(expression));
    if (expression.kind == CXCursor_InitListExpr && value->type.bits) {
        cursor_list braced = operands_of(expression);
        if (braced.count == 1)
            return value_of(*braced.items[0], in_instance, depth);
    }
    value->type.hides_aliases |= in_instance && !value->type.aliases.count;
    value->width = value->type.bits;
    if (is_null(value, expression)) {
        value->type = (struct call_type){.class = VALUE_NULL, .spelling = "NULL"};
        return value;
    }
    /* Braces have no type until a parameter gives them one. */
    if (expression.kind == CXCursor_InitListExpr && value->type.class == VALUE_OTHER)
        value->type.class = VALUE_UNKNOWN;
    evaluate(value, expression);
    value->is_character = expression.kind == CXCursor_CharacterLiteral;
    if (expression.kind == CXCursor_IntegerLiteral) {
        value->is_truth = value->magnitude <= 1 && is_from_stdbool(expression);
        value->is_zero_literal = value->is_constant && !value->magnitude && !value->is_truth;
    } else if (expression.kind == CXCursor_DeclRefExpr ||
               expression.kind == CXCursor_MemberRefExpr) {
        read_reference(value, clang_getCursorReferenced(expression));
    } else if (depth < MAX_EXPRESSION_DEPTH) {
        cursor_list parts = read_operator(value, expression);
        read_parts(value, expression, &parts, in_instance, depth + 1);
    }
    return value;
}

/* Whether a class or one of its bases has a conversion operator, other than a test for null. */
static bool may_convert(CXCursor record, unsigned depth)
{
    CXCursor pattern = clang_getSpecializedCursorTemplate(record);
    cursor_list members = libclang_children(record);
    if (!clang_Cursor_isNull(pattern) && record.kind != CXCursor_ClassTemplate)
        members = libclang_children(pattern);
    FOR_EACH (CXCursor, member, members) {
        if (member->kind == CXCursor_CXXBaseSpecifier && depth < MAX_BASE_DEPTH &&
            may_convert(clang_getTypeDeclaration(clang_getCursorType(*member)), depth + 1))
            return true;
        if ((member->kind == CXCursor_ConversionFunction ||
             clang_getTemplateCursorKind(*member) == CXCursor_ConversionFunction) &&
            clang_getCursorResultType(*member).kind != CXType_Bool)
            return true;
    }
    return false;
}

struct call_value *call_value_of(CXCursor expression)
{
    return value_of(expression, false, 0);
}

struct call_argument *call_argument_of(CXCursor expression, bool in_instance, bool is_converted)
{
    struct call_argument *argument = NEW(struct call_argument);
    argument->value = value_of(expression, in_instance, 0);
    argument->name = argument_name(expression);
    argument->narrow_product = find_narrow_product(expression);
    argument->where = libclang_range_location(clang_getCursorExtent(expression));
    CXType type = cursor_type(expression);
    if (!is_converted && type.kind == CXType_Record &&
        may_convert(clang_getTypeDeclaration(type), 0))
        argument->value->type.class = VALUE_UNKNOWN;
    return argument;
}
