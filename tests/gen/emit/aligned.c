/* aligned(p, E), at launch. The kernel says aligned(p, 64 / share). */
#include "support/scratch.h"
#include "wide.kstub.h"

static kstub_device *device;
static wide_module *wide;

static void open_wide(const char *selector)
{
    if (kstub_device_open(selector, &device) != KSTUB_OK)
        cr_skip_test("%s", kstub_last_error());
    cr_assert_eq(wide_load(device, NULL, &wide), KSTUB_OK, "%s", kstub_last_error());
}

static void close_wide(void)
{
    wide_unload(wide);
    kstub_device_close(device);
}

TestSuite(aligned, .fini = close_wide);

static kstub_status touch(int share, kstub_mem_u8 *memory)
{
    return wide_launch_touch(wide, NULL, kstub_auto(), share, memory);
}

Test(aligned, refuses_exactly_the_addresses_that_are_no_multiple)
{
    _Alignas(64) static uint8_t bytes[129];
    open_wide("host");
    for (int share = 1; share <= 64; share *= 2)
        for (size_t offset = 0; offset < sizeof bytes; offset++) {
            kstub_mem_u8 memory;
            cr_assert_eq(kstub_wrap_host(device, &memory, &bytes[offset], 1), KSTUB_OK);
            cr_assert_eq(touch(share, &memory),
                         offset * (size_t)share % 64 ? KSTUB_ERROR_INVALID_ARGUMENT : KSTUB_OK,
                         "share %d, offset %zu", share, offset);
        }
    cr_assert_eq(touch(1, NULL), KSTUB_OK);
    cr_assert_neq(touch(4, kstub_borrow_pointer(kstub_mem_u8, &bytes[20])), KSTUB_OK);
    cr_assert_str_eq(kstub_last_error(), "kernel 'touch': argument 'p' starts 4 bytes past a "
                                         "multiple of 16, which aligned(p, 64 / share) forbids");
}

Test(aligned, refuses_a_size_that_is_no_power_of_two)
{
    const struct {
        int share;
        const char *message;
    } cases[] = {
        {5, "is 12, and must be a power"}, {65, "is 0,"}, {-4, "is -16,"}, {0, "divides by zero"}};
    open_wide("host");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_assert_eq(touch(cases[i].share, NULL), KSTUB_ERROR_INVALID_ARGUMENT);
        assert_contains(kstub_last_error(), cases[i].message);
    }
}

/* Some of so many handles lie at no multiple of 64. */
Test(aligned, does_not_take_a_cl_mem_for_an_address)
{
    kstub_mem_u8 buffers[32];
    open_wide("opencl");
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) {
        cr_assert_eq(kstub_alloc(device, &buffers[i], 1), KSTUB_OK);
        cr_assert_eq(touch(1, &buffers[i]), KSTUB_OK, "%s", kstub_last_error());
    }
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        kstub_free(&buffers[i]);
}
