#include "planning.h"

static kstub_tiling planned;

static kstub_status transpose(size_t rank, const int64_t *sizes, const int *permutation)
{
    return kstub_tiling_plan_transpose(&planned, &gpu, 4, rank, sizes, permutation);
}

static kstub_status reduce(size_t rank, const int64_t *sizes, const bool *reduced)
{
    return kstub_tiling_plan_reduction(&planned, &gpu, 4, rank, sizes, reduced);
}

static bool planned_as(int64_t z, int64_t y, int64_t x, int reduction)
{
    return planned.elements_z == z && planned.elements_y == y && planned.elements_x == x &&
           planned.reduction == reduction;
}

Test(planners, transposes_become_0_2_1)
{
    assert_ok(transpose(SIZES(8, 64, 10, 20), ORDER(0, 2, 3, 1)));
    cr_assert(planned_as(8, 64, 200, KSTUB_REDUCTION_NONE));
    cr_assert(planned.tile_y == 32 && planned.tile_x == 32);
    cr_assert(planned.threads_y == 8 && planned.threads_x == 32 && planned.dilated);
    assert_ok(transpose(SIZES(8, 10, 20, 64), ORDER(0, 3, 1, 2)));
    cr_assert(planned_as(8, 200, 64, KSTUB_REDUCTION_NONE));
    assert_ok(transpose(SIZES(5, 1, 7, 1), ORDER(3, 2, 1, 0)));
    cr_assert(planned_as(1, 5, 7, KSTUB_REDUCTION_NONE));
    assert_ok(transpose(SIZES(5, 6, 7), ORDER(0, 1, 2)));
    cr_assert(planned_as(1, 1, 210, KSTUB_REDUCTION_NONE));
    assert_ok(transpose(0, NULL, NULL));
    cr_assert(planned_as(1, 1, 1, KSTUB_REDUCTION_NONE));
}

Test(planners, three_channels_still_fill_a_block)
{
    assert_ok(transpose(SIZES(1, 3, 1080, 1920), ORDER(0, 2, 3, 1)));
    cr_assert(planned.tile_y == 4 && planned.tile_x == 256 && planned.threads_per_block == 256);
    assert_ok(transpose(SIZES(1, 1080, 1920, 3), ORDER(0, 3, 1, 2)));
    cr_assert(planned.tile_y == 256 && planned.tile_x == 4 && planned.threads_per_block == 256);
}

Test(planners, reductions_become_rows_or_columns)
{
    assert_ok(reduce(SIZES(2, 3, 5, 7), REDUCED(0, 0, 1, 1)));
    cr_assert(planned_as(1, 6, 35, KSTUB_REDUCTION_ROW) && planned.result_count == 6);
    cr_assert(planned.partial_count == 1 && kstub_tile_partial(&planned, 1) == 0);
    assert_ok(reduce(SIZES(2, 3, 5, 7), REDUCED(1, 0, 1, 1)));
    cr_assert(planned_as(2, 3, 35, KSTUB_REDUCTION_ROW) && planned.result_count == 3);
    assert_ok(reduce(SIZES(2, 30, 50, 70), REDUCED(0, 1, 1, 0)));
    cr_assert(planned_as(2, 1500, 70, KSTUB_REDUCTION_COLUMN) && planned.result_count == 140);
    cr_assert(planned.partial_count == planned.steps_x && kstub_tile_partial(&planned, 1) == 1);
    assert_ok(reduce(SIZES(2, 1, 5, 1), REDUCED(1, 0, 1, 0)));
    cr_assert(planned_as(1, 1, 10, KSTUB_REDUCTION_ROW) && planned.result_count == 1);
    assert_ok(reduce(SIZES(2, 3), REDUCED(0, 0)));
    cr_assert(planned_as(1, 1, 6, KSTUB_REDUCTION_COLUMN) && planned.result_count == 6);
    assert_ok(reduce(SIZES(4, 0), REDUCED(0, 1)));
    cr_assert(planned.block_count == 0 && planned.result_count == 4);
}

Test(planners, report_what_does_not_fit)
{
    assert_fails(transpose(SIZES(2, 3, 4, 5), ORDER(1, 0, 2, 3)), KSTUB_ERROR_UNSUPPORTED,
                 "cannot plan the transpose: the permutation merges to 1-0-2, not to 0-2-1");
    assert_fails(transpose(SIZES(2, 3, 4, 5), ORDER(0, 2, 1, 3)), KSTUB_ERROR_UNSUPPORTED,
                 "0-2-1-3");
    assert_fails(reduce(SIZES(2, 3, 4, 5), REDUCED(1, 0, 1, 0)), KSTUB_ERROR_UNSUPPORTED,
                 "cannot plan the reduction: the dimensions merge to 4");

    const int64_t big = INT64_C(1) << 32;
    assert_ok(transpose(SIZES(big + 15, 3), ORDER(1, 0)));
    cr_assert(planned.element_count == 3 * (big + 15));
    assert_fails(transpose(SIZES(big, 1024), ORDER(1, 0)), KSTUB_ERROR_LIMIT,
                 "need 4294967296 blocks, and the limit is 2147483647");
    cr_assert(planned.threads_per_block == 0);
    assert_fails(reduce(SIZES(big, big), REDUCED(1, 1)), KSTUB_ERROR_LIMIT, "overflow 64 bits");
    assert_fails(reduce(SIZES(big, big), REDUCED(0, 1)), KSTUB_ERROR_LIMIT, "the element count");
    assert_fails(kstub_tiling_plan_transpose(&planned, &gpu, 40000, SIZES(2, 2), ORDER(1, 0)),
                 KSTUB_ERROR_LIMIT, "the limit is 49152 bytes");
    assert_fails(reduce(65, (int64_t[65]){0}, (bool[65]){0}), KSTUB_ERROR_LIMIT, "rank (65)");
}

Test(planners, refuse_bad_arguments)
{
    const kstub_status invalid = KSTUB_ERROR_INVALID_ARGUMENT;
    assert_fails(transpose(SIZES(2, 3), ORDER(1, 1)), invalid, "has 1 twice");
    assert_fails(transpose(SIZES(2, 3), ORDER(0, 2)), invalid, "permutation[1] (2)");
    assert_fails(transpose(SIZES(2, 3), ORDER(-1, 0)), invalid, "permutation[0] (-1)");
    assert_fails(reduce(SIZES(2, -3), REDUCED(0, 1)), invalid, "sizes[1] (-3)");
    assert_fails(reduce(SIZES(2, 3), NULL), invalid, "an array is NULL");
    assert_fails(kstub_tiling_plan_reduction(&planned, NULL, 4, 0, NULL, NULL), invalid,
                 "'limits'");
    assert_fails(kstub_tiling_plan_reduction(&planned,
                                             &(kstub_device_info){.backend = KSTUB_BACKEND_HOST}, 4,
                                             0, NULL, NULL),
                 invalid, "'limits'");
    assert_fails(kstub_tiling_plan_reduction(&planned, &gpu, 0, 0, NULL, NULL), invalid,
                 "'element_size' is 0");
    assert_fails(kstub_tiling_plan_transpose(NULL, &gpu, 4, 0, NULL, NULL), invalid, "'tiling'");
}

static bool power_of_two(int value)
{
    return value > 0 && (value & (value - 1)) == 0;
}

/* Whether the plan is within the limits, and sends every element where the tensor's own indices do.
 */
static bool plan_is_right(const struct tensor *tensor, const kstub_device_info *limits)
{
    const kstub_tiling *t = &planned;
    int64_t shared =
        t->reduction ? t->threads_per_block * t->partial_count : t->tile_y * (t->tile_x + 1);
    bool right = t->element_count == tensor->count && t->threads_per_block <= limits->max_threads &&
                 shared * 4 <= limits->max_shared_bytes && power_of_two(t->threads_y) &&
                 power_of_two(t->threads_x) && power_of_two(t->tile_y) && power_of_two(t->tile_x);
    for (int64_t i = 0; right && i < tensor->count; i++) {
        kstub_tile element = {i / t->elements_x / t->elements_y, i / t->elements_x % t->elements_y,
                              i % t->elements_x, 1, 1};
        right = t->reduction
                    ? kstub_tile_result_offset(t, &element, 0, 0) == reduced_offset(tensor, i)
                    : kstub_tile_transposed_offset(t, &element, 0, 0) == permuted_offset(tensor, i);
    }
    return right;
}

/* Searches for sizes y and x whose 0-2-1 transpose moves the elements as the permutation does. */
static bool is_0_2_1(const struct tensor *tensor)
{
    int64_t y = tensor->count > 1 ? permuted_offset(tensor, 1) : 1;
    for (int64_t x = 1; x * y <= tensor->count; x++) {
        bool same = tensor->count % (x * y) == 0;
        for (int64_t i = 0; same && i < tensor->count; i++)
            same = permuted_offset(tensor, i) == i / (x * y) * x * y + i % x * y + i / x % y;
        if (same)
            return true;
    }
    return false;
}

Test(planners, random_tensors_and_limits)
{
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        struct tensor tensor = random_tensor(&seed, 1500);
        kstub_device_info limits = gpu;
        limits.max_threads = 1 + (int64_t)random_below(&seed, 400);
        limits.max_shared_bytes = 8 + (int64_t)random_below(&seed, 6000);

        kstub_status status = kstub_tiling_plan_transpose(&planned, &limits, 4, tensor.rank,
                                                          tensor.sizes, tensor.permutation);
        cr_assert(status == KSTUB_OK ? plan_is_right(&tensor, &limits)
                                     : status == KSTUB_ERROR_UNSUPPORTED && !is_0_2_1(&tensor),
                  "transpose, round %d", round);
        status = kstub_tiling_plan_reduction(&planned, &limits, 4, tensor.rank, tensor.sizes,
                                             tensor.reduced);
        cr_assert(status == KSTUB_OK ? plan_is_right(&tensor, &limits)
                                     : status == KSTUB_ERROR_UNSUPPORTED && tensor.rank > 3,
                  "reduction, round %d", round);
    }
}
