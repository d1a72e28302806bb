/* What reaches the CUDA driver, and what doesn't. */
#include "cuda_double.h"
#include "demo.kstub.h"
#include "driver_api.h"
#include "support.h"

#include <kstub/cuda_interop.h>

static kstub_device *device;
static demo_module *demo;

static void load(void)
{
    device = open_or_skip("cuda", demo_backends());
    assert_ok(demo_load(device, NULL, &demo));
}

TestSuite(cuda_launch, .init = load);

static kstub_status blur(kstub_shape shape)
{
    return demo_launch_image_blur(demo, NULL, shape, NULL, 3);
}

static kstub_status blur_grid(int64_t x, int64_t y, int64_t z)
{
    return blur(kstub_grid(kstub_dim3_of(x, y, z), kstub_dim3_of(1, 1, 1)));
}

static void assert_launched(const char *expected)
{
    const struct cuda_double_launch *launch = cuda_double_last_launch();
    cr_assert_not_null(launch);
    const char *found =
        formatted("%u %u %u by %u %u %u", launch->grid[0], launch->grid[1], launch->grid[2],
                  launch->block[0], launch->block[1], launch->block[2]);
    cr_assert_str_eq(found, expected, "launched %s, not %s", found, expected);
}

Test(cuda_launch, the_driver_gets_each_parameters_bytes)
{
    kstub_stream stream;
    assert_ok(kstub_stream_create(device, &stream));
    assert_ok(demo_launch_image_blur(demo, &stream, kstub_2d(100, 30, 16, 8),
                                     kstub_borrow(kstub_mem_f32, 0x1122334455667788ULL), -2));
    const struct cuda_double_launch *launch = cuda_double_last_launch();
    assert_launched("7 4 1 by 16 8 1");
    cr_assert_str_eq(launch->name, "_ZN5image4blurEPfi");
    cr_assert_eq(launch->stream, kstub_cuda_stream(&stream));
    cr_assert(launch->param_count == 2 && launch->param_sizes[0] == 8 &&
              launch->param_sizes[1] == 4);
    cr_assert_eq(*(uint64_t *)launch->params[0], 0x1122334455667788);
    cr_assert_eq(*(int32_t *)launch->params[1], -2);
}

Test(cuda_launch, a_launch_is_two_driver_calls)
{
    assert_ok(kstub_validate_enable(device, false));
    cuCtxSetCurrent(kstub_cuda_context(device));
    size_t before = cuda_double_call_count(NULL);
    assert_ok(blur(kstub_1d(100, 32)));
    cr_assert_eq(cuda_double_call_count(NULL), before + 2);
    cr_assert_eq(cuda_double_call_count("cuLaunchKernel"), 1);
    cr_assert_null(cuda_double_last_launch()->stream);
}

Test(cuda_launch, each_axis_of_the_grid_has_its_limit)
{
    assert_ok(blur_grid(1, 65535, 1));
    assert_fails(blur_grid(1, 65536, 1), KSTUB_ERROR_LIMIT,
                 "grid.y is 65536 blocks, over the device's limit of 65535");
    assert_fails(blur_grid((INT64_C(1) << 32) + 1, 1, 1), KSTUB_ERROR_LIMIT,
                 "grid.x is 4294967297");
    assert_fails(blur(kstub_3d(1, 1, 1, 1, 1, 65)), KSTUB_ERROR_LIMIT, "block.z is 65");
    cr_assert_eq(cuda_double_call_count("cuLaunchKernel"), 1);
}

Test(cuda_launch, large_grids_do_not_wrap)
{
    assert_ok(blur_grid(65536, 32768, 2));
    assert_launched("65536 32768 2 by 1 1 1");
    cr_assert_eq(cuda_double_launch_count(), 1);
    assert_ok(blur(kstub_1d(2147483647, 256)));
    assert_launched("8388608 1 1 by 256 1 1");
}

Test(cuda_launch, occupancy_chooses_a_block_and_the_items_the_grid)
{
    assert_ok(blur(kstub_1d(1000000, 0)));
    assert_launched("1303 1 1 by 768 1 1");
    assert_ok(blur(kstub_2d(16, 480, 0, 0)));
    assert_launched("1 10 1 by 16 48 1");
    assert_ok(blur(kstub_2d(4000, 100000, 0, 0)));
    assert_launched("11 50000 1 by 384 2 1");
    kstub_shape exact = kstub_1d(1000000, 0);
    exact.exact = true;
    assert_ok(blur(exact));
    assert_launched("1600 1 1 by 625 1 1");
    cr_assert_eq(cuda_double_call_count("cuOccupancyMaxPotentialBlockSize"), 1);
    exact.block.x = 256;
    assert_fails(blur(exact), KSTUB_ERROR_INVALID_ARGUMENT, "the launch is exact");
}

Test(cuda_launch, launch_bounds_are_enforced)
{
    assert_fails(demo_launch_bounded(demo, NULL, kstub_2d(64, 64, 16, 9), 0), KSTUB_ERROR_LIMIT,
                 "a block of 16 x 9 x 1 has 144 threads, over its __launch_bounds__ of 128");
    assert_ok(demo_launch_bounded(demo, NULL, kstub_1d(1000, 0), 0));
    assert_launched("8 1 1 by 128 1 1");
}

Test(cuda_launch, large_shared_memory_opts_in)
{
    const kstub_shape one = kstub_1d(1, 1);
    assert_ok(demo_launch_roomy(demo, NULL, one, NULL, kstub_shared_i8_of(49148)));
    cr_assert_eq(cuda_double_call_count("cuFuncSetAttribute"), 0);
    assert_ok(demo_launch_roomy(demo, NULL, kstub_1d(5000, 0), NULL, kstub_shared_i8_of(49152)));
    cr_assert_eq(cuda_double_last_launch()->shared_bytes, 49152);
    assert_launched("7 1 1 by 768 1 1");
    assert_ok(demo_launch_roomy(demo, NULL, one, NULL, kstub_shared_i8_of(101372)));
    cr_assert_eq(cuda_double_call_count("cuFuncSetAttribute"), 1);
    assert_fails(demo_launch_roomy(demo, NULL, one, NULL, kstub_shared_i8_of(101373)),
                 KSTUB_ERROR_LIMIT, "101373 bytes of shared memory are over the limit of 101372");
}

Test(cuda_launch, shared_arguments_are_aligned_and_the_shapes_bytes_follow)
{
    kstub_shape shape = kstub_1d(1, 1);
    assert_ok(demo_launch_two_tiles(demo, NULL, shape, 0, kstub_shared_i8_of(3),
                                    kstub_shared_f32x4_of(2)));
    cr_assert_eq(cuda_double_last_launch()->shared_bytes, 16 + 32);
    cr_assert_eq(cuda_double_last_launch()->param_count, 1);
    shape.shared_bytes = 60000;
    assert_ok(demo_launch_two_tiles(demo, NULL, shape, 0, kstub_shared_i8_of(3),
                                    kstub_shared_f32x4_of(2)));
    cr_assert_eq(cuda_double_last_launch()->shared_bytes, 60048);
    shape.shared_bytes = INT64_C(1) << 32;
    assert_fails(blur(shape), KSTUB_ERROR_LIMIT, "4294967296 bytes of shared memory");
}

Test(cuda_launch, a_cooperative_grid_must_fit_at_once)
{
    kstub_shape shape = kstub_grid(kstub_dim3_of(24, 1, 1), kstub_dim3_of(256, 1, 1));
    shape.cooperative = true;
    assert_ok(blur(shape));
    cr_assert(cuda_double_last_launch()->cooperative);
    shape.size.x = 25;
    assert_fails(blur(shape), KSTUB_ERROR_LIMIT, "it has 25 blocks, and the device holds 24");
}

Test(cuda_launch, a_drivers_error_names_the_kernel_and_keeps_its_code)
{
    assert_ok(kstub_validate_enable(device, false));
    cuCtxSetCurrent(kstub_cuda_context(device));
    cuda_double_fail(1, 9999);
    assert_fails(blur(kstub_1d(1, 1)), KSTUB_ERROR_DRIVER,
                 "kernel 'image_blur': cuLaunchKernel returned an unknown error (9999)");
    cr_assert_eq(kstub_last_driver_error(), 9999);
    assert_fails(blur(kstub_1d(-1, 1)), KSTUB_ERROR_INVALID_ARGUMENT, "items.x");
    cr_assert_eq(kstub_last_driver_error(), 0);
    assert_ok(blur(kstub_1d(1, 1)));
}

Test(cuda_launch, a_sticky_error_is_remembered_and_explained)
{
    kstub_mem_f32 memory;
    assert_ok(kstub_alloc(device, &memory, 4));
    cuda_double_poison(kstub_cuda_context(device), 700);
    assert_fails(
        blur(kstub_1d(1, 1)), KSTUB_ERROR_DEVICE_LOST,
        "earlier work in it, not necessarily this, failed with CUDA_ERROR_ILLEGAL_ADDRESS");
    cuda_double_poison(kstub_cuda_context(device), 999);
    assert_fails(kstub_device_sync(device), KSTUB_ERROR_DEVICE_LOST, "CUDA_ERROR_ILLEGAL_ADDRESS");
    cr_assert_eq(kstub_last_driver_error(), 700);

    cr_assert_eq(kstub_free(&memory), KSTUB_ERROR_DEVICE_LOST);
    cr_assert_eq(demo_unload(demo), KSTUB_ERROR_DEVICE_LOST);
    assert_ok(kstub_device_close(device));
    cr_assert_eq(cuda_double_live_objects(), 0);
}

Test(cuda_launch, an_event_that_is_not_ready_is_no_failure)
{
    kstub_event event;
    bool reached = true;
    assert_ok(kstub_event_create(device, &event));
    assert_ok(kstub_event_record(NULL, &event));
    cuda_double.events_pending = true;
    assert_ok(kstub_event_query(&event, &reached));
    cr_assert_not(reached);
}

Test(cuda_launch, kernel_information_comes_from_the_driver)
{
    kstub_kernel *kernel;
    kstub_kernel_info info;
    assert_ok(demo_kernel(demo, "roomy", &kernel));
    assert_ok(kstub_kernel_get_info(kernel, &info));
    cr_assert(info.registers_per_thread == CUDA_DOUBLE_REGISTERS && info.static_shared_bytes == 4);
    assert_ok(kstub_kernel_set_cache_config(kernel, KSTUB_CACHE_PREFER_SHARED));
    cr_assert_eq(cuda_double_call_count("cuFuncSetCacheConfig"), 1);
}
