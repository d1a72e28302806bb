/* What C++'s strings, containers and smart pointers do with a value. A string or a smart pointer is
 * followed as the one value that it holds, and a container as an array. */
#include "audit/read/reader.h"
#include "clang/types.h"

#define STRINGS " basic_string basic_string_view "
#define SEQUENCES " vector array deque list initializer_list span "
#define MAPS " map unordered_map "

bool is_call(const struct library_call *call, const char *names)
{
    return string_is_among(call->callee->function.name, names);
}

static bool is_of(const struct library_call *call, const char *classes)
{
    return *call->callee->owner && string_is_among(call->callee->owner, classes);
}

const struct node *argument_node(struct reader *reader, const struct library_call *call,
                                 size_t index)
{
    if (index >= call->arguments.count)
        return &unknown_node;
    /* A character that joins a string must not be spelt as a number. */
    const struct node *node = read_rvalue(reader, *call->arguments.items[index]);
    enum CXTypeKind kind = cursor_type(*call->arguments.items[index]).kind;
    if (kind != CXType_Char_S && kind != CXType_Char_U)
        return node;
    return node->kind == NODE_INTEGER ? NEW_WITH(struct node, NODE_STRING,
                                                 .string = string_format("%c", (int)node->integer))
                                      : &unknown_node;
}

size_t written_count(const struct library_call *call)
{
    size_t count = call->arguments.count;
    while (count &&
           !libclang_location(clang_getCursorLocation(*call->arguments.items[count - 1])).file)
        count--;
    return count;
}

const struct node *assigned(struct reader *reader, const struct node *target,
                            const struct node *value)
{
    emit_assign(reader, target, value);
    return target;
}

static const struct node *read_string_method(struct reader *reader, const struct library_call *call)
{
    static const struct node empty = {NODE_STRING, .string = ""};
    size_t count = written_count(call);
    if (call->made)
        return count > 1
                   ? NULL
                   : assigned(reader, call->made, count ? argument_node(reader, call, 0) : &empty);
    if (is_call(call, " c_str data ") || call->callee->cursor.kind == CXCursor_ConversionFunction)
        return read_object(reader, call->object);
    if (count != 1 || !is_call(call, " operator= assign operator+= append "))
        return NULL;
    const struct node *string = read_object(reader, call->object);
    const struct node *value = argument_node(reader, call, 0);
    return assigned(
        reader, string,
        is_call(call, " operator= assign ") ? value : operation_node(OPERATOR_JOIN, string, value));
}

static const struct node *size_of(struct reader *reader, const struct node *container)
{
    return field_node(reader, container, reader->size_field);
}

/* A pair is written as its constructor's call, or as std::make_pair(). */
static void add_entry(struct reader *reader, const struct node *map, CXCursor pair)
{
    pair = without_casts(pair);
    while (clang_Cursor_getNumArguments(pair) == 1)
        pair = without_casts(clang_Cursor_getArgument(pair, 0));
    bool is_written = clang_Cursor_getNumArguments(pair) == 2;
    const struct node *key =
        is_written ? read_rvalue(reader, clang_Cursor_getArgument(pair, 0)) : &unknown_node;
    emit_assign(reader, element_node(map, key),
                read_rvalue(reader, is_written ? clang_Cursor_getArgument(pair, 1) : pair));
}

static const struct node *make_container(struct reader *reader, const struct library_call *call)
{
    CXCursor list =
        written_count(call) ? without_casts(*call->arguments.items[0]) : clang_getNullCursor();
    if (written_count(call) == 1 && call_type_of(cursor_type(list)).class == VALUE_INTEGER) {
        emit_assign(reader, call->made, &unknown_node);
        return assigned(reader, size_of(reader, call->made), argument_node(reader, call, 0));
    }
    if (written_count(call) && list.kind != CXCursor_InitListExpr)
        return NULL;
    cursor_list items = written_count(call) ? operands_of(list) : (cursor_list){0};
    emit_assign(reader, call->made, &unknown_node);
    for (size_t i = 0; i < items.count; i++) {
        if (is_of(call, MAPS))
            add_entry(reader, call->made, *items.items[i]);
        else
            read_initialiser(reader, element_node(call->made, integer_node((int64_t)i)),
                             clang_getArrayElementType(cursor_type(list)), *items.items[i]);
    }
    if (!is_of(call, MAPS))
        emit_assign(reader, size_of(reader, call->made), integer_node((int64_t)items.count));
    return call->made;
}

/* Makes an object from the call's arguments, as emplace_back() and std::make_unique() do. libclang
 * doesn't show their choice of constructor, so the number of arguments must tell. */
static void construct(struct reader *reader, const struct library_call *call,
                      const struct node *place, CXType type)
{
    cursor_list constructors = cursor_children(type_definition(type), CXCursor_Constructor),
                suited = {0};
    FOR_EACH (CXCursor, constructor, constructors)
        if ((size_t)clang_Cursor_getNumArguments(*constructor) == call->arguments.count &&
            !clang_CXXConstructor_isCopyConstructor(*constructor) &&
            !clang_CXXConstructor_isMoveConstructor(*constructor))
            LIST_ADD(suited, constructor);
    bool is_copy = call->arguments.count == 1 &&
                   (!type_is_aggregate(type) ||
                    clang_equalCursors(type_definition(type),
                                       type_definition(cursor_type(*call->arguments.items[0]))));
    place = typed_node(place, type);
    if (host_role_of(type) == HOST_KERNEL)
        emit_assign(reader, place, create_kernel(reader, call));
    else if (is_copy)
        emit_assign(reader, place, argument_node(reader, call, 0));
    else if (suited.count == 1)
        read_direct(reader,
                    &(struct library_call){callable_of(reader, *suited.items[0]), call->call,
                                           clang_getNullCursor(), call->arguments, place});
}

static const struct node *append(struct reader *reader, const struct library_call *call,
                                 const struct node *container)
{
    CXType element = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(
        cursor_type(clang_getCursorSemanticParent(call->callee->cursor)), 0));
    const struct node *size = size_of(reader, container);
    const struct node *index = in_temporary(reader, operation_node(OPERATOR_OR_ZERO, size, NULL));
    emit_assign(reader, size, operation_node(OPERATOR_ADD, index, integer_node(1)));
    construct(reader, call, element_node(container, index), element);
    return typed_node(element_node(container, index), element);
}

static const struct node *read_container_method(struct reader *reader,
                                                const struct library_call *call)
{
    if (call->made)
        return make_container(reader, call);
    const struct node *container = read_object(reader, call->object);
    container = as_place(reader, container);
    CXType type = clang_getCursorType(call->call);
    bool is_map = is_of(call, MAPS);
    const struct node *size = size_of(reader, container);
    if (is_call(call, " operator[] at "))
        return typed_node(element_node(container, argument_node(reader, call, 0)), type);
    if (is_call(call, " front "))
        return typed_node(element_node(container, NULL), type);
    if (is_call(call, " back "))
        return typed_node(
            element_node(container, operation_node(OPERATOR_SUBTRACT, size, integer_node(1))),
            type);
    if (is_call(call, " find begin data "))
        return bare_address(
            element_node(container, is_map ? argument_node(reader, call, 0) : NULL));
    if (is_call(call, " size ") && is_of(call, " array "))
        return integer_node(clang_getArraySize(cursor_type(cursor_child(
            clang_getCursorSemanticParent(call->callee->cursor), CXCursor_FieldDecl))));
    if (is_call(call, " size "))
        return size;
    if (is_call(call, " push_back emplace_back "))
        return append(reader, call, container);
    if (is_map && is_call(call, " insert emplace try_emplace insert_or_assign ")) {
        if (call->arguments.count == 1)
            add_entry(reader, container, *call->arguments.items[0]);
        else
            emit_assign(reader, element_node(container, argument_node(reader, call, 0)),
                        argument_node(reader, call, 1));
    } else if (is_call(call, " clear resize ")) {
        if (is_call(call, " clear "))
            emit_assign(reader, container, &unknown_node);
        emit_assign(reader, size,
                    is_call(call, " clear ") ? integer_node(0) : argument_node(reader, call, 0));
    } else if (is_call(call, " pop_back ")) {
        emit_assign(reader, size, operation_node(OPERATOR_SUBTRACT, size, integer_node(1)));
        emit_assign(reader, element_node(container, size), integer_node(0));
    } else if (!clang_CXXMethod_isConst(call->callee->cursor) && !is_call(call, " reserve end ")) {
        struct invocation *change =
            new_invocation(reader, driver_function(reader, "container"), call->call);
        add_argument(change, bare_address(container));
        emit_call(reader, change);
    }
    return &unknown_node;
}

/* Smart pointers and iterators. */
static const struct node *read_pointer_method(struct reader *reader,
                                              const struct library_call *call)
{
    if (call->made)
        return call->arguments.count ? assigned(reader, call->made, argument_node(reader, call, 0))
                                     : NULL;
    if (is_call(call, " operator-> get "))
        return read_object(reader, call->object);
    if (is_call(call, " operator* operator[] "))
        return typed_node(
            pointee_node(read_object(reader, call->object),
                         call->arguments.count ? argument_node(reader, call, 0) : NULL),
            clang_getCursorType(call->call));
    if (is_call(call, " reset operator= ") && written_count(call) == 1)
        return assigned(reader, read_object(reader, call->object), argument_node(reader, call, 0));
    return NULL;
}

static const struct node *read_standard_function(struct reader *reader,
                                                 const struct library_call *call)
{
    if (call->arguments.count == 2 && is_call(call, " operator+ ") &&
        !type_is_aggregate(cursor_type(call->call)))
        return operation_node(OPERATOR_JOIN, argument_node(reader, call, 0),
                              argument_node(reader, call, 1));
    if (call->arguments.count == 2 && is_call(call, " swap ")) {
        const struct node *first = read_expression(reader, *call->arguments.items[0]);
        const struct node *second = read_expression(reader, *call->arguments.items[1]);
        const struct node *kept = in_temporary(reader, first);
        return assigned(reader, second, (emit_assign(reader, first, second), kept));
    }
    if (is_call(call, " make_unique make_shared ")) {
        const struct node *pointer = allocated(reader, call->call);
        construct(reader, call, pointee_node(pointer, NULL),
                  clang_getCanonicalType(
                      clang_Type_getTemplateArgumentAsType(cursor_type(call->call), 0)));
        return pointer;
    }
    if (call->arguments.count != 1)
        return NULL;
    CXCursor only = *call->arguments.items[0];
    if (is_call(call, " addressof "))
        return address_node(reader, read_expression(reader, only), only);
    if (is_call(call, " size ") && type_is_array(cursor_type(only)))
        return integer_node(clang_getArraySize(cursor_type(only)));
    if (is_call(call, " to_string "))
        return operation_node(OPERATOR_JOIN, NEW_WITH(struct node, NODE_STRING, .string = ""),
                              read_rvalue(reader, only));
    return is_call(call, " move forward as_const ") ? read_expression(reader, only) : NULL;
}

const struct node *read_library_call(struct reader *reader, const struct library_call *call)
{
    const char *owner = call->callee->owner;
    if (string_equal(call->callee->library, "cl"))
        return read_binding(reader, call);
    if (!*owner)
        return read_standard_function(reader, call);
    if (is_of(call, STRINGS))
        return read_string_method(reader, call);
    if (is_of(call, SEQUENCES) || is_of(call, MAPS))
        return read_container_method(reader, call);
    return strstr(owner, "_ptr") || strstr(owner, "iterator") ? read_pointer_method(reader, call)
                                                              : NULL;
}
