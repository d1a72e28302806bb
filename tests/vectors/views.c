/* Views and OpenCL's vectors on devices. CUDA runs on the driver double. */
#include "lanes.kstub.h"
#include "support/status.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_platform.h>

static kstub_device *device;
static kstub_mem_f32 values;

static void open_device(const char *selector)
{
    kstub_status status = kstub_device_open(selector, &device);
    if (status == KSTUB_ERROR_UNAVAILABLE)
        cr_skip_test("%s", kstub_last_error());
    assert_ok(status);
    assert_ok(kstub_alloc(device, &values, 12));
}

static void close_device(void)
{
    assert_ok(kstub_free(&values));
    assert_ok(kstub_device_close(device));
}

static void launch_through_a_view(const char *selector)
{
    const cl_float4 given[] = {{{0, 1, 2, 3}}, {{4, 5, 6, 7}}, {{8, 9, 10, 11}}};
    const cl_float4 shifts[] = {{{100, 200, 300, 400}}, {{1000, 2000, 3000, 9999}}}, *next = shifts;
    const float sums[] = {1100, 2200, 3300, 400};
    lanes_module *lanes;
    kstub_mem_f32x4 *pixels;
    open_device(selector);
    assert_ok(lanes_load(device, NULL, &lanes));
    assert_ok(kstub_view(&pixels, &values));
    assert_ok(kstub_upload(NULL, pixels, given, 3));
    kstub_f32x4 by = kstub_vector(kstub_f32x4, *next++);
    assert_ok(lanes_launch_shift(lanes, NULL, kstub_auto(), pixels, 3, by,
                                 kstub_vector(kstub_f32x3a, *next)));
    assert_fails(lanes_launch_shift(lanes, NULL, kstub_auto(), pixels, 4, by, (kstub_f32x3a){{0}}),
                 KSTUB_ERROR_OUT_OF_RANGE, "holds 3 elements");

    const kstub_mem_f32 *numbers;
    float flat[12];
    cl_float4 whole[3];
    assert_ok(kstub_view(&numbers, pixels));
    assert_ok(kstub_download(NULL, flat, numbers, 12));
    assert_ok(kstub_download(NULL, whole, pixels, 3));
    for (int i = 0; i < 12; i++)
        cr_assert(flat[i] == (float)i + sums[i % 4] && whole[i / 4].s[i % 4] == flat[i], "%d", i);
    assert_ok(lanes_unload(lanes));
    close_device();
}

Test(views, carry_a_launch_on_the_host)
{
    launch_through_a_view("host");
}

Test(views, carry_a_launch_on_opencl)
{
    launch_through_a_view("opencl");
}

Test(views, need_a_whole_number_of_elements)
{
    kstub_mem_f32x3 *packed;
    kstub_mem_f32x8 *wide;
    kstub_f32x8 one;
    open_device("opencl");
    assert_ok(kstub_view(&packed, &values));
    assert_fails(kstub_view(&wide, packed), KSTUB_ERROR_INVALID_ARGUMENT,
                 "memory of 48 bytes can't be viewed as elements of 32 bytes, because 16 would be "
                 "left over");
    cr_assert(wide && wide->raw.bytes == 0 && !wide->raw.device);
    cr_assert_eq(kstub_download(NULL, &one, wide, 1), KSTUB_ERROR_INVALID_ARGUMENT);
    close_device();
}

static void view_slices(const char *selector)
{
    open_device(selector);
    for (int first = 0; first <= 4; first++) {
        kstub_mem_f32 part;
        kstub_mem_f32x2 *pairs;
        kstub_mem_f32x4 *fours;
        kstub_mem_f32x8 *eights;
        assert_ok(kstub_slice(&part, &values, first, 8));
        cr_assert_eq(kstub_view(&pairs, &part) == KSTUB_OK, first % 2 == 0, "%d", first);
        /* Unlike OpenCL's, CUDA's and the host's vectors are aligned to 16 bytes at most. */
        cr_assert_eq(kstub_view(&eights, &part) == KSTUB_OK, first % 4 == 0, "%d", first);
        if (first % 4)
            assert_fails(kstub_view(&fours, &part), KSTUB_ERROR_INVALID_ARGUMENT,
                         formatted("starts %d bytes past a multiple of 16", 4 * first));
        assert_ok(kstub_free(&part));
    }
    close_device();
}

Test(views, need_an_aligned_start_on_the_host)
{
    view_slices("host");
}

Test(views, need_an_aligned_start_on_cuda)
{
    view_slices("cuda");
}

Test(views, take_empty_memory_but_not_what_is_freed_or_borrowed)
{
    const kstub_status invalid = KSTUB_ERROR_INVALID_ARGUMENT;
    const kstub_mem_f32x4 *view;
    kstub_mem_f32 empty;
    open_device("cuda");
    assert_ok(kstub_alloc(device, &empty, 0));
    assert_ok(kstub_view(&view, &empty));
    assert_ok(kstub_free(&empty));
    assert_fails(kstub_view(&view, &empty), invalid, "the memory");
    assert_fails(kstub_view(&view, kstub_borrow(kstub_mem_f32, 256ULL)), invalid,
                 "borrowed memory has no size");
    assert_fails(kstub_mem_view((void *)&view, NULL, 16, 16), invalid, "'memory' is NULL");
    close_device();
}
