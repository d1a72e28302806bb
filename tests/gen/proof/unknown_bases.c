/* Structs with a base that libclang doesn't show, whose mirrors hold bytes. */
#include "support/cuda.h"

static void write_sources(void)
{
    write_file("types.h", "template <int I, class T> struct Slot { T value; };\n"
                          "template <int I> struct Tag {};\n"
                          "template <class... S> struct Record : S... {};\n"
                          "template <class Traits> struct Wrapper : Traits::base { char own; };\n"
                          "struct Traits { typedef Slot<0, double> base; };\n"
                          "struct Known { short value; };\n"
                          "template <class... S> struct Mixed : Known, S... { int last; };\n"
                          "#ifndef FIRST\n#define FIRST int\n#endif\n"
                          "typedef Record<Slot<0, FIRST>, Slot<1, double>> Two;\n"
                          "typedef Mixed<Slot<0, char>, Slot<1, long>> Many;\n"
                          "struct Derived : Record<Slot<0, long>, Slot<1, char>> { char tail; };\n"
                          "struct Light : Record<Tag<0>, Tag<1>> { char c; int n; };\n");
    write_file("k.cu",
               "#include \"types.h\"\nextern \"C\" __global__ void\n"
               "k(Two two, Wrapper<Traits> wrapper, Many many, Derived derived, Light light,"
               "  Record<Tag<0>, Tag<1>> empty) {}\n");
}

Test(unknown_bases, keep_every_byte_through_a_pack_stub)
{
    write_sources();
    cr_assert_str_empty(assert_success(kstubgen("gen --name m -o . k.cu")).err);
    write_file(
        "main.cpp",
        "#include \"m.kstub.h\"\n#include \"types.h\"\n#include <cstring>\n"
        "template <class M, class T> M mirror(const T &t) {\n"
        "  static_assert(sizeof(M) == sizeof(T) && alignof(M) == alignof(T), \"\");\n"
        "  M m; memcpy(&m, &t, sizeof m); return m; }\n"
        "#define AS(member) mirror<decltype(args.values.member)>(member)\n"
        "#define BACK(index, T, member) T member##_; memcpy((void *)&member##_, "
        "args.addresses[index], sizeof(T))\n"
        "int main() {\n"
        "  Two two{{1}, {2}}; Wrapper<Traits> wrapper{{3}, 4}; Many many{{5}, {6}, {7}, 8};\n"
        "  Derived derived{{{9}, {10}}, 11}; Light light{{}, 12, 13};\n"
        "  m_args_k args;\n"
        "  m_pack_k(&args, AS(two), AS(wrapper), AS(many), AS(derived), AS(light), {});\n"
        "  BACK(0, Two, two); BACK(1, Wrapper<Traits>, wrapper); BACK(2, Many, many);\n"
        "  BACK(3, Derived, derived);\n"
        "  return !(two_.Slot<0, int>::value == 1 && two_.Slot<1, double>::value == 2 &&\n"
        "    wrapper_.value == 3 && AS(wrapper).own == 4 && AS(many).last == 8 &&\n"
        "    many_.Slot<0, char>::value == 6 && many_.Slot<1, long>::value == 7 &&\n"
        "    derived_.Slot<1, char>::value == 10 && AS(derived).tail == 11 &&\n"
        "    AS(light).n == 13);\n}\n");
    assert_success(run("c++ -std=c++17 -O2" INCLUDE_RUNTIME "main.cpp && ./a.out"));
}

static void check_claims(const char *compiler)
{
    write_sources();
    assert_success(kstubgen("unit k.cu > unit.cu"));
    assert_success(run("%s unit.cu -o unit.ptx", compiler));
    cr_assert_str_empty(assert_success(kstubgen("gen --name m -o . --image unit.ptx k.cu")).err);
    /* No size changes. */
    assert_refused(kstubgen("gen --name m -o . --image unit.ptx k.cu -- -DFIRST=float"),
                   "k.cu:3:", "image-mismatch");
    assert_contains(run("%s -DFIRST=float unit.cu -o unit.ptx", compiler).err,
                    "the stubs expect this type to be 'Record<Slot<0, int>");
}

Test(unknown_bases, are_proved_by_clang)
{
    check_claims(clang_cuda_command());
}

Test(unknown_bases, are_proved_by_nvcc)
{
    check_claims(nvcc_command());
}

Test(unknown_bases, must_be_copyable)
{
    static const char *const bases[] = {"~Base();", "virtual void f();", "Base(const Base &);"};
    for (size_t i = 0; i < sizeof bases / sizeof *bases; i++) {
        write_file("k.cu", formatted("struct Base { %s int n; };\n"
                                     "template <class... S> struct Record : S... {};\n"
                                     "__global__ void k(Record<Base> r) {}\n",
                                     bases[i]));
        assert_refused(kstubgen("scan k.cu"), "k.cu:3:", "unlaunchable-type");
    }
}
