/* Functions with more paths, kernels or nesting than can be followed one by one. */
#include "fixture.h"

#include <stdio.h>

TestSuite(scale, .init = copy_inputs);

/* Writes a.c, with `line` once for each number below the count. It may use the number as %1$d. */
static void write_repeated(const char *before, const char *line, int count, const char *after)
{
    FILE *file = fopen("a.c", "w");
    cr_assert_not_null(file);
    fprintf(file, "#include \"opencl.h\"\nint flag(int);\n%s\n", before);
    for (int i = 0; i < count; i++)
        fprintf(file, line, i);
    fprintf(file, "\n%s\n", after);
    cr_assert_eq(fclose(file), 0);
}

#define START "void f(cl_mem data, int n, float x) { cl_kernel k = CREATE(\"crop\"); int index = 0;"

Test(scale, branches_that_do_not_matter_cost_nothing)
{
    write_repeated(START, "if (flag(%1$d)) n += %1$d; else x *= 2;\n", 500,
                   "SET(k, 0, data), SET(k, 1, n), SET(k, 2, x); //! argument-type\nLAUNCH(k); } "
                   "//: error crop");
    assert_audit("a.c", "kernels.cl");
}

Test(scale, a_choice_for_each_argument_is_merged)
{
    write_file("many.cl", "#define T(p) int p##0, int p##1, int p##2, int p##3, int p##4, int "
                          "p##5, int p##6, int p##7\n"
                          "kernel void many(T(a), T(b), T(c), T(d), T(e), int last) {}\n");
    write_repeated("void f(int a, int b, float x) { cl_kernel k = CREATE(\"many\"); int index = 0;",
                   "if (flag(%d)) SET(k, index++, a); else SET(k, index++, b);\n", 40,
                   "SET(k, index, x); //! argument-type\nLAUNCH(k); } //: error many");
    assert_audit("a.c", "many.cl");
}

Test(scale, too_many_paths_are_unresolved)
{
    const char *uses = "";
    for (int i = 0; i < 40; i++)
        uses = formatted("%s clRetainKernel(k%d);", uses, i);
    write_repeated(
        "void f(cl_kernel a, cl_kernel b) { cl_kernel x = CREATE(\"none\"), y = CREATE(\"none\");",
        "cl_kernel k%1$d = flag(%1$d) ? x : y;\n", 40,
        formatted("%s\nLAUNCH(k0); } //: unresolved", uses));
    assert_audit("a.c", "kernels.cl");
    assert_contains(kstubgen("audit a.c kernels.cl").err, "too many paths");
}

Test(scale, calls_that_multiply_end)
{
    write_file("a.c", "#include \"opencl.h\"\n"
                      "#define TEN(name, inner) static void name(cl_kernel k) { inner(k); "
                      "inner(k); inner(k); inner(k); "
                      "inner(k); inner(k); inner(k); inner(k); inner(k); inner(k); }\n"
                      "TEN(a, LAUNCH) TEN(b, a) TEN(c, b) TEN(d, c) TEN(e, d) TEN(f, e) TEN(g, f) "
                      "TEN(h, g) TEN(i, h)\n"
                      "void top(void) { i(CREATE(\"none\")); }\n");
    assert_contains(assert_success(kstubgen("audit a.c kernels.cl")).err, "too many paths");
}

Test(scale, recursion_is_followed_once)
{
    write_file("a.c", "#include \"opencl.h\"\nvoid down(cl_kernel k, int n);\n"
                      "static void up(cl_kernel k, int n) { down(k, n - 1); }\n"
                      "void down(cl_kernel k, int n) { SET(k, 0, n); //! argument-size\n"
                      "LAUNCH(k); if (n) up(k, n); } //: error stride\n"
                      "void top(int n) { down(CREATE(\"stride\"), n); }\n");
    assert_audit("a.c", "kernels.cl");
}

Test(scale, nesting_past_the_limit_is_refused)
{
    write_repeated(START, "if (n == %d) x = 0; else ", 2500, "x = 1; }");
    assert_refused(kstubgen("audit a.c kernels.cl"), "a.c:4:", "input-limit");
}
