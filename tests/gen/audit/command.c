/* The command: its messages, its outputs and its exit code. */
#include "fixture.h"

TestSuite(command, .init = copy_inputs);

#define WRONG                                                                                      \
    "#include \"driver.h\"\nvoid f(CUdeviceptr out, float count) {\n"                              \
    "void *args[] = {&out, &count};\nRUN(get(\"fill_8\"), args);\n}\n"

Test(command, a_message_names_the_parameter_and_the_last_line_counts)
{
    write_file("a.c", WRONG "void g(CUfunction any) { RUN(any, NULL); }\n");
    struct outcome outcome =
        assert_refused(kstubgen("audit a.c kernels.cu"), "a.c:3:24:", "argument-type");
    assert_contains(outcome.err,
                    "argument 'count' of kernel 'fill_8' is 'float'; the kernel takes i32");
    assert_contains(outcome.err, "kernels.cu:15:39: note: 'count' is declared here");
    assert_contains(outcome.err,
                    "a.c:6:26: note: this launch is unresolved: the kernel is the parameter 'any'");
    cr_assert_str_eq(kstubgen("audit a.c kernels.cu 2>&1 | tail -1").out,
                     "2 launches: 1 checked, 1 unresolved\n");
}

Test(command, messages_name_the_field_the_gap_and_the_likely_name)
{
    const char *said = kstubgen("audit cuda_rules.c opencl_rules.c kernels.cu kernels.cl").err;
    assert_contains(said, "its field 'bias' is f64 at offset 16, where the host has nothing");
    assert_contains(said, "missing argument 'a' in this launch of kernel 'saxpy'");
    assert_contains(said, "no kernel is named 'sacle'; did you mean 'scale'?");
    assert_contains(said, "the symbol of 'mangled' is '_Z7mangledi'");
    assert_contains(said, "is given as 8 bytes, but 'count' is 'int' and holds only 4");
}

Test(command, a_caller_that_does_not_parse_is_an_error_and_the_rest_is_judged)
{
    write_file("a.c", WRONG);
    write_file("b.c", "void g(unknown_t x) {}\n");
    struct outcome outcome =
        assert_refused(kstubgen("audit a.c b.c kernels.cu"), "b.c:1:", "caller-error");
    assert_refused(outcome, "a.c:3:", "argument-type");
}

Test(command, finding_no_launch_is_said)
{
    write_file("a.c", "int f(void) { return 0; }\n");
    assert_contains(assert_success(kstubgen("audit a.c kernels.cu")).err, "[no-launches]");
}

Test(command, it_needs_kernels_and_callers)
{
    cr_assert_eq(kstubgen("audit strict.c").status, 2);
    cr_assert_eq(kstubgen("audit kernels.cu").status, 2);
    cr_assert_eq(kstubgen("audit --json --sarif strict.c kernels.cu").status, 2);
    write_file("bad.cl", "kernel void k(unknown_t x) {}\n");
    assert_refused(kstubgen("audit strict.c bad.cl"), "bad.cl:1:", "source-error");
}

Test(command, a_database_gives_the_callers_and_their_flags)
{
    write_file("a.c", "#ifdef GPU\n" WRONG "#endif\n");
    write_file("compile_commands.json",
               "[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"cc -DGPU -c a.c\"}]");
    assert_contains(kstubgen("audit -p . -j 2 kernels.cu").err, "[argument-type]");
}

Test(command, the_compilers_own_macros_choose_the_branch)
{
    write_file(
        "kind.h",
        "#ifdef __clang__\n#define NAME \"fill_8\"\n#else\n#define NAME \"nothing\"\n#endif\n");
    write_file("a.c", "#include \"driver.h\"\n#include \"kind.h\"\n"
                      "void f(void) { RUN(get(NAME), NULL); } //: ok nothing\n");
    write_file("compile_commands.json",
               "[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"gcc -c a.c\"}]");
    assert_audit("a.c", "-p . kernels.cu");
}

Test(command, sarif_has_each_finding_with_its_place)
{
    write_file("a b.c", "/* é */ " WRONG "void g(CUdeviceptr out, float count) {\n"
                        "RUN(get(\"fill_8\"), ((void *[]){/* é */ &out, &count})); // kstub-allow: "
                        "argument-type\n}\n");
    cr_assert_eq(kstubgen("audit --sarif 'a b.c' kernels.cu >log").status, 1);
    cr_assert_str_eq(
        assert_success(
            run("jq -c '.version, (.runs[0] | .tool.driver.rules[].id, (.results[] | "
                "[.ruleId, .level, .suppressions[].kind, (.locations[0].physicalLocation | "
                ".artifactLocation.uri, .region[])]))' log"))
            .out,
        "\"2.1.0\"\n\"argument-type\"\n[\"argument-type\",\"error\",\"a%20b.c\",3,24]\n"
        "[\"argument-type\",\"error\",\"inSource\",\"a%20b.c\",7,47]\n");
}

Test(command, progress_is_shown_only_on_a_terminal)
{
    write_file("slow", "#!/bin/sh\nsleep 2.1\nexec gcc \"$@\"\n");
    write_file("a.c", "#if __GNUC__ > 4\n#endif\n");
    write_file(
        "compile_commands.json",
        formatted("[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"./slow -c a.c\"}]"));
    assert_success(run("chmod +x slow; '%s' audit -p . kernels.cu 2>piped & "
                       "script -qec \"'%s' audit -p . kernels.cu\" shown; wait",
                       KSTUBGEN, KSTUBGEN));
    assert_contains(read_file("shown"), "read 2 of 2 files");
    assert_lacks(read_file("piped"), "read 2 of 2 files");
}
