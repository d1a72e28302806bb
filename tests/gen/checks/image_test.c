#include "support/scratch.h"

#include <jansson.h>

#define SOURCE "'" PROJECT_DIR "/tests/gen/checks/inputs/linkage.cu'"

static const char *const internal_kernels[] = {"hidden", "ns2_hidden", "ns2_unnamed", "apply_first",
                                               "apply_second"};

static struct outcome generate(const char *image)
{
    return kstubgen("gen --name m -o out --image %s k.cu", image);
}

static void compile_with_clang(const char *clang, const char *flags)
{
    assert_success(
        run("cp " SOURCE " k.cu && %s -x cuda --cuda-device-only --cuda-gpu-arch=sm_75 "
            "-nocudainc -nocudalib --cuda-path=none --cuda-feature=+ptx63 -O1 -S %s k.cu "
            "-o k.ptx || %s -x cuda --cuda-device-only --cuda-gpu-arch=sm_75 -nocudainc "
            "-nocudalib --cuda-path=none -O1 -S %s k.cu -o k.ptx",
            clang, flags, clang, flags));
}

static void compile_with_nvcc(const char *flags, const char *image)
{
    if (!have_program("nvcc"))
        cr_skip_test("for want of nvcc");
    assert_success(run("cp " SOURCE " k.cu && nvcc -w %s k.cu -o %s", flags, image));
}

/* NULL after the last. */
static const char *next_clang(int *version)
{
    while (++*version <= 22)
        if (*version >= 14 && have_program(formatted("clang-%d", *version)))
            return formatted("clang-%d", *version);
    return NULL;
}

static const char *first_clang(int *version)
{
    *version = 13;
    const char *clang = next_clang(version);
    if (!clang)
        cr_skip_test("none of clang-14 to clang-22 is installed");
    return clang;
}

static const char *symbol_of(const char *kernel)
{
    json_t *manifest = json_load_file("out/m.kstub.json", 0, NULL), *each;
    const char *name, *symbol, *found = "";
    size_t i;
    json_array_foreach (json_object_get(manifest, "kernels"), i, each)
        if (!json_unpack(each, "{s:s, s:[{s:s}]}", "name", &name, "variants", "symbol", &symbol) &&
            strcmp(name, kernel) == 0)
            found = formatted("%s", symbol);
    json_decref(manifest);
    cr_assert_str_not_empty(found, "no kernel '%s'", kernel);
    return found;
}

/* Each symbol must head the entry that stores its kernel's number. */
static void assert_symbols_are_those_of(const char *ptx)
{
    for (int i = 0; i < 5; i++) {
        const char *symbol = symbol_of(internal_kernels[i]);
        const char *entry = strstr(read_file(ptx), formatted(".entry %s(", symbol));
        cr_assert(entry, "no entry '%s'", symbol);
        assert_contains(formatted("%.*s", (int)strcspn(entry, "}"), entry),
                        formatted(", %d;", 1001 + i));
    }
}

static void assert_stale(void)
{
    struct outcome outcome = generate("k.ptx");
    assert_refused(outcome, "k.cu:11:40:", "image-mismatch");
    assert_contains(outcome.err,
                    "'n' of kernel 'plain' is 4 bytes in the source, but 8 in the image");
    assert_refused(outcome, "k.cu:16:17:", "image-mismatch");
    assert_contains(outcome.err, "it has '_Z7mangledPl'");
}

Test(image, ptx_from_each_clang_is_matched)
{
    int version;
    for (const char *clang = first_clang(&version); clang; clang = next_clang(&version))
        for (int relocatable = 0; relocatable < 2; relocatable++) {
            compile_with_clang(clang, relocatable ? "-fgpu-rdc" : "");
            assert_success(generate("k.ptx"));
            assert_symbols_are_those_of("k.ptx");
        }
}

Test(image, ptx_compiled_with_another_definition_is_refused)
{
    int version;
    compile_with_clang(first_clang(&version), "-DCOUNT=long");
    assert_stale();
    cr_assert_not(file_exists("out/m.kstub.h"));
    assert_success(kstubgen("gen --name m -o out --image k.ptx k.cu -- -DCOUNT=long"));
}

Test(image, ptx_from_nvcc_is_matched)
{
    for (int relocatable = 0; relocatable < 2; relocatable++) {
        compile_with_nvcc(relocatable ? "-ptx -rdc=true" : "-ptx", "k.ptx");
        assert_success(generate("k.ptx"));
        assert_symbols_are_those_of("k.ptx");
    }
}

Test(image, symbols_come_from_cubins_and_fatbins)
{
    compile_with_nvcc("-fatbin --keep", "k.fatbin");
    assert_success(run("mv k*.cubin image.cubin"));
    static const char *const images[] = {"k.fatbin", "image.cubin"};
    for (size_t i = 0; i < 2; i++) {
        assert_success(generate(images[i]));
        assert_symbols_are_those_of("k.ptx");
        assert_success(run("head -c 1000 %s >short", images[i]));
        assert_contains(assert_refused(generate("short"), "short:", "image-format").err,
                        "cut short");
    }
    write_file("k.cu", "__global__ void added() {}\n");
    assert_refused(generate("image.cubin"), "k.cu:1:17:", "image-mismatch");
}

Test(image, a_fatbin_of_an_unknown_format_serves_only_external_kernels)
{
    static const struct {
        uint32_t magic, version_and_header_size;
        uint64_t size;
        uint32_t kind_and_version, member_header_size;
        uint64_t member_size, rest_of_header[6];
        char code[8];
    } fatbin = {0xba55ed50, 0x100001, 72, 0x01010040, 64, 8, {0}, "unknown"};
    write_bytes("k.fatbin", &fatbin, sizeof fatbin);
    write_file("k.cu", "__global__ void k() {}\n");
    assert_contains(assert_success(generate("k.fatbin")).err, "proves nothing");
    assert_lacks(read_file("out/m.kstub.c"), "is_checked");
    write_file("k.cu", "static __global__ void k() {}\n");
    assert_refused(generate("k.fatbin"), "k.cu:1:24:", "image-symbol");
}

static struct outcome generate_with_ptx(const char *entries)
{
    write_file("k.cu", "struct Pair { int a, b; };\n"
                       "extern \"C\" __global__ void k(float gain, Pair pair, int *out) {}\n");
    write_file("k.ptx",
               formatted("/* .entry k() {} */\r\n.version 8.0\r\n.target sm_75\n%s", entries));
    return generate("k.ptx");
}

Test(image, every_way_of_writing_parameters_is_read)
{
    assert_success(generate_with_ptx(
        ".file 1 \"{.entry.cu\"\n.extern .entry k(.param .u8 a);\n"
        ".entry k(.param .b32 a, // gain\n.param .align 16 .b8 b[0x8],\n"
        ".param .u64 .ptr.global.align 1 c) .maxntid 64 .pragma \"nounroll\"; { { ret; } }"));
}

/* The cubin's records of parameters get an attribute that kstubgen doesn't know. */
static void assert_checked_without_sizes(const char *source, bool expected)
{
    assert_success(run("nvcc -cubin %s -o k.cubin", source));
    assert_success(generate("k.cubin"));
    assert_contains(read_file("out/m.kstub.c"), ".is_checked = true");
    assert_success(run("LC_ALL=C sed -i 's/\\x04\\x17\\x0c\\x00/\\x04\\x7f\\x0c\\x00/g' k.cubin"));
    assert_success(generate("k.cubin"));
    cr_assert_eq(strstr(read_file("out/m.kstub.c"), "is_checked") != NULL, expected, "%s", source);
}

Test(image, the_load_is_spared_its_check_only_by_sizes_or_a_fingerprint)
{
    if (!have_program("nvcc"))
        cr_skip_test("for want of nvcc");
    write_file("k.cu", "__global__ void other(int n) {}\n");
    assert_success(kstubgen("unit k.cu > partial.cu"));
    write_file("k.cu", "__global__ void k(int n) {}\n");
    assert_success(kstubgen("unit k.cu > unit.cu && cat k.cu >> partial.cu"));
    assert_checked_without_sizes("unit.cu", true);
    assert_checked_without_sizes("k.cu", false);
    assert_checked_without_sizes("partial.cu", false);
}

Test(image, each_mismatch_is_named)
{
    static const char *const cases[][2] = {
        {".entry j() {}", "lacks kernel 'k'"},
        {".extern .entry k(.param .f32 a, .param .b8 b[8], .param .u64 c);", "lacks kernel 'k'"},
        {".entry k(.param .f32 a) {}", "3 parameters in the source, but 1 in the image"},
        {".entry k(.param .f32 a, .param .b8 b[12], .param .u64 c) {}",
         "8 bytes in the source, but 12"},
        {".entry k(.param .u32 a, .param .b8 b[8], .param .u64 c) {}",
         "f32 in the source, but an integer"},
        {".entry k(.param .f32 a, .param .u64 b, .param .b8 c[8]) {}", "but a struct or a vector"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(
            assert_refused(generate_with_ptx(cases[i][0]), "k.cu:2:", "image-mismatch").err,
            cases[i][1]);
}

Test(image, an_annotated_block_must_fit_the_compiled_bounds)
{
    write_file("k.cu", "// @kstub block(16, 8)\nextern \"C\" __global__ void k() {}\n");
    write_file("k.ptx", ".version 8.0\n.entry k() .maxntid 64, 2, 1 {}");
    assert_success(generate("k.ptx"));
    write_file("k.ptx", ".version 8.0\n.entry k() .maxntid 64, 1, 1 {}");
    assert_contains(assert_refused(generate("k.ptx"), "k.cu:1:11:", "image-mismatch").err,
                    "128 threads, but the image allows kernel 'k' at most 64");
}

Test(image, what_is_no_image_is_refused)
{
    assert_refused(generate_with_ptx(".entry k(.param .f32 a) { ret;"), "k.ptx:", "image-format");
    assert_refused(generate_with_ptx(".entry k(.param a) {}"), "k.ptx:4:17:", "image-format");
    assert_contains(assert_refused(generate("k.cu"), "k.cu:", "image-format").err, "is not PTX");
    assert_contains(assert_refused(generate("'" KSTUBGEN "'"), "", "image-format").err,
                    "for a CPU");
    write_file("empty", "");
    assert_refused(generate("empty"), "empty:", "image-format");
    write_bytes("k.ptx", ".version 8.0\0.entry", 19);
    assert_contains(assert_refused(generate("k.ptx"), "k.ptx:", "image-format").err, "NUL");
}
