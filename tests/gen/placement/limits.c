/* Parameter bytes against the targets' limits. */
#include "support/scratch.h"

/* A pointer, and a struct of that many floats. */
static void write_kernels(int floats)
{
    const char *weights = formatted("struct Weights { float w[%d]; };\n", floats);
    write_file("k.cu",
               formatted("%s__global__ void k(\nWeights weights, float *out) {}\n", weights));
    write_file(
        "k.cl",
        formatted("%skernel void k(\nstruct Weights weights, global float *out) {}\n", weights));
}

static void assert_silent(struct outcome outcome)
{
    cr_assert_str_empty(assert_success(outcome).err);
}

/* arrayfire/arrayfire#2458 */
Test(limits, a_large_struct_is_judged_by_the_targets_own_limit)
{
    write_kernels(1100);
    struct outcome cuda = assert_success(kstubgen("scan --json k.cu"));
    assert_contains(cuda.out, "\"pod_bytes\": 4400");
    assert_contains(cuda.out, "\"param_bytes\": 4408");
    assert_contains(cuda.err, "k.cu:2:17: warning: the parameters of kernel 'k' take 4408 bytes, "
                              "more than the 4096 that every CUDA device takes; pass the largest");
    assert_contains(cuda.err, "[portable-parameter-bytes]");
    assert_contains(cuda.err, "k.cu:3:9: note: 'weights' (struct Weights) takes 4400 bytes");
    assert_lacks(cuda.err, "'out'");
    assert_contains(assert_success(kstubgen("scan k.cl")).err, "4408 bytes, more than the 1024");
    assert_contains(kstubgen("scan k.cl").out, "4408");

    assert_silent(kstubgen("scan --max-param-bytes 4408 k.cu k.cl"));
    struct outcome over = kstubgen("gen --name m -o out --max-param-bytes 4407 k.cl");
    assert_contains(assert_refused(over, "k.cl:2:", "parameter-bytes").err, "the limit of 4407");
    cr_assert_not(file_exists("out/m.kstub.h"));
}

Test(limits, each_limit_is_inclusive)
{
    write_kernels(254);
    assert_silent(kstubgen("scan k.cl"));
    write_kernels(255);
    assert_contains(kstubgen("scan k.cl").err, "1032 bytes");
    write_kernels(1022);
    assert_silent(kstubgen("scan k.cu"));
    write_file("k.cu", "struct W { float w[8191]; };\n__global__ void k(W w) {}\n");
    assert_silent(kstubgen("scan --max-param-bytes 32764 k.cu"));
}

Test(limits, no_option_lifts_the_limit_of_cuda)
{
    write_kernels(8190);
    assert_refused(kstubgen("scan k.cu"), "k.cu:2:", "parameter-bytes");
    struct outcome lifted = kstubgen("scan --max-param-bytes 100000 k.cu");
    assert_contains(assert_refused(lifted, "k.cu:2:", "parameter-bytes").err, "limit of 32764");
    assert_silent(kstubgen("scan --max-param-bytes 100000 k.cl"));
}

Test(limits, the_largest_come_first)
{
    write_file("k.cl", "kernel void k(float4 a, float16 b, int c, float8 d, float4 e) {}\n");
    const char *notes = kstubgen("scan --max-param-bytes 64 k.cl 2>&1 | grep -o \"note: '.'\"").out;
    cr_assert_str_eq(notes, "note: 'b'\nnote: 'd'\nnote: 'a'\n");
}
