/* restrict, address spaces and images, from the sources to scan's table. */
#include "support/scratch.h"

Test(qualifiers, restrict_is_seen_however_it_is_written)
{
    write_file("a.cu", "typedef float *__restrict__ floats;\n"
                       "__global__ void a(const int *__restrict__ p, floats q, float *r,\n"
                       "                  float *__restrict__ *s) {}\n"
                       "template <class T> __global__ void t(T *__restrict p, T *q) {}\n"
                       "template __global__ void t<short>(short *, short *);\n"
                       "__global__ void d(char *p, char *__restrict__ q);\n"
                       "__global__ void d(char *__restrict__ p, char *q) {}\n");
    write_file("b.cl", "kernel void b(global int *restrict p, local int *restrict q,\n"
                       "              global int r[restrict], global int s[4],\n"
                       "              global int t[restrict][4], global int[restrict]) {}\n");
    write_file("c.c", "#include <kstub/kstub.h>\n// @kstub host\n"
                      "void c(kstub_range r, int n, int p[const restrict 4], int q[restrict n],\n"
                      "       int *restrict s[2], int restricted, int t[restricted]) {}\n");
    const char *table = assert_success(kstubgen("scan a.cu b.cl c.c")).out;
    assert_contains(table, "(const i32 *restrict p, f32 *restrict q, f32 *r, address *s)");
    assert_contains(table, "(i16 *restrict p, i16 *q)");
    assert_contains(table, "(i8 *restrict p, i8 *q)");
    assert_contains(table, "(i32 *restrict p, shared i32 restrict q, i32 *restrict r, i32 *s, "
                           "i32 *restrict t, i32 *restrict arg5)");
    assert_contains(table, "(i32 n, i32 *restrict p, i32 *restrict q, address *s, i32 restricted, "
                           "i32 *t)");
}

/* The table spells an image as OpenCL C does, so the source is its own reference. */
Test(qualifiers, every_image_has_its_kind_and_access)
{
    static const char *const kinds[] = {"1d",
                                        "1d_array",
                                        "1d_buffer",
                                        "2d",
                                        "2d_array",
                                        "2d_depth",
                                        "2d_array_depth",
                                        "2d_msaa",
                                        "2d_array_msaa",
                                        "2d_msaa_depth",
                                        "2d_array_msaa_depth",
                                        "3d"};
    const char *source = "#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable\n"
                         "typedef write_only image3d_t volume;\n"
                         "kernel void plain(image2d_t a, volume b) {}\n";
    const char *params[sizeof kinds / sizeof *kinds];
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        params[i] = formatted("(read_only image%s_t a, write_only image%s_t b, "
                              "read_write image%s_t c)",
                              kinds[i], kinds[i], kinds[i]);
        source = formatted("%skernel void k%zu%s {}\n", source, i, params[i]);
    }
    write_file("k.cl", source);
    const char *table = assert_success(kstubgen("scan k.cl -- -cl-std=CL2.0")).out;
    assert_contains(table, "(read_only image2d_t a, write_only image3d_t b)");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        assert_contains(table, params[i]);
}

Test(qualifiers, a_kernel_has_those_of_any_variant)
{
    write_file("k.cu", "__global__ void k(float *__restrict__ a, float *b, const float *c) {}\n");
    write_file("k.cl",
               "kernel void k(global float *a, global float *restrict b, constant float *c) {}\n");
    assert_contains(assert_success(kstubgen("scan k.cu k.cl")).out,
                    "(f32 *restrict a, f32 *restrict b, constant f32 *c)");
}
