/* OpenCL's C++ bindings, as the C calls that they make. A cl::Kernel is followed as its handle. */
#include "audit/read/reader.h"

/* Calls the C function that a binding stands for. Arguments that are NULL don't matter. */
static const struct node *call_driver(struct reader *reader, const struct library_call *call,
                                      const char *name, const struct node *const *arguments,
                                      size_t count)
{
    struct invocation *invocation =
        new_invocation(reader, driver_function(reader, name), call->call);
    for (size_t i = 0; i < count; i++)
        add_argument(invocation, arguments[i] ? arguments[i] : &unknown_node);
    return emit_call(reader, invocation);
}

const struct node *create_kernel(struct reader *reader, const struct library_call *call)
{
    if (written_count(call) < 2 ||
        host_role_of(cursor_type(*call->arguments.items[0])) == HOST_KERNEL)
        return written_count(call) ? argument_node(reader, call, 0) : integer_node(0);
    const struct node *arguments[3] = {NULL, argument_node(reader, call, 1)};
    return call_driver(reader, call, "clCreateKernel", arguments, COUNT_OF(arguments));
}

static const struct node *set_argument(struct reader *reader, const struct library_call *call,
                                       const struct node *kernel, const struct node *index,
                                       CXCursor value)
{
    CXType type = cursor_type(value);
    enum host_role role = host_role_of(type);
    const struct node *arguments[4] = {kernel, index};
    const struct node *node = read_expression(reader, value);
    bool is_shared_virtual =
        role == HOST_PLAIN &&
        (type.kind == CXType_Pointer ||
         (type.kind == CXType_Record &&
          string_equal(library_of(clang_getTypeDeclaration(type)), "std") &&
          !string_equal(libclang_spelling(clang_getTypeDeclaration(type)), "array")));
    if (is_shared_virtual)
        return call_driver(reader, call, "clSetKernelArgSVMPointer", arguments, 3);
    if (role != HOST_LOCAL_SPACE)
        arguments[2] =
            integer_node(role == HOST_PLAIN ? clang_Type_getSizeOf(type) : (int64_t)sizeof(void *));
    arguments[3] = role == HOST_LOCAL_SPACE ? integer_node(0) : address_node(reader, node, value);
    return call_driver(reader, call, "clSetKernelArg", arguments, COUNT_OF(arguments));
}

static const struct node *launch(struct reader *reader, const struct library_call *call,
                                 const struct node *kernel)
{
    const struct node *arguments[5] = {NULL, kernel};
    return call_driver(reader, call, "clEnqueueTask", arguments, COUNT_OF(arguments));
}

const struct node *read_binding(struct reader *reader, const struct library_call *call)
{
    size_t count = call->arguments.count;
    if (call->made)
        return host_role_of(cursor_type(call->call)) == HOST_KERNEL
                   ? assigned(reader, call->made, create_kernel(reader, call))
                   : NULL;
    if (is_call(call, " enqueueNDRangeKernel enqueueTask "))
        return launch(reader, call, argument_node(reader, call, 0));
    CXType object = cursor_type(bare_expression(call->object));
    if (host_role_of(object) != HOST_KERNEL &&
        host_role_of(clang_getPointeeType(object)) != HOST_KERNEL)
        return NULL;
    const struct node *kernel = read_object(reader, call->object);
    if (is_call(call, " setArg ") && count == 2)
        return set_argument(reader, call, kernel, argument_node(reader, call, 0),
                            *call->arguments.items[1]);
    if (is_call(call, " setArg ")) {
        const struct node *arguments[] = {kernel, argument_node(reader, call, 0),
                                          argument_node(reader, call, 1),
                                          argument_node(reader, call, 2)};
        return call_driver(reader, call, "clSetKernelArg", arguments, COUNT_OF(arguments));
    }
    if (is_call(call, " operator= "))
        return assigned(reader, kernel, argument_node(reader, call, 0));
    if (!is_call(call, " operator() get getKernel clone "))
        return &unknown_node;
    if (!count)
        return kernel;
    /* A functor takes its shape, the kernel's arguments, and perhaps a place for an error. */
    CXType functor = cursor_type(clang_getCursorSemanticParent(call->callee->cursor));
    size_t given = (size_t)clang_Type_getNumTemplateArguments(functor);
    for (size_t i = 1; i < written_count(call) && i <= given; i++)
        set_argument(reader, call, kernel, integer_node((int64_t)i - 1), *call->arguments.items[i]);
    return launch(reader, call, kernel);
}
