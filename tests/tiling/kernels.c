/* Seeded properties of tile.h and of the examples' kernels, on the host and on OpenCL. */
#include "cover.kstub.h"
#include "layout.kstub.h"
#include "sums.kstub.h"
#include "support/status.h"
#include "tensor.h"

#include <kstub/tiling.h>

#include <stdlib.h>

#define MOST 20000

static kstub_device *device;
static uint64_t seed = 5;

static void open_device(const char *selector)
{
    setenv("KSTUB_HOST_THREADS", "3", 1);
    /* Otherwise PoCL compiles a kernel again for each block size. */
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 1);
    kstub_status status = kstub_device_open(selector, &device);
    if (status == KSTUB_ERROR_UNAVAILABLE)
        cr_skip_test("%s", kstub_last_error());
    assert_ok(status);
}

static int64_t from_1_to(uint64_t most)
{
    return 1 + (int64_t)random_below(&seed, most);
}

static kstub_tiling random_tiling(void)
{
    kstub_tiling_options options = {.threads_y = from_1_to(4)};
    options.threads_x = from_1_to(9);
    options.tile_y = options.threads_y * from_1_to(3);
    options.tile_x = options.threads_x * from_1_to(4);
    options.tiles_per_block_z = from_1_to(3);
    options.contiguous = random_below(&seed, 2);
    int64_t z = options.tiles_per_block_z * from_1_to(3);
    int64_t y = from_1_to(24) - 1;
    kstub_tiling tiling;
    assert_ok(kstub_tiling_init(&tiling, z, y, from_1_to(80) - 1, &options));
    return tiling;
}

/* The inverse of tile.h: the thread of the launch that has an element. */
static int64_t owner_of(const kstub_tiling *t, int64_t offset)
{
    int64_t x = offset % t->elements_x, y = offset / t->elements_x % t->elements_y;
    int64_t z = offset / t->elements_x / t->elements_y;
    int64_t block =
        (z / t->tiles_per_block_z * t->tiles_y + y / t->tile_y) * t->tiles_x + x / t->tile_x;
    int64_t lane = t->dilated ? x % t->threads_x : x % t->tile_x / (t->tile_x / t->threads_x);
    return (block * t->threads_y + y % t->threads_y) * t->threads_x + lane;
}

static void check_large_offsets(cover_module *cover)
{
    kstub_tiling tiling;
    kstub_tiling_options options = {.tile_y = 4, .tile_x = 8, .tiles_per_block_z = 3};
    assert_ok(kstub_tiling_init(&tiling, 9, 65537, 4294967311, &options));
    kstub_mem_i64 found;
    int64_t got[2], last = INT64_C(9) * 65537 * 4294967311 - 1;
    assert_ok(kstub_alloc(device, &found, 2));
    assert_ok(
        cover_launch_locate(cover, NULL, kstub_1d(1, 1), tiling, tiling.block_count - 1, &found));
    assert_ok(kstub_download(NULL, got, &found, 2));
    cr_assert(got[0] == last && got[1] == last);
    assert_ok(kstub_free(&found));
}

static void check_coverage(void)
{
    static int32_t visits[MOST], owners[MOST];
    cover_module *cover;
    kstub_mem_i32 device_visits, device_owners;
    assert_ok(cover_load(device, NULL, &cover));
    assert_ok(kstub_alloc(device, &device_visits, MOST));
    assert_ok(kstub_alloc(device, &device_owners, MOST));
    for (int round = 0; round < 200; round++) {
        kstub_tiling tiling = random_tiling();
        assert_ok(kstub_fill_bytes(NULL, &device_visits, 0, sizeof visits));
        assert_ok(cover_launch_visit(cover, NULL, kstub_tiling_shape(&tiling), tiling,
                                     &device_visits, &device_owners));
        assert_ok(kstub_download(NULL, visits, &device_visits, MOST));
        assert_ok(kstub_download(NULL, owners, &device_owners, tiling.element_count));
        int wrong = 0;
        for (int64_t i = 0; i < MOST; i++)
            wrong += i < tiling.element_count ? visits[i] != 1 || owners[i] != owner_of(&tiling, i)
                                              : visits[i] != 0;
        cr_assert_eq(wrong, 0, "round %d", round);
    }
    kstub_tiling zeroed = {0};
    assert_fails(cover_launch_visit(cover, NULL, kstub_tiling_shape(&zeroed), zeroed, NULL, NULL),
                 KSTUB_ERROR_INVALID_ARGUMENT, "visit");
    check_large_offsets(cover);
    assert_ok(kstub_free(&device_visits));
    assert_ok(kstub_free(&device_owners));
    assert_ok(cover_unload(cover));
}

/* The device's limits, with fewer threads now and then. */
static kstub_device_info random_limits(void)
{
    kstub_device_info limits = *kstub_device_get_info(device);
    if (random_below(&seed, 3) == 0)
        limits.max_threads = from_1_to(100);
    return limits;
}

/* These two are false if the planner has no plan for the tensor. */
static bool transpose_elements(layout_module *layout, const struct tensor *tensor,
                               const kstub_mem_f32 *in, kstub_mem_f32 *out)
{
    kstub_device_info limits = random_limits();
    kstub_tiling tiling;
    if (kstub_tiling_plan_transpose(&tiling, &limits, sizeof(float), tensor->rank, tensor->sizes,
                                    tensor->permutation) == KSTUB_ERROR_UNSUPPORTED)
        return false;
    assert_ok(layout_launch_transpose(layout, NULL, kstub_auto(), tiling, in, out));
    return true;
}

static bool transpose_pixels(layout_module *layout, const struct tensor *tensor,
                             const kstub_mem_f32 *in, kstub_mem_f32 *out)
{
    kstub_device_info limits = random_limits();
    kstub_tiling tiling;
    int64_t channels;
    if (kstub_tiling_plan_channel_transpose(&tiling, &channels, &limits, sizeof(float),
                                            tensor->rank, tensor->sizes,
                                            tensor->permutation) == KSTUB_ERROR_UNSUPPORTED)
        return false;
    assert_ok(
        layout_launch_transpose_pixels(layout, NULL, kstub_auto(), tiling, channels, in, out));
    return true;
}

static void check_transposes(bool has_channels)
{
    static float values[MOST];
    layout_module *layout;
    kstub_mem_f32 in, out;
    for (int i = 0; i < MOST; i++)
        values[i] = (float)(i + 1);
    assert_ok(layout_load(device, NULL, &layout));
    assert_ok(kstub_alloc(device, &in, MOST));
    assert_ok(kstub_alloc(device, &out, MOST));
    assert_ok(kstub_upload(NULL, &in, values, MOST));
    const struct tensor many_small[] = {{3, {4096, 2, 2}, 16384, {0, 2, 1}, {0}},
                                        {4, {2048, 2, 2, 2}, 16384, {0, 2, 1, 3}, {0}}};
    for (int done = 0; done < 150;) {
        struct tensor tensor = done == 0                  ? many_small[has_channels]
                               : has_channels && done % 4 ? random_image(&seed, MOST)
                                                          : random_tensor(&seed, MOST);
        assert_ok(kstub_fill_bytes(NULL, &out, 0, sizeof values));
        if (!(has_channels ? transpose_pixels : transpose_elements)(layout, &tensor, &in, &out)) {
            cr_assert(done > 0 && !(has_channels && done % 4), "transpose %d has no plan", done);
            continue;
        }
        assert_ok(kstub_download(NULL, values, &out, tensor.count));
        int wrong = 0;
        for (int64_t i = 0; i < tensor.count; i++)
            wrong += values[permuted_offset(&tensor, i)] != (float)(i + 1);
        cr_assert_eq(wrong, 0, "transpose %d", done);
        done++;
    }
    assert_ok(kstub_free(&in));
    assert_ok(kstub_free(&out));
    assert_ok(layout_unload(layout));
}

static void check_reductions(void)
{
    static int32_t values[MOST], got[MOST];
    sums_module *module;
    kstub_mem_i32 in, sums;
    for (int i = 0; i < MOST; i++)
        values[i] = (int32_t)from_1_to(1000);
    assert_ok(sums_load(device, NULL, &module));
    assert_ok(kstub_alloc(device, &in, MOST));
    assert_ok(kstub_alloc(device, &sums, MOST));
    assert_ok(kstub_upload(NULL, &in, values, MOST));
    for (int done = 0; done < 150;) {
        struct tensor tensor = random_tensor(&seed, MOST);
        kstub_device_info limits = random_limits();
        kstub_tiling tiling;
        if (kstub_tiling_plan_reduction(&tiling, &limits, sizeof(int32_t), tensor.rank,
                                        tensor.sizes, tensor.reduced) == KSTUB_ERROR_UNSUPPORTED)
            continue;
        assert_ok(kstub_fill_bytes(NULL, &sums, 0, sizeof got));
        assert_ok(tiling.reduction == KSTUB_REDUCTION_ROW
                      ? sums_launch_sum_rows(module, NULL, kstub_auto(), tiling, &in, &sums)
                      : sums_launch_sum_columns(module, NULL, kstub_auto(), tiling, &in, &sums));
        assert_ok(kstub_download(NULL, got, &sums, MOST));
        for (int64_t i = 0; i < tensor.count; i++)
            got[reduced_offset(&tensor, i)] -= values[i];
        int wrong = 0;
        for (int i = 0; i < MOST; i++)
            wrong += got[i] != 0;
        cr_assert_eq(wrong, 0, "reduction %d", done);
        done++;
    }
    assert_ok(kstub_free(&in));
    assert_ok(kstub_free(&sums));
    assert_ok(sums_unload(module));
}

#define ON_EACH_BACKEND(name, check)                                                               \
    ON_BACKEND(host, name, check)                                                                  \
    ON_BACKEND(opencl, name, check)

#define ON_BACKEND(backend, name, check)                                                           \
    Test(backend, name)                                                                            \
    {                                                                                              \
        open_device(#backend);                                                                     \
        check;                                                                                     \
        assert_ok(kstub_device_close(device));                                                     \
    }

ON_EACH_BACKEND(every_element_is_reached_once, check_coverage())
ON_EACH_BACKEND(transposes_match_plain_indexing, check_transposes(false))
ON_EACH_BACKEND(channel_transposes_match_plain_indexing, check_transposes(true))
ON_EACH_BACKEND(reductions_match_plain_sums, check_reductions())
