/* Generated code compiles whatever macros its caller has, and leaves them as they were. */
#include "compile.h"

#define GOLDEN PROJECT_DIR "/tests/gen/emit/golden/"
#define KEYWORDS                                                                                   \
    "bool|break|case|char|const|default|do|double|else|enum|extern|false|float|for|if|inline|int|" \
    "long|return|short|signed|sizeof|static|struct|switch|true|typedef|union|unsigned|void|"       \
    "volatile|while"

/* Defines each of the names as a number, includes the file, and checks that each still is one. */
static void write_user(const char *path, const char *names, const char *included, const char *code)
{
    const char *before = "", *after = "";
    for (char *rest = formatted("%s", names), *name; (name = strsep(&rest, " \n"));) {
        if (!*name)
            continue;
        before = formatted("%s#define %s 1024\n", before, name);
        after = formatted("%s#if %s != 1024\n#error lost %s\n#endif\n", after, name, name);
    }
    write_file(path, formatted("%s#include \"%s\"\n%s%s", before, included, after, code));
}

Test(macros, named_like_parameters_and_fields)
{
    write_file("k.cl",
               "typedef struct { int ROWS; union { int depth; float FAR; }; } Grid;\n"
               "// @kstub family(f) items(N, grid.ROWS, size.x) extent(out[width])\n"
               "// @kstub shared(int tile[N])\n"
               "kernel void k(global int *out, int N, int index, int width, Grid grid, int2 size,\n"
               "              local int *tile, int stream, int defined, int offsetof) {}\n");
    assert_success(kstubgen("gen --name m -o . --vulkan k.cl"));
    write_user(
        "user.c", "out N index width grid size tile stream stream_ ROWS depth FAR", "m.kstub.h",
        "void use(m_args_k *a, m_Grid g, kstub_i32x2 v)\n"
        "{ m_pack_k(a, NULL, N, index, width, g, v, kstub_shared_i32_of(tile), stream, 0, 0); }\n");
    assert_compiles("user.c");
    assert_success(kstubgen("check --manifest m.kstub.json user.c"));
    assert_success(run("cc -c -DN=4 -Dindex=4 -Dsize=4 -Dwidth=4" INCLUDE_RUNTIME "m.kstub.c"));

    write_file("late.c",
               "#include \"m.kstub.h\"\n#if defined N || defined stream\n#error\n#endif\n"
               "#define N 4\n#define out 5\n#include \"m.kstub.h\"\n"
               "kstub_status use(m_module *m, m_Grid g, kstub_i32x2 v)\n"
               "{ return m_launch_k(m, NULL, kstub_auto(), NULL, N, 0, out, g, v, 0, 0, 0); }\n");
    assert_compiles("late.c");
}

Test(macros, a_host_header_sees_them_and_adds_its_own)
{
    write_file("types.h", "#pragma once\ntypedef struct { int cells[N], pitch; } Host;\n"
                          "#define pitch 8\n#define M 16\n");
    write_file("k.cl", "typedef struct { int cells[4], pitch; } Host;\n#undef N\n"
                       "// @kstub items(h.pitch)\nkernel void k(Host h, int N, int M) {}\n");
    assert_success(kstubgen("gen --name m -o . --host-header types.h k.cl -- -DN=4"));
    write_file("user.c", "#define N 4\n#include \"m.kstub.h\"\n"
                         "KSTUB_STATIC_ASSERT(N + pitch + M == 28, \"\");\n");
    assert_compiles("user.c");
}

/* If this fails after a change to the templates, add the new name to <kstub/macros_hide.h> and
 * <kstub/macros_restore.h>. */
Test(macros, named_like_any_word_of_generated_code)
{
    const char *words =
        assert_success(run("cat '" GOLDEN "scene.kstub.h' '" GOLDEN
                           "scene.kstub.c' | grep -v '^#' | "
                           "cc -fpreprocessed -E -P -xc - | sed -E 's/\"([^\"\\\\]|\\\\.)*\"//g' | "
                           "grep -oE '\\b[a-z][a-z_]*\\b' | sort -u | grep -vxE "
                           "'(kstub|scene)_.*|.*_t|shade|" KEYWORDS "'"))
            .out;
    assert_contains(words, "\nlaunch\n");
    write_user("user.c", words, GOLDEN "scene.kstub.h", "");
    assert_compiles("user.c");
    write_user("user.kstub.c", words, GOLDEN "scene.kstub.c", "");
    assert_compiles("user.kstub.c");
}

/* The words that the headers take from C and its library are left out. */
Test(macros, named_like_any_word_of_the_librarys_headers)
{
    const char *words =
        assert_success(
            run("printf '#include <kstub/%%s.h>\\n' stub tile vulkan | cc -E" INCLUDE_RUNTIME
                "-xc - | "
                "awk '/^# /{ ours = $3 ~ /\\/kstub\\//; next } ours' | "
                "sed -E 's/\"([^\"\\\\]|\\\\.)*\"//g' | grep -oE '\\b[a-z][a-z0-9_]*\\b' | sort -u "
                "| "
                "grep -vxE 'kstub_.*|.*_t|mem(cpy|set)|strcmp|" KEYWORDS "'"))
            .out;
    assert_contains(words, "\nwidth\n");
    write_user("user.c", words, GOLDEN "scene.kstub.h", "");
    assert_compiles("user.c");
}
