/* Choosing a block size with a -D at load. */
#include "cached.h"
#include "fixed.kstub.h"
#include "tuned.kstub.h"

TestSuite(tuning, .init = open_device);

static const char *first_line_of_refusal(const char *flags)
{
    fixed_module *module;
    assert_fails(fixed_load(device, &(kstub_load_options){.build_options = flags}, &module),
                 KSTUB_ERROR_MISMATCH, "");
    const char *message = kstub_last_error();
    return formatted("%.*s", (int)strcspn(message, "\n"), message);
}

Test(tuning, an_annotations_constant_is_named_with_the_way_out)
{
    const char *line = first_line_of_refusal("-DWG=32");
    assert_contains(line, "WG must be 16, because an annotation");
    assert_contains(line, "take WG out of the @kstub annotations");
    assert_contains(line, "kstub_1d(items, block)");
}

Test(tuning, a_required_block_is_named_with_the_way_out)
{
    assert_contains(
        first_line_of_refusal("-DGROUP=8"),
        "(8, 1, 1), and in the stub (4, 1, 1); to choose the block at load, remove that "
        "attribute");
}

enum {
    COUNT = 96
};

static void assert_runs_reversed(int32_t block, kstub_shape shape)
{
    tuned_module *module;
    kstub_mem_i32 memory;
    int32_t values[COUNT];
    for (int32_t i = 0; i < COUNT; i++)
        values[i] = i;
    kstub_load_options options = cached(NULL, formatted("-DWG=%d", block));
    options.lazy = true;
    assert_ok(tuned_load(device, &options, &module));
    assert_ok(kstub_alloc(device, &memory, COUNT));
    assert_ok(kstub_upload(NULL, &memory, values, COUNT));
    assert_ok(tuned_launch_reverse(module, NULL, shape, COUNT, &memory));
    assert_ok(kstub_download(NULL, values, &memory, COUNT));
    for (int32_t i = 0; i < COUNT; i++)
        cr_assert_eq(values[i], i / block * block + block - 1 - i % block, "at %d of %d", i, block);
    assert_ok(kstub_free(&memory));
    assert_ok(tuned_unload(module));
}

/* The second load of each size comes from the cache. */
Test(tuning, the_shape_gives_the_block_that_the_load_chose)
{
    for (int32_t block = 8; block <= 32; block *= 4) {
        kstub_shape annotated_items = kstub_auto();
        annotated_items.block = kstub_dim3_of(block, 1, 1);
        assert_runs_reversed(block, kstub_1d(COUNT, block));
        assert_runs_reversed(block, annotated_items);
    }
    cr_assert_eq(opencl_calls("clCreateProgramWithBinary"), 2);
}
