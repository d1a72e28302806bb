/* No fault of the cache's folder, its files or the driver fails a load or changes its result. */
#include "cached.h"

#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(cache_faults, .init = open_device);

static size_t size_of(const char *path)
{
    struct stat facts;
    cr_assert_eq(stat(path, &facts), 0);
    return (size_t)facts.st_size;
}

/* FROM_TEXT also asserts that the driver was given no binary. */
static void assert_built_again(void)
{
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    assert_answer(cached(NULL, NULL), 1, FROM_CACHE);
}

Test(cache_faults, a_damaged_entry_never_reaches_the_driver)
{
    assert_built_again();
    const char *path = only_entry(), *whole = read_file(path);
    size_t size = size_of(path);
    /* Each word of the header, the key, and the binary. */
    const size_t places[] = {0, 8, 16, 24, 32, 40, size - 200, size - 1};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        char *damaged = memcpy(formatted("%*s", (int)size, ""), whole, size);
        damaged[places[i]] ^= 4;
        write_bytes(path, damaged, size);
        assert_built_again();
    }
    /* read_file() puts a NUL after the content, so the last one is a file that has grown. */
    const size_t lengths[] = {0, 7, 100, size - 200, size - 1, size + 1};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        write_bytes(path, whole, lengths[i]);
        assert_built_again();
    }
}

Test(cache_faults, an_entry_of_another_key_with_the_same_hash_is_not_used)
{
    assert_answer(cached(NULL, "-DANSWER=2"), 2, FROM_TEXT);
    const char *path = only_entry();
    cr_assert_eq(unlink(path), 0);
    assert_answer(cached(NULL, "-DANSWER=3"), 3, FROM_TEXT);
    cr_assert_eq(rename(only_entry(), path), 0);
    assert_answer(cached(NULL, "-DANSWER=2"), 2, FROM_TEXT);
}

Test(cache_faults, something_else_in_an_entrys_place_is_passed_over)
{
    assert_built_again();
    const char *path = only_entry();
    cr_assert(unlink(path) == 0 && mkfifo(path, 0600) == 0);
    assert_built_again();
    cr_assert(unlink(path) == 0 && mkdir(path, 0700) == 0);
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    cr_assert_eq(files_in_cache(), 1);
}

Test(cache_faults, a_binary_that_the_driver_refuses_is_built_again)
{
    const char *const calls[] = {"clCreateProgramWithBinary", "clBuildProgram"};
    assert_built_again();
    long live = opencl_live_objects();
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        int32_t answer = 0;
        fail_opencl_call(calls[i], 0, CL_INVALID_BINARY);
        assert_ok(get_answer(cached(NULL, NULL), &answer));
        cr_assert(failed_opencl_call() && answer == 1);
        cr_assert_eq(opencl_calls("clCreateProgramWithSource"), i + 2);
        cr_assert_eq(opencl_live_objects(), live);
    }
}

Test(cache_faults, a_driver_that_fails_a_query_leaves_no_entry)
{
    const char *const calls[] = {"clGetDeviceInfo", "clGetProgramInfo"};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        for (size_t skip = 0; skip < 3; skip++) {
            fail_opencl_call(calls[i], skip, CL_OUT_OF_RESOURCES);
            assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
            cr_assert(failed_opencl_call() && files_in_cache() == 0);
        }
    }
}

Test(cache_faults, running_out_of_memory_leaks_nothing)
{
    long objects = opencl_live_objects();
    for (enum origin origin = FROM_TEXT; origin <= FROM_CACHE; origin++) {
        bool failed = true;
        for (size_t skip = 0; failed; skip++) {
            int32_t answer = 0;
            if (origin == FROM_TEXT)
                assert_success(run("rm -rf " FOLDER));
            size_t live = allocations_live();
            fail_allocation(skip);
            kstub_status status = get_answer(cached(NULL, NULL), &answer);
            failed = allocation_failed();
            fail_allocation(SIZE_MAX);
            cr_assert(status == KSTUB_OK ? answer == 1
                                         : failed && status == KSTUB_ERROR_OUT_OF_MEMORY);
            cr_assert(opencl_live_objects() == objects && allocations_live() == live);
        }
    }
}

static struct rlimit file_limit;

/* The disk fills once the driver, which may need files of its own, has given its binary. */
static cl_int fill_disk(cl_program program, cl_uint which, size_t size, void *value,
                        size_t *written)
{
    cl_int error = cl.clGetProgramInfo(program, which, size, value, written);
    if (which == CL_PROGRAM_BINARIES)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, file_limit.rlim_max});
    return error;
}

Test(cache_faults, a_full_disk_leaves_nothing_behind)
{
    plain_module *module;
    kstub_load_options options = cached(NULL, NULL);
    signal(SIGXFSZ, SIG_IGN);
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &file_limit), 0);
    replace_function("clGetProgramInfo", (void *)fill_disk);
    kstub_status status = plain_load(device, &options, &module);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &file_limit), 0);
    assert_ok(status);
    cr_assert(file_exists(FOLDER) && files_in_cache() == 0);
    assert_ok(plain_unload(module));
}

Test(cache_faults, a_read_only_folder_serves_what_it_has)
{
    assert_built_again();
    /* Without its capabilities, root obeys permissions too. */
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    cr_assert(syscall(SYS_capset, &header, none) == 0 && chmod(FOLDER, 0500) == 0);
    size_t queries = opencl_calls("clGetProgramInfo");
    assert_answer(cached(NULL, NULL), 1, FROM_CACHE);
    assert_answer(cached(NULL, "-DANSWER=2"), 2, FROM_TEXT);
    cr_assert(files_in_cache() == 1 && opencl_calls("clGetProgramInfo") == queries);
    cr_assert_eq(chmod(FOLDER, 0700), 0);
}

Test(cache_faults, a_folder_that_can_not_be_made_is_done_without)
{
    write_file(FOLDER, "a file");
    assert_answer(cached(NULL, NULL), 1, FROM_TEXT);
    cr_assert_eq(opencl_calls("clGetProgramInfo"), 0);
    cr_assert_str_eq(read_file(FOLDER), "a file");
}

enum {
    PROCESSES = 4,
    LOADS = 6
};

/* Half of the processes keep removing the entries, so that writers and readers meet. */
static bool load_repeatedly(bool removes)
{
    if (kstub_device_open("opencl", &device) != KSTUB_OK)
        return false;
    for (int32_t i = 0; i < LOADS; i++) {
        int32_t answer = -1;
        if (removes && system("rm -f " FOLDER "/*.kstub-program") != 0)
            return false;
        if (get_answer(cached(NULL, i % 2 ? "-DANSWER=1" : "-DANSWER=0"), &answer) != KSTUB_OK ||
            answer != i % 2)
            return false;
    }
    return true;
}

/* A driver doesn't survive fork(), so the children start before this process opens it. */
Test(cache_sharing, processes_share_a_folder)
{
    cr_assert(!file_exists(FOLDER));
    for (int i = 0; i < PROCESSES; i++)
        if (fork() == 0)
            _exit(!load_repeatedly(i % 2));
    int failures = 0;
    for (int i = 0, status = 0; i < PROCESSES; i++)
        failures += wait(&status) < 0 || status != 0;
    device = open_or_skip("opencl", plain_backends());
    cr_assert_eq(failures, 0);
    assert_lacks(run("ls " FOLDER).out, ".part");
    assert_answer(cached(NULL, "-DANSWER=1"), 1, FROM_CACHE);
}
