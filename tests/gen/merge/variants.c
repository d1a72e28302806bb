#include "support/scratch.h"

static struct outcome scan(const char *cuda, const char *opencl)
{
    write_file("k.cu", cuda);
    write_file("k.cl", opencl);
    return kstubgen("scan k.cu k.cl");
}

Test(variants, merge_into_one_signature)
{
    write_file("k.c", "#include <kstub/kstub.h>\n// @kstub host\n"
                      "void k(kstub_range r, const float *a, float *b, int n, float *tile) {}\n");
    scan(
        "// @kstub shared(float tile)\n__global__ void k(const float *a, const float *b, int) {}\n",
        "kernel void k(constant float *x, local float *tile, global float *y, int n) {}\n");
    const char *table = assert_success(kstubgen("scan k.c k.cl k.cu")).out;
    assert_contains(table, "cuda,opencl,host");
    assert_contains(table, "(constant f32 *a, shared f32 tile, f32 *b, i32 n)");
}

Test(variants, that_disagree_show_both_declarations)
{
    static const struct {
        const char *cuda, *opencl, *message;
    } cases[] = {
        {"int n", "long n", "parameter 'n' of kernel 'k' is i64 in OpenCL, but i32 in CUDA"},
        {"int n", "uint n", "is u32 in OpenCL, but i32 in CUDA"},
        {"float *p", "global int *p", "device memory of i32 in OpenCL, but device memory of f32"},
        {"float *p", "float p", "is f32 in OpenCL, but device memory of f32 in CUDA"},
        {"float3 v", "float3 v", "takes the room of four in OpenCL"},
        {"cudaTextureObject_t t", "image2d_t t", "an image in OpenCL, but a texture in CUDA"},
        {"int a", "int a, int b", "takes 2 parameters in OpenCL, but 1 in CUDA"},
        {"S s", "S s", "the offset of 'S.dir' is 16 in OpenCL, but 4 in CUDA"},
        {"S *s", "global S *s", "the offset of 'S.dir' is 16 in OpenCL, but 4 in CUDA"},
    };
    const char *record = "typedef struct { float gain; float3 dir; } S;";
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome =
            scan(formatted("%s\n__global__ void k(%s) {}\n", record, cases[i].cuda),
                 formatted("%s\n\nkernel void k(%s) {}\n", record, cases[i].opencl));
        assert_refused(outcome, "k.cl:3:", "variant-mismatch");
        assert_contains(outcome.err, cases[i].message);
        assert_contains(outcome.err, "\nk.cu:2:");
    }
}

Test(variants, must_all_have_the_shared_memory)
{
    assert_refused(
        scan("\n__global__ void k(int n) {}\n", "kernel void k(local int *t, int n) {}\n"),
        "k.cu:2:", "variant-mismatch");
    const char *annotated = "// @kstub shared(int t)\n__global__ void k(int n) {}\n";
    assert_refused(scan(annotated, "kernel void k(int n) {}\n"), "k.cu:1:", "shared-mismatch");
    assert_refused(scan(annotated, "kernel void k(local float *t, int n) {}\n"),
                   "k.cu:1:", "shared-mismatch");
    assert_success(scan(annotated, "kernel void k(local int *t, int n) {}\n"));
}

Test(variants, keep_unnamed_local_parameters_apart)
{
    const char *opencl = "kernel void k(local float *, int n, local long *) {}\n";
    assert_contains(assert_success(scan("", opencl)).out,
                    "(shared f32 arg0, i32 n, shared i64 arg2)");
    assert_contains(
        assert_refused(scan("__global__ void k(int n) {}\n", opencl), "k.cl:1:", "variant-mismatch")
            .err,
        "needs a name");
}

Test(variants, must_list_shared_memory_in_one_order)
{
    assert_refused(scan("// @kstub shared(char a) shared(int b)\n__global__ void k() {}\n",
                        "kernel void k(local int *b, local char *a) {}\n"),
                   "k.cu:1:", "shared-mismatch");
}

Test(variants, may_repeat_an_annotation_but_not_contradict_it)
{
    const char *cuda = "// @kstub items(w, 1) block(64)\n__global__ void k(int w, int h) {}\n";
    assert_success(scan(cuda, "#define B 64\n// @kstub items(x) block(B)\n"
                              "kernel void k(int x, int y) {}\n"));
    assert_refused(scan(cuda, "\n// @kstub items(y)\nkernel void k(int x, int y) {}\n"),
                   "k.cl:2:", "annotation-conflict");
}

Test(variants, with_swapped_names_get_a_warning)
{
    const char *cuda = "__global__ void k(int width, int height) {}\n";
    const char *warned =
        assert_success(scan(cuda, "kernel void k(int height, int width) {}\n")).err;
    assert_contains(warned, "k.cl:1:19: warning:");
    assert_contains(warned, "[swapped-parameters]");
    cr_assert_str_empty(scan(cuda, "kernel void k(int w, int h) {}\n").err);
}

Test(variants, with_rotated_names_get_a_warning)
{
    assert_contains(assert_success(scan("__global__ void k(int x, int y, int z) {}\n",
                                        "kernel void k(int y, int z, int x) {}\n"))
                        .err,
                    "takes 'z' before 'x' in OpenCL, but after it in CUDA [swapped-parameters]");
}

Test(families, with_swapped_names_get_a_warning)
{
    const char *first = "// @kstub family(f)\nkernel void a(int width, int height) {}\n"
                        "// @kstub family(f)\nkernel void b";
    assert_contains(assert_success(scan("", formatted("%s(int height, int width) {}", first))).err,
                    "k.cl:4:19: warning: kernel 'b' takes 'height' before 'width', but 'a'");
    cr_assert_str_empty(scan("", formatted("%s(int count, int height) {}", first)).err);
}

Test(families, must_agree_in_kinds_and_scalar_types)
{
    const char *first = "// @kstub family(f)\nkernel void a(global int *p, int n) {}\n"
                        "// @kstub family(f)\n";
    static const char *const wrong[] = {"global int *p, float n", "int p, int n", "global int *p"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_refused(scan("", formatted("%skernel void b(%s) {}\n", first, wrong[i])),
                       "k.cl:4:", "family-mismatch");
    assert_success(scan("", formatted("%skernel void b(global float *q, int m) {}\n", first)));
}

Test(families, leave_out_a_kernel_whose_variants_disagree)
{
    const char *opencl = "// @kstub family(f)\nkernel void a(int n) {}\n"
                         "// @kstub family(f)\nkernel void b(int n) {}\n";
    const char *errors = scan("__global__ void b() {}\n", opencl).err;
    assert_contains(errors, "[variant-mismatch]");
    cr_assert_null(strstr(errors, "[family-mismatch]"), "%s", errors);
}
