/* The embedded text builds as the sources would have, once they are gone. */
#include "program.h"

Test(includes, every_way_of_finding_a_header)
{
    write_file("src/k.cl", "#include \"sub/beside.h\"\n"
                           "  #  include <searched.h> // a comment\n"
                           "/* a comment\n */ #include /* and\n another */ \\\n \"quoted.h\"\n"
                           "#include <kstub/tile.h>\n"
                           "#include <opencl-c-base.h>\n"
                           "/*/ a/b * /\n#include \"poison.h\"\n*\\\n/\n"
                           "// \\\n#include \"poison.h\"\n"
                           "constant char text[] = \"/*\";\n"
                           "#include \"system.h\"\n" ANSWER("A + B + C + D + E + F + G"));
    write_file("src/poison.h", "#error poison\n");
    write_file("src/sub/beside.h", "#include \"../up.h\"\n#define A 1\n");
    write_file("src/up.h", "#define B 2\n");
    write_file("src/first/searched.h", "#define C 4\n#include_next <searched.h>\n");
    write_file("src/second/searched.h", "#define G 64\n");
    write_file("src/quote/quoted.h", "#define D 8\n");
    write_file("src/system/system.h", "#define E 16\n");
    write_file("src/forced.h", "#define F 32\n");
    embed("-Isrc/first -I \"$PWD/src/second\" -iquote src/quote -isystem src/system "
          "-include \"$PWD/src/forced.h\"");
    for (enum device device = 0; device < DEVICE_COUNT; device++)
        assert_answer(device, "", 127);
}

Test(includes, once_guards_cycles_and_repeats)
{
    write_file("src/k.cl", "#ifdef EARLY\n#include \"once.h\"\n#include \"a.h\"\n#endif\n"
                           "#include \"once.h\"\n#include \"./once.h\"\n#include \"link.h\"\n"
                           "#include \"a.h\"\n#include \"b.h\"\n"
                           "enum { repeats = 0\n#include \"term.h\"\n#include \"term.h\"\n"
                           "#include \"again.h\"\n#include \"again.h\"\n"
                           "#undef AGAIN_H\n#include \"again.h\"\n"
                           "#include \"self.h\"\n};\n" ANSWER("once + a + b + repeats"));
    write_file("src/once.h", "#pragma once\nenum { once = 1 };\n");
    assert_success(run("ln -s once.h src/link.h"));
    write_file("src/a.h", "#ifndef A_H\n#define A_H\n#include \"b.h\"\nenum { a = 2 };\n#endif\n");
    write_file("src/b.h", "#if !defined(B_H)\n#define B_H\n#include \"a.h\"\nenum { b = 4 };\n"
                          "#endif\n#define AFTER_THE_GUARD\n");
    write_file("src/term.h", "+ 10\n");
    write_file("src/again.h", "#ifndef AGAIN_H\n#define AGAIN_H\n+ 100\n#endif\n");
    write_file("src/self.h", "+ 1000\n"
                             "#if !defined(ONE)\n#define ONE\n#include \"self.h\"\n"
                             "#elif !defined(TWO)\n#define TWO\n#include \"self.h\"\n"
                             "#elif !defined(THREE)\n#define THREE\n#include __FILE__\n#endif\n");
    embed("");
    assert_answer(OCLGRIND, "", 4227);
    assert_answer(OCLGRIND, "-DEARLY", 4227);
}

Test(includes, once_as_an_operator)
{
    const char *twice = "";
    const char *const headers[][2] = {
        {"plain.h", "\xef\xbb\xbf_Pragma(\"once\")\r\nenum { a = 1 };\r\n"},
        {"inside.h", "enum { b = 2 }; _Pragma /* x */ (\n\"once\" ) enum { line = __LINE__ };"},
        {"macro.h", "PRAGMA(once)\nenum { c = 4 };\n"},
        {"late.h", "_Pragma(\"once\")\nenum { d = 8 };\n"},
    };
    for (size_t i = 0; i < 4; i++) {
        write_file(formatted("src/%s", headers[i][0]), headers[i][1]);
        twice = formatted("%s%s#include \"%s\"\n#include \"%s\"\n", twice,
                          i == 3 ? "#ifdef LATE\n" : "", headers[i][0], headers[i][0]);
    }
    write_file("src/term.h", "/* _Pragma(\"once\") */ + sizeof \"_Pragma(\\\"once\\\")\"\n");
    write_file("src/k.cl",
               formatted("#define PRAGMA(text) _Pragma(#text)\n%s#endif\n"
                         "enum { terms = 0\n#include \"term.h\"\n#include \"term.h\"\n};\n" /**/
                         ANSWER("a + b + c + d + 100 * line + 1000 * terms"),
                         twice));
    embed("");
    for (enum device device = 0; device < DEVICE_COUNT; device++)
        assert_answer(device, "-DLATE -Werror", 32215);
}

Test(includes, a_web_of_guarded_headers_is_embedded_once)
{
    enum {
        HEADERS = 40
    };
    const char *earlier = "";
    for (int i = 0; i < HEADERS; i++) {
        write_file(formatted("src/h%d.h", i),
                   formatted("#ifndef H%d\n#define H%d\n%senum { e%d = %d };\n#endif\n", i, i,
                             earlier, i, i));
        earlier = formatted("#include \"h%d.h\"\n%s", i, earlier);
    }
    write_file("src/k.cl", formatted("%s" ANSWER("e39 + e3"), earlier));
    embed("");
    assert_answer(OCLGRIND, "", 42);
}

Test(includes, branches_that_only_the_load_turns_on)
{
    write_file("src/k.cl", "#if defined(FAST)\n#include \"fast.h\"\n"
                           "#elif defined(__CUDACC__)\n#include <no_such_header.h>\n"
                           "#elif defined(BROKEN)\n#include \"broken.h\"\n"
                           "#else\n#define V 1\n#endif\n"
                           "#if __has_include(\"fast.h\") && !__has_include(<absent.h>)\n"
                           "#define W 10\n#endif\n" ANSWER("V + W"));
    write_file("src/fast.h", "#include <deeper.h>\n#include <kstub/tile.h>\n");
    write_file("src/broken.h", "#if 1\n/* it's never closed\n");
    write_file("src/include/deeper.h", "#define V 2\n");
    embed("-I src/include");
    assert_contains(read_file("out/m.d"), "deeper.h");
    assert_answer(OCLGRIND, "", 11);
    assert_answer(OCLGRIND, "-DFAST", 12);
    assert_load_fails(OCLGRIND, "-DBROKEN", "\"broken.h\" has an unterminated comment");
}

Test(includes, computed_names)
{
    write_file("src/k.cl", "#ifdef FAST\n#define WAY \"fast.h\"\n#else\n#define WAY \"slow.h\"\n"
                           "#endif\n#include WAY\n"
                           "#define QUOTE_(x) #x\n#define QUOTE(x) QUOTE_(x)\n"
                           "#define PART one\n#include \"pick.h\"\n#undef PART\n"
                           "#define PART two\n#include \"pick.h\"\n"
                           "#include QUOTE(GIVEN.h)\n" ANSWER("V + A + B + C"));
    write_file("src/fast.h", "#define V 2\n");
    write_file("src/slow.h", "#define V 1\n");
    write_file("src/pick.h", "#include QUOTE(PART.h)\n");
    write_file("src/one.h", "#define A 10\n");
    write_file("src/two.h", "#define B 100\n");
    write_file("src/three.h", "#define C 1000\n");
    embed("-DGIVEN=three");
    assert_answer(OCLGRIND, "", 1111);
    assert_answer(OCLGRIND, "-DFAST", 1112);
    assert_load_fails(OCLGRIND, "-DGIVEN=four", "'four.h' file not found");
}

Test(includes, encodings_and_line_ends)
{
    write_file("src/k.cl",
               "\xef\xbb\xbf#include \"a.h\"\r\n#include \"b.h\"\r\n#include \"c.h\"\r\n"
               "// caf\xe9\r\n" ANSWER("A + B + C") "// no newline \\");
    write_file("src/a.h", "\xef\xbb\xbf#define A \\\r\n 1");
    write_file("src/b.h", "#define B 2\r// \\\n");
    static const char with_nul[] = "/* \0 */\n#define C 4 \\";
    write_bytes("src/c.h", with_nul, sizeof with_nul - 1);
    embed("");
    assert_answer(OCLGRIND, "", 7);
}

Test(includes, definitions_keep_their_characters_and_yield_to_the_load)
{
    write_file("src/k.cl",
               "#ifndef GONE\n#define GONE 0\n#endif\n"
               "constant char text[] = TEXT;\n" ANSWER("EMPTY SUM + TWICE(FLAG) + GONE + LAST + "
                                                       "(sizeof text - 1) * 1000"));
    embed(
        "'-DTEXT=\"a \\\"b\\\" \\\\ %s\"' -D 'SUM=(1 + 2)' '-DTWICE(x)=(2 * (x))' -DFLAG -DEMPTY= "
        "-DGONE=7 -UGONE -DLAST=1 -DLAST=10 '-DUNUSED=\\' '-DLINES=1\n#error'");
    assert_answer(OCLGRIND, "", 10015);
    assert_answer(OCLGRIND, "-DLAST=20 -DGONE=100", 10125);
}

Test(includes, the_standard_and_other_options_reach_the_device)
{
    write_file("src/k.cl", ANSWER("__OPENCL_C_VERSION__ + __FAST_RELAXED_MATH__"));
    embed("-std=c++17 -cl-std=cl1.1 -cl-fast-relaxed-math");
    assert_answer(POCL, "", 111);
}

Test(includes, build_logs_name_the_users_files_and_lines)
{
    write_file("src/k.cl", "#include \"sub/a.h\"\n"
                           "#ifdef NEVER\n#include \"sub/b.h\"\n#else\n"
                           "#ifdef BAD\nno_type in_else;\n#endif\n#endif\n"
                           "#ifdef BAD\nno_type after;\n#endif\n"
                           "#line 500 \"made.cl\"\n#include \"sub/b.h\"\n"
                           "#ifdef BAD\nno_type renumbered;\n#endif\n" ANSWER("0"));
    write_file("src/sub/a.h", "#pragma once\n#include \"b.h\"\n#ifdef BAD\nno_type a;\n#endif\n");
    write_file("src/sub/b.h", "\r\n\r\n\r\n\r\n#ifdef BAD\r\nno_type b;\r\n#endif");
    embed("-DUNUSED");
    /* Oclgrind's logs ignore #line. */
    const char *log = load(POCL, "-DBAD").out;
    const char *places[] = {"sub/b.h:6:", "sub/a.h:4:", "k.cl:6:", "k.cl:10:", "made.cl:502:"};
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++)
        assert_contains(log, places[i]);
    assert_lacks(log, "src/");
}

Test(includes, the_output_does_not_depend_on_the_folder)
{
    const char *folders[] = {"one", "two/deeper"};
    for (size_t i = 0; i < 2; i++) {
        write_file(formatted("%s/k.cl", folders[i]), "#include <a.h>\n#include B\n" ANSWER("0"));
        assert_success(run("cd %s && mkdir include && touch include/a.h b.h c.h", folders[i]));
        assert_success(kstubgen("gen --name m -o out%zu \"$PWD/%s/k.cl\" -- -I \"$PWD/%s/include\" "
                                "-include \"$PWD/%s/c.h\" '-DB=\"b.h\"'",
                                i, folders[i], folders[i], folders[i]));
    }
    assert_success(run("cmp out0/m.kstub.c out1/m.kstub.c"));
}

Test(includes, an_inclusion_that_cannot_be_embedded_is_refused)
{
    write_file("k.cl", "\n#import \"a.h\"\n" ANSWER("A"));
    write_file("a.h", "#define A 1\n");
    assert_refused(kstubgen("gen --name m -o out k.cl"), "k.cl:2:", "unembedded-include");
}

Test(includes, an_apostrophe_after_a_digit_starts_no_comment)
{
    write_file("type.h", "typedef short count;\n");
    write_file("k.cl", "#if 0\n2's complement: see lib/*.cl\n#endif\n#include \"type.h\"\n"
                       "kernel void k(count n) {}\n");
    assert_success(kstubgen("gen --name m -o . k.cl"));
    assert_contains(read_file("m.kstub.c"), "typedef short count;");
}

Test(includes, endless_growth_is_refused)
{
    for (int i = 0; i < 20; i++)
        write_file(formatted("h%d.h", i),
                   formatted("#include \"h%d.h\"\n#include \"h%d.h\"\n%4000s\n", i + 1, i + 1, ""));
    write_file("k.cl", "#ifdef NEVER\n#include \"h0.h\"\n#endif\n" ANSWER("0"));
    assert_refused(kstubgen("gen --name m -o out k.cl"), "k.cl:", "input-limit");
}

/* Two sources have the same headers, which nest differently in each. */
static void embed_two_sources(void)
{
    write_file("src/inner.h", "#ifndef INNER_H\n#define INNER_H\nenum { inner = 1 };\n#endif\n");
    write_file("src/outer.h", "enum { before = 2 };\n#include \"inner.h\"\n\n"
                              "#ifndef GAIN\n#define GAIN float\n#endif\n"
                              "typedef struct { GAIN gain; } Params;\n"
                              "#ifdef BROKEN\nconstant int broken = missing;\n#endif\n");
    write_file("src/first.cl", "#include \"outer.h\"\nkernel void other(Params p) {}\n");
    write_file("src/second.cl", "#include \"inner.h\"\n#include \"outer.h\"\n" ANSWER(
                                    "inner + before") "kernel void more(Params p) {}\n");
    assert_success(kstubgen("gen --name m -o out src/second.cl src/first.cl"));
    assert_success(
        run("rm -r src && '" C_COMPILER "' -shared -fPIC" INCLUDE_RUNTIME "out/m.kstub.c -o m.so"));
}

Test(includes, what_two_sources_have_in_common_is_embedded_once)
{
    static const char *const shared[] = {"inner = 1",
                                         "before = 2",
                                         "GAIN gain;",
                                         "#define kstub_is_clang",
                                         "Params_gain_must_be_float",
                                         "KSTUB_SCALAR(\"p\""};
    embed_two_sources();
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        cr_expect_str_eq(run("grep -cF '%s' out/m.kstub.c", shared[i]).out, "1\n", "%s", shared[i]);
    for (enum device device = 0; device < DEVICE_COUNT; device++) {
        assert_answer(device, "", 3);
        assert_mismatch(device, "-DGAIN=int", "Params.gain must be float");
    }
    assert_load_fails(POCL, "-DBROKEN", "outer.h:9:");
}
