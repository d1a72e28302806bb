/* A source sees the macros of the compiler that builds it. */
#include "scanning.h"

#include "support/arena.h"

static const char kernel[] = "#ifdef __CUDACC__\n__global__ void k(T x) {}\n#else\n"
                             "#include <kstub/kstub.h>\n// @kstub host\n"
                             "void k(kstub_range range, T x) {}\n#endif\n";

static const char *choosing(const char *condition)
{
    return formatted("#if %s\n#define T double\n#else\n#define T float\n#endif\n", condition);
}

static struct scanned *scan_choosing(const char *path, const char *flags, const char *condition)
{
    return scan_text(path, flags, formatted("%s%s", choosing(condition), kernel));
}

/* A condition that holds only where these macros have the values that the command prints. */
static const char *same_as(const char *command, const char *macros)
{
    write_file("ask", formatted("values %s\n", macros));
    const char *line = strstr(assert_success(run("%s -E -P ask", command)).out, "\nvalues ");
    cr_assert_not_null(line);
    string_list names = string_split(macros, " "), values = string_split(line, " \n");
    const char *condition = "1";
    for (size_t i = 0; i < names.count; i++)
        condition =
            string_equal(names.items[i], values.items[i + 1])
                ? formatted("%s && !defined %s", condition, names.items[i])
                : formatted("%s && %s == %s", condition, names.items[i], values.items[i + 1]);
    return condition;
}

#define HOST_MACROS "__GNUC__ __GNUC_MINOR__ __GNUG__ __clang__ __clang_major__ __llvm__"
#define CUDA_MACROS HOST_MACROS " __NVCC__ __CUDACC_VER_MAJOR__ __CUDACC_VER_BUILD__ __CUDA__"

Test(compilers, host_sources_see_the_one_that_is_named_or_cc)
{
    const char *const compilers[] = {"cc", "gcc", find_clang()};
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        const char *condition =
            same_as(formatted("%s -xc -include stddef.h", compilers[i]), HOST_MACROS);
        const char *flag = i ? formatted("--compiler=%s", compilers[i]) : "";
        assert_kernels(scan_choosing("k.c", flag, condition), "k(f64 x)\n");
    }
}

Test(compilers, cuda_sees_nvccs)
{
    if (!have_program("nvcc"))
        cr_skip_test("for want of nvcc");
    write_file("ask.cu", "");
    const char *condition = same_as("sh -c 'nvcc -x cu -E ask'", CUDA_MACROS);
    assert_kernels(scan_choosing("k.cu", "", condition), "k(f64 x)\n");
    assert_kernels(scan_file("k.cu", "-Xcuda --compiler=nvcc --compiler=absent"), "k(f64 x)\n");
    assert_kernels(scan_choosing("k.cu", "-ccbin clang++-14", "__clang_major__ == 14 && __NVCC__"),
                   "k(f64 x)\n");
}

Test(compilers, cuda_without_nvcc_sees_gccs_or_clangs)
{
    const char *gcc = same_as("gcc -xc++ -include stddef.h", HOST_MACROS);
    assert_kernels(scan_choosing("k.cu", NO_TOOLKIT, formatted("%s && __CUDACC_VER_MAJOR__", gcc)),
                   "k(f64 x)\n");
    static const char clang[] = "__clang__ && __CUDA__ && !__NVCC__ && !__CUDACC_VER_MAJOR__";
    assert_kernels(scan_choosing("k.cu", "-U__NVCC__", clang), "k(f64 x)\n");
    assert_kernels(scan_file("k.cu", "--cuda-device-only"), "k(f64 x)\n");
    assert_kernels(scan_choosing("k.cu", "-Xcuda --compiler=clang-14",
                                 formatted("%s && __clang_major__ == 14", clang)),
                   "k(f64 x)\n");
}

Test(compilers, every_way_to_the_macros_leads_to_the_same)
{
    write_file("first.h", "\xEF\xBB\xBF#ifndef __clang__\r\n#include <second.h>\r\n#endif\r\n");
    write_file("library/second.h", choosing("__GNUC__ > 4"));
    assert_kernels(scan_text("k.cu", "-isystem library -include first.h", kernel), "k(f64 x)\n");
    assert_kernels(scan_choosing("k.cu", "-DNEW=(__GNUC__>4)", "NEW"), "k(f64 x)\n");
    assert_kernels(scan_choosing("k.cu", "", "__GNUC_PREREQ(5, 0)"), "k(f64 x)\n");
    assert_kernels(scan_choosing("k.cu", "-U__GNUC__ -D__GNUC__=3", "__GNUC__ == 3"), "k(f64 x)\n");
    struct scanned *scanned =
        scan_text("k.cu", "",
                  "/// Not for __clang__.\n/// @kstub block(N)\n#define N (__GNUC__ > 4 ? 64 : 1)\n"
                  "__global__ void k() {}\n");
    const struct variant *k = variant_named(scanned, "k");
    cr_assert_str_eq(k->doc.text, "Not for __clang__.");
    cr_assert_eq(k->annotations.block.axes[0]->value, 64);
}

Test(compilers, the_systems_headers_still_parse)
{
    const char *text = formatted("#define _GNU_SOURCE\n#include <immintrin.h>\n#include <stdio.h>\n"
                                 "#include <stdlib.h>\n#include <math.h>\n"
                                 "struct S { div_t d; _Float64 f; };\n"
                                 "#if __GNUC__ > 4\n#define T struct S\n#endif\n%s",
                                 kernel);
    assert_kernels(scan_text("k.c", "-O2 -D_FORTIFY_SOURCE=2 -isystem /usr/include", text),
                   "k(struct S x)\n");
}

Test(compilers, one_that_cannot_be_asked_is_reported_only_if_it_matters)
{
    assert_kernels(scan_choosing("k.c", "--compiler=absent", "defined __GNUC__"), "k(f64 x)\n");
    assert_refused(scan_choosing("k.c", "--compiler=absent", "__clang__")->outcome,
                   "k.c:1:5:", "unusable-compiler");
    assert_refused(scan_file("k.c", "--compiler=true")->outcome, "k.c:1:5:", "unusable-compiler");
    struct outcome outcome = assert_success(run("PATH=/nowhere '" KSTUBGEN "' scan k.c"));
    assert_contains(outcome.err, "[assumed-macros]");
}

Test(compilers, cuda_sees_what_nvcc_includes_unasked)
{
    static const char *const conditions[] = {"defined M_PI", "defined(EXIT_SUCCESS)",
                                             "LIMIT > 32767", "defined __GLIBCXX__"};
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        assert_kernels(scan_choosing("k.cu", NO_TOOLKIT " -DLIMIT=RAND_MAX", conditions[i]),
                       "k(f64 x)\n");
    assert_kernels(scan_choosing("k.cu", "-U__NVCC__", "defined M_PI || defined EXIT_SUCCESS"),
                   "k(f32 x)\n");
}
