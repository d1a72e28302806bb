/* Kernels that only some architectures have: their claims, their instances and their images. */
#include "support/cuda.h"

#define BOTH " -- -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80"

static void write_unit(void)
{
    write_file("k.cu", "#ifndef REAL\n#define REAL float\n#endif\n"
                       "struct Pair { int n : 4; double d; };\n"
                       "#if __CUDA_ARCH__ < 800\n"
                       "extern \"C\" __global__ void older(Pair p) {}\n"
                       "#else\n"
                       "constexpr int TILE = 8;\n"
                       "/// @kstub block(TILE)\n"
                       "static __global__ void __attribute__((used)) newer(Pair p, REAL r) {}\n"
                       "/// @kstub instantiate(generic<int>)\n"
                       "template <class T> __global__ void generic(T t) {}\n"
                       "#endif\n"
                       "extern \"C\" __global__ void everywhere(Pair p) {}\n");
    cr_assert_str_empty(assert_success(kstubgen("unit k.cu > unit.cu" BOTH)).err);
}

Test(partial_kernels, are_proved_where_they_exist)
{
    write_unit();
    const char *older = clang_cuda_command();
    const char *newer =
        formatted("%s --no-cuda-gpu-arch=sm_75 --cuda-gpu-arch=sm_80 -Xclang -target-feature "
                  "-Xclang +ptx70",
                  older);
    assert_success(run("%s unit.cu -o newer.ptx", newer));
    assert_contains(read_file("newer.ptx"), "_Z7genericIiEvT_");
    struct outcome outcome =
        assert_success(kstubgen("gen --name m -o . --image newer.ptx k.cu" BOTH));
    assert_contains(outcome.err, "have kernel 'older', and the image 'newer.ptx' lacks it");
    assert_lacks(outcome.err, "'newer'");
    assert_contains(run("%s -DREAL=int unit.cu -o newer.ptx", newer).err,
                    "the stubs expect parameter 'r' of kernel 'newer' to be f32");

    assert_success(run("%s" EMULATING "unit.cu -o older.ptx", older));
    outcome = assert_success(kstubgen("gen --name m -o . --emulate older.ptx k.cu" BOTH));
    assert_contains(outcome.err, "[absent-kernel]");
    assert_contains(read_file("m.kstub.h"), "m_launch_newer");
    assert_success(run("cc -c -Wall -Werror" INCLUDE_RUNTIME "m.kstub.c"));
}

Test(partial_kernels, need_no_remark_in_a_fatbin)
{
    (void)nvcc_command();
    write_unit();
    assert_success(run("nvcc -fatbin unit.cu -gencode arch=compute_75,code=sm_75 "
                       "-gencode arch=compute_80,code=sm_80"));
    cr_assert_str_empty(
        assert_success(kstubgen("gen --name m -o . --image unit.fatbin k.cu" BOTH)).err);
}
