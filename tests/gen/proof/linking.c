/* An image that still needs the device link. ptxas and nvlink say which do. */
#include "support/cuda.h"

static const char caller[] = "extern __device__ float helper(float);\n"
                             "extern \"C\" __global__ void k(float *x) { *x = helper(*x); }\n";

static struct outcome generate_from(const char *compiler)
{
    assert_success(run("%s k.cu -o image", compiler));
    return kstubgen("gen --name m -o . --image image k.cu");
}

static void assert_unlinked(const char *compiler, const char *symbol)
{
    assert_contains(assert_refused(generate_from(compiler), "image:", "unlinked-image").err,
                    symbol);
}

Test(unlinked_image, is_refused_as_ptx_from_clang)
{
    write_file("k.cu", caller);
    assert_unlinked(clang_cuda_command(), "'_Z6helperf'");
    write_file("k.cu", formatted("%s__device__ float helper(float x) { return x; }\n", caller));
    assert_lacks(assert_success(generate_from(clang_cuda_command())).err, "link");
}

Test(unlinked_image, is_refused_in_each_form_until_it_is_linked)
{
    nvcc_command();
    write_file("k.cu", caller);
    write_file("helper.cu", "__device__ float helper(float x) { return x; }\n");
    assert_unlinked("nvcc -rdc=true -ptx", "'_Z6helperf'");
    assert_unlinked("nvcc -rdc=true -cubin", "'_Z6helperf'");
    assert_unlinked("nvcc -rdc=true -fatbin", "for sm_");
    assert_lacks(assert_success(generate_from("nvcc -rdc=true -dlink -cubin helper.cu")).err,
                 "link");
}

/* ptxas would give the PTX a variable of its own, which nothing ever sets. */
Test(unlinked_image, with_a_variable_is_refused_too)
{
    nvcc_command();
    write_file("k.cu", "extern __constant__ float gain;\n"
                       "extern \"C\" __global__ void k(float *x) { *x *= gain; }\n");
    assert_unlinked("nvcc -rdc=true -cubin", "'gain'");
    assert_unlinked("nvcc -rdc=true -ptx", "'gain'");
    assert_success(run("ptxas -arch=sm_90 image -o cubin"));
}

Test(unlinked_image, is_not_one_that_calls_the_drivers_own_functions)
{
    nvcc_command();
    write_file("k.cu", "#include <assert.h>\n#include <stdio.h>\nextern __shared__ int sizes[];\n"
                       "extern \"C\" __global__ void k(void **x)\n"
                       "{ assert(x); free(*x); *x = malloc(*sizes); printf(\"%p\", *x); }\n");
    assert_lacks(assert_success(generate_from("nvcc -rdc=true -ptx")).err, "link");
    assert_success(run("ptxas -arch=sm_90 image -o cubin"));
    assert_lacks(assert_success(generate_from("nvcc -cubin")).err, "link");
    assert_contains(assert_success(generate_from("nvcc -rdc=true -cubin")).err, "is relocatable");
}

Test(unlinked_image, is_not_one_that_only_declares_a_function)
{
    write_file("k.cu", "extern \"C\" __global__ void k() {}\n");
    write_file("image", ".version 7.0\n.target sm_75\n.address_size 64\n"
                        ".extern .func (.param .b32 result) unused(.param .b32 x);\n"
                        ".visible .entry k() { ret; }\n");
    assert_lacks(assert_success(kstubgen("gen --name m -o . --image image k.cu")).err, "link");
}
