#include "support/scratch.h"

Test(names, one_name_twice_in_a_language_suggests_name)
{
    write_file("a.cl", "kernel void k(int n) {}\n");
    write_file("b.cl", "\nkernel void k(float x) {}\n");
    struct outcome outcome = assert_refused(kstubgen("scan a.cl b.cl"), "b.cl:2:", "name-clash");
    assert_contains(outcome.err, "name(id)");
    assert_contains(outcome.err, "a.cl:1:13: note:");
    write_file("b.cl", "// @kstub name(other)\nkernel void k(float x) {}\n");
    assert_success(kstubgen("scan a.cl b.cl"));
}

Test(names, a_family_or_a_type_cannot_take_those_of_a_kernel)
{
    write_file("family.cl",
               "kernel void f(int n) {}\n// @kstub family(f)\nkernel void g(int n) {}\n");
    assert_refused(kstubgen("scan family.cl"), "family.cl:2:", "name-clash");
    write_file("type.cl", "typedef struct { int n; } args_k;\nkernel void k(args_k a) {}\n");
    assert_refused(kstubgen("scan type.cl"), "type.cl:2:", "name-clash");
}

Test(names, types_get_names_of_their_own)
{
    write_file("a.cl", "typedef struct { int n; } P;\ntypedef struct { char c; } Same;\n"
                       "typedef struct { struct { int n; } inner; } module;\n"
                       "kernel void a(P p, Same s, module m) {}\n");
    write_file("b.cl", "typedef struct { float x; } P;\ntypedef struct { char c; } Same;\n"
                       "kernel void b(P p, Same s) {}\n");
    const char *table = assert_success(kstubgen("scan a.cl b.cl")).out;
    assert_contains(table, "(struct a_P p, struct Same s, struct module_ m)");
    assert_contains(table, "(struct b_P p, struct Same s)");
}

Test(names, an_included_kernel_is_named_after_each_includer)
{
    write_file("core.cl", "kernel void k(int n) {}\n");
    write_file("3d.cl", "#include \"core.cl\"\n");
    assert_contains(assert_success(kstubgen("scan 3d.cl")).out, "\nk  ");
    struct outcome outcome = assert_success(kstubgen("scan 3d.cl core.cl"));
    assert_contains(outcome.out, "\n3d_k  ");
    assert_contains(outcome.out, "\nk  ");
    assert_contains(outcome.err, "core.cl:1:13: note:");
    assert_contains(outcome.err, "[included-kernel]");
}

Test(names, of_a_namespace_and_an_instance_lead_to_the_mangled_symbols)
{
    write_file("k.cu", "namespace img { __global__ void blur(float *, int) {} }\n"
                       "template <class T> __global__ void fill(T *, T) {}\n"
                       "template __global__ void fill<float>(float *, float);\n");
    assert_success(kstubgen("gen --name m -o . k.cu"));
    assert_contains(read_file("m.kstub.h"), "m_symbol_img_blur \"_ZN3img4blurEPfi\"");
    assert_contains(read_file("m.kstub.h"), "m_symbol_fill_f32 \"_Z4fillIfEvPT_S0_\"");
}
