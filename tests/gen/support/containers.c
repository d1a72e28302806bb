#include "support/arena.h"
#include "support/file.h"
#include "support/map.h"
#include "support/scratch.h"
#include "support/text.h"

Test(list, keeps_order_and_ends_with_null)
{
    string_list list = {0};
    for (size_t i = 0; i < 1000; i++) {
        LIST_ADD(list, string_format("%zu", i));
        cr_assert_null(list.items[list.count]);
    }
    size_t seen = 0;
    FOR_EACH (const char, item, list)
        cr_assert_str_eq(item, formatted("%zu", seen++));
    cr_assert_eq(seen, 1000);
}

Test(map, agrees_with_an_array)
{
    const char *expected[500] = {0};
    struct map map = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 2000; step++) {
        uint64_t key = random_below(&seed, COUNT_OF(expected));
        expected[key] = formatted("%d", step);
        map_put(&map, formatted("%d", (int)key), expected[key]);
    }
    for (int key = 0; key < (int)COUNT_OF(expected); key++)
        cr_assert_eq(map_get(&map, formatted("%d", key)), expected[key]);
}

Test(text, formats_strings_of_any_length)
{
    for (int width = 250; width < 262; width++) {
        const char *wide = formatted("%*d", width, 7);
        cr_assert_str_eq(string_format("%*d", width, 7), wide);
        cr_assert_str_eq(string_format("<%s>%s", wide, ""), formatted("<%s>", wide));
        cr_assert_str_eq(string_format("%s%%%d", wide, 1), formatted("%s%%1", wide));
    }
}

Test(text, reads_invalid_utf8_as_latin1)
{
    cr_assert_str_eq(string_as_utf8("caf\xc3\xa9 \xf0\x9f\x99\x82"),
                     "caf\xc3\xa9 \xf0\x9f\x99\x82");
    cr_assert_str_eq(string_as_utf8("caf\xe9"), "caf\xc3\xa9");
    cr_assert_str_eq(string_as_utf8("\xed\xa0\x80"), "\xc3\xad\xc2\xa0\xc2\x80", "a surrogate");
    cr_assert_str_eq(string_as_utf8("\xc0\xaf"), "\xc3\x80\xc2\xaf", "an overlong form");
    cr_assert_str_eq(string_as_utf8("\xf4\x90\x80\x80"), "\xc3\xb4\xc2\x90\xc2\x80\xc2\x80",
                     "past U+10FFFF");
    cr_assert_str_eq(string_as_utf8("\xe9\xe2\x82\xac\xf0\x9f\x99\x82\xe2\x82"),
                     "\xc3\xa9\xe2\x82\xac\xf0\x9f\x99\x82\xc3\xa2\xc2\x82",
                     "mixed, and cut short");
}

Test(text, reads_only_whole_decimal_numbers)
{
    uint64_t number;
    cr_assert(string_read_decimal(&number, "010") && number == 10);
    cr_assert(string_read_decimal(&number, "18446744073709551615") && number == UINT64_MAX);
    static const char *const wrong[] = {"", " 1", "1 ", "+1", "-1", "0x1", "18446744073709551616"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        cr_assert_not(string_read_decimal(&number, wrong[i]), "'%s'", wrong[i]);
}

Test(text, suggests_only_near_words)
{
    string_list words = {(const char *[]){"block", "items", "extent", NULL}, 3};
    cr_assert_str_eq(string_nearest("blcok", &words), "block");
    cr_assert_str_eq(string_nearest("Extents", &words), "extent");
    cr_assert_null(string_nearest("family", &words));
}

Test(text, splits_words_as_a_shell_does)
{
    const char *line = " -DA='x  y' \"-DB=\\\"q\\\"\"\ta\\ b '' \"c:\\dir\" 'd\\e'";
    string_list words = string_split_words(line);
    cr_assert_str_eq(formatted("%s|", string_join(&words, "|")),
                     assert_success(run("printf '%%s|' %s", line)).out);
}

Test(text, that_frees_its_old_bytes_keeps_its_content)
{
    struct text text = {.frees_old = true};
    for (int i = 1; i <= 100000; i++)
        text_add_format(&text, "%d\n", i);
    cr_assert_str_eq(text_string(&text), run("seq 100000").out);
}

Test(scratch, leaves_alone_what_is_kept_or_lies_outside)
{
    string_list kept = {0};
    for (int i = 0; i < 100; i++) {
        struct scratch scratch = {0};
        cr_assert_null(scratch_use(&scratch));
        const char *inside = string_format("%*d", 100 * i, i);
        cr_assert_eq(scratch_use(NULL), &scratch);
        LIST_ADD(kept, i % 2 ? inside : string_copy(inside));
        (i % 2 ? scratch_keep : scratch_free)(&scratch);
    }
    for (int i = 0; i < 100; i++)
        cr_assert_str_eq(kept.items[i], formatted("%*d", 100 * i, i));
}

Test(file, equals_only_its_whole_content)
{
    const char *content = formatted("%200000d", 1);
    write_file("f", content);
    cr_assert(file_equals("f", content));
    cr_assert_not(file_equals("f", formatted("%200000d", 2)));
    cr_assert_not(file_equals("f", formatted("%s ", content)));
    cr_assert_not(file_equals("f", formatted("%65536s", "")));
    cr_assert_not(file_equals("missing", ""));
}
