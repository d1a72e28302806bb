#include "support/diagnostic.h"
#include "support/scratch.h"

static const char *printed(const struct diagnostics *diagnostics)
{
    write_file("printed", "");
    FILE *file = fopen("printed", "w");
    if (file) {
        diagnostics_print(file, diagnostics);
        fclose(file);
    }
    return read_file("printed");
}

Test(diagnostics, show_the_line_a_caret_and_notes)
{
    write_file("k.cu", "\xef\xbb\xbfint a;\r\n\tfloat /* caf\xe9 */ gain;");
    struct diagnostics diagnostics = {0};
    struct diagnostic *error =
        report(&diagnostics, RULE_NAME_CLASH, (struct location){"k.cu", 2, 19, 4, NULL}, "twice");
    report_note(error, (struct location){"k.cu", 1, 8, 0, NULL}, "first");
    cr_assert_str_eq(printed(&diagnostics), "k.cu:2:19: error: twice [name-clash]\n"
                                            "    2 |         float /* caf\xc3\xa9 */ gain;\n"
                                            "      |                          ^~~~\n"
                                            "k.cu:1:8: note: first\n"
                                            "    1 | int a;\n"
                                            "      |     ^\n");
}

Test(diagnostics, print_a_repeat_once_and_no_control_characters)
{
    struct diagnostics diagnostics = {0};
    for (int i = 0; i < 2; i++)
        report(&diagnostics, RULE_NO_KERNELS, (struct location){0}, "a\033[2Jb");
    cr_assert_str_eq(printed(&diagnostics), "kstubgen: warning: a?[2Jb [no-kernels]\n");
    cr_assert_eq(diagnostics.errors, 0);
}

Test(diagnostics, every_rule_is_in_the_manual)
{
    static const char *const words[] = {"note", "warning", "error"};
    const char *manual = read_file(PROJECT_DIR "/docs/diagnostics.md");
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        assert_contains(manual,
                        formatted("| `%s` | %s |", rule_id(rule), words[rule_severity(rule)]));
}
