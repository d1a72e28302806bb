/* Constants that nvcc and clang treat differently. */
#include "support/cuda.h"

static void assert_values_are_proved(const char *compiler)
{
    static const char *const declarations[] = {"constexpr int PAD = V;", "const int PAD = V;"};
    for (size_t i = 0; i < sizeof declarations / sizeof *declarations; i++) {
        write_file("k.cu", formatted("%s\n/// @kstub items(n + PAD + warpSize)\n"
                                     "__global__ void k(int n) {}\n",
                                     declarations[i]));
        assert_success(
            kstubgen("unit k.cu -- -DV=1 > unit.cu && %s -DV=1 unit.cu -o image", compiler));
        assert_contains(run("%s -DV=16 unit.cu -o image", compiler).err, "PAD' to be 1");
    }
}

Test(constant_variables, clang_proves_them)
{
    assert_values_are_proved(clang_cuda_command());
}

Test(constant_variables, nvcc_proves_them)
{
    assert_values_are_proved(nvcc_command());
}

Test(symbols, of_a_nullptr_argument_suit_each_compiler)
{
    write_file("k.cu",
               "template <class T, decltype(nullptr) = nullptr> __global__ void k(T *p) {}\n"
               "template __global__ void k<int>(int *);\n");
    const char *const compilers[] = {clang_cuda_command(), nvcc_command()};
    for (size_t i = 0; i < 2; i++) {
        assert_success(kstubgen("unit k.cu > unit.cu && %s unit.cu -o image", compilers[i]));
        assert_success(kstubgen("gen --name m -o out --image image k.cu"));
        assert_success(
            run("grep -qF \"$(grep -o -m1 '_Z1k[A-Za-z0-9_]*' image)\" out/m.kstub.json"));
    }
}
