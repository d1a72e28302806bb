#include "compile.h"

Test(headers, two_modules_share_a_file_and_a_host_type)
{
    write_file("types.h", "#pragma once\ntypedef struct { int n; } Host;\n");
    write_file("k.cl", "#include \"types.h\"\ntypedef struct { float x; } Own;\n"
                       "kernel void k(global Host *hosts, Own own, local Host *cache) {}\n");
    assert_success(kstubgen("gen --name a -o . --host-header types.h k.cl"));
    assert_success(kstubgen("gen --name b -o . --host-header types.h k.cl"));
    write_file("user.c", "#include \"a.kstub.h\"\n#include \"b.kstub.h\"\n#include \"a.kstub.h\"\n"
                         "void use(a_args_k *a, b_args_k *b, kstub_mem_Host *m, a_Own x, b_Own y)\n"
                         "{\n    a_pack_k(a, m, x, kstub_shared_Host_of(1));\n"
                         "    b_pack_k(b, m, y, kstub_shared_Host_of(2));\n}\n");
    assert_compiles("user.c");
}

Test(headers, a_familys_members_can_go_without_stubs_of_their_own)
{
    write_file("k.cl",
               "// @kstub family(f) items(n)\nkernel void a(int n) {}\n"
               "// @kstub family(f) items(n)\nkernel void b(int n) {}\nkernel void c(int n) {}\n");
    assert_success(kstubgen("gen --name m -o . --no-member-stubs k.cl"));
    assert_lacks(read_file("m.kstub.h"), "m_launch_a");
    assert_lacks(read_file("m.kstub.h"), "m_pack_b");
    write_file("user.c", "#include \"m.kstub.h\"\nkstub_status use(m_module *m, m_member_f f)\n"
                         "{\n    KSTUB_TRY(m_find_f(\"b\", &f));\n"
                         "    KSTUB_TRY(m_launch_c(m, NULL, kstub_1d(1, 1), 1));\n"
                         "    return m_launch_f(m, f, NULL, kstub_auto(), 1.5);\n}\n");
    assert_success(run("cc -c" INCLUDE_RUNTIME "user.c m.kstub.c"));
    assert_contains(kstubgen("check --manifest m.kstub.json user.c").err, "user.c:6:49: error");
    write_file(
        "user.c",
        "#include \"m.kstub.h\"\nvoid use(m_module *m) { m_launch_a(m, 0, kstub_auto(), 1); }\n");
    assert_contains(kstubgen("check --manifest m.kstub.json user.c").err, "of the family 'f'");
}

Test(headers, a_parameter_keeps_a_name_that_the_launch_stub_also_uses)
{
    write_file("k.cl", "kernel void k(int lent, int lent_, int shared_bytes, int shared_sizes,\n"
                       "              global int *p, local int *tile) {}\n");
    assert_success(kstubgen("gen --name m -o . k.cl"));
    write_file("user.c",
               "#define lent__ 1\n#include \"m.kstub.h\"\nint use(m_args_k *a)\n"
               "{ return a->values.lent + a->values.shared_bytes + a->values.shared_sizes; }\n");
    assert_compiles("user.c");
}

Test(headers, spell_opencls_long_with_its_width)
{
    write_file("k.cl", "kernel void k(long offset, ulong step) {}\n");
    assert_success(kstubgen("gen --name m -o . k.cl"));
    assert_contains(read_file("m.kstub.h"), " int64_t offset, uint64_t step)");
    assert_lacks(read_file("m.kstub.h"), "long ");
}

Test(headers, any_name_works)
{
    write_file(
        "k.cu",
        "struct Odd { int restrict, _Bool, int32_t, m_Odd, linux_, I; };\n"
        "enum Wide : unsigned long long { Top = ~0ull, Zero = 0 };\n"
        "enum Low : long long { Bottom = -9223372036854775807 - 1 };\n"
        "// @kstub items(stream + o.restrict) extent(launch[shape]) shared(int layout[args])\n"
        "__global__ void k(int stream, int stream_, int shape, int args, int *launch, Odd o,\n"
        "    int, int arg6, int kstub_status_, int m_pack_k, int m_module, Wide w, Low l,\n"
        "    int complex, int noreturn, int caf\\u00e9, int a$b, int uint64_t) {}\n");
    write_file("k.cl", "typedef struct { int SIZE_MAX; } Limits;\n"
                       "kernel void limited(Limits l, int INT32_MIN, int UINT8_WIDTH) {}\n"
                       "// @kstub extent(p[1])\nkernel void function(global int *p) {}\n");
    assert_success(kstubgen("gen --name m -o . k.cu k.cl"));
    write_file("user.c", "#ifndef __cplusplus\n#include <complex.h>\n#include <stdnoreturn.h>\n"
                         "#endif\n#include \"m.kstub.h\"\n"
                         "KSTUB_STATIC_ASSERT(m_Wide_Top == UINT64_MAX, \"\");\n"
                         "KSTUB_STATIC_ASSERT(m_Low_Bottom == INT64_MIN, \"\");\n");
    assert_compiles("user.c");
    assert_compiles("m.kstub.c");
}

Test(headers, the_users_text_stays_text)
{
    const char *path = "a*/\"b\\?\?/\n.cl",
               *comment = "*/ boom /* ?\?/x \"\\n \xe9 \xe2\x80\xae {{x}}";
    const char *source = formatted("/// %s *\\ x\n/// /\nkernel void k(int n) {}\n", comment);
    write_file(path, source);
    write_file("a*/other/\"b\\?\?/\n.cl", "");
    assert_success(kstubgen(
        "gen --name m -o . '%s' 'a*/other/\"b\\?\?/\n.cl' -- '-DT=\"*/ ?\?/ \\\\\"'", path));
    assert_contains(read_file("m.kstub.h"), "* / boom / * ?? /x");
    write_file("user.c", "#include \"m.kstub.h\"\n");
    assert_compiles("user.c");
    assert_compiles("m.kstub.c");
    /* The first piece is the -D, which both sources have. */
    write_file("print.c",
               "#include \"m.kstub.c\"\n#include <stdio.h>\n"
               "int main(void) { return fputs(m_sources[0].codes[0].pieces[1], stdout) < 0; }\n");
    assert_contains(assert_success(run("cc -std=c11" INCLUDE_RUNTIME "print.c && ./a.out")).out,
                    comment);
}

Test(headers, an_unused_stub_adds_no_code)
{
    write_file(
        "k.cl",
        "// @kstub items(n) extent(p[n]) family(f)\nkernel void k(global int *p, int n) {}\n");
    write_file("user.c", "#include \"m.kstub.h\"\n");
    assert_success(kstubgen("gen --name m -o . k.cl"));
    cr_assert_str_empty(assert_success(run("cc -O0 -c" INCLUDE_RUNTIME "user.c && nm user.o")).out);
}

Test(headers, refuse_a_runtime_of_another_abi)
{
    write_file("k.cl", "kernel void k(int n) {}\n");
    write_file("user.c", "#include <kstub/stub.h>\n#undef KSTUB_ABI\n#define KSTUB_ABI 0\n"
                         "#include \"m.kstub.h\"\n");
    assert_success(kstubgen("gen --name m -o . k.cl"));
    assert_contains(run("cc -c" INCLUDE_RUNTIME "user.c").err, "generate it again");
}

Test(headers, shared_memory_of_a_type_that_c_lacks_has_its_size_and_alignment)
{
    write_file("k.cu", "// @kstub shared(char tag[1], __int128 row[n])\n"
                       "__global__ void k(int n) {}\n");
    assert_success(kstubgen("gen --name m -o . k.cu"));
    assert_contains(read_file("m.kstub.h"), "kstub_int_mul(kstub_int_of(n), kstub_int_of(16))");
    write_file("user.c",
               "#include \"m.kstub.h\"\nint main(void)\n{\n    m_args_k args;\n"
               "    m_pack_k(&args, 2, kstub_shared_i8_of(1), kstub_shared_void_of(32));\n"
               "    return args.shared_bytes != _Alignof(__int128) + 32;\n}\n");
    assert_success(run("cc" INCLUDE_RUNTIME "user.c && ./a.out"));
}

Test(headers, an_extent_of_elements_of_unknown_size_gets_a_warning)
{
    write_file("k.cl", "struct Hidden;\ntypedef struct {} Empty;\n"
                       "// @kstub extent(p[n], bytes[n], none[n])\n"
                       "kernel void k(global struct Hidden *p, global void *bytes,\n"
                       "              global Empty *none, int n) {}\n");
    const char *printed = assert_success(kstubgen("gen --name m -o . k.cl")).err;
    assert_contains(printed, "k.cl:3:18: warning: the extent of 'p' counts bytes");
    assert_lacks(printed, "'bytes'");
    assert_lacks(read_file("m.kstub.h"), "kstub_launch_extent(&launch, 2");
    write_file("k.cu", "// @kstub extent(p[3])\n__global__ void k(long double *p) {}\n");
    assert_contains(assert_success(kstubgen("scan k.cu")).err, "[inexact-extent]");
}

Test(headers, a_family_is_searched_without_the_library)
{
    write_file("k.cl", "#define K(name) kernel void name(int n) {}\nK(c) K(a) K(e) K(b) K(d)\n");
    write_file("k.json", "{\"*\": \"family(f)\"}");
    write_file("user.c", "#include \"m.kstub.h\"\nint main(int count, char **names)\n{\n"
                         "    m_member_f member = {9};\n"
                         "    return m_find_f(names[count - 1], &member) ? 100 + (int)member.id\n"
                         "                                               : (int)member.id;\n}\n");
    assert_success(kstubgen("gen --name m -o . --annotations k.json k.cl"));
    const char *const compilers[] = {"gcc -O0", "g++ -O2 -xc++", find_clang()};
    for (size_t i = 0; i < 3; i++) {
        assert_success(run("%s -Wall -Werror" INCLUDE_RUNTIME "user.c", compilers[i]));
        cr_assert_str_eq(run("for n in a b c d e; do ./a.out $n; echo $?; done | sort").out,
                         "1\n2\n3\n4\n5\n");
        cr_assert_str_eq(run("for n in 0 bb f; do ./a.out $n; echo $?; done").out,
                         "100\n100\n100\n");
    }
}

/* FFmpeg builds with this warning. assert_compiles() holds the generated files to it too. */
Test(headers, of_the_library_declare_nothing_after_a_statement)
{
    assert_success(
        run("cd '" PROJECT_DIR "/runtime/include' && ls kstub/*.h | "
            "grep -vE 'macros_|emulated' | sed 's/.*/#include <&>/' >\"$OLDPWD/all.c\""));
    assert_contains(read_file("all.c"), "<kstub/tile.h>");
    assert_compiles("all.c");
}
