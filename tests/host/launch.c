/* The ranges and the scratch memory that a launch gives its kernel. */
#include "fixture.h"

#include <stdatomic.h>

#define MOST_RANGES 64

struct ranges {
    int count;
    kstub_range all[MOST_RANGES];
};

static void note_range(void *user, kstub_range range, char *const *scratch)
{
    (void)scratch;
    struct ranges *ranges = user;
    ranges->all[__atomic_fetch_add(&ranges->count, 1, __ATOMIC_RELAXED) % MOST_RANGES] = range;
}

static struct ranges ranges_of(struct fixture host, kstub_shape shape)
{
    struct ranges ranges = {0};
    assert_ok(probe_launch_call(host.probe, NULL, shape, HOOK(note_range, &ranges)));
    cr_assert(ranges.count <= MOST_RANGES);
    return ranges;
}

static bool has_range(const struct ranges *ranges, kstub_range range)
{
    for (int i = 0; i < ranges->count; i++)
        if (memcmp(&ranges->all[i], &range, sizeof range) == 0)
            return true;
    return false;
}

Test(launch, cuts_the_outermost_dimension_first)
{
    struct fixture host = open_threads(2);
    struct ranges ranges = ranges_of(host, kstub_3d(7, 5, 3, 0, 0, 0));
    cr_assert(ranges.count == 2 && has_range(&ranges, (kstub_range){{0, 0, 0}, {7, 5, 2}}) &&
              has_range(&ranges, (kstub_range){{0, 0, 2}, {7, 5, 3}}));
    ranges = ranges_of(host, kstub_2d(7, 5, 0, 0));
    cr_assert(ranges.count == 2 && has_range(&ranges, (kstub_range){{0, 3, 0}, {7, 5, 1}}));
    cr_assert_eq(ranges_of(host, kstub_1d(1, 0)).count, 1);
    cr_assert_eq(ranges_of(host, kstub_1d(0, 0)).count, 0);
    close_fixture(host);
}

Test(launch, sizes_go_past_32_bits)
{
    struct fixture host = open_threads(2);
    struct ranges ranges = ranges_of(host, kstub_1d(INT64_MAX, 1024));
    int64_t eighth = INT64_C(1) << 60;
    cr_assert_eq(ranges.count, 8);
    for (int i = 0; i < 8; i++)
        cr_assert(has_range(&ranges, (kstub_range){{i * eighth, 0, 0},
                                                   {i < 7 ? (i + 1) * eighth : INT64_MAX, 1, 1}}));
    cr_assert_eq(ranges_of(host, kstub_3d(INT64_C(1) << 40, 1 << 11, 1 << 11, 0, 0, 0)).count, 8);
    close_fixture(host);
}

static bool is_whole_blocks(int64_t start, int64_t limit, int64_t items, int64_t block)
{
    return start >= 0 && start < limit && limit <= items && start % block == 0 &&
           (limit % block == 0 || limit == items);
}

/* Ranges that lie within the items, never meet, and add up to them, cover each once. */
static bool covers(const struct ranges *ranges, kstub_dim3 items, kstub_dim3 block)
{
    int64_t missing = items.x * items.y * items.z;
    for (int i = 0; i < ranges->count; i++) {
        kstub_dim3 start = ranges->all[i].start, limit = ranges->all[i].limit;
        if (!is_whole_blocks(start.x, limit.x, items.x, block.x) ||
            !is_whole_blocks(start.y, limit.y, items.y, block.y) ||
            !is_whole_blocks(start.z, limit.z, items.z, block.z))
            return false;
        for (const kstub_range *other = ranges->all; other < &ranges->all[i]; other++)
            if (start.x < other->limit.x && other->start.x < limit.x && start.y < other->limit.y &&
                other->start.y < limit.y && start.z < other->limit.z && other->start.z < limit.z)
                return false;
        missing -= (limit.x - start.x) * (limit.y - start.y) * (limit.z - start.z);
    }
    return missing == 0;
}

static kstub_dim3 random_dim3(uint64_t *seed)
{
    static const int64_t sizes[] = {1, 1, 1, 2, 3, 4, 7, 16, 101, 1009};
    int64_t x = sizes[random_below(seed, 10)], y = sizes[random_below(seed, 9)];
    return kstub_dim3_of(x, y, sizes[random_below(seed, 6)]);
}

static void run_backwards(void *user, kstub_task task, void *context, size_t count)
{
    (void)user;
    while (count-- > 0)
        task(context, count);
}

Test(launch, random_shapes_are_covered_in_whole_blocks)
{
    uint64_t seed = 3;
    for (int threads = 1; threads <= 16; threads++) {
        struct fixture host =
            open_host((kstub_host_options){.threads = threads, .executor = run_backwards});
        for (int round = 0; round < 100; round++) {
            kstub_dim3 size = random_dim3(&seed), block = random_dim3(&seed);
            kstub_shape shape = kstub_3d(size.x, size.y, size.z, 0, 0, 0);
            struct ranges plain = ranges_of(host, shape);
            shape.block = block;
            shape.exact = round % 2;
            struct ranges blocked = ranges_of(host, shape);
            struct ranges grid = ranges_of(host, kstub_grid(size, block));
            kstub_dim3 product = {size.x * block.x, size.y * block.y, size.z * block.z};
            cr_assert(covers(&plain, size, kstub_dim3_of(1, 1, 1)) &&
                          covers(&blocked, size, block) && covers(&grid, product, block),
                      "%d threads, round %d", threads, round);
        }
        close_fixture(host);
    }
}

struct scratch_use {
    size_t sizes[3];
    atomic_int partitions, faults;
};

/* Fills the three areas, each with its own byte, and sees that none disturbed another. */
static void use_scratch(void *user, kstub_range range, char *const *scratch)
{
    static const size_t alignments[] = {1, 8, 128};
    struct scratch_use *use = user;
    for (int area = 0; area < 3; area++)
        memset(scratch[area], (int)range.start.x * 3 + area, use->sizes[area]);
    for (int area = 0; area < 3; area++) {
        int faults = (uintptr_t)scratch[area] % alignments[area] != 0;
        for (size_t i = 0; i < use->sizes[area]; i++)
            faults += scratch[area][i] != range.start.x * 3 + area;
        use->faults += faults;
    }
    use->partitions++;
}

static kstub_status launch_with_scratch(struct fixture host, struct scratch_use *use, int64_t bytes,
                                        int64_t numbers, int64_t wide)
{
    *use = (struct scratch_use){.sizes = {(size_t)bytes, (size_t)numbers * 8, (size_t)wide * 128}};
    return probe_launch_call_with_scratch(host.probe, NULL, kstub_1d(4, 0),
                                          kstub_shared_i8_of(bytes), HOOK(use_scratch, use),
                                          kstub_shared_f64_of(numbers), probe_shared_Wide_of(wide));
}

Test(launch, scratch_is_aligned_separate_and_limited)
{
    static const int64_t counts[][3] = {
        {0, 0, 0}, {1, 1, 1}, {13, 0, 2}, {0, 17, 0}, {121, 0, 511}};
    struct fixture host = open_threads(4);
    struct scratch_use use;
    assert_ok(kstub_validate_enable(host.device, false));
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        assert_ok(launch_with_scratch(host, &use, counts[i][0], counts[i][1], counts[i][2]));
        cr_assert(use.partitions == 4 && use.faults == 0, "case %zu", i);
    }
    assert_fails(launch_with_scratch(host, &use, 129, 0, 511), KSTUB_ERROR_LIMIT, "65536");
    assert_fails(launch_with_scratch(host, &use, INT64_C(1) << 32, 0, 0), KSTUB_ERROR_LIMIT,
                 "65536");
    cr_assert_eq(use.partitions, 0);
    close_fixture(host);
}
