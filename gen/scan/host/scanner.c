/* Host variants: C functions that are annotated `host`, and that generated code can call. */
#include "scan/scanner.h"

#include "clang/cursors.h"
#include "clang/naming.h"
#include "clang/spelling.h"
#include "proof/host.h"
#include "scan/host/twin.h"

static struct compiler *compiler_of(const struct setup *setup)
{
    const struct database_entry *command = setup->options->command;
    struct compiler *compiler =
        compiler_new(&setup->flags, &setup->target,
                     command ? database_compiler(command) : compiler_usual(&setup->target, "cc"));
    compiler_add_usual_ways(compiler, false);
    return compiler;
}

static void add_arguments(struct parse_request *request, const struct setup *setup)
{
    struct flags flags = setup->flags;
    flags.arguments = (string_list){0};
    flags_settle(&flags, "-xc", &(struct map){0});
    REQUEST_ADD(request, "-xc", "-std=gnu17");
    target_add_arguments(request, &setup->target);
    LIST_ADD_ALL(request->arguments, setup->flags.arguments);
    LIST_ADD_ALL(request->arguments, flags.arguments);
}

static bool is_kernel(const struct setup *setup, CXCursor cursor)
{
    (void)setup;
    return !cursor_in_system_header(cursor);
}

static bool takes_range(CXType function)
{
    CXCursor first = clang_getTypeDeclaration(clang_getArgType(function, 0));
    return cursor_is_record(first) && string_equal(spell_name(first), "kstub_range");
}

/* An old-style definition takes a float as a double, and a char as an int. */
static bool promotes_arguments(CXCursor cursor, CXType function)
{
    for (unsigned i = 0; (int)i < clang_Cursor_getNumArguments(cursor); i++) {
        CXType passed = clang_getArgType(function, i);
        CXType declared = clang_getCursorType(clang_Cursor_getArgument(cursor, i));
        if (passed.kind != CXType_Pointer &&
            clang_Type_getSizeOf(passed) != clang_Type_getSizeOf(declared))
            return true;
    }
    return false;
}

static void read_kernel(struct found_kernel *kernel, CXType type, struct reading *reading,
                        struct diagnostics *diagnostics)
{
    (void)reading;
    const char *fault = NULL;
    if (!takes_range(type))
        fault = "must take a 'kstub_range' as its first parameter";
    else if (clang_getCursorLinkage(kernel->cursor) != CXLinkage_External)
        fault = "can't be static, since generated code calls it";
    else if (clang_Cursor_isFunctionInlined(kernel->cursor) &&
             clang_Cursor_getStorageClass(kernel->cursor) != CX_SC_Extern &&
             kernel->function->declarations.count == 1)
        fault = "can't be inline, since generated code calls it";
    else if (clang_getResultType(type).kind != CXType_Void)
        fault = "must return void";
    else if (clang_isFunctionTypeVariadic(type))
        fault = "can't take '...'";
    else if (promotes_arguments(kernel->cursor, type))
        fault = "must declare its parameters' types between the parentheses";
    else if (!string_equal(cursor_symbol(kernel->cursor), libclang_spelling(kernel->cursor)))
        fault = "can't have another name for the linker";
    if (fault)
        report(diagnostics, RULE_HOST_VARIANT, kernel->variant->where, "host variant '%s' %s",
               kernel->variant->qualified, fault);
}

static void finish(struct attempt *attempt, struct diagnostics *diagnostics)
{
    struct source *source = attempt->setup.source;
    FOR_EACH (struct found_kernel, kernel, attempt->found)
        for (unsigned i = 0; i < kernel->variant->params.count; i++) {
            struct param *param = kernel->variant->params.items[i];
            CXType type = host_param_type(kernel->cursor, i + 1);
            if (param->kind == PARAM_MEMORY || param->type->kind == TYPE_UNSUPPORTED)
                continue;
            param->own_type = name_as_written(type);
            param->twin = param->type->is_runtime_type ? NULL : twin_of(type);
        }
    if (!source->unit)
        return;
    source->claims = host_claims(&source->after_claims, attempt, diagnostics);
    source->claims_hash = string_hash(source->claims);
}

const struct scanner host_scanner = {
    .needs_mark = true,
    .can_fall_back = true,
    .own_params = 1,
    .compiler = compiler_of,
    .add_arguments = add_arguments,
    .is_kernel = is_kernel,
    .known_typedef = types_api_typedef,
    .read_kernel = read_kernel,
    .finish = finish,
};
