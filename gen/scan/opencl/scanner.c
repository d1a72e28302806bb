/* OpenCL C: the device that a source is read for, its kernels, and the program to embed. */
#include "scan/scanner.h"

#include "proof/opencl.h"
#include "proof/opencl_names.h"
#include "scan/opencl/body.h"
#include "scan/opencl/body_check.h"
#include "scan/opencl/inline.h"

#include <string.h>

static void add_arguments(struct parse_request *request, const struct setup *setup)
{
    /* Left alone, spir64 claims every vendor's extensions. */
    static const char extensions[] =
        "-cl-ext=-all,+cl_khr_fp64,+cl_khr_fp16,+cl_khr_byte_addressable_store,"
        "+cl_khr_3d_image_writes,+cl_khr_depth_images,+cl_khr_gl_msaa_sharing,+cl_khr_subgroups,"
        "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
        "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
        "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+__opencl_c_fp64,"
        "+__opencl_c_images,+__opencl_c_read_write_images,+__opencl_c_3d_image_writes,"
        "+__opencl_c_generic_address_space,+__opencl_c_program_scope_global_variables,"
        "+__opencl_c_atomic_order_acq_rel,+__opencl_c_atomic_order_seq_cst,+__opencl_c_subgroups,"
        "+__opencl_c_pipes,+__opencl_c_device_enqueue";
    const char *standard = flags_opencl_standard(&setup->flags);
    REQUEST_ADD(request, "-x", "cl", "-target", "spir64", string_format("-cl-std=%s", standard),
                "-Xclang", extensions,
                string_format("-D__OPENCL_VERSION__=%c%c0", standard[2], standard[4]));
    LIST_ADD_ALL(request->arguments, setup->flags.arguments);
}

static bool is_kernel(const struct setup *setup, CXCursor cursor)
{
    (void)setup;
    return cursor_has_attribute(cursor, "kernel");
}

static struct type *known_typedef(const char *name, CXType type)
{
    bool is_signed = string_is_among(name, " ptrdiff_t intptr_t ");
    if (!is_signed && !string_is_among(name, " size_t uintptr_t "))
        return NULL;
    struct type *number = types_new(TYPE_NUMBER, type);
    number->number = number_named(is_signed ? "i64" : "u64");
    number->is_pointer_sized = true;
    return number->size == number->number->size ? number : NULL;
}

static void read_kernel(struct found_kernel *kernel, CXType type, struct reading *reading,
                        struct diagnostics *diagnostics)
{
    (void)reading, (void)diagnostics;
    kernel->variant->param_types = opencl_reported_types(type);
    static const char opening[] = "reqd_work_group_size(";
    if (!cursor_has_attribute(kernel->cursor, "reqd_work_group_size"))
        return;
    const char *found = strstr(cursor_print(kernel->cursor, false), opening);
    kernel->required_block = found ? found + strlen(opening) : NULL;
}

/* In a parse of its own, so that an error in a body counts no more than it does otherwise. */
static void read_bodies(const struct attempt *attempt, struct diagnostics *diagnostics)
{
    struct parsed parsed;
    if (!setup_parse_bodies(&parsed, &attempt->setup, diagnostics))
        return;
    struct map definitions = {0};
    cursor_list declarations =
        cursor_children(clang_getTranslationUnitCursor(parsed.unit), CXCursor_FunctionDecl);
    FOR_EACH (CXCursor, cursor, declarations) {
        if (clang_isCursorDefinition(*cursor))
            map_put(&definitions, libclang_spelling(*cursor), cursor);
    }
    FOR_EACH (struct found_kernel, found, attempt->found) {
        struct variant *variant = found->variant;
        const CXCursor *definition = map_get(&definitions, variant->symbol);
        if (definition)
            variant->body = opencl_body_read(*definition, &attempt->setup.flags);
        else
            report(diagnostics, RULE_SOURCE_ERROR, variant->where,
                   "an error before kernel '%s' keeps its body from being read", variant->name);
    }
    libclang_dispose(&parsed);
}

/* The flags that clBuildProgram takes and that the text can't carry. */
static const char *build_options(const struct flags *flags)
{
    string_list options = {0};
    FOR_EACH (const char, flag, flags->program) {
        bool is_clangs_own =
            string_starts_with(flag, "-cl-ext") || string_equal(flag, "-cl-no-stdinc");
        if ((string_starts_with(flag, "-cl-") || string_starts_with(flag, "-qcom-")) &&
            !is_clangs_own)
            LIST_ADD(options, flag);
    }
    if (flags->standard)
        LIST_ADD(options, string_format("-cl-std=%s", flags_opencl_standard(flags)));
    return options.count ? string_join(&options, " ") : NULL;
}

/* Fills the source's code, proof and build_options, and adds to its dependencies the headers that
 * only another -D would include. */
static void embed(const struct attempt *attempt, struct diagnostics *diagnostics)
{
    struct source *source = attempt->setup.source;
    struct search search;
    search_start(&search, &attempt->reading, opencl_proof_constants(attempt));
    if (search.untraced.file)
        report(diagnostics, RULE_UNEMBEDDED_INCLUDE, search.untraced,
               "the file that is included here can't be embedded; write a plain '#include'");
    if (!inline_program(&source->code, &search, source->name))
        report(diagnostics, RULE_INPUT_LIMIT, (struct location){.file = source->path},
               "with its includes this source is larger than the limit of %d MiB; do its headers "
               "have include guards?",
               MAX_PROGRAM_BYTES >> 20);
    search_dependencies(&source->dependencies, &search);
    source->proof = opencl_proof(attempt, diagnostics);
    source->build_options = build_options(&attempt->setup.flags);
}

static void finish(struct attempt *attempt, struct diagnostics *diagnostics)
{
    if (attempt->setup.options->check_bodies)
        opencl_check_bodies(&attempt->setup, diagnostics);
    if (attempt->setup.options->read_bodies)
        read_bodies(attempt, diagnostics);
    if (attempt->setup.options->embed)
        embed(attempt, diagnostics);
}

const struct scanner opencl_scanner = {
    .add_arguments = add_arguments,
    .is_kernel = is_kernel,
    .known_typedef = known_typedef,
    .read_kernel = read_kernel,
    .finish = finish,
};
