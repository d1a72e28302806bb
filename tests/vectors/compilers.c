/* What gcc and clang accept of vectors, views and borrowed memory, and what they say of the rest.
 */
#include "support/scratch.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum {
    COMPILER_COUNT = 4,
    FIRST_LINE = 100 /* of the statements */
};

static const char prologue[] =
    "#include <kstub/kstub.h>\n#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/cl.h>\n"
    "typedef union { int whole; float real; } Either;\n"
    "KSTUB_DECLARE_MEM(mem_Either, Either);\n"
    "typedef union { float s[4]; } Unaligned;\n"
    "kstub_mem_f32 f32, *to_f32; const kstub_mem_f32 *fixed; kstub_mem_i32 i32; mem_Either "
    "eithers;\n"
    "kstub_mem_f32x3 f32x3; kstub_mem_f32x3a f32x3a; kstub_mem_f32x4 f32x4, *view;\n"
    "const kstub_mem_f32x4 *fixed_view; kstub_mem_bf16x4 bf16x4; kstub_mem_f16x4 f16x4;\n"
    "cl_float2 *float2s; cl_float3 *float3s; cl_float4 *float4s; const cl_float4 *fixed4s;\n"
    "cl_int4 *int4s; cl_half4 *half4s; cl_short4 *short4s; cl_double2 *double2s; kstub_f32x4 "
    "*ours;\n"
    "Either *either; Unaligned *unaligned; float *floats; cl_mem buffer; cl_event event;\n"
    "uint64_t address; kstub_device *d; cl_float4 make(void); void take(kstub_f32x4);\n";

static struct outcome compile(size_t index, const char *flags, const char *statements)
{
    write_file("use.c", formatted("%svoid use(void) {\n#line %d\n%s\n}\n", prologue, FIRST_LINE,
                                  statements));
    const char *language = index % 2 ? "-std=c++17 -xc++" : "-std=c11";
    return run("%s %s %s -fsyntax-only" INCLUDE_RUNTIME "use.c", index < 2 ? "gcc" : find_clang(),
               language, flags);
}

#define STRICT "-Wall -Wextra -pedantic -Wconversion -Wshadow -Wcast-qual -Werror"

Test(compilers, each_opencl_vector_fits_its_twin)
{
    static const char *const numbers[][2] = {{"char", "i8"},    {"uchar", "u8"},  {"short", "i16"},
                                             {"ushort", "u16"}, {"int", "i32"},   {"uint", "u32"},
                                             {"long", "i64"},   {"ulong", "u64"}, {"half", "f16"},
                                             {"float", "f32"},  {"double", "f64"}};
    static const char *const lanes[][2] = {
        {"2", "2"}, {"3", "3a"}, {"4", "4"}, {"8", "8"}, {"16", "16"}};
    const char *statements = "";
    for (size_t n = 0; n < COUNT_OF(numbers); n++) {
        for (size_t l = 0; l < COUNT_OF(lanes); l++) {
            const char *name = formatted("%sx%s", numbers[n][1], lanes[l][1]);
            statements =
                formatted("%s{ static cl_%s%s v[1]; static kstub_mem_%s m; kstub_%s c = "
                          "kstub_vector(kstub_%s, v[0]);\n"
                          "kstub_upload(NULL, &m, &c, 1); kstub_download(NULL, v, &m, 1); }\n",
                          statements, numbers[n][0], lanes[l][0], name, name, name);
        }
    }
    for (size_t i = 0; i < COMPILER_COUNT; i++)
        assert_success(compile(i, STRICT, statements));
}

Test(compilers, right_uses_have_no_warning)
{
    const char *statements =
        "kstub_upload(NULL, &f32x4, fixed4s, 1); kstub_fill(NULL, &f32x4, float4s, 1);\n"
        "kstub_wrap_host(d, &f32x4, float4s, 1); kstub_upload(NULL, &eithers, either, 1);\n"
        "kstub_upload(NULL, kstub_borrow_pointer(kstub_mem_f32x4, float4s), ours, 1);\n"
        "take(kstub_vector(kstub_f32x4, make())); take(kstub_vector(kstub_f32x4, *fixed4s));\n"
        "kstub_view(&view, &f32); kstub_view(&fixed_view, &f32); kstub_view(&fixed_view, fixed);\n"
        "kstub_view(&to_f32, view); kstub_view(&view, &f32x3);\n"
        "#ifndef __cplusplus\n"
        "kstub_fill(NULL, &f32, &(float){*floats}, 1);\n"
        "take(kstub_vector(kstub_f32x4, (cl_float4){{*floats, 2, 3, 4}}));\n"
        "#endif";
    for (size_t i = 0; i < COMPILER_COUNT; i++)
        assert_success(compile(i, STRICT, statements));
}

/* Each statement must be an error at its own line, and every error must give the advice. */
static void assert_each_says(const char *advice, const char *const *wrong, size_t count)
{
    const char *statements = "";
    for (size_t k = 0; k < count; k++)
        statements = formatted("%s%s;\n", statements, wrong[k]);
    for (size_t i = 0; i < COMPILER_COUNT; i++) {
        write_file("errors", compile(i, i < 2 ? "-w" : "-w -ferror-limit=0", statements).err);
        const char *errors = read_file("errors");
        for (size_t k = 0; k < count; k++)
            cr_expect(strstr(errors, formatted("use.c:%zu:", FIRST_LINE + k)),
                      "compiler %zu takes %s", i, wrong[k]);
        assert_contains(errors, advice);
        const char *others = run("grep ' error: ' errors | grep -vF '%s'", advice).out;
        cr_expect_str_empty(others, "compiler %zu: %s", i, others);
    }
}

#define ASSERT_EACH_SAYS(advice, ...)                                                              \
    assert_each_says(advice, (const char *const[]){__VA_ARGS__},                                   \
                     COUNT_OF(((const char *const[]){__VA_ARGS__})))

Test(compilers, a_host_array_of_another_vector_is_refused)
{
    ASSERT_EACH_SAYS(
        "must point to the element type", "kstub_upload(NULL, &f32x4, int4s, 1)",
        "kstub_upload(NULL, &f32x4, float2s, 1)", "kstub_upload(NULL, &f32x4, double2s, 1)",
        "kstub_upload(NULL, &f32x3, float3s, 1)", "kstub_upload(NULL, &f32x3a, ours, 1)",
        "kstub_upload(NULL, &f32, float4s, 1)", "kstub_upload(NULL, &f32x4, floats, 1)",
        "kstub_download(NULL, half4s, &bf16x4, 1)", "kstub_download(NULL, short4s, &f16x4, 1)",
        "kstub_wrap_host(d, &f32x4, unaligned, 1)",
        "(void)kstub_borrow_pointer(kstub_mem_i32, floats)");
}

Test(compilers, a_value_of_another_vector_is_refused)
{
    ASSERT_EACH_SAYS(
        "the same type and number of lanes", "(void)kstub_vector(kstub_f32x4, *int4s)",
        "(void)kstub_vector(kstub_f32x4, *float2s)", "(void)kstub_vector(kstub_f32x2, *float4s)",
        "(void)kstub_vector(kstub_f32x4, *double2s)", "(void)kstub_vector(kstub_f32x3, *float3s)",
        "(void)kstub_vector(kstub_u32x4, *int4s)", "(void)kstub_vector(kstub_bf16x4, *half4s)");
}

Test(compilers, a_view_keeps_the_number_and_the_const)
{
    ASSERT_EACH_SAYS("one type of number", "kstub_view(&view, &i32)", "kstub_view(&view, &f16x4)",
                     "kstub_view(&to_f32, &eithers)", "kstub_view(&view, &f32.raw)");
    ASSERT_EACH_SAYS("must be a pointer to const", "kstub_view(&view, fixed)",
                     "kstub_view(&to_f32, fixed_view)");
}

Test(compilers, borrowing_the_wrong_thing_says_what_to_borrow)
{
    ASSERT_EACH_SAYS(
        "must be a CUdeviceptr or a cl_mem", "(void)kstub_borrow(kstub_mem_f32, floats)",
        "(void)kstub_borrow(kstub_mem_f32, address)", "(void)kstub_borrow(kstub_mem_f32, event)",
        "(void)kstub_borrow(kstub_mem_f32, &buffer)", "(void)kstub_borrow(kstub_mem_f32, 0)");
    ASSERT_EACH_SAYS("must be a handle type", "(void)kstub_borrow(float, buffer)",
                     "(void)kstub_borrow(kstub_f32x4, buffer)",
                     "(void)kstub_borrow(kstub_mem_f32 *, buffer)");
}

Test(compilers, a_cplusplus_conversion_copies_the_lanes)
{
    write_file(
        "use.cpp",
        formatted("%sint main() { cl_double8 v[] = {{{1, 2, 3, 4, 5, 6, 7, 8}}, {}}, *p = v;\n"
                  "kstub_f64x8 c = kstub_vector(kstub_f64x8, *p++);\n"
                  "return !(c.s[0] == 1 && c.s[7] == 8 && p == v + 1); }\n",
                  prologue));
    assert_success(run("g++ -std=c++17" INCLUDE_RUNTIME "use.cpp && ./a.out"));
}
