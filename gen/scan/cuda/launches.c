/* --launched-instances: clang makes each instance that a body uses, and they are asked for by name
 * in the parse that reads signatures. */
#include "clang/naming.h"
#include "clang/spelling.h"
#include "scan/cuda/bodies.h"
#include "support/arena.h"

/* The cast picks among overloaded templates. */
static const char *expression_for(CXCursor instance)
{
    const char *name = name_of_function(instance).text;
    const char *type = name_of_signature(cursor_type(instance)).text;
    return name && type ? string_format("static_cast<__typeof__(%s) &>(%s)", type, name) : NULL;
}

static void add_instance(struct launches *launches, const struct setup *setup, CXCursor cursor)
{
    CXCursor template = clang_getSpecializedCursorTemplate(cursor);
    if (cursor.kind != CXCursor_FunctionDecl || template.kind != CXCursor_FunctionTemplate ||
        !setup->scanner->is_kernel(setup, template))
        return;
    LIST_ADD(launches->instances, NEW_WITH(struct launched_instance, spell_declaration(template),
                                           spell_instance(cursor), expression_for(cursor)));
}

/* Whether it is a function of the user's that only the host runs. */
static bool is_host_code(CXCursor function)
{
    return !cursor_in_system_header(function) &&
           !cursor_has_child(function, CXCursor_CUDAGlobalAttr) &&
           !cursor_has_child(function, CXCursor_CUDADeviceAttr);
}

/* clang drops a statement that it can't read, and any launch in it. One note says enough. */
static void note_unread(struct launches *launches, const cursor_list *host_code,
                        CXTranslationUnit unit)
{
    error_list errors = libclang_errors(unit);
    FOR_EACH (void, error, errors) {
        struct offset place = offset_of(clang_getDiagnosticLocation(error));
        FOR_EACH (CXCursor, function, *host_code) {
            if (cursor_start(*function).file != place.file || !cursor_covers(*function, place))
                continue;
            report(&launches->doubts, RULE_UNREAD_HOST_CODE,
                   libclang_location(clang_getDiagnosticLocation(error)),
                   "libclang can't read this host code (%s), so an instance that it launches may "
                   "get no stub; ask for any such with '@kstub instantiate'",
                   libclang_message(error));
            return;
        }
    }
}

struct launches *cuda_find_launches(const struct setup *setup)
{
    struct launches *launches = NEW(struct launches);
    struct parsed parsed;
    if (!setup_parse_bodies(&parsed, setup, &launches->doubts))
        return launches;
    cursor_list functions = cursor_functions(parsed.unit), host_code = {0};
    bool has_template = false;
    FOR_EACH (CXCursor, function, functions) {
        add_instance(launches, setup, *function);
        if (function->kind == CXCursor_FunctionTemplate)
            has_template |= setup->scanner->is_kernel(setup, *function);
        if (is_host_code(*function))
            LIST_ADD(host_code, function);
    }
    if (has_template)
        note_unread(launches, &host_code, parsed.unit);
    launches->shared_users = cuda_shared_users(setup, parsed.unit);
    libclang_dispose(&parsed);
    return launches;
}
