#include "cached.h"

#include <kstub/opencl_interop.h>

#include <glob.h>

kstub_device *device;
struct kstub_opencl_driver cl;

static kstub_device *real;

void open_device(void)
{
    cr_assert(!file_exists(FOLDER));
    device = real = open_or_skip("opencl", plain_backends());
    assert_ok(kstub_opencl_driver_load(&cl, NULL, NULL));
}

struct replacement {
    const char *symbol;
    void *function;
};

static void *resolve(void *user, const char *symbol)
{
    const struct replacement *replacement = user;
    return strcmp(symbol, replacement->symbol) == 0 ? replacement->function : NULL;
}

void replace_function(const char *symbol, void *function)
{
    if (device != real)
        assert_ok(kstub_device_close(device));
    assert_ok(kstub_opencl_device_wrap(kstub_opencl_context(real), kstub_opencl_device_id(real),
                                       NULL, resolve, &(struct replacement){symbol, function},
                                       &device));
}

kstub_load_options cached(const char *text, const char *flags)
{
    kstub_load_options options = text ? *with_code(text) : (kstub_load_options){0};
    options.build_options = flags;
    options.cache_folder = FOLDER;
    return options;
}

static kstub_status launch(plain_module *module, kstub_mem_i32 *out, int32_t *answer)
{
    KSTUB_TRY(kstub_alloc(device, out, 1));
    KSTUB_TRY(plain_launch_answer(module, NULL, kstub_auto(), out));
    return kstub_download(NULL, answer, out, 1);
}

kstub_status get_answer(kstub_load_options options, int32_t *answer)
{
    plain_module *module;
    kstub_mem_i32 out = {0};
    KSTUB_TRY(plain_load(device, &options, &module));
    kstub_status status = launch(module, &out, answer);
    KSTUB_TRY(kstub_free(&out));
    KSTUB_TRY(plain_unload(module));
    return status;
}

void assert_answer_at(kstub_load_options options, int32_t expected, enum origin origin, int line)
{
    size_t texts = opencl_calls("clCreateProgramWithSource");
    size_t binaries = opencl_calls("clCreateProgramWithBinary");
    int32_t answer = -1;
    assert_status_at(get_answer(options, &answer), KSTUB_OK, "", line);
    texts = opencl_calls("clCreateProgramWithSource") - texts;
    binaries = opencl_calls("clCreateProgramWithBinary") - binaries;
    cr_assert_eq(answer, expected, "line %d: the answer is %d, not %d", line, answer, expected);
    cr_assert(origin == FROM_CACHE ? texts == 0 && binaries == 1 : texts > 0 && binaries == 0,
              "line %d: the driver was given %zu texts and %zu binaries", line, texts, binaries);
}

static size_t list_cache(const char **first)
{
    glob_t found = {0};
    size_t count = glob(FOLDER "/*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    *first = count > 0 ? formatted("%s", found.gl_pathv[0]) : "";
    globfree(&found);
    return count;
}

size_t files_in_cache(void)
{
    const char *first;
    return list_cache(&first);
}

const char *only_entry(void)
{
    const char *first;
    cr_assert_eq(list_cache(&first), 1);
    return first;
}
