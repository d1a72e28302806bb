#include "support/scratch.h"

static const char ray[] = "typedef struct {\n    float gain;\n    float3 dir;\n} Ray;\n"
                          "kernel void trace(Ray ray) {}\n";

static struct outcome generate(const char *file, const char *source, const char *header)
{
    write_file(file, source);
    write_file("host.h",
               formatted("#include <kstub/types.h>\n#include <stdalign.h>\n%s\n", header));
    return kstubgen("gen --name m -o out --host-header host.h %s --" INCLUDE_RUNTIME, file);
}

/* The stubs take the user's own types if `body` compiles. */
static void assert_used(struct outcome outcome, const char *body)
{
    assert_success(outcome);
    write_file("use.c", formatted("#include \"m.kstub.h\"\n%s\n", body));
    assert_success(run("'" C_COMPILER
                       "' -std=c11 -Wall -Werror -fsyntax-only -I. -Iout" INCLUDE_RUNTIME "use.c"));
}

Test(host_types, an_array_for_a_float3_is_refused_with_both_offsets)
{
    struct outcome outcome = assert_refused(
        generate("k.cl", ray, "typedef struct {\n    float gain;\n    float dir[3];\n} Ray;"),
        "host.h:5:11:", "host-layout");
    assert_contains(outcome.err,
                    "the offset of field 'dir' is 4 on the host, but 16 on the device");
    assert_contains(outcome.err, "float dir[3];");
    assert_contains(outcome.err, "k.cl:3:12: note:");
    assert_contains(outcome.err, "float3 dir;");
    cr_assert_not(file_exists("out/m.kstub.h"));
}

Test(host_types, two_headers_of_one_file_name_are_refused)
{
    write_file("k.cl", "#include \"a/t.h\"\n#include \"b/t.h\"\nkernel void k(A a, B b) {}\n");
    write_file("a/t.h", "typedef struct { int n; } A;\n");
    write_file("b/t.h", "typedef struct { int n; } B;\n");
    struct outcome outcome =
        kstubgen("gen --name m -o out --host-header a/t.h --host-header b/t.h k.cl");
    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.err, "which 'a/t.h' has too");

    assert_success(kstubgen("gen --name m -o out --host-header a/t.h --host-header ./a/t.h k.cl"));
    assert_success(run("'" C_COMPILER "' -fsyntax-only -Ia" INCLUDE_RUNTIME "out/m.kstub.c"));
    write_file("both.h", "#include \"a/t.h\"\n#include \"b/t.h\"\n");
    assert_used(kstubgen("gen --name m -o out --host-header both.h k.cl"),
                "void f(m_args_k *args, A a, B b) { m_pack_k(args, a, b); }");
}

Test(host_types, a_vector_may_be_spelt_as_c_allows)
{
    static const char *const fields[] = {
        "kstub_f32x3a dir",
        "alignas(16) float dir[4]",
        "struct { alignas(16) float x; float y, z; } dir",
        "union { alignas(16) float s[4]; struct { float x, y, z, w; }; } dir",
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        assert_used(generate("k.cl", ray, formatted("struct Ray { float gain; %s; };", fields[i])),
                    "void f(m_args_trace *args, struct Ray ray) { m_pack_trace(args, ray); }");
}

Test(host_types, annotations_read_lanes_of_the_users_own_vectors)
{
    assert_used(generate("k.cl",
                         "typedef struct { int2 size; } Frame;\n"
                         "// @kstub items(frame.size.x, frame.size.y)\n"
                         "kernel void k(Frame frame) {}\n",
                         "typedef struct { alignas(8) int size[2]; } Frame;"),
                "void f(m_module *m, Frame frame) { m_launch_k(m, NULL, kstub_auto(), frame); }");
}

Test(host_types, each_kind_of_difference_is_named)
{
    static const char *const cases[][2] = {
        {"int gain; kstub_f32x3a dir;", "the type of field 'gain' is i32 on the host, but f32"},
        {"float gian; kstub_f32x3a dir;", "field 1 is 'gian' on the host, but 'gain'"},
        {"float gain;", "field 2 is none on the host, but 'dir'"},
        {"float gain; kstub_f32x3a dir; char more;", "field 3 is 'more' on the host, but none"},
        {"float gain; alignas(16) int dir[4];", "the type of field 'dir' is i32[4]"},
        {"float gain; struct { alignas(16) float x; float y; } dir;", "the type of field 'dir'"},
        {"alignas(32) float gain; kstub_f32x3a dir;", "its alignment is 32 on the host, but 16"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(
            assert_refused(generate("k.cl", ray, formatted("struct Ray { %s };", cases[i][0])),
                           "host.h:3:", "host-layout")
                .err,
            cases[i][1]);
}

Test(host_types, addresses_and_handles_may_be_integers)
{
    static const char kernel[] = "struct View { float *a, *b[2], *c; cudaTextureObject_t t; };\n"
                                 "__global__ void k(View view) {}\n";
    assert_used(generate("k.cu", kernel,
                         "typedef unsigned long long CUdeviceptr;\n"
                         "typedef struct { uint64_t a; CUdeviceptr b[2]; kstub_address c;\n"
                         "                 kstub_texture t; } View;"),
                "void f(m_args_k *args, View view) { m_pack_k(args, view); }");
    assert_refused(generate("k.cu", kernel, "struct View { double a; uint64_t b[2], c, t; };"),
                   "host.h:3:22:", "host-layout");
}

Test(host_types, enumerators_must_agree)
{
    static const char kernel[] = "enum Mode { FAST, EXACT };\n__global__ void k(Mode mode) {}\n";
    assert_used(generate("k.cu", kernel, "typedef enum { FAST, EXACT } Mode;"),
                "void f(m_args_k *args) { m_pack_k(args, EXACT); }");
    assert_contains(assert_refused(generate("k.cu", kernel, "enum Mode { FAST, EXACT = 2 };"),
                                   "host.h:3:", "host-layout")
                        .err,
                    "enumerator 'EXACT' is 2 on the host, but 1 on the device");
}

static const char nested[] = "struct Plane { int pitch; };\nstruct Frame { Plane luma[2]; };\n"
                             "struct Other { int n; };\n"
                             "__global__ void k(Frame frame, Plane plane, Other other) {}\n";

Test(host_types, nested_types_are_the_users_and_others_are_mirrored)
{
    assert_used(generate("k.cu", nested,
                         "typedef struct { int pitch; } plane_t;\n"
                         "typedef struct { plane_t luma[2]; } Frame;"),
                "void f(m_args_k *args, Frame a) { m_pack_k(args, a, a.luma[0], (m_Other){1}); }");
}

Test(host_types, a_nested_difference_is_reported_once)
{
    struct outcome outcome = generate(
        "k.cu", nested, "struct Plane { float pitch; };\nstruct Frame { struct Plane luma[2]; };");
    assert_refused(outcome, "host.h:3:22:", "host-layout");
    assert_lacks(strstr(outcome.err, "[host-layout]") + 1, "[host-layout]");
}

Test(host_types, a_definition_that_is_only_for_cuda_is_named_in_the_error)
{
    write_file("common.h", "#pragma once\ntypedef struct { int n[N]; } Plane;\n#ifdef DEVICE_CODE\n"
                           "#include <cstdint>\n__device__ int twice(int x);\n#endif\n");
    write_file("k.cu", "#include \"common.h\"\n__global__ void k(Plane p) {}\n");
    write_file("k.c", "#include \"common.h\"\n");
    const char *const readers[] = {"--host-header common.h", "k.c"};
    for (size_t i = 0; i < 2; i++) {
        struct outcome outcome =
            kstubgen("gen --name m -o . k.cu %s -- -DN=2 -DDEVICE_CODE", readers[i]);
        cr_assert_eq(outcome.status, 1);
        assert_contains(outcome.err, "write '-Xcuda -DDEVICE_CODE'");
        assert_success(
            kstubgen("gen --name m -o . k.cu %s -- -DN=2 -Xcuda -DDEVICE_CODE", readers[i]));
    }
    write_file("bad.h", "#pragma once\ntypedef struct { missing n; } Plane;\n");
    assert_lacks(kstubgen("gen --name m -o . k.cu --host-header bad.h -- -DN=2 -DDEVICE_CODE").err,
                 "-Xcuda");
}
