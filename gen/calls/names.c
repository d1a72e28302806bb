#include "calls/names.h"

#include "calls/tokens.h"
#include "calls/value.h"

static struct call_type type_of(CXCursor expression)
{
    return call_type_of(clang_getCursorType(expression));
}

/* Whether the member is only another view of a handle, such as `x.raw`. */
static bool is_view(CXCursor member, const cursor_list *operands)
{
    if (operands->count != 1 ||
        !string_is_among(libclang_spelling(member), " raw native handle get "))
        return false;
    struct call_type owner = type_of(*operands->items[0]);
    /* A mirrored struct counts as a handle too, but its fields are the user's own. */
    return owner.is_handle && (string_starts_with(owner.tag, "kstub_") ||
                               string_equal(type_of(member).tag, "kstub_mem"));
}

/* The one operand that the expression stands for, or NULL. */
static const CXCursor *wrapped(CXCursor expression)
{
    cursor_list operands = operands_of(expression);
    const CXCursor *only = operands.count == 1 ? operands.items[0] : NULL;
    switch (expression.kind) {
    case CXCursor_MemberRefExpr:
        return is_view(expression, &operands) ? only : NULL;
    case CXCursor_CallExpr:
        /* The function comes first, as in kstub_borrow() and kstub_shared_f32_of(). */
        if (operands.count == 2 && clang_Cursor_getNumArguments(expression) == 1 &&
            type_of(expression).is_handle)
            return operands.items[1];
        return only;
    case CXCursor_UnaryOperator:
        return string_is_among(first_token(expression), " & * ") ? only : NULL;
    case CXCursor_UnexposedExpr: /* `.handle = x` */
        return clang_getCursorType(expression).kind == CXType_Void ? only : NULL;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CompoundLiteralExpr:
        /* An array's length or a typeof may come first. */
        return operands.count ? operands.items[operands.count - 1] : NULL;
    case CXCursor_GenericSelectionExpr:
        /* In kstub_borrow_pointer() every choice wraps the same pointer. */
        return operands.count && type_of(expression).is_handle ? operands.items[operands.count - 1]
                                                               : NULL;
    case CXCursor_InitListExpr:
        return only;
    default:
        return NULL;
    }
}

/* A getter counts as its field. */
const char *argument_name(CXCursor expression)
{
    for (const CXCursor *inner = &expression; inner; inner = wrapped(expression))
        expression = bare_expression(*inner);
    if (expression.kind != CXCursor_DeclRefExpr && expression.kind != CXCursor_MemberRefExpr)
        return NULL;
    const char *name = libclang_spelling(expression);
    return *name ? name : NULL;
}
