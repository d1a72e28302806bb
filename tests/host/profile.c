#include "fixture.h"

#include <kstub/profile.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static struct fixture open_on(const char *selector, const char *profile)
{
    struct fixture fixture;
    setenv("KSTUB_PROFILE", profile, 1);
    kstub_status status = kstub_device_open(selector, &fixture.device);
    if (status == KSTUB_ERROR_UNAVAILABLE)
        cr_skip_test("%s", kstub_last_error());
    assert_ok(status);
    assert_ok(probe_load(fixture.device, NULL, &fixture.probe));
    return fixture;
}

static void add_times(struct fixture on, int times)
{
    kstub_mem_i32 values;
    assert_ok(kstub_alloc(on.device, &values, 4096));
    assert_ok(kstub_fill_bytes(NULL, &values, 0, 4096 * sizeof(int32_t)));
    for (int i = 0; i < times; i++)
        assert_ok(probe_launch_add(on.probe, NULL, kstub_auto(), 4096, 1, &values));
    assert_ok(probe_launch_add(on.probe, NULL, kstub_auto(), 0, 1, &values));
    assert_fails(probe_launch_add(on.probe, NULL, kstub_auto(), 4097, 1, &values),
                 KSTUB_ERROR_OUT_OF_RANGE, "values");
    assert_ok(kstub_free(&values));
}

static kstub_profile_entry only_entry(struct fixture on, size_t expected_count)
{
    kstub_profile_entry entry = {0};
    size_t count;
    assert_ok(kstub_profile_read(on.device, &entry, 1, &count));
    cr_assert_eq(count, expected_count);
    return entry;
}

static void check_counters(const char *selector)
{
    struct fixture on = open_on(selector, "0");
    add_times(on, 2);
    only_entry(on, 0);

    assert_ok(kstub_profile_enable(on.device, true));
    add_times(on, 3);
    assert_ok(probe_unload(on.probe));
    assert_ok(probe_load(on.device, NULL, &on.probe));
    add_times(on, 4);
    assert_ok(kstub_profile_enable(on.device, false));
    add_times(on, 5);
    kstub_profile_entry entry = only_entry(on, 1);
    cr_assert(strcmp(entry.module, "probe") == 0 && strcmp(entry.kernel, "add") == 0);
    cr_assert(entry.launches == 7 && entry.timed_launches == 7 && entry.milliseconds > 0);

    assert_ok(kstub_profile_reset(on.device));
    only_entry(on, 0);
    assert_ok(kstub_profile_enable(on.device, true));
    add_times(on, 1);
    cr_assert_eq(only_entry(on, 1).launches, 1);
    add_times(on, 1); /* still pending at the close */
    close_fixture(on);
}

Test(profile, counts_on_the_host)
{
    check_counters("host");
}

Test(profile, counts_on_opencl)
{
    check_counters("opencl");
}

static void sleep_5_ms(void *user, kstub_range range, char *const *scratch)
{
    (void)range, (void)scratch;
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    if (user)
        add_times(*(struct fixture *)user, 1);
}

Test(profile, host_time_includes_the_kernel_and_what_it_launches)
{
    struct fixture host = open_on("host", "0");
    assert_ok(kstub_profile_enable(host.device, true));
    assert_ok(probe_launch_call(host.probe, NULL, kstub_1d(1, 0), HOOK(sleep_5_ms, &host)));
    kstub_profile_entry entry = only_entry(host, 2);
    cr_assert(strcmp(entry.kernel, "call") == 0 && entry.milliseconds >= 5);
    assert_fails(kstub_profile_read(host.device, NULL, 1, &(size_t){0}),
                 KSTUB_ERROR_INVALID_ARGUMENT, "'entries' is NULL");
    assert_fails(kstub_profile_enable(NULL, true), KSTUB_ERROR_INVALID_ARGUMENT, "NULL");
    close_fixture(host);
}

static const char *printed_at_close(const char *setting)
{
    write_file("stderr", "");
    cr_assert(freopen("stderr", "w", stderr));
    struct fixture host = open_on("host", setting);
    assert_ok(kstub_profile_enable(host.device, true));
    add_times(host, 12);
    close_fixture(host);
    fflush(stderr);
    return read_file("stderr");
}

Test(profile, the_table_is_printed_only_when_the_environment_asks)
{
    cr_assert_str_empty(printed_at_close("0"));
    const char *table = printed_at_close("1");
    assert_contains(table, "kstub profile of host:0");
    assert_contains(table, "  launches     total ms      mean us  kernel\n        12 ");
    assert_contains(table, "  probe.add\n");
}
