#include "support/scratch.h"

static const char source[] = "typedef struct { int a, b; } S;\n"
                             "enum mode { FAST = 1 };\n"
                             "// @kstub items(n) extent(x[n])\n"
                             "kernel void k(int n, S s, enum mode m, global float *x) {}\n";

static const char *signatures_after(const char *edit, const char *options)
{
    write_file("k.cl", source);
    assert_success(run("sed -i '%s' k.cl", edit));
    assert_success(kstubgen("gen --name m -o out --signatures out/watched %s k.cl", options));
    return read_file("out/watched");
}

Test(signatures, ignore_places_comments_and_bodies)
{
    static const char *const edits[] = {
        "1i // A remark.",
        "/@kstub/i // Documentation, with \"quotes\" and */ in it.",
        "s/kernel void/  kernel  void/",
        "s/{}/{ x[0] = 1; }/",
    };
    const char *before = signatures_after("", ""), *manifest = read_file("out/m.kstub.json");
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        cr_assert_str_eq(signatures_after(edits[i], ""), before, "%s", edits[i]);
        cr_assert_str_neq(read_file("out/m.kstub.json"), manifest, "%s", edits[i]);
    }
}

Test(signatures, follow_all_else)
{
    static const char *const edits[] = {
        "s/int n/long n/",      "s/S s/S t/",           "s/global f/global const f/",
        "s/int a, b/int b, a/", "s/FAST = 1/FAST = 2/", "s/x\\[n\\]/x[2 * n]/",
        "s/items(n)/& exact/",  "s/void k/void k2/",    "s/\\*x/*restrict x/",
    };
    const char *before = signatures_after("", ""), *manifest = read_file("out/m.kstub.json");
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++)
        cr_assert_str_neq(signatures_after(edits[i], ""), before, "%s", edits[i]);

    /* Only the header knows of this. */
    write_file("own.h", "struct unrelated { int n; };\n");
    cr_assert_str_neq(signatures_after("", "--host-header own.h"), before);
    cr_assert_str_eq(read_file("out/m.kstub.json"), manifest);
}

Test(signatures, stand_for_the_manifest_and_its_own_header_in_the_checks_depfile)
{
    signatures_after("", "");
    assert_success(run("cp -r out copy"));
    write_file("main.c", "#include \"m.kstub.h\"\n"
                         "void f(m_module *m, m_S s, m_mode mode, kstub_mem_f32 *x)\n"
                         "{ m_launch_k(m, NULL, kstub_auto(), 1, s, mode, x); }\n");
    static const char check[] = "check --manifest out/m.kstub.json --depfile stamp.d main.c";

    assert_success(kstubgen("%s -- -Iout", check));
    assert_contains(read_file("stamp.d"), "out/m.kstub.json");
    assert_contains(read_file("stamp.d"), "out/m.kstub.h");

    assert_success(kstubgen("%s --signatures out/watched -- -Iout", check));
    assert_contains(read_file("stamp.d"), "out/watched");
    assert_contains(read_file("stamp.d"), "main.c");
    assert_lacks(read_file("stamp.d"), "m.kstub.");

    assert_success(kstubgen("%s --signatures out/watched -- -Icopy", check));
    assert_contains(read_file("stamp.d"), "copy/m.kstub.h");
}

Test(signatures, are_needed_for_every_manifest_or_none)
{
    struct outcome outcome = kstubgen("check --manifest a --manifest b --signatures s main.c");
    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.err, "once for each '--manifest'");
}
