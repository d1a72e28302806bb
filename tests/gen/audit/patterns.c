/* The ways in which programs launch kernels, and each rule. The inputs state what is expected. */
#include "fixture.h"

TestSuite(patterns, .init = copy_inputs);

Test(patterns, opencl_rules)
{
    assert_audit("opencl_rules.c", "kernels.cl");
}

Test(patterns, opencl_handles_and_names)
{
    assert_audit("opencl_handles.c", "kernels.cl");
}

Test(patterns, opencl_wrappers_across_files)
{
    assert_audit("opencl_wrappers.c opencl_library.c", "kernels.cl");
}

Test(patterns, opencl_paths)
{
    assert_audit("opencl_paths.c", "kernels.cl");
}

Test(patterns, opencl_in_cxx)
{
    assert_audit("opencl_bindings.cpp", "kernels.cl");
}

Test(patterns, what_is_not_followed_is_no_error)
{
    assert_audit("unfollowed.c unfollowed.cpp", "kernels.cl kernels.cu");
}

Test(patterns, arguments_belong_to_a_handle)
{
    assert_audit("opencl_setups.c", "kernels.cl");
}

Test(patterns, objects_made_by_the_library_and_lambdas)
{
    assert_audit("opencl_objects.cpp", "kernels.cl");
}

Test(patterns, cuda_rules)
{
    assert_audit("cuda_rules.c", "kernels.cu");
}

Test(patterns, cuda_forms_and_tables)
{
    assert_audit("cuda_forms.c", "kernels.cu");
}

Test(patterns, cuda_in_cxx)
{
    assert_audit("cuda_templates.cpp", "kernels.cu");
}

Test(patterns, strict_shows_the_harmless_and_the_doubtful)
{
    assert_audit("strict.c", "--strict kernels.cu");
    struct outcome quiet = assert_success(kstubgen("audit strict.c kernels.cu"));
    cr_assert_str_empty(quiet.err);
}

Test(patterns, packed_arguments_belong_to_one_kernel)
{
    write_file("family.json", "{\"fill_*\": \"family(fill)\"}");
    assert_success(kstubgen("gen --name cu -o . --annotations family.json kernels.cu"));
    assert_success(kstubgen("gen --name ocl -o . kernels.cl"));
    assert_audit("packed.c", "kernels.cu kernels.cl");
}

Test(patterns, a_manifest_says_what_its_source_does)
{
    assert_success(kstubgen("scan --json kernels.cl >cl.json"));
    assert_success(kstubgen("scan --json kernels.cu >cu.json"));
    assert_audit("opencl_rules.c cuda_rules.c", "--manifest cl.json --manifest cu.json");
}

Test(patterns, a_launch_may_fit_any_signature_of_its_name)
{
    write_file("real.cl", "kernel void scale(global REAL *x, REAL factor) {}\n");
    write_file("a.c", "#include \"opencl.h\"\nvoid f(cl_mem x, double factor) {\n"
                      "cl_kernel k = CREATE(\"scale\"); SET(k, 0, x); SET(k, 1, factor);\n"
                      "LAUNCH(k); //: ok scale\n}\n");
    assert_success(kstubgen("scan --json real.cl -- -DREAL=float >float.json"));
    assert_success(kstubgen("scan --json real.cl -- -DREAL=double >double.json"));
    assert_audit("a.c", "--manifest float.json --manifest double.json");
    assert_refused(kstubgen("audit a.c --manifest float.json"), "a.c:3:", "argument-size");
}
