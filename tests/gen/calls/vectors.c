/* The advice for OpenCL's vectors, and for memory of numbers where vectors are asked for. */
#include "fixture.h"

static const char kernels[] = "kernel void four(float4 v) {}\n"
                              "kernel void three(float3 v) {}\n"
                              "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                              "kernel void halves(half8 v) {}\n"
                              "kernel void pixels(global const float4 *v) {}\n"
                              "kernel void floats(global float *v) {}\n";

static struct outcome check_with_cl(const char *path, const char *statement)
{
    write_caller(path, statement);
    return check("%s -- -I out -DCL_TARGET_OPENCL_VERSION=300 -include CL/cl_platform.h", path);
}

/* `advice` is NULL where there must be none. */
static void assert_advice(const char *statement, const char *rule, const char *advice)
{
    const char *const paths[] = {"main.c", "main.cpp"};
    for (size_t i = 0; i < 2; i++) {
        struct outcome outcome = check_with_cl(paths[i], statement);
        assert_refused(outcome, formatted("%s:4:", paths[i]), rule);
        if (advice)
            assert_contains(outcome.err, advice);
        else
            assert_lacks(outcome.err, formatted("%s:4: note:", paths[i]));
    }
}

#define LAUNCH(kernel, argument) "k_launch_" #kernel "(module, NULL, shape, " #argument ");"

static void start(void)
{
    if (run("echo '#include <CL/cl_platform.h>' | cc -E -").status != 0)
        cr_skip_test("CL/cl_platform.h isn't installed");
    generate_from(kernels);
}

Test(vectors, the_message_gives_the_conversion_which_then_passes)
{
    start();
    const char *rule = "argument-type";
    assert_advice("cl_float4 v;" LAUNCH(four, v), rule, "kstub_vector(kstub_f32x4, ...)");
    assert_advice("cl_float3 v; k_args_three a; k_pack_three(&a, v);", rule,
                  "kstub_vector(kstub_f32x3a, ...)");
    assert_advice("cl_half8 v;" LAUNCH(halves, v), rule, "kstub_vector(kstub_f16x8, ...)");
    const char *right = "cl_float4 v;" LAUNCH(four, kstub_vector(kstub_f32x4, v));
    cr_assert_str_empty(assert_success(check_with_cl("main.c", right)).err);
    cr_assert_str_empty(assert_success(check_with_cl("main.cpp", right)).err);
}

Test(vectors, no_conversion_is_offered_that_would_not_compile)
{
    start();
    assert_advice("cl_int4 v;" LAUNCH(four, v), "argument-type", NULL);
    assert_advice("cl_float2 v;" LAUNCH(four, v), "argument-type", NULL);
    assert_advice("kstub_mem_i32 v;" LAUNCH(pixels, &v), "memory-type", NULL);

    write_file("k.cu", "__global__ void three(float3 v) {}\n");
    assert_success(kstubgen("gen --name k -o out k.cu -- --cuda-path=nowhere"));
    assert_advice("cl_float3 v;" LAUNCH(three, v), "argument-type",
                  "make a 'kstub_f32x3' from 's[0]'");
}

Test(vectors, memory_of_the_same_number_is_pointed_to_a_view)
{
    start();
    assert_advice(LAUNCH(pixels, memory), "memory-type",
                  "declare 'const kstub_mem_f32x4 *view', and set it with kstub_view(&view, ...)");
    assert_advice("kstub_mem_f32x2 v;" LAUNCH(floats, &v), "memory-type",
                  "declare 'kstub_mem_f32 *view'");
}
