/* Variables and launch options on the emulator, through their stubs. */
#include "probes.kstub.h"
#include "support/status.h"

#include <kstub/region.h>

static kstub_device *device;
static probes_module *probes;
static kstub_mem_f32 out;

static void start(void)
{
    assert_ok(kstub_device_open("emulator", &device));
    assert_ok(probes_load(device, &(kstub_load_options){.lazy = true}, &probes));
    assert_ok(kstub_alloc(device, &out, 2));
}

TestSuite(globals, .init = start);

static uint32_t calls_in(probes_module *module)
{
    kstub_mem_u32 calls;
    uint32_t count;
    assert_ok(probes_global_totals_calls(module, &calls));
    assert_ok(kstub_download(NULL, &count, &calls, 1));
    return count;
}

Test(globals, a_kernel_reads_what_was_uploaded_and_the_host_what_it_wrote)
{
    probes_mem_Line lines;
    const probes_Line given[3] = {{2, 1}, {-1, 0.5F}};
    assert_ok(probes_global_lines(probes, &lines));
    assert_fails(kstub_upload(NULL, &lines, given, 3), KSTUB_ERROR_OUT_OF_RANGE, "holds 2");
    assert_ok(kstub_upload(NULL, &lines, given, 2));
    assert_ok(probes_launch_evaluate(probes, NULL, kstub_auto(), 10, &out));
    float values[2];
    assert_ok(kstub_download(NULL, values, &out, 2));
    cr_assert(values[0] == 21 && values[1] == -9.5F);
    cr_assert_eq(calls_in(probes), 102);

    probes_module *second;
    assert_ok(probes_load(device, NULL, &second));
    cr_assert_eq(calls_in(second), 100);
}

Test(globals, one_that_no_kernel_uses_is_there_and_a_const_one_is_only_read)
{
    kstub_mem_i32 unread, sentinel, part;
    int32_t values[2];
    assert_ok(probes_global_unread(probes, &unread));
    assert_ok(probes_global_sentinel(probes, &sentinel));
    assert_ok(kstub_copy(NULL, &unread, &sentinel, 1));
    assert_ok(kstub_download(NULL, values, &unread, 2));
    cr_assert(values[0] == 5 && values[1] == 4);
    assert_ok(kstub_slice(&part, &sentinel, 0, 1));
    assert_fails(kstub_upload(NULL, &part, values, 1), KSTUB_ERROR_INVALID_ARGUMENT, "is a const");
    assert_fails(kstub_fill(NULL, &sentinel, values, 1), KSTUB_ERROR_INVALID_ARGUMENT, "const");
    assert_fails(kstub_copy(NULL, &sentinel, &unread, 1), KSTUB_ERROR_INVALID_ARGUMENT, "const");
}

Test(globals, validation_refuses_one_of_a_module_that_is_unloaded)
{
    kstub_mem_u32 calls;
    assert_ok(kstub_validate_enable(device, true));
    assert_ok(probes_global_totals_calls(probes, &calls));
    uint32_t *mapped;
    assert_ok(kstub_map(NULL, &mapped, &calls, 0, 1, KSTUB_ACCESS_WRITE));
    assert_fails(probes_unload(probes), KSTUB_ERROR_BUSY, "a variable of it is mapped");
    assert_ok(kstub_unmap(NULL, mapped, &calls));
    assert_ok(probes_unload(probes));
    assert_fails(kstub_download(NULL, &(uint32_t){0}, &calls, 1), KSTUB_ERROR_INVALID_ARGUMENT,
                 "has been freed or destroyed");
}

static kstub_status evaluate_with(uint32_t attribute_id)
{
    const _Alignas(8) uint32_t attribute[18] = {attribute_id, 0, 1};
    const kstub_launch_options options = {
        .cluster = {1, 1, 1}, .attributes = (const void *)attribute, .attribute_count = 1};
    return probes_launch_evaluate(probes, NULL, kstub_with(kstub_auto(), &options), 0, &out);
}

Test(globals, an_attribute_that_is_only_a_hint_runs_and_one_that_records_an_event_is_refused)
{
    enum {
        PROGRAMMATIC_STREAM_SERIALIZATION = 6,
        PROGRAMMATIC_EVENT = 7
    };
    assert_ok(evaluate_with(PROGRAMMATIC_STREAM_SERIALIZATION));
    assert_fails(evaluate_with(PROGRAMMATIC_EVENT), KSTUB_ERROR_UNSUPPORTED, "its attributes");
    cr_assert_eq(calls_in(probes), 102);
}
