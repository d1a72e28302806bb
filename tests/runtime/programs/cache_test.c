/* What the cache of program binaries keeps, and what it tells apart. */
#include "backends/opencl/opencl_backend.h"
#include "cached.h"
#include "fixed.kstub.h"
#include "floating.kstub.h"
#include "tuned.kstub.h"

#include <stdlib.h>

TestSuite(cache, .init = open_device);

Test(cache, a_second_load_compiles_no_text)
{
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    assert_answer(cached(NULL, NULL), 1, FROM_CACHE);
    cr_assert_eq(files_in_cache(), 1);
}

Test(cache, it_is_off_without_a_folder)
{
    assert_answer((kstub_load_options){0}, 1, FROM_TEXT);
    assert_answer((kstub_load_options){.cache_folder = ""}, 1, FROM_TEXT);
    cr_assert_eq(opencl_calls("clGetProgramInfo"), 0);
    cr_assert_str_empty(run("ls -A").out);
}

Test(cache, other_text_or_flags_get_an_entry_of_their_own)
{
    for (enum origin origin = FROM_TEXT; origin <= FROM_CACHE; origin++) {
        assert_answer(cached(NULL, "-DANSWER=2"), 2, origin);
        assert_answer(cached(NULL, "-DANSWER=3"), 3, origin);
        assert_answer(cached(ANSWER("4"), NULL), 4, origin);
        assert_answer(cached(ANSWER("5"), NULL), 5, origin);
    }
    cr_assert_eq(files_in_cache(), 4);
}

Test(cache, flags_that_a_driver_takes_from_the_environment_count)
{
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    setenv("AMD_OCL_BUILD_OPTIONS_APPEND", "-DUNUSED", 1);
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    assert_answer(cached(NULL, NULL), 1, FROM_CACHE);
}

static cl_uint changed_fact;

static cl_int change_fact(cl_device_id id, cl_uint which, size_t size, void *value, size_t *written)
{
    cl_int error = cl.clGetDeviceInfo(id, which, size, value, written);
    if (which == changed_fact && value)
        *(char *)value = '?';
    return error;
}

Test(cache, another_device_or_driver_gets_an_entry_of_its_own)
{
    const cl_uint facts[] = {CL_DEVICE_NAME,    CL_DEVICE_VENDOR,     CL_DEVICE_VERSION,
                             CL_DRIVER_VERSION, CL_DEVICE_EXTENSIONS, CL_DEVICE_ADDRESS_BITS};
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    replace_function("clGetDeviceInfo", (void *)change_fact);
    assert_answer(cached(NULL, NULL), 1, FROM_CACHE);
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        changed_fact = facts[i];
        assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    }
}

Test(cache, a_program_that_fails_its_proof_is_not_kept)
{
    int32_t answer;
    for (int round = 0; round < 2; round++)
        assert_fails(get_answer(cached(NULL, "-DRESULT=float"), &answer), KSTUB_ERROR_MISMATCH,
                     "signature doesn't match");
    cr_assert_eq(files_in_cache(), 0);
}

Test(cache, text_that_was_proved_for_other_stubs_is_proved_again)
{
    floating_module *module;
    kstub_load_options options = cached(ANSWER("4"), NULL);
    assert_answer(options, 4, FROM_TEXT);
    assert_fails(floating_load(device, &options, &module), KSTUB_ERROR_MISMATCH,
                 "signature doesn't match");
}

Test(cache, a_cached_programs_required_block_is_checked)
{
    fixed_module *module;
    kstub_load_options right = cached(NULL, NULL), wrong = cached(NULL, "-DGROUP=8");
    for (int round = 0; round < 2; round++) {
        assert_fails(fixed_load(device, &wrong, &module), KSTUB_ERROR_MISMATCH,
                     "reqd_work_group_size is (8, 1, 1)");
        assert_ok(fixed_load(device, &right, &module));
        assert_ok(fixed_unload(module));
    }
    cr_assert_eq(opencl_calls("clCreateProgramWithBinary"), 2);
}

Test(cache, a_program_that_needed_opencl_c_1_2_is_kept_as_that)
{
    const char *text = "#if __OPENCL_C_VERSION__ == 120\n" ANSWER(
        "__OPENCL_C_VERSION__") "#else\nkernel void answer(int other) {}\n#endif\n";
    assert_answer(cached(text, NULL), 120, FROM_TEXT);
    assert_answer(cached(text, NULL), 120, FROM_CACHE);
}

Test(cache, a_lazy_load_caches_only_what_it_builds)
{
    tuned_module *module;
    kstub_kernel *kernel;
    kstub_kernel_info info;
    char folder[] = FOLDER;
    assert_ok(
        tuned_load(device, &(kstub_load_options){.lazy = true, .cache_folder = folder}, &module));
    folder[0] = 'x';
    cr_assert(!file_exists(FOLDER));
    assert_ok(tuned_kernel(module, "answer", &kernel));
    assert_ok(kstub_kernel_get_info(kernel, &info));
    assert_ok(tuned_unload(module));
    cr_assert_eq(files_in_cache(), 1);

    kstub_load_options options = cached(NULL, NULL);
    options.lazy = true;
    assert_answer(options, 1, FROM_CACHE);
}

/* As rusticl does for a program that was made from a binary. */
static cl_int forget_options(cl_program program, cl_device_id id, cl_uint which, size_t size,
                             void *value, size_t *written)
{
    cl_int error = cl.clGetProgramBuildInfo(program, id, which, size, value, written);
    if (which == CL_PROGRAM_BUILD_OPTIONS && value)
        memset(value, 0, size);
    return error;
}

Test(cache, a_cached_program_keeps_its_non_uniform_groups)
{
    plain_module *module;
    kstub_kernel *kernel;
    kstub_load_options options = cached(NULL, "-cl-std=CL3.0");
    assert_answer(options, 1, FROM_TEXT);
    replace_function("clGetProgramBuildInfo", (void *)forget_options);
    kstub_opencl_of(device)->non_uniform_groups = true;
    assert_ok(plain_load(device, &options, &module));
    assert_ok(plain_kernel(module, "answer", &kernel));
    cr_assert(opencl_calls("clCreateProgramWithBinary") == 1 && kernel->limits.partial_blocks);
    assert_ok(plain_unload(module));
}

/* Lists another device before the real one, with a binary that is no program. */
static cl_int add_device(cl_program program, cl_uint which, size_t size, void *value,
                         size_t *written)
{
    cl_int error = cl.clGetProgramInfo(program, which, size - sizeof(void *),
                                       (char *)value + sizeof(void *), written);
    if (written)
        *written += sizeof(void *);
    if (which == CL_PROGRAM_BINARIES)
        memset(*(void **)value, 'x', 5);
    else
        *(size_t *)value = 5;
    return error;
}

Test(cache, in_a_context_of_several_devices_the_right_binary_is_kept)
{
    replace_function("clGetProgramInfo", (void *)add_device);
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    assert_answer(cached(NULL, NULL), 1, FROM_CACHE);
}
