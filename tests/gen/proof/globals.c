/* Variables: which get stubs, under what names, and that none of them can fail a build. */
#include "support/cuda.h"

static const char *header(void)
{
    return read_file("out/m.kstub.h");
}

static void assert_stub(const char *name, const char *handle)
{
    assert_contains(header(),
                    formatted(" m_global_%s(m_module *module, %s *memory)", name, handle));
}

static void assert_stubs_compile(void)
{
    assert_success(
        run("cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -I." INCLUDE_RUNTIME "out/m.kstub.c"));
}

Test(globals, each_that_can_be_copied_gets_a_typed_handle)
{
    write_file("k.cu",
               "#include <kstub/tile.h>\n"
               "struct Owner { Owner() = default; __device__ Owner(const Owner &); int a; };\n"
               "struct Outer { Owner inner[2]; };\n"
               "__device__ Outer outer;\n"
               "__device__ Unknown broken;\n"
               "__constant__ float4 weights[3][2];\n"
               "namespace ns { __device__ const struct { int a; } pair = {1}; }\n"
               "__device__ float *cursor;\n__constant__ kstub_tiling tiling;\n"
               "struct Tag {}; __device__ Tag tag;\n"
               "extern __device__ int elsewhere; __device__ __shared__ int tile;\n"
               "constexpr int folded = 1; int on_host;\n"
               "template <class T> __device__ T each; template __device__ int each<int>;\n"
               "__global__ void k() {}\n");
    const char *notes = assert_success(kstubgen("gen --name m -o out k.cu")).err;
    assert_contains(notes, "k.cu:4:18: note: variable 'outer' gets no stub, because 'Owner' has a");
    assert_stub("weights", "kstub_mem_f32x4");
    assert_stub("ns_pair", "m_mem_ns_pair");
    assert_stub("cursor", "kstub_mem_address");
    assert_stub("tiling", "kstub_mem_tiling");
    cr_assert_str_eq(run("grep -c ' m_global_' out/m.kstub.h").out, "4\n");
    assert_stubs_compile();
    assert_contains(assert_success(run("tr -d ' \\n' < out/m.kstub.json")).out,
                    "{\"name\":\"weights\",\"symbol\":\"weights\",\"demangled\":\"weights\","
                    "\"source\":\"k.cu\",\"type\":\"f32x4[3][2]\",\"size\":96,\"const\":false,"
                    "\"c_type\":\"kstub_mem_f32x4\"}");
}

Test(globals, they_give_way_to_every_name_that_kernels_have)
{
    write_file("a.cu", "struct Pair { int a; }; struct global_taken { int a; };\n"
                       "__global__ void k(Pair pair, global_taken other) {}\n"
                       "__device__ int count, taken;\n"
                       "struct launch_k { int a; }; __device__ launch_k named_like_a_stub;\n"
                       "namespace ns { __device__ float x; } __device__ int ns_x;\n");
    write_file("b.cu", "struct Pair { float a; }; __device__ Pair pair; __device__ double count;\n"
                       "struct Limits { int most; }; __constant__ Limits limits;\n");
    write_file("host.h", "#pragma once\ntypedef struct { float most; } Limits;\n");
    const char *warnings =
        assert_success(kstubgen("gen --name m -o out --host-header host.h a.cu b.cu")).err;
    assert_contains(warnings, "warning: the host's 'Limits' differs");
    assert_contains(header(), "m_Pair pair");
    assert_contains(header(), "m_global_taken other");
    assert_stub("pair", "m_mem_b_Pair");
    assert_stub("a_count", "kstub_mem_i32");
    assert_stub("b_count", "kstub_mem_f64");
    assert_stub("taken_", "kstub_mem_i32");
    assert_stub("named_like_a_stub", "m_mem_launch_k_");
    assert_stub("ns_x", "kstub_mem_i32");
    assert_stub("ns_x_", "kstub_mem_f32");
    assert_stub("limits", "m_mem_Limits");
    assert_stubs_compile();
}

/* The compiler gets -DOTHER, and the scanner doesn't. No change alters a size. */
static const char disputed[] =
    "#ifdef OTHER\n"
    "struct Swapped { float b; int a; }; struct Renamed { int other; }; enum Mode { ON = 2 };\n"
    "__device__ int number; __device__ float grid[2][3];\n"
    "extern __device__ const int fixed = 0;\n"
    "#else\n"
    "struct Swapped { int a; float b; }; struct Renamed { int a; }; enum Mode { ON = 1 };\n"
    "__device__ float number; __device__ float grid[3][2]; __device__ int fixed;\n"
    "__device__ Swapped absent; static __device__ int absent_static;\n"
    "#endif\n"
    "struct Nest { char c; Swapped inner[2]; }; __device__ Nest nest;\n"
    "__device__ Renamed renamed; __device__ enum Mode Mode;\n"
    "class Same { int hidden; public: float4 v; int bits : 3; float *p; }; __constant__ Same "
    "same;\n"
    "static __constant__ int st[2]; namespace { __device__ int anon; }\n"
    "namespace ns { static __device__ int xN, x; }\n"
    "__global__ void k(int *out) { *out = st[*out] + anon + ns::x + ns::xN; }\n";

static void assert_disputes_cost_only_their_stubs(const char *compiler, const char *symbols)
{
    write_file("k.cu", disputed);
    assert_success(kstubgen("unit k.cu > unit.cu && %s -DOTHER unit.cu -o image", compiler));
    const char *warnings = assert_success(kstubgen("gen --name m -o out --image image k.cu")).err;
    static const char *const refuted[] = {"number", "grid", "fixed", "nest", "renamed", "Mode"};
    for (size_t i = 0; i < sizeof refuted / sizeof *refuted; i++) {
        assert_contains(warnings, formatted("warning: variable '%s' gets no stub", refuted[i]));
        assert_lacks(header(), formatted("m_global_%s(", refuted[i]));
    }
    assert_stub("same", "m_mem_Same");
    assert_stub("absent", "m_mem_Swapped");
    /* Each static variable's row has a symbol of its own, which the image has. */
    cr_assert_str_eq(
        assert_success(run("grep -A1 -E 'KSTUB_GLOBAL..(st|anon|ns_x|ns_xN)\"' out/m.kstub.c | "
                           "sed -n 's/.*symbol = \"\\(.*\\)\",/\\1/p' | sort -u > symbols && "
                           "%s image | grep -owFf symbols | sort -u | wc -l",
                           symbols))
            .out,
        "4\n");
}

Test(globals, clang_proves_them)
{
    assert_disputes_cost_only_their_stubs(clang_cuda_command(), "cat");
}

Test(globals, nvcc_proves_them)
{
    assert_disputes_cost_only_their_stubs(nvcc_command(), "cat");
    assert_disputes_cost_only_their_stubs("nvcc -cubin -rdc=true", "readelf -Ws");
}

Test(globals, are_proved_beside_partial_kernels_and_unknown_bases)
{
    write_file("k.cu", "template <class... S> struct Record : S... {};\n"
                       "struct Slot { int n; }; __device__ Record<Slot> record;\n"
                       "#ifndef OTHER\n"
                       "struct Gone { int n; }; __device__ Record<Gone> absent;\n"
                       "#endif\n#if __CUDA_ARCH__ < 800\n"
                       "__global__ void older() {}\n"
                       "#endif\n__global__ void k() {}\n");
    const char *flags = "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80";
    assert_success(kstubgen("unit k.cu -- %s > unit.cu && %s -DOTHER unit.cu -o image", flags,
                            clang_cuda_command()));
    cr_assert_str_empty(
        assert_success(kstubgen("gen --name m -o out --image image k.cu -- %s", flags)).err);
    assert_contains(header(), " m_global_record(");
    assert_stubs_compile();
}

Test(globals, a_stale_image_is_noticed)
{
    write_file("k.cu", "__device__ TYPE g;\n__global__ void k() {}\n");
    assert_success(kstubgen("unit k.cu -- -DTYPE=int > unit.cu && %s -DTYPE=int unit.cu -o proved "
                            "&& %s -DTYPE=int k.cu -o plain",
                            clang_cuda_command(), clang_cuda_command()));
    cr_assert_str_empty(
        assert_success(kstubgen("gen --name m -o out --image proved k.cu -- -DTYPE=int")).err);
    assert_contains(
        assert_success(kstubgen("gen --name m -o out --image proved k.cu -- -DTYPE=float")).err,
        "it is f32 in the source, but has another type or layout in the image [global-mismatch]");
    assert_contains(
        assert_success(kstubgen("gen --name m -o out --image plain k.cu -- -DTYPE=long")).err,
        "it has 8 bytes in the source, but 4 in the image [global-mismatch]");
}

Test(globals, that_a_unit_must_leave_alone_get_no_stub)
{
    write_file("k.cu", "static __constant__ float used[10000] = {1}, unused[10000] = {2};\n"
                       "__device__ int banned, fine; struct S { int secret; }; __device__ S s;\n"
                       "__global__ void k(float *p, int i) { *p = used[i] + banned; }\n"
                       "#pragma GCC poison banned secret\n");
    assert_success(kstubgen("unit k.cu > unit.cu && %s unit.cu -o image", clang_cuda_command()));
    assert_lacks(read_file("image"), "unused");
    const char *notes = assert_success(kstubgen("gen --name m -o out --image image k.cu")).err;
    assert_contains(notes, "'unused' gets no stub, because the source's '__constant__'");
    assert_contains(notes, "'s' gets no stub, because the source poisons 'secret'");
    assert_stub("fine", "kstub_mem_i32");
}

Test(globals, may_have_a_type_of_the_standard_library)
{
    write_file("k.cu", "#include <array>\n__constant__ std::array<float, 4> weights;\n"
                       "__global__ void k() {}\n");
    assert_success(kstubgen("gen --name m -o out k.cu"));
    assert_contains(header(), " m_global_weights(");
}

Test(globals, are_proved_in_a_namespace_that_has_a_namesake)
{
    write_file("k.cu", "namespace detail { __device__ int outer; }\n"
                       "namespace { namespace detail { __device__ int inner;\n"
                       "__global__ void k(int *p) { *p = inner; } } }\n"
                       "inline namespace v1 { __device__ int twin; }\n"
                       "inline namespace v2 { __device__ float twin; }\n");
    const char *const compilers[] = {clang_cuda_command(), nvcc_command()};
    for (size_t i = 0; i < 2; i++) {
        assert_success(kstubgen("unit k.cu > unit.cu && %s unit.cu -o image", compilers[i]));
        assert_lacks(assert_success(kstubgen("gen --name m -o out --image image k.cu")).err,
                     "no stub");
        assert_stub("detail_inner", "kstub_mem_i32");
    }
}
