/* CUDA's kernels: which functions they are, their symbols and their attributes. */
#include "clang/cursors.h"
#include "clang/naming.h"
#include "image/image.h"
#include "proof/cuda.h"
#include "scan/cuda/bodies.h"
#include "scan/errors.h"

#include <string.h>

static bool is_in_toolkit(const struct cuda_setup *cuda, CXCursor cursor)
{
    const char *file = libclang_cursor_location(cursor).file;
    return file && cuda->toolkit.include &&
           string_starts_with(file, string_format("%s/", cuda->toolkit.include));
}

static bool is_kernel(const struct setup *setup, CXCursor cursor)
{
    if ((cursor.kind != CXCursor_FunctionTemplate && !clang_Cursor_hasAttrs(cursor)) ||
        !cursor_has_child(cursor, CXCursor_CUDAGlobalAttr))
        return false;
    /* Thrust and CUB have kernels of their own. */
    const struct cuda_setup *cuda = setup->own;
    return cuda->prelude != PRELUDE_TOOLKIT || !is_in_toolkit(cuda, cursor);
}

static bool is_global(const struct setup *setup, CXCursor cursor)
{
    if (!clang_Cursor_hasAttrs(cursor) || cursor_in_system_header(cursor) ||
        cursor_is_record(clang_getCursorSemanticParent(cursor)) ||
        cursor_has_child(cursor, CXCursor_CUDASharedAttr) ||
        (!cursor_has_child(cursor, CXCursor_CUDADeviceAttr) &&
         !cursor_has_child(cursor, CXCursor_CUDAConstantAttr)))
        return false;
    const char *file = libclang_cursor_location(cursor).file;
    return file && !libclang_is_built_in(file) && !is_in_toolkit(setup->own, cursor);
}

static void read_global(struct global *global, CXCursor cursor)
{
    const char *name = libclang_spelling(cursor);
    const char *mangled = cursor_symbol(cursor);
    global->mangled = clang_getCursorLinkage(cursor) != CXLinkage_External ? mangled : NULL;
    global->scanned_symbol = global->mangled ? image_variable_of_nvcc(mangled, name) : mangled;
}

/* nvcc wants __grid_constant__ repeated. */
static const char *instantiation(const struct found_kernel *kernel, CXType type)
{
    string_list params = {0};
    for (unsigned i = 0; i < kernel->variant->params.count; i++) {
        bool is_constant =
            cursor_annotation(clang_Cursor_getArgument(kernel->cursor, i), "kstub:grid_constant");
        LIST_ADD(params, string_format("%s%s", is_constant ? "const __grid_constant__ " : "",
                                       name_parameter_type(clang_getArgType(type, i))));
    }
    struct scope_text scope = cursor_scope_text(clang_getCursorSemanticParent(kernel->cursor));
    return string_format("%stemplate __global__ void %s<%s>(%s);%s", scope.open,
                         libclang_spelling(kernel->cursor), kernel->place.template_arguments,
                         string_join(&params, ", "), scope.close);
}

/* The stand-ins for these types have neither their layouts nor their symbols. */
static void check_stand_ins(const struct variant *variant, const struct reading *reading,
                            struct diagnostics *diagnostics)
{
    if (cuda_has_standard_stand_ins(reading->setup) && strstr(variant->demangled, "std::"))
        report(diagnostics, RULE_SOURCE_ERROR, variant->where,
               "kernel '%s' needs the C++ library's headers", variant->qualified);
    if (!strstr(variant->demangled, "thrust::"))
        return;
    string_list missing = errors_missing_libraries(reading);
    FOR_EACH (const char, header, missing) {
        if (string_starts_with(header, "thrust/")) {
            report(diagnostics, RULE_SOURCE_ERROR, variant->where,
                   "kernel '%s' needs the missing header '%s'; " TOOLKIT_ADVICE, variant->qualified,
                   header);
            return;
        }
    }
}

static void read_kernel(struct found_kernel *kernel, CXType type, struct reading *reading,
                        struct diagnostics *diagnostics)
{
    struct variant *variant = kernel->variant;
    CXCursor cursor = kernel->cursor;
    check_stand_ins(variant, reading, diagnostics);
    variant->symbol = cursor_symbol(cursor);
    /* To clang, an enumerator of an unnamed namespace leaves an instance's linkage external. */
    bool is_external = clang_getCursorLinkage(cursor) == CXLinkage_External;
    variant->is_internal = !is_external || image_symbol_varies(variant->symbol);
    if (!is_external || (variant->is_internal && !cuda_is_for_clang(&reading->setup->flags)))
        variant->symbol = image_symbol_of_nvcc(variant->symbol, libclang_spelling(cursor));
    kernel->bounds = cursor_annotation(cursor, "kstub:bounds:");
    kernel->cluster = cursor_annotation(cursor, "kstub:cluster:");
    variant->needs_cluster = kernel->cluster && !*kernel->cluster;
    if (cursor_annotation(cursor, "kstub:block_size:"))
        report(diagnostics, RULE_UNSUPPORTED_ATTRIBUTE, variant->where,
               "kernel '%s' has '__block_size__', which makes its grid count clusters, so a stub "
               "would launch the wrong shape; use '__cluster_dims__' with '@kstub block(...)', or "
               "say '@kstub skip'",
               variant->qualified);
    if (kernel->is_requested)
        kernel->instantiation = instantiation(kernel, type);
}

static void finish(struct attempt *attempt, struct diagnostics *diagnostics)
{
    cuda_add_architectures(attempt, diagnostics);
    /* A unit doesn't need this, and the note would only come twice. */
    if (attempt->setup.options->unit || diagnostics->errors)
        return;
    cuda_find_shared(attempt, diagnostics);
    FOR_EACH (struct attempt, other, attempt->others)
        cuda_find_shared(other, diagnostics);
}

const struct scanner cuda_scanner = {
    .is_cxx = true,
    .long_double_doubt = "takes 16 bytes under nvcc and 8 under clang",
    .target_problem = cuda_target_problem,
    .compiler = cuda_compiler,
    .attempt = cuda_attempt,
    .add_arguments = cuda_add_arguments,
    .is_kernel = is_kernel,
    .is_global = is_global,
    .read_global = read_global,
    .is_library_header = toolkit_has_header,
    .library_advice = TOOLKIT_ADVICE,
    .check_parse = cuda_check_conditions,
    .known_typedef = types_api_typedef,
    .read_kernel = read_kernel,
    .unit = cuda_unit,
    .finish = finish,
};
