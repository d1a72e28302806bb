#include "support/status.h"

#include <kstub/tiling.h>

#define OPTIONS(...) (&(kstub_tiling_options){__VA_ARGS__})

Test(rules, counts_tiles_and_blocks)
{
    kstub_tiling t;
    assert_ok(kstub_tiling_init(&t, 6, 100, 65,
                                OPTIONS(.tile_y = 32, .tile_x = 64, .threads_y = 4, .threads_x = 16,
                                        .tiles_per_block_z = 3)));
    cr_assert(t.elements_z == 6 && t.elements_y == 100 && t.elements_x == 65);
    cr_assert(t.tiles_z == 6 && t.tiles_y == 4 && t.tiles_x == 2);
    cr_assert(t.blocks_z == 2 && t.blocks_y == 4 && t.blocks_x == 2);
    cr_assert(t.element_count == 39000 && t.tile_count == 48 && t.block_count == 16);
    cr_assert(t.threads_per_block == 64 && t.steps_y == 8 && t.steps_x == 4 && t.dilated);

    kstub_shape shape = kstub_tiling_shape(&t);
    cr_assert(shape.kind == KSTUB_SHAPE_GRID);
    cr_assert(shape.size.x == 16 && shape.size.y == 1 && shape.size.z == 1);
    cr_assert(shape.block.x == 64 && shape.block.y == 1 && shape.block.z == 1);

    kstub_tile last = kstub_tile_of(&t, 15, 2);
    cr_assert(last.z == 5 && last.y == 96 && last.x == 64 && last.height == 4 && last.width == 1);
}

Test(rules, zero_means_the_default)
{
    kstub_tiling t;
    assert_ok(kstub_tiling_init(&t, 2, 3, 5, NULL));
    cr_assert(t.block_count == 30 && t.threads_per_block == 1);
    assert_ok(kstub_tiling_init(&t, 2, 3, 5, OPTIONS(.threads_x = 4)));
    cr_assert(t.tile_y == 1 && t.tile_x == 4 && t.block_count == 12);
}

Test(rules, columns_are_dilated_or_contiguous)
{
    kstub_tiling dilated, contiguous;
    assert_ok(kstub_tiling_init(&dilated, 1, 1, 12, OPTIONS(.tile_x = 12, .threads_x = 4)));
    assert_ok(kstub_tiling_init(&contiguous, 1, 1, 12,
                                OPTIONS(.tile_x = 12, .threads_x = 4, .contiguous = true)));
    for (int step = 0; step < 3; step++) {
        cr_assert_eq(kstub_tile_column(&dilated, 1, step), ((int[]){1, 5, 9})[step]);
        cr_assert_eq(kstub_tile_column(&contiguous, 1, step), ((int[]){3, 4, 5})[step]);
    }
}

Test(rules, an_empty_tensor_has_no_blocks)
{
    for (int axis = 0; axis < 3; axis++) {
        int64_t sizes[] = {INT64_MAX, INT64_MAX, INT64_MAX};
        sizes[axis] = 0;
        kstub_tiling t;
        assert_ok(kstub_tiling_init(&t, sizes[0], sizes[1], sizes[2], OPTIONS(.threads_x = 8)));
        cr_assert(t.element_count == 0 && kstub_tiling_shape(&t).size.x == 0);
    }
}

Test(rules, counts_go_past_32_bits)
{
    kstub_tiling t;
    assert_ok(kstub_tiling_init(&t, 3, 65536, 4294967311, OPTIONS(.threads_x = 2)));
    cr_assert(t.tiles_x == 2147483656 && t.block_count == 422212466638848);
    assert_ok(kstub_tiling_init(&t, 1, 1, INT64_MAX, OPTIONS(.tile_x = 2)));
    cr_assert(t.block_count == INT64_C(1) << 62);
}

Test(rules, a_broken_rule_is_named)
{
    const kstub_status invalid = KSTUB_ERROR_INVALID_ARGUMENT, limit = KSTUB_ERROR_LIMIT;
    const int64_t big = INT64_C(1) << 31;
    const int row = KSTUB_REDUCTION_ROW, column = KSTUB_REDUCTION_COLUMN;
    const struct {
        int64_t z, y, x;
        kstub_tiling_options options;
        kstub_status status;
        const char *text;
    } cases[] = {
        {1,
         8,
         8,
         {.tile_y = 6, .threads_y = 4},
         invalid,
         "tile_y (6) must be a multiple of threads_y (4)"},
        {1,
         8,
         8,
         {.tile_x = 2, .threads_x = 4},
         invalid,
         "tile_x (2) must be a multiple of threads_x (4)"},
        {7,
         8,
         8,
         {.tiles_per_block_z = 2},
         invalid,
         "z (7) must be a multiple of tiles_per_block_z (2)"},
        {1, -8, 8, {0}, invalid, "y (-8) must not be negative"},
        {1, 8, 8, {.threads_x = -1}, invalid, "threads_x (-1) must not be negative"},
        {1, 8, 8, {.tile_x = big}, limit, "tile_x (2147483648) must be at most 2147483647"},
        {1, 8, 8, {.threads_y = 65536, .threads_x = 65536}, limit, "tile_y * tile_x"},
        {big, big, big, {0}, limit, "the element count"},
        {1, 1, INT64_MAX, {.threads_x = 2}, limit, "the launch's thread count"},
        {big * 2, 0, big * 2, {.reduction = column}, limit, "the result count"},
        {1, 8, 8, {.tile_y = 2, .reduction = row}, invalid, "tile_y (2) must equal threads_y (1)"},
        {2, 8, 8, {.tiles_per_block_z = 2, .reduction = column}, invalid, "(2) must be 1"},
        {1, 8, 8, {.tile_x = 5, .reduction = column}, invalid, "(5 / 1) must be at most 4"},
        {1, 8, 8, {.reduction = 3}, invalid, "reduction (3) must be"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        kstub_tiling t;
        memset(&t, 1, sizeof t);
        assert_fails(kstub_tiling_init(&t, cases[i].z, cases[i].y, cases[i].x, &cases[i].options),
                     cases[i].status, cases[i].text);
        cr_assert(memcmp(&t, &(kstub_tiling){0}, sizeof t) == 0);
    }
    assert_fails(kstub_tiling_init(NULL, 1, 1, 1, NULL), invalid, "'tiling' is NULL");
}
