/* Calls of functions, methods, operators and constructors. */
#include "audit/read/reader.h"

#include "audit/wrappers.h"
#include "clang/types.h"

struct invocation *new_invocation(struct reader *reader, struct function *function, CXCursor call)
{
    const char *name = function ? function->name : NULL;
    return NEW_WITH(struct invocation, function, .name = name, .span = span_of(reader, call, name));
}

void add_argument(struct invocation *invocation, const struct node *value)
{
    LIST_ADD(invocation->arguments,
             NEW_WITH(struct argument, value, .where = invocation->span.where));
}

const struct node *emit_call(struct reader *reader, struct invocation *invocation)
{
    const struct node *result = temporary_node(reader);
    struct instruction *instruction = emit(reader, INSTRUCTION_CALL);
    instruction->invocation = invocation;
    instruction->target = result;
    if (invocation->function && invocation->function->never_returns)
        emit(reader, INSTRUCTION_STOP);
    return result;
}

const struct node *allocated(struct reader *reader, CXCursor cursor)
{
    return emit_call(reader, new_invocation(reader, driver_function(reader, "malloc"), cursor));
}

static void read_arguments(struct reader *reader, struct invocation *invocation, CXType function,
                           const cursor_list *arguments)
{
    bool is_own = !invocation->function || !invocation->function->is_system;
    for (size_t i = 0; i < arguments->count; i++) {
        CXCursor cursor = *arguments->items[i];
        bool binds = reader->is_cxx && type_is_reference(clang_getArgType(function, (unsigned)i));
        add_argument(invocation, binds
                                     ? address_node(reader, read_expression(reader, cursor), cursor)
                                     : read_rvalue(reader, cursor));
        struct argument *argument = invocation->arguments.items[invocation->arguments.count - 1];
        CXType param = clang_getArgType(function, (unsigned)i);
        argument->is_read_only = param.kind == CXType_Invalid
                                     ? !invocation->name || !strstr(invocation->name, "scanf")
                                     : clang_isConstQualifiedType(clang_getPointeeType(param));
        if (!is_own)
            continue;
        struct location where = location_of(reader, cursor, node_name(argument->value));
        argument->where = where.file ? where : argument->where;
        argument->is_kernel = !binds && host_role_of(clang_getCursorType(cursor)) == HOST_KERNEL;
    }
}

/* A va_list is followed as a pointer into the function's other arguments. */
static const struct node *list_place(struct reader *reader, CXCursor list)
{
    return typed_node(read_object(reader, list), clang_getCursorType(clang_getNullCursor()));
}

const struct node *read_va_arg(struct reader *reader, CXCursor list)
{
    const struct node *place = list_place(reader, list);
    const struct node *value = in_temporary(reader, pointee_node(place, NULL));
    emit_assign(reader, place, operation_node(OPERATOR_ADD, place, integer_node(1)));
    return value;
}

/* NULL unless the function is one of the compiler's that moves a value. */
static const struct node *read_builtin(struct reader *reader, const char *name,
                                       const cursor_list *arguments)
{
    if (!arguments->count || !string_starts_with(name, "__builtin_"))
        return NULL;
    CXCursor first = *arguments->items[0];
    struct variable *extras = reader->body.function->extras;
    if (string_equal(name, "__builtin_expect"))
        return read_rvalue(reader, first);
    if (string_equal(name, "__builtin_addressof"))
        return address_node(reader, read_expression(reader, first), first);
    if (string_ends_with(name, "va_start") && extras)
        emit_assign(reader, list_place(reader, first),
                    bare_address(element_node(variable_node(reader, extras), NULL)));
    else if (string_equal(name, "__builtin_va_copy") && arguments->count == 2)
        emit_assign(reader, list_place(reader, first), list_place(reader, *arguments->items[1]));
    else
        return NULL;
    return &unknown_node;
}

/* dlsym() and its kin give the driver's function that they are asked for. */
static const struct node *loaded_function(struct reader *reader, const struct invocation *call)
{
    static const struct config no_config;
    FOR_EACH (struct argument, argument, call->arguments) {
        const struct node *name = argument->value;
        if (name->kind == NODE_STRING && name->origin &&
            wrapper_named(&no_config, name->string, false))
            return NEW_WITH(struct node, NODE_FUNCTION,
                            .function = driver_function(reader, name->string));
    }
    return NULL;
}

static const struct node *finish_call(struct reader *reader, struct invocation *invocation,
                                      CXCursor call, CXType function)
{
    const struct node *result = emit_call(reader, invocation);
    CXType type = clang_getCanonicalType(clang_getResultType(function));
    const struct node *loaded = loaded_function(reader, invocation);
    if (loaded && type.kind == CXType_Pointer)
        return loaded;
    const struct node *out =
        loaded ? invocation->arguments.items[invocation->arguments.count > 1]->value : NULL;
    if (out && out->kind == NODE_ADDRESS &&
        strstr(invocation->name ? invocation->name : "", "GetProcAddress"))
        emit_assign(reader, out->left, loaded);
    return typed_node(type_is_reference(type) ? pointee_node(result, NULL) : result,
                      clang_getCursorType(call));
}

static const struct node *read_indirect(struct reader *reader, CXCursor call,
                                        const cursor_list *arguments)
{
    CXCursor callee = operands_in(call).first;
    CXType type = cursor_type(callee);
    type = type.kind == CXType_Pointer ? clang_getPointeeType(type) : type;
    const struct node *pointer = read_rvalue(reader, callee);
    while (pointer->kind == NODE_ELEMENT && !pointer->right)
        pointer = pointer->left;
    struct invocation *invocation =
        new_invocation(reader, pointer->kind == NODE_FUNCTION ? pointer->function : NULL, call);
    if (!invocation->function) {
        invocation->pointer = pointer;
        invocation->name = node_name(pointer);
        invocation->signature = libclang_type_text(type);
    }
    read_arguments(reader, invocation, type, arguments);
    return finish_call(reader, invocation, call, type);
}

/* A copy of a whole object is followed as such, whatever the class's own code for it. */
static bool is_copy(const struct library_call *call)
{
    CXCursor callee = call->callee->cursor;
    if (callee.kind == CXCursor_Constructor)
        return clang_CXXConstructor_isCopyConstructor(callee) ||
               clang_CXXConstructor_isMoveConstructor(callee);
    return string_equal(call->callee->function.name, "operator=") && call->arguments.count == 1 &&
           clang_equalCursors(clang_getTypeDeclaration(cursor_type(call->object)),
                              clang_getTypeDeclaration(cursor_type(*call->arguments.items[0])));
}

const struct node *read_direct(struct reader *reader, struct library_call *call)
{
    struct callable *callee =
        call->callee ? call->callee : callable_of(reader, clang_getCursorReferenced(call->call));
    call->callee = callee;
    bool is_method =
        callee->cursor.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(callee->cursor);
    if (is_method && !call->made) {
        /* An operator's object is its first argument. */
        bool is_operator =
            call->arguments.items &&
            call->arguments.count > (size_t)clang_Cursor_getNumArguments(callee->cursor) &&
            !clang_Cursor_isVariadic(callee->cursor);
        call->object = is_operator
                           ? *call->arguments.items[0]
                           : operands_in(bare_expression(operands_in(call->call).first)).first;
        call->arguments.items += is_operator;
        call->arguments.count -= is_operator;
    }
    if (is_method && call->arguments.items && is_copy(call)) {
        const struct node *source = read_expression(reader, *call->arguments.items[0]);
        const struct node *target = call->made ? call->made : read_object(reader, call->object);
        emit_assign(reader, target, source);
        return target;
    }
    const struct node *known = callee->library
                                   ? read_library_call(reader, call)
                                   : read_builtin(reader, callee->function.name, &call->arguments);
    if (known)
        return known;
    struct invocation *invocation = new_invocation(reader, &callee->function, call->call);
    if (is_method) {
        const struct node *object = call->made ? call->made : read_object(reader, call->object);
        bool only_reads = callee->function.is_system && clang_CXXMethod_isConst(callee->cursor);
        object = as_place(reader, object);
        add_argument(invocation, only_reads ? &unknown_node : bare_address(object));
    }
    CXType type = cursor_type(callee->cursor);
    read_arguments(reader, invocation, type, &call->arguments);
    return finish_call(reader, invocation, call->call, type);
}

static struct library_call start_call(CXCursor cursor)
{
    struct library_call call = {.call = cursor, .object = clang_getNullCursor()};
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++) {
        CXCursor argument = clang_Cursor_getArgument(cursor, (unsigned)i);
        LIST_ADD(call.arguments, NEW_COPY(CXCursor, &argument));
    }
    return call;
}

void read_construction(struct reader *reader, const struct node *place, CXCursor call)
{
    struct library_call construction = start_call(call);
    construction.made = place;
    read_direct(reader, &construction);
}

const struct node *read_invocation(struct reader *reader, CXCursor call)
{
    CXCursor callee = clang_getCursorReferenced(call);
    if (callee.kind == CXCursor_Constructor) {
        const struct node *made = typed_node(temporary_node(reader), clang_getCursorType(call));
        read_construction(reader, made, call);
        return made;
    }
    struct library_call read = start_call(call);
    /* libclang doesn't name the constructor of a copy that is left out. */
    if (clang_Cursor_isNull(callee) && read.arguments.count == 1 && operands_in(call).count == 1)
        return read_expression(reader, *read.arguments.items[0]);
    /* For get()(x) it names get(). */
    bool is_direct =
        cursor_is_function(callee) && (callee.kind != CXCursor_FunctionDecl || reader->is_cxx ||
                                       operands_in(call).first.kind != CXCursor_CallExpr);
    return is_direct ? read_direct(reader, &read) : read_indirect(reader, call, &read.arguments);
}
