/* --check-bodies, which reports what an OpenCL device's compiler would refuse. */
#include "support/scratch.h"

#include "support/arena.h"

static struct outcome check_kernel(const char *statements, const char *flags)
{
    write_file("k.cl",
               formatted("kernel void k(global float *out, int n)\n{\n    %s\n}\n", statements));
    return kstubgen("scan --check-bodies k.cl -- %s", flags);
}

Test(body_check, a_mistake_is_reported_only_when_asked)
{
    static const char *const mistakes[] = {
        "out[0] = m;",
        "out[get_globl_id(0)] = 0;",
        "out[0] = sqrt(1.0f, 2.0f);",
        "out[0] = 1 out[1] = 2;",
        "float2 v = 0; out[0] = v.z;",
        "local float *p = out;",
        "return 0;",
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_refused(check_kernel(mistakes[i], ""), "k.cl:3:", "body-error");
        cr_assert_str_empty(assert_success(kstubgen("scan k.cl")).err);
    }
    assert_refused(kstubgen("gen --check-bodies --name m -o out k.cl"), "k.cl:3:", "body-error");
    cr_assert_not(file_exists("out/m.kstub.h"));
}

Test(body_check, right_code_passes_in_silence)
{
    struct outcome outcome =
        check_kernel("local int count; const unused = 1; double wide = n; atomic_inc(&count);\n"
                     "barrier(CLK_LOCAL_MEM_FENCE); printf(\"%d\", n);\n"
                     "vstore4(mad(vload4(0, out), M_PI_F, convert_float4((int4)(n))), 0, out);\n"
                     "#ifdef cl_amd_media_ops\nout[0] = amd_unpack0(n);\n#endif",
                     "-Werror");
    cr_assert_str_empty(assert_success(outcome).err);
}

Test(body_check, the_place_is_in_the_file_that_has_the_mistake)
{
    write_file("lib/util.h", "#define SCALE(x) ((x) * factor)\n\n"
                             "float twice(float x)\n{\n    return 2 * y;\n}\n");
    write_file("k.cl", "#include \"lib/util.h\"\n#include <kstub/tile.h>\n"
                       "kernel void k(global float *out)\n{\n    out[0] = SCALE(1);\n}\n");
    struct outcome outcome = kstubgen("gen --check-bodies --name m -o . k.cl");
    assert_refused(outcome, "k.cl:5:14:", "body-error");
    assert_contains(outcome.err,
                    "lib/util.h:5:16: error: use of undeclared identifier 'y' [body-error]");
}

Test(body_check, the_flags_apply)
{
    assert_refused(check_kernel("out[0] = GAIN;", ""), "k.cl:3:14:", "body-error");
    assert_success(check_kernel("out[0] = GAIN;", "-DGAIN=2"));
}

Test(body_check, a_later_version_is_a_warning_unless_one_was_named)
{
    const char *later = "out[get_global_linear_id()] = 0;";
    const char *warning = assert_success(check_kernel(later, "")).err;
    assert_contains(warning, "k.cl:3:9: warning: this isn't OpenCL C 1.2");
    assert_contains(warning, "[body-version]");
    cr_assert_str_empty(assert_success(check_kernel(later, "-cl-std=CL2.0")).err);
    assert_refused(check_kernel(later, "-cl-std=CL1.2"), "k.cl:3:", "body-error");

    struct outcome both = check_kernel(formatted("%s\nout[0] = m;", later), "");
    assert_refused(both, "k.cl:4:", "body-error");
    assert_lacks(both.err, "k.cl:3:");
}

Test(body_check, a_flood_of_errors_is_cut_short)
{
    const char *statements = "";
    for (int i = 0; i < 23; i++)
        statements = formatted("%sout[0] = m%d;\n", statements, i);
    const char *errors = check_kernel(statements, "").err;
    assert_contains(errors, "'m19'");
    assert_lacks(errors, "'m20'");
    assert_contains(errors, "3 more errors");
}

Test(body_check, other_languages_are_left_to_their_compilers)
{
    write_file("k.cu", "__global__ void k(float *out) { out[0] = m; }\n");
    assert_success(kstubgen("scan --check-bodies k.cu -- --cuda-path=nowhere"));
}
