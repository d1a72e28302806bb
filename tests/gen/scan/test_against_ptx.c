/* Symbols and parameter sizes, held against those in a real compiler's PTX. */
#include "scanning.h"

#include "support/cuda.h"
#include "support/map.h"

#include <stdlib.h>

static bool uses_nvcc(void)
{
    return have_program("nvcc");
}

/* Its unit, so that the claims are put to the test too. */
static const char *compile(const char *path)
{
    assert_success(kstubgen("unit '%s' -- " NO_TOOLKIT " > unit.cu", path));
    assert_success(run("%s -w -I\"$(dirname '%s')\" unit.cu -o unit.ptx",
                       uses_nvcc() ? nvcc_command() : clang_cuda_command(), path));
    return read_file("unit.ptx");
}

/* From ".param .align 8 .b8 name[24]" or ".param .u64 name". */
static size_t ptx_size(const char *param)
{
    const char *type = param;
    while ((type = strchr(type, '.')) && !(strchr("busf", type[1]) && type[2] <= '9'))
        type++;
    cr_assert_not_null(type, "%s", param);
    const char *count = strchr(param, '[');
    return strtoul(type + 2, NULL, 10) / 8 * (count ? strtoul(count + 1, NULL, 10) : 1);
}

static struct map sizes_by_symbol(const char *ptx)
{
    struct map entries = {0};
    for (const char *at = ptx; (at = strstr(at, ".entry "));) {
        at += strlen(".entry ");
        const char *symbol = string_copy_bytes(at, strcspn(at, "("));
        char *params = string_copy_bytes(at, strcspn(at, ")")) + strlen(symbol);
        struct text sizes = {0};
        for (const char *param; (param = strsep(&params, ","));) {
            if (strstr(param, ".param"))
                text_add_format(&sizes, " %zu", ptx_size(param));
        }
        map_put(&entries, symbol, text_string(&sizes));
    }
    return entries;
}

static void assert_matches_ptx(const struct scanned *scanned, const char *compiled)
{
    assert_success(scanned->outcome);
    struct map entries = sizes_by_symbol(compile(compiled));
    cr_assert_eq(entries.count, scanned->source.variants.count, "%s", scanned->outcome.out);
    FOR_EACH (struct variant, variant, scanned->source.variants) {
        if (variant->is_internal && !uses_nvcc())
            continue; /* the symbol is nvcc's, and clang's differs */
        struct text sizes = {0};
        FOR_EACH (struct param, param, variant->params)
            text_add_format(&sizes, " %zu", param_size(param));
        const char *expected = map_get(&entries, variant->symbol);
        cr_assert_not_null(expected, "the PTX has no %s", variant->symbol);
        cr_assert_str_eq(text_string(&sizes), expected, "%s has%s, and in the PTX%s",
                         variant->symbol, text_string(&sizes), expected);
    }
}

static void check_input(const char *name)
{
    const char *path = formatted(INPUTS "cuda/%s", name);
    assert_matches_ptx(scan_file(path, NO_TOOLKIT), path);
}

static void check_input_with_nvcc(const char *name)
{
    if (!uses_nvcc())
        cr_skip_test("for want of nvcc, which alone compiles %s", name);
    check_input(name);
}

Test(ptx, declarators)
{
    check_input("declarators.cu");
}

Test(ptx, instantiations)
{
    check_input("instantiations.cu");
}

Test(ptx, layouts)
{
    check_input("layouts.cu");
}

Test(ptx, namespaces)
{
    check_input("namespaces.cu");
}

Test(ptx, token_pasting)
{
    check_input("token_pasting.cu");
}

Test(ptx, classes)
{
    check_input("classes.cu");
}

Test(ptx, linkage)
{
    check_input("linkage.cu");
}

Test(ptx, vectors_and_textures)
{
    check_input_with_nvcc("vectors_textures.cu");
}

Test(ptx, host_program)
{
    check_input_with_nvcc("host_program.cu");
}

Test(ptx, awkward_names)
{
    check_input_with_nvcc("awkward_names.cu");
}

Test(ptx, unit_makes_the_requested_instances)
{
    struct scanned *scanned = scan_file(INPUTS "cuda/requests.cu", NO_TOOLKIT);
    assert_kernels(scanned, "ns_fill_i32_1(i32 *out, struct ns_Pack_i32_1 with)\n"
                            "ns_fill_f32_4(f32 *out, struct ns_Pack_f32_4 with)\n"
                            "fast(f16 *out, struct ns_Pack_f16_8 with)\n"
                            "ns_fill_Late_2(struct Late *out, struct ns_Pack_Late_2 with)\n"
                            "apply_Max_true(address f)\n");
    assert_matches_ptx(scanned, INPUTS "cuda/requests.cu");
}

static void check_launched(const char *flags)
{
    static const char path[] = INPUTS "cuda/launched.cu";
    /* The source itself, since a unit would make whatever instances the scanner believes in. */
    const char *compiler = uses_nvcc() ? nvcc_command() : clang_cuda_command();
    assert_success(run("%s -w '%s' -o plain.ptx", compiler, path));
    struct outcome outcome = assert_success(kstubgen(
        "gen --launched-instances --name m -o . --image plain.ptx '%s' -- %s", path, flags));
    assert_lacks(outcome.err, "warning");
    cr_assert_str_eq(run("grep -c '\"symbol\"' m.kstub.json").out,
                     run("grep -c '\\.entry ' plain.ptx").out);
    static const char *const names[] = {
        "fill_i32_4",      "fill_f64_1",      "twin_f32_f32_i32",     "variadic_Add",
        "apply_twice_i32", "ns_take_f32_ptr", "apply_through_f32_i16"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_contains(read_file("m.kstub.h"), formatted("m_launch_%s(", names[i]));
    cr_assert_str_empty(
        assert_success(kstubgen("unit --launched-instances '%s' -- %s > unit.cu", path, flags))
            .err);
    assert_success(run("%s -w unit.cu -o unit.ptx", compiler));
}

Test(ptx, launched_instances_are_the_compilers)
{
    check_launched(NO_TOOLKIT);
}

Test(ptx, launched_instances_with_the_toolkit)
{
    (void)nvcc_command();
    check_launched("");
}
