/* Which kernel each annotation reaches, and the values of the names in it. */
#include "scanning.h"

#include "annotations/annotations.h"
#include "annotations/expression.h"
#include "support/arena.h"

#include <stdlib.h>

static const char *items_of(const struct scanned *scanned, const char *kernel)
{
    const struct expression *items = variant_named(scanned, kernel)->annotations.items.axes[0];
    return items ? expression_text(items) : "none";
}

/* "N=4 M=?" for the names that aren't the parameter n. */
static const char *constants_of(const struct scanned *scanned, const char *kernel)
{
    expression_list names = annotations_names(&variant_named(scanned, kernel)->annotations);
    string_list all = {0};
    FOR_EACH (struct expression, name, names) {
        if (name->is_constant)
            LIST_ADD(all, string_format("%s=%lld", name->name, (long long)name->value));
        else if (!string_equal(name->name, "n"))
            LIST_ADD(all, string_format("%s=?", name->name));
    }
    return string_join(&all, " ");
}

Test(comments, every_style_and_place)
{
    struct scanned *scanned = scan_file(INPUTS "cuda/comments.cu", "");
    static const char *const expected[][2] = {
        {"line", "1"},           {"block", "2"},           {"after_blank", "3"},
        {"c_linkage", "4"},      {"in_block", "5"},        {"attributes", "6"},
        {"generic_i32", "7"},    {"made_a", "8"},          {"made_b", "8"},
        {"after_macro", "none"}, {"prototyped", "9"},      {"same_line", "10"},
        {"next", "none"},        {"conditional", "11"},    {"inside_f32", "12"},
        {"ns_nested", "13"},     {"after_absent", "none"}, {"either", "14"},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_assert_str_eq(items_of(scanned, expected[i][0]), expected[i][1], "%s", expected[i][0]);
    cr_assert_eq(scanned->source.variants.count, COUNT_OF(expected));
    cr_assert_str_eq(variant_named(scanned, "line")->doc.text, "Plain.");
    cr_assert_str_eq(variant_named(scanned, "after_blank")->doc.text, "Apart.");
    cr_assert_str_eq(variant_named(scanned, "made_b")->doc.text, "Both.");
    cr_assert_str_eq(variant_named(scanned, "prototyped")->doc.text, "Declared first.");
    cr_assert_null(variant_named(scanned, "after_macro")->doc.text);
    cr_assert_null(variant_named(scanned, "next")->doc.text);
}

Test(comments, a_licence_is_no_documentation)
{
    static const char *const licences[] = {
        "/* Copyright 2020 */\n\n",
        "// SPDX-License-Identifier: MIT\n",
        "/*\r\n * Filters.\r\n * COPYRIGHT (c) Someone\r\n */\r\n\r\n",
        "#pragma once\n/*\n    This file is part of a program.\n*/\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(licences); i++) {
        const char *text = formatted("%skernel void k() {}\n", licences[i]);
        cr_assert_null(variant_named(scan_text("k.cl", "", text), "k")->doc.text, "%s", text);
    }
}

Test(comments, documentation_may_speak_of_copyright)
{
    static const char *const comments[][2] = {
        {"/// Stamps the copyright line.\n", "Stamps the copyright line."},
        {"/// Copyright marks are drawn here.\n\n", "Copyright marks are drawn here."},
        {"/// Blurs.\n/// Copyright 2020 Someone\n", "Blurs.\nCopyright 2020 Someone"},
        {"typedef int T;\n/// Copyright 2020 is drawn here.\n", "Copyright 2020 is drawn here."},
    };
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        const char *text = formatted("%skernel void k() {}\n", comments[i][0]);
        const char *doc = variant_named(scan_text("k.cl", "", text), "k")->doc.text;
        cr_assert_str_eq(doc ? doc : "", comments[i][1]);
    }
}

Test(comments, macro_made_opencl_kernels_and_helpers)
{
    struct scanned *scanned = scan_file(INPUTS "opencl/macros.cl", "");
    assert_contains(scanned->outcome.out, "fill_uchar3(u8x3a *dst, u32 dst_len, u8x3a value)\n");
    cr_assert_eq(scanned->source.variants.count, 6);
    cr_assert_eq(variant_named(scanned, "fill_float3")->where.line, 9);
    scanned = scan_file(INPUTS "opencl/names_helpers.cl", "");
    assert_contains(scanned->outcome.out, "load(f32 *dst, const f32 *src)\na(f32 *out, f32 v)\n");
    cr_assert_eq(scanned->source.variants.count, 6);
}

Test(comments, a_prototype_alone_is_no_kernel)
{
    assert_kernels(scan_text("k.cl", "",
                             "#define DECLARE(name) kernel void name(int n);\n"
                             "// @kstub items(n)\nkernel void elsewhere(int n);\n"
                             "DECLARE(also_elsewhere)\nkernel void here(int n) {}\n"),
                   "here(i32 n)\n");
}

Test(comments, one_that_reaches_no_kernel_is_an_error)
{
    write_file("header.h", "struct S { int n; }; // @kstub exact\n");
    struct outcome outcome = scan_text("k.cu", "",
                                       "#include \"header.h\"\n"
                                       "// @kstub items(n)\n"
                                       "__device__ void helper(int n) {}\n"
                                       "__global__ void k(int n) { /* @kstub exact */ }\n"
                                       "#define K /* @kstub skip */ __global__\n"
                                       "template <class T> K void t(T) {}\n"
                                       "// @kstub name(fast)\n"
                                       "template K void t(int);\n"
                                       "const char *text = R\"(\n// @kstub skip\n)\";\n"
                                       "#if 0\n// @kstub it's unused\n#endif\n"
                                       "// @kstub skip")
                                 ->outcome;
    static const char *const places[] = {"k.cu:2:", "k.cu:4:", "k.cu:5:", "k.cu:7:", "k.cu:15:"};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_refused(outcome, places[i], "unattached-annotation");
    assert_contains(outcome.err, "header.h:1:");
    assert_lacks(outcome.err, "k.cu:10:");
    assert_lacks(outcome.err, "k.cu:13:");
}

Test(comments, name_skip_and_the_annotations_file)
{
    write_file(
        "annotations.json",
        "{\"ns::far\": \"name(near)\", \"twice_f32\": \"skip\", \"t\": \"instantiate(t<1>)\"}");
    assert_kernels(scan_text("k.cu", "",
                             "// @kstub name(renamed)\n__global__ void k() {}\n"
                             "// @kstub skip\n__global__ void broken(unknown_t x) {}\n"
                             "namespace ns { __global__ void far() {} }\n"
                             "namespace { __global__ void hidden() {} }\n"
                             "__global__ void twice(float x) {}\n"
                             "__global__ void twice(int x) {}\n"
                             "template <int N> __global__ void t() {}\n"),
                   "renamed()\nnear()\nhidden()\ntwice_i32(i32 x)\nt_1()\n");
}

Test(constants, are_those_at_the_kernel)
{
    struct scanned *scanned =
        scan_text("k.cu", "-DGIVEN=3",
                  "#define TILE (4 * 4)\n#define REAL 1.5\n#define MASK 0xffffffffu\n"
                  "enum { LOW = -2 };\nconstexpr int WIDTH = 1;\n"
                  "namespace ns {\nconstexpr long WIDTH = 1L << 40;\n"
                  "// @kstub require(n + TILE + LOW + WIDTH + GIVEN + MASK + REAL + LATER)\n"
                  "extern \"C\" __global__ void first(int n) {}\n"
                  "const int INNER = 7;\n__global__ void outside(int n);\n}\n"
                  "#undef TILE\n#define TILE 8\n#define LATER 1\n"
                  "// @kstub require(TILE + WIDTH)\n__global__ void second(int n) {}\n"
                  "// @kstub require(INNER)\n__global__ void ns::outside(int n) {}\n"
                  "#undef TILE\n");
    cr_assert_str_eq(constants_of(scanned, "first"),
                     "TILE=16 LOW=-2 WIDTH=1099511627776 GIVEN=3 MASK=4294967295 REAL=? LATER=?");
    cr_assert_str_eq(constants_of(scanned, "second"), "TILE=8 WIDTH=1");
    cr_assert_str_eq(constants_of(scanned, "ns_outside"), "INNER=7");
}

Test(constants, differ_with_each_inclusion_of_a_header)
{
    write_file("body.h", "// @kstub block(SIZE) shared(T tile[SIZE])\n"
                         "kernel void NAME(local T *tile) {}\n"
                         "#undef NAME\n#undef SIZE\n#undef T\n");
    struct scanned *scanned =
        scan_text("k.cl", "",
                  "#define NAME small\n#define SIZE 8\n#define T uchar\n#include \"body.h\"\n"
                  "#define NAME large\n#define SIZE 64\n#define T float4\n#include \"body.h\"\n");
    cr_assert_str_eq(constants_of(scanned, "small"), "SIZE=8 SIZE=8");
    cr_assert_str_eq(constants_of(scanned, "large"), "SIZE=64 SIZE=64");
    cr_assert_str_eq(type_name(variant_named(scanned, "large")->annotations.shared.items[0]->type),
                     "f32x4");
}

Test(constants, of_an_instance_follow_its_arguments)
{
    struct scanned *scanned =
        scan_text("k.cu", "",
                  "template <class T, int K> struct Traits { enum { threads = K * sizeof(T) }; };\n"
                  "// @kstub block(N) shared(T tile[N]) instantiate(k<Pair, 32>)\n"
                  "template <class T, int N>\n"
                  "__global__ void __launch_bounds__(Traits<T, N>::threads, 2) k(T *p) {}\n"
                  "template __global__ void k<char, 64>(char *);\n"
                  "struct Pair { float a, b; };\n");
    const struct variant *pair = variant_named(scanned, "k_Pair_32");
    cr_assert_str_eq(constants_of(scanned, "k_i8_64"), "N=64 N=64");
    cr_assert_str_eq(constants_of(scanned, "k_Pair_32"), "N=32 N=32");
    cr_assert_str_eq(fields_of(pair->annotations.shared.items[0]->type), "a:f32@0 b:f32@4");
    cr_assert_eq(pair->max_threads, 256);
    cr_assert_eq(variant_named(scanned, "k_i8_64")->max_threads, 64);
}

Test(constants, of_an_instance_are_its_own_in_an_annotations_file_too)
{
    write_file("annotations.json", "{\"k\": \"instantiate(k<32>, k<64>) block(N)\","
                                   " \"k_64\": \"require(n > N)\"}");
    struct scanned *scanned =
        scan_text("k.cu", "", "template <int N> __global__ void k(int n) {}\n");
    cr_assert_str_eq(constants_of(scanned, "k_32"), "N=32");
    cr_assert_str_eq(constants_of(scanned, "k_64"), "N=64 N=64");
}

Test(constants, in_attributes)
{
    struct scanned *cuda = scan_text(
        "k.cu", "",
        "#define SIDE 16\nconstexpr int two = 2;\n"
        "__global__ void __launch_bounds__(SIDE * SIDE) square();\n"
        "__global__ void square() {}\n"
        "__global__ void __cluster_dims__(two, 4) __launch_bounds__(0x40, 1) grouped() {}\n"
        "__global__ void unbounded() {}\n");
    const struct variant *grouped = variant_named(cuda, "grouped");
    cr_assert_eq(variant_named(cuda, "square")->max_threads, 256);
    cr_assert_eq(variant_named(cuda, "unbounded")->max_threads, 0);
    cr_assert_eq(grouped->max_threads, 64);
    cr_assert_arr_eq(grouped->cluster, ((uint32_t[]){2, 4, 1}), sizeof grouped->cluster);

    struct scanned *opencl =
        scan_text("k.cl", "-DW=8",
                  "enum { H = 3 };\n"
                  "__attribute__((reqd_work_group_size(W * 2, H, 1))) kernel void k() {}\n");
    const uint32_t *block = variant_named(opencl, "k")->required_block;
    cr_assert_arr_eq(block, ((uint32_t[]){16, 3, 1}), 3 * sizeof *block);
}

Test(constants, an_unknown_shared_type_is_an_error)
{
    struct outcome outcome = scan_text("k.cu", NO_TOOLKIT,
                                       "struct Never;\n"
                                       "// @kstub shared(flaot a)\n"
                                       "// @kstub shared(Never b)\n"
                                       "// @kstub shared(unsigned int c)\n"
                                       "__global__ void k() {}\n")
                                 ->outcome;
    assert_refused(outcome, "k.cu:2:", "shared-type");
    assert_refused(outcome, "k.cu:3:", "shared-type");
    assert_lacks(outcome.err, "k.cu:4:");
}

Test(instances, a_template_without_one_gets_a_note)
{
    struct scanned *scanned = scan_text("k.cu", "",
                                        "template <class T> __global__ void launched(T) {}\n"
                                        "void host() { launched<<<1, 1>>>(1); }\n"
                                        "// @kstub skip\n"
                                        "template <class T> __global__ void skipped(T) {}\n"
                                        "template <> __global__ void skipped(int) {}\n");
    assert_kernels(scanned, "");
    assert_contains(scanned->outcome.err, "k.cu:1:36: note: template 'launched'");
    assert_contains(scanned->outcome.err, "instantiate(launched<...>)");
    assert_lacks(scanned->outcome.err, "skipped");
}

Test(instances, a_wrong_request_is_an_error)
{
    struct outcome outcome = scan_text("k.cu", NO_TOOLKIT,
                                       "template <class T> __device__ void helper() {}\n"
                                       "// @kstub instantiate(k<flaot>)\n"
                                       "// @kstub instantiate(k<int, int>)\n"
                                       "// @kstub instantiate(helper<int>)\n"
                                       "// @kstub instantiate(a = k<int>)\n"
                                       "// @kstub instantiate(b = k<signed>)\n"
                                       "template <class T> __global__ void k(T) {}\n"
                                       "// @kstub instantiate(plain<int>)\n"
                                       "__global__ void plain() {}\n")
                                 ->outcome;
    static const char *const places[] = {"k.cu:2:", "k.cu:3:", "k.cu:4:", "k.cu:6:", "k.cu:8:"};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_refused(outcome, places[i], "bad-instance");
    assert_contains(outcome.err, "flaot'");
}

/* libclang itself prints a line for each parse under this setting. */
static long parses_of(const char *path)
{
    const char *count =
        run("LIBCLANG_TIMING=1 '" KSTUBGEN "' scan '%s' 2>&1 | grep -c '^Parsing '", path).out;
    return strtol(count, NULL, 10);
}

Test(probes, cost_a_parse_only_where_there_is_a_question)
{
    cr_assert_eq(parses_of(INPUTS "cuda/host_program.cu"), 1);
    cr_assert_eq(parses_of(INPUTS "cuda/instantiations.cu"), 1);
    cr_assert_eq(parses_of(INPUTS "cuda/comments.cu"), 1);
    cr_assert_eq(parses_of(INPUTS "opencl/macros.cl"), 1);
    write_file("k.cl", "#define B 8\n// @kstub block(B)\nkernel void a() {}\n"
                       "// @kstub block(B, B)\nkernel void b() {}\n");
    cr_assert_eq(parses_of("k.cl"), 2);
}
