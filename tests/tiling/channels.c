/* The planner for transposes whose innermost dimension stays. */
#include "planning.h"

static kstub_tiling planned;
static int64_t channels;

static kstub_status transpose(size_t rank, const int64_t *sizes, const int *permutation)
{
    return kstub_tiling_plan_channel_transpose(&planned, &channels, &gpu, 4, rank, sizes,
                                               permutation);
}

static bool planned_as(int64_t z, int64_t y, int64_t pixels, int64_t per_pixel)
{
    return planned.elements_z == z && planned.elements_y == y &&
           planned.elements_x == pixels * per_pixel && channels == per_pixel;
}

Test(channels, an_rgb_image_gets_full_blocks_of_whole_pixels)
{
    assert_ok(transpose(SIZES(1080, 1920, 3), ORDER(1, 0, 2)));
    cr_assert(planned_as(1, 1080, 1920, 3));
    cr_assert(planned.tile_y == 16 && planned.tile_x == 48 && planned.threads_per_block == 256);
}

Test(channels, dimensions_merge_around_the_swap)
{
    assert_ok(transpose(SIZES(2, 3, 5, 7, 11, 13), ORDER(0, 3, 1, 2, 4, 5)));
    cr_assert(planned_as(2, 15, 7, 143));
    assert_ok(transpose(SIZES(5, 7, 3, 1), ORDER(3, 1, 0, 2)));
    cr_assert(planned_as(1, 5, 7, 3));
    assert_ok(transpose(SIZES(4, 5, 7), ORDER(0, 2, 1)));
    cr_assert(planned_as(4, 5, 7, 1));
    assert_ok(transpose(SIZES(5, 7, 0), ORDER(1, 0, 2)));
    cr_assert(planned.block_count == 0 && planned.threads_per_block > 0);
}

Test(channels, a_pixel_may_be_larger_than_shared_memory)
{
    const int64_t many = (INT64_C(1) << 32) + 1;
    assert_ok(transpose(SIZES(2, 3, many), ORDER(1, 0, 2)));
    cr_assert(planned_as(1, 2, 3, many) && planned.threads_per_block == 256);
    /* Channel 5 of pixel 2 in row 1. */
    kstub_tile tile = {0, 1, 2 * many, 1, 8};
    cr_assert_eq(kstub_tile_channel_offset(&planned, &tile, channels, 0, 5),
                 (2 * 2 + 1) * many + 5);
}

Test(channels, failures_say_why_and_zero_the_results)
{
    const int64_t big = INT64_C(1) << 32;
    assert_fails(kstub_tiling_plan_transpose(&planned, &gpu, 4, SIZES(5, 7, 3), ORDER(1, 0, 2)),
                 KSTUB_ERROR_UNSUPPORTED, "it needs kstub_tiling_plan_channel_transpose()");
    assert_ok(transpose(SIZES(5, 7, 3), ORDER(1, 0, 2)));
    assert_fails(transpose(SIZES(2, 5, 7, 3), ORDER(2, 1, 0, 3)), KSTUB_ERROR_UNSUPPORTED,
                 "merges to 2-1-0-3, not to 0-2-1-3");
    cr_assert(channels == 0 && planned.threads_per_block == 0);
    assert_fails(transpose(SIZES(2, big, big), ORDER(1, 0, 2)), KSTUB_ERROR_LIMIT,
                 "dimensions 1 to 2 together overflow 64 bits");
    assert_fails(kstub_tiling_plan_channel_transpose(&planned, NULL, &gpu, 4, 0, NULL, NULL),
                 KSTUB_ERROR_INVALID_ARGUMENT, "'channels' is NULL");
}

enum {
    MOST = 6000
};

/* Goes through the tiles as a kernel's writes do, and counts those that don't follow the one
 * before. Returns -1 unless each element is written once, where plain indexing puts it. */
static int64_t count_jumps(const struct tensor *tensor)
{
    bool seen[MOST] = {false};
    int64_t jumps = 0, written = 0, last = -1;
    for (int64_t number = 0; number < planned.tile_count; number++) {
        kstub_tile tile = kstub_tile_of(&planned, number / planned.tiles_per_block_z,
                                        (int)(number % planned.tiles_per_block_z));
        for (int i = 0, row, column; i < tile.height * tile.width; i++, written++) {
            kstub_tile_channel_place(&planned, &tile, channels, i, &row, &column);
            int64_t from = kstub_tile_offset(&planned, &tile, row, column);
            int64_t to = kstub_tile_channel_offset(&planned, &tile, channels, row, column);
            if (!kstub_tile_contains(&tile, row, column) || seen[from] ||
                to != permuted_offset(tensor, from))
                return -1;
            seen[from] = true;
            jumps += to != last + 1;
            last = to;
        }
    }
    return written == tensor->count ? jumps : -1;
}

Test(channels, random_tensors_and_limits)
{
    uint64_t seed = 16;
    for (int round = 0; round < 2000; round++) {
        bool is_image = round % 2;
        struct tensor tensor = is_image ? random_image(&seed, MOST) : random_tensor(&seed, MOST);
        kstub_device_info limits = gpu;
        limits.max_threads = 1 + (int64_t)random_below(&seed, 400);
        limits.max_shared_bytes = 128 + (int64_t)random_below(&seed, 20000);
        kstub_status status = kstub_tiling_plan_channel_transpose(
            &planned, &channels, &limits, 4, tensor.rank, tensor.sizes, tensor.permutation);
        if (status == KSTUB_ERROR_UNSUPPORTED && !is_image) {
            cr_assert_eq(kstub_tiling_plan_transpose(&planned, &limits, 4, tensor.rank,
                                                     tensor.sizes, tensor.permutation),
                         status, "round %d", round);
            continue;
        }
        assert_ok(status);
        int64_t jumps = count_jumps(&tensor);
        cr_assert(jumps >= 0 && planned.threads_per_block <= limits.max_threads &&
                      INT64_C(4) * planned.tile_y * (planned.tile_x + 1) <= limits.max_shared_bytes,
                  "round %d", round);
        /* Each column of small pixels in a tile is one run in the output. */
        if (tensor.count > 0 && channels < 32)
            cr_assert(jumps <= planned.elements_z * planned.tiles_y * planned.elements_x / channels,
                      "round %d", round);
    }
}
