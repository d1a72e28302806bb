#include "support/scratch.h"

static const char fill[] =
    "kernel void fill(global float *out, local int *scratch, char c, long n) {}\n";

Test(command_line, a_wrong_one_exits_2_and_says_why)
{
    static const struct {
        const char *arguments, *message;
    } cases[] = {
        {"", "no command given"},
        {"sacn k.cl", "did you mean 'scan'?"},
        {"scan", "no input files"},
        {"scan --jsno k.cl", "did you mean '--json'?"},
        {"scan -DN=4 k.cl", "compiler flags go after '--'"},
        {"scan --verify k.cl", "'--verify' is not an option of 'scan'"},
        {"scan --json=yes k.cl", "takes no value"},
        {"scan -j 0 k.cl", "positive whole number"},
        {"scan --max-param-bytes -4 k.cl", "positive whole number"},
        {"scan -x metal k.cl", "takes cuda, opencl or c"},
        {"scan k.txt", "give '-x cuda'"},
        {"gen -o out k.cl", "needs '--name NAME'"},
        {"gen --name m k.cl", "needs '-o DIR'"},
        {"gen -o out k.cl --name", "'--name' needs a value"},
        {"gen --name m --name n -o out k.cl", "given twice"},
        {"gen --name 3d -o out k.cl", "not a C identifier"},
        {"gen --name kstub -o out k.cl", "the runtime's own prefix"},
        {"gen --name m -o out --image k.ptx k.cl", "a CUDA source, and there is none"},
        {"gen --name m -o out --image k.ptx a.cu b.cu", "name it as SOURCE=FILE"},
        {"gen --name m -o out --image k.ptx --image a.cu=l.ptx a.cu", "two images"},
        {"check main.c", "needs '--manifest FILE'"},
        {"unit a.cu b.cu", "takes one source"},
    };
    write_file("k.cl", fill);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = kstubgen("%s", cases[i].arguments);
        cr_assert_eq(outcome.status, 2, "'%s' exited %d", cases[i].arguments, outcome.status);
        assert_contains(outcome.err, cases[i].message);
        assert_contains(outcome.err, "[usage]");
        cr_assert(!*outcome.out && !file_exists("out"));
    }
}

Test(command_line, each_command_has_help_with_an_example)
{
    static const char *const commands[] = {"", "scan", "gen", "check", "unit"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *help = assert_success(kstubgen("%s --help", commands[i])).out;
        assert_contains(help, formatted("usage: kstubgen %s", commands[i]));
        assert_contains(help, "\nexample");
    }
    assert_contains(assert_success(kstubgen("--version")).out, "clang version");
}

Test(command_line, scan_prints_a_table)
{
    write_file("k.cl", fill);
    cr_assert_str_eq(assert_success(kstubgen("scan k.cl ./k.cl")).out,
                     "KERNEL  VARIANTS  POD  BYTES  PARAMETERS\n"
                     "fill    opencl    16   32     (f32 *out, shared i32 scratch, i8 c, i64 n)\n");
}

Test(command_line, x_names_the_language_where_the_extension_does_not)
{
    write_file("k.CL", fill);
    write_file("k.c", fill);
    write_file("k.inc", "__global__ void other(int n) {}\n");
    const char *table = assert_success(kstubgen("scan -x cuda k.CL k.inc")).out;
    assert_contains(table, "fill    opencl");
    assert_contains(table, "other   cuda");
    assert_contains(assert_success(kstubgen("scan -xopencl k.c")).out, "fill    opencl");
}

Test(command_line, one_run_reports_every_unreadable_file)
{
    assert_success(run("mkdir folder.cl"));
    struct outcome outcome = kstubgen("scan missing.cl folder.cl");
    assert_refused(outcome, "missing.cl: error:", "unreadable-file");
    assert_refused(outcome, "folder.cl: error:", "unreadable-file");
}

Test(command_line, a_source_without_kernels_gets_a_warning)
{
    write_file("k.cl", "int helper(void) { return 1; }\n");
    assert_contains(assert_success(kstubgen("gen --name m -o . k.cl")).err, "[no-kernels]");
    assert_success(
        run("cc -std=c11 -pedantic -Wall -Werror -fsyntax-only " INCLUDE_RUNTIME "m.kstub.c"));
}

Test(command_line, a_full_standard_output_is_an_error)
{
    write_file("k.cl", fill);
    assert_refused(kstubgen("scan k.cl >/dev/full"), "kstubgen:", "unwritable-file");
}
