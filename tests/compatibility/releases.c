/* What each release's users wrote and stored goes on working. */
#include "support/scratch.h"

#define FROZEN PROJECT_DIR "/tests/compatibility/frozen/"
#define RAMPS "1 3 5 7 9 11 13 15\n-1 -1 -1 -1 9 11 13 15\nrefused\n"

static const struct release {
    const char *name;
    const char *results; /* of its program */
} releases[] = {{"0.1", RAMPS}, {"0.2", RAMPS "22 30\noverlaps\n"}};

#define FOR_EACH_RELEASE(each)                                                                     \
    for (const struct release *each = releases;                                                    \
         (each) < releases + sizeof releases / sizeof *releases; (each)++)

static const char *const builds[] = {"binary", "stubs", "sources"};

static const char *output_of(const struct release *release, size_t build, const char *backend)
{
    return assert_success(run("LD_LIBRARY_PATH='" DOUBLE_FOLDER "' '" PROGRAMS "/frozen_%s_%s' %s",
                              builds[build], release->name, backend))
        .out;
}

Test(release, its_program_runs_as_built_then_as_recompiled_and_on_new_stubs)
{
    FOR_EACH_RELEASE(release)
    {
        for (size_t build = 0; build < 3; build++) {
            cr_assert_str_eq(output_of(release, build, "host"), release->results);
            cr_assert_str_eq(output_of(release, build, "opencl"), release->results);
        }
    }
}

/* The double runs no kernel, but refuses an image or a launch that a driver would. */
Test(release, its_cuda_image_loads_and_launches)
{
    FOR_EACH_RELEASE(release)
    {
        for (size_t build = 0; build < 2; build++)
            assert_contains(output_of(release, build, "cuda"), "\nrefused\n");
    }
}

Test(release, its_translation_runs_on_the_emulator)
{
    for (size_t build = 0; build < 2; build++)
        cr_assert_str_eq(output_of(&releases[1], build, "emulator"), releases[1].results);
}

static const char *layout_on(const struct release *release, const char *headers)
{
    return assert_success(run("cc -I'%s' '" PROJECT_DIR "/tests/compatibility/inputs/layout_%s.c' "
                              "-o layout && ./layout",
                              headers, release->name))
        .out;
}

/* Its program reaches only some of what its objects rely on. */
Test(release, its_structs_and_constants_are_unchanged)
{
    FOR_EACH_RELEASE(release)
    {
        const char *then = layout_on(release, formatted(FROZEN "%s/include", release->name));
        assert_contains(then, "_request.addresses ");
        write_file("then", then);
        write_file("now", layout_on(release, PROJECT_DIR "/runtime/include"));
        cr_assert_str_empty(run("diff then now").out);
    }
}

/* Another test holds today's list against the library. */
Test(release, its_functions_are_still_exported)
{
    FOR_EACH_RELEASE(release)
    {
        struct outcome missing =
            run("grep -vxFf '" PROJECT_DIR "/runtime/kstub.symbols' '" FROZEN "%s/kstub.symbols'",
                release->name);
        cr_assert_eq(missing.status, 1, "%s%s", missing.out, missing.err);
    }
}

static struct outcome check(const char *folder, const char *caller)
{
    return kstubgen(
        "check --manifest '%s/generated/ramp.kstub.json' '%s' -- -I'%s' -I'%s/generated'", folder,
        caller, folder, folder);
}

Test(release, its_manifest_still_judges_calls)
{
    write_file("wrong.c",
               "#include \"ramp.kstub.h\"\nvoid f(ramp_args_draw *a, Line l, size_t n) {\n"
               "    ramp_pack_draw(a, NULL, kstub_shared_f32_of(1), n, l, ramp_Sign_Up);\n}\n");
    FOR_EACH_RELEASE(release)
    {
        const char *folder = formatted(FROZEN "%s", release->name);
        cr_assert_str_empty(assert_success(check(folder, formatted("%s/program.c", folder))).err);
        assert_refused(check(folder, "wrong.c"), "wrong.c:3:", "narrowing");
    }
}

Test(release, its_audit_config_still_describes_wrappers)
{
    struct outcome outcome =
        kstubgen("audit --config '" FROZEN "0.2/audit.json' --manifest '" FROZEN
                 "0.2/generated/ramp.kstub.json' '" FROZEN "0.2/audited.c'");
    cr_assert_eq(outcome.status, 1);
    assert_contains(outcome.err, "audited.c:21:");
    assert_contains(outcome.out, "3 launches: 3 checked, 0 unresolved");
}
