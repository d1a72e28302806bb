/* The rules of a tiling, and the counts that follow from its options. */
#include "error.h"

#include <kstub/tiling.h>

#include <limits.h>

KSTUB_STATIC_ASSERT(sizeof(kstub_tiling) == 160 && sizeof(int) == 4,
                    "kernels that are already compiled take a kstub_tiling by value");

static kstub_status check_ranges(int64_t z, int64_t y, int64_t x,
                                 const kstub_tiling_options *options)
{
    const struct {
        const char *name;
        int64_t value, most;
    } fields[] = {
        {"z", z, INT64_MAX},
        {"y", y, INT64_MAX},
        {"x", x, INT64_MAX},
        {"threads_y", options->threads_y, INT_MAX},
        {"threads_x", options->threads_x, INT_MAX},
        {"tile_y", options->tile_y, INT_MAX},
        {"tile_x", options->tile_x, INT_MAX},
        {"tiles_per_block_z", options->tiles_per_block_z, INT_MAX},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (fields[i].value < 0)
            return kstub_refuse("tiling: %s (%" PRId64 ") must not be negative", fields[i].name,
                                fields[i].value);
        if (fields[i].value > fields[i].most)
            return kstub_fail(KSTUB_ERROR_LIMIT,
                              "tiling: %s (%" PRId64 ") must be at most %" PRId64, fields[i].name,
                              fields[i].value, fields[i].most);
    }
    return KSTUB_OK;
}

static kstub_status check_multiple(const char *name, int64_t value, const char *divisor_name,
                                   int divisor)
{
    if (value % divisor == 0)
        return KSTUB_OK;
    return kstub_refuse("tiling: %s (%" PRId64 ") must be a multiple of %s (%d)", name, value,
                        divisor_name, divisor);
}

static kstub_status multiply(int64_t *product, const char *name, int64_t a, int64_t b, int64_t c)
{
    *product = 0;
    if (a == 0 || b == 0 || c == 0 ||
        (!__builtin_mul_overflow(a, b, product) && !__builtin_mul_overflow(*product, c, product)))
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_LIMIT,
                      "tiling: %s (%" PRId64 " * %" PRId64 " * %" PRId64 ") overflows 64 bits",
                      name, a, b, c);
}

static int64_t tiles_along(int64_t elements, int tile)
{
    return elements / tile + (elements % tile != 0);
}

static kstub_status divide_tile(kstub_tiling *tiling)
{
    KSTUB_TRY(check_multiple("tile_y", tiling->tile_y, "threads_y", tiling->threads_y));
    KSTUB_TRY(check_multiple("tile_x", tiling->tile_x, "threads_x", tiling->threads_x));
    /* Kernels index a tile with an int. This bounds the threads too. */
    if (tiling->tile_y > INT_MAX / tiling->tile_x)
        return kstub_fail(KSTUB_ERROR_LIMIT, "tiling: tile_y * tile_x (%d * %d) must be at most %d",
                          tiling->tile_y, tiling->tile_x, INT_MAX);
    tiling->threads_per_block = tiling->threads_y * tiling->threads_x;
    tiling->steps_y = tiling->tile_y / tiling->threads_y;
    tiling->steps_x = tiling->tile_x / tiling->threads_x;
    return KSTUB_OK;
}

static kstub_status divide_tensor(kstub_tiling *tiling)
{
    KSTUB_TRY(
        check_multiple("z", tiling->elements_z, "tiles_per_block_z", tiling->tiles_per_block_z));
    KSTUB_TRY(multiply(&tiling->element_count, "the element count", tiling->elements_z,
                       tiling->elements_y, tiling->elements_x));
    tiling->tiles_z = tiling->elements_z;
    tiling->blocks_z = tiling->tiles_z / tiling->tiles_per_block_z;
    tiling->blocks_y = tiling->tiles_y = tiles_along(tiling->elements_y, tiling->tile_y);
    tiling->blocks_x = tiling->tiles_x = tiles_along(tiling->elements_x, tiling->tile_x);
    KSTUB_TRY(multiply(&tiling->tile_count, "the tile count", tiling->tiles_z, tiling->tiles_y,
                       tiling->tiles_x));
    tiling->block_count = tiling->tile_count / tiling->tiles_per_block_z;
    int64_t items;
    return multiply(&items, "the launch's thread count", tiling->block_count, tiling->threads_y,
                    tiling->threads_x);
}

/* The rules here keep all that goes into one partial result bound for the same result. */
static kstub_status count_results(kstub_tiling *tiling)
{
    switch (tiling->reduction) {
    case KSTUB_REDUCTION_NONE:
        tiling->result_count = tiling->element_count;
        return KSTUB_OK;
    case KSTUB_REDUCTION_ROW:
        if (tiling->steps_y != 1)
            return kstub_refuse("tiling: in a row reduction, tile_y (%d) must equal threads_y (%d)",
                                tiling->tile_y, tiling->threads_y);
        tiling->partial_count = 1;
        tiling->result_count = tiling->elements_y;
        return KSTUB_OK;
    case KSTUB_REDUCTION_COLUMN:
        if (tiling->tiles_per_block_z != 1)
            return kstub_refuse("tiling: in a column reduction, tiles_per_block_z (%d) must be 1",
                                tiling->tiles_per_block_z);
        if (tiling->steps_x > KSTUB_TILE_MAX_PARTIALS)
            return kstub_refuse(
                "tiling: in a column reduction, tile_x / threads_x (%d / %d) must be "
                "at most %d",
                tiling->tile_x, tiling->threads_x, KSTUB_TILE_MAX_PARTIALS);
        tiling->partial_count = tiling->steps_x;
        return multiply(&tiling->result_count, "the result count", tiling->elements_z, 1,
                        tiling->elements_x);
    default:
        return kstub_refuse("tiling: reduction (%d) must be KSTUB_REDUCTION_NONE, _ROW or _COLUMN",
                            tiling->reduction);
    }
}

static int or_default(int64_t value, int otherwise)
{
    return value ? (int)value : otherwise;
}

kstub_status kstub_tiling_init(kstub_tiling *tiling, int64_t z, int64_t y, int64_t x,
                               const kstub_tiling_options *options)
{
    static const kstub_tiling_options defaults;
    if (!tiling)
        return kstub_refuse("tiling: 'tiling' is NULL");
    *tiling = (kstub_tiling){0};
    if (!options)
        options = &defaults;
    KSTUB_TRY(check_ranges(z, y, x, options));

    kstub_tiling made = {
        .elements_z = z,
        .elements_y = y,
        .elements_x = x,
        .threads_y = or_default(options->threads_y, 1),
        .threads_x = or_default(options->threads_x, 1),
        .tiles_per_block_z = or_default(options->tiles_per_block_z, 1),
        .dilated = !options->contiguous,
        .reduction = options->reduction,
    };
    made.tile_y = or_default(options->tile_y, made.threads_y);
    made.tile_x = or_default(options->tile_x, made.threads_x);
    KSTUB_TRY(divide_tile(&made));
    KSTUB_TRY(divide_tensor(&made));
    KSTUB_TRY(count_results(&made));
    *tiling = made;
    return KSTUB_OK;
}
