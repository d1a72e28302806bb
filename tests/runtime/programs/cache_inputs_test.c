/* A program that depends on more than its text and flags must never come from the cache. */
#include "backends/opencl/cache/cache.h"
#include "cached.h"

#include <stdlib.h>
#include <unistd.h>

static const char *scratch_folder(void)
{
    char folder[1024];
    cr_assert(getcwd(folder, sizeof folder));
    return formatted("%s", folder);
}

Test(cache_inputs, a_changed_header_is_seen, .init = open_device)
{
    const char *const directives[] = {"#include \"value.h\"\n",
                                      "#define NAME <value.h>\n# /* */ inc\\\nlude NAME\n"};
    const char *flags = formatted("-I %s/headers", scratch_folder());
    for (size_t i = 0; i < sizeof directives / sizeof *directives; i++) {
        for (int32_t value = 7; value < 9; value++) {
            write_file("headers/value.h", formatted("#define VALUE %d\n", value));
            assert_answer(cached(formatted("%s" ANSWER("VALUE"), directives[i]), flags), value,
                          FROM_TEXT);
        }
    }
}

Test(cache_inputs, a_program_is_tried_without_its_headers_only_once, .init = open_device)
{
    write_file("value.h", "#define VALUE 7\n");
    const char *text = formatted("#include \"%s/value.h\"\n" ANSWER("VALUE"), scratch_folder());
    assert_answer(cached(text, NULL), 7, FROM_TEXT);
    cr_assert_eq(opencl_calls("clBuildProgram"), 2);
    assert_answer(cached(text, NULL), 7, FROM_TEXT);
    cr_assert_eq(opencl_calls("clBuildProgram"), 3);
}

Test(cache_inputs, an_include_in_a_branch_that_is_off_is_no_obstacle, .init = open_device)
{
    const char *text = "#ifndef __OPENCL_VERSION__\n#include <stdint.h>\n#endif\n" ANSWER("6");
    assert_answer(cached(text, "-I /usr/include"), 6, FROM_TEXT);
    assert_answer(cached(text, "-I /usr/include"), 6, FROM_CACHE);
}

Test(cache_inputs, a_header_that_appears_is_seen, .init = open_device)
{
    const char *text =
        "#if __has_include(\"new.h\")\n" ANSWER("2") "#else\n" ANSWER("1") "#endif\n";
    const char *flags = formatted("-I %s", scratch_folder());
    assert_answer(cached(text, flags), 1, FROM_TEXT);
    write_file("new.h", "\n");
    assert_answer(cached(text, flags), 2, FROM_TEXT);
}

Test(cache_inputs, a_flag_that_may_read_a_file_turns_the_cache_off, .init = open_device)
{
    assert_answer(cached(NULL, "-DUNUSED=__TIME__"), 1, FROM_TEXT);
    setenv("AMD_OCL_BUILD_OPTIONS", "-include value.h", 1);
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    cr_assert_eq(files_in_cache(), 0);
}

Test(cache_inputs, only_known_flags_are_harmless)
{
    const char *const harmless[] = {"", "-D A=1 -DB=-2 -UC -I /usr/include -Iinclude",
                                    " -cl-std=CL2.0\t-cl-mad-enable -w -Werror -g -O2 "};
    const char *const others[] = {"-include a.h", "-DA -imacros a.h",  "\"-include\" a.h",
                                  "@flags",       "--pre-include=a.h", "-Wp,-include,a.h",
                                  "-DA=__DATE__"};
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        cr_expect(kstub_cache_takes_flags(harmless[i]), "%s", harmless[i]);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        cr_expect(!kstub_cache_takes_flags(others[i]), "%s", others[i]);
}

Test(cache_inputs, every_spelling_of_a_directive_is_found)
{
    /* The text, and what the trial compiles; NULL if it needs no trial. */
    const char *const cases[][2] = {
        {"#include<a>", "#error  <a>"},
        {" #\tinclude_next <a>", " #\terror        <a>"},
        {"%:import <a>\n#embed <b>", "%:error  <a>\n#error <b>"},
        {"?\?=include <a>", "?\?=error   <a>"},
        {"#/*\n*/include <a>", "#/*\n*/error   <a>"},
        {"#\\\r\nin\\ \ncl?\?/\nude <a>", "#error   <a>"},
        {"include // include\nint import, embed; /* */ included \\", NULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *text = kstub_cache_join_lines(cases[i][0]);
        cr_assert(text);
        cr_expect_eq(kstub_cache_forbid_includes(text), cases[i][1] != NULL, "%s", cases[i][0]);
        cr_expect_str_eq(text, cases[i][cases[i][1] != NULL]);
        free(text);
    }
}
