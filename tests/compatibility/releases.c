#include "support/scratch.h"

#define CHECK "check --manifest '" FROZEN "/generated/ramp.kstub.json' "
#define FLAGS " -- -I'" FROZEN "' -I'" FROZEN "/generated'"

static const char results[] = "1 3 5 7 9 11 13 15\n-1 -1 -1 -1 9 11 13 15\nrefused\n";

Test(release, its_program_runs_on_its_own_stubs_and_on_new_ones)
{
    static const char *const programs[] = {FROZEN_STUBS, FROZEN_SOURCES};
    static const char *const backends[] = {"host", "opencl"};
    for (size_t i = 0; i < 4; i++)
        cr_assert_str_eq(assert_success(run("'%s' %s", programs[i / 2], backends[i % 2])).out,
                         results);
}

/* The double runs no kernel, but refuses an image or a launch that a driver would. */
Test(release, its_cuda_image_loads_and_launches)
{
    assert_contains(
        assert_success(run("LD_LIBRARY_PATH='" DOUBLE_FOLDER "' '" FROZEN_STUBS "' cuda")).out,
        "\nrefused\n");
}

Test(release, its_manifest_still_judges_calls)
{
    cr_assert_str_empty(assert_success(kstubgen(CHECK "'" FROZEN "/program.c'" FLAGS)).err);
    write_file("wrong.c",
               "#include \"ramp.kstub.h\"\nvoid f(ramp_args_draw *a, Line l, size_t n) {\n"
               "    ramp_pack_draw(a, NULL, kstub_shared_f32_of(1), n, l, ramp_Sign_Up);\n}\n");
    assert_refused(kstubgen(CHECK "wrong.c" FLAGS), "wrong.c:3:", "narrowing");
}
