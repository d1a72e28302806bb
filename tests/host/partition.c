#include "support/status.h"

#include <kstub/host.h>

#include <stdlib.h>

#define MAX_RANK 5

/* Reads "5x3x2". */
static size_t parse_sizes(int64_t *sizes, char **text)
{
    size_t rank = 0;
    do
        sizes[rank++] = strtoll(*text, text, 10);
    while (*(*text)++ == 'x');
    return rank;
}

Test(partition, counts_equal_those_that_xla_publishes)
{
    char *text = formatted("%s", read_file(PROJECT_DIR "/tests/host/partitions.tsv"));
    int rows = 0;
    for (text = strstr(text, "counts\n") + strlen("counts\n"); *text; rows++) {
        int64_t sizes[MAX_RANK], target[1], expected[MAX_RANK] = {1, 1, 1, 1, 1};
        int64_t counts[MAX_RANK] = {1, 1, 1, 1, 1}, total;
        size_t rank = parse_sizes(sizes, &text);
        parse_sizes(target, &text);
        parse_sizes(expected, &text);
        assert_ok(kstub_partition(counts, &total, rank, sizes, *target));
        cr_assert_arr_eq(counts, expected, sizeof counts, "row %d", rows + 1);
        cr_assert_eq(total, expected[0] * expected[1] * expected[2]);
    }
    cr_assert_eq(rows, 44);
}

Test(partition, parts_are_even_and_row_major)
{
    const int64_t sizes[] = {5, 3}, counts[] = {3, 2};
    const int64_t expected[][4] = {{0, 0, 2, 2}, {0, 2, 2, 3}, {2, 0, 4, 2},
                                   {2, 2, 4, 3}, {4, 0, 5, 2}, {4, 2, 5, 3}};
    for (int index = 0; index < 6; index++) {
        int64_t bounds[4];
        assert_ok(kstub_partition_bounds(bounds, bounds + 2, 2, sizes, counts, index));
        cr_assert_arr_eq(bounds, expected[index], sizeof bounds, "partition %d", index);
    }
}

static bool holds(const int64_t *start, const int64_t *limit, size_t rank, const int64_t *sizes,
                  int64_t offset)
{
    for (size_t i = rank; i-- > 0; offset /= sizes[i])
        if (offset % sizes[i] < start[i] || offset % sizes[i] >= limit[i])
            return false;
    return true;
}

Test(partition, random_shapes_are_covered_exactly)
{
    uint64_t seed = 2;
    for (int round = 0; round < 1000; round++) {
        int64_t sizes[MAX_RANK], counts[MAX_RANK], start[MAX_RANK], limit[MAX_RANK];
        int64_t total, elements = 1, wrong = 0, target = 1 + (int64_t)random_below(&seed, 40);
        size_t rank = random_below(&seed, MAX_RANK + 1);
        for (size_t i = 0; i < rank; i++)
            elements *= sizes[i] = (int64_t)random_below(&seed, rank > 3 ? 6 : 14);
        assert_ok(kstub_partition(counts, &total, rank, sizes, target));

        char visits[3125] = {0};
        for (int64_t index = 0; index < total; index++) {
            assert_ok(kstub_partition_bounds(start, limit, rank, sizes, counts, index));
            for (size_t i = 0; i < rank; i++) {
                int64_t extra = limit[i] - start[i] - sizes[i] / counts[i];
                wrong += start[i] >= limit[i] || limit[i] > sizes[i] || extra < 0 || extra > 1;
            }
            for (int64_t offset = 0; offset < elements; offset++)
                if (holds(start, limit, rank, sizes, offset))
                    visits[offset]++;
        }
        for (int64_t offset = 0; offset < elements; offset++)
            wrong += visits[offset] != 1;
        cr_assert(wrong == 0 && total <= target && (total == 0) == (elements == 0), "round %d",
                  round);
    }
}

Test(partition, large_numbers_are_exact)
{
    int64_t counts[3], total, start[3], limit[3];
    assert_ok(kstub_partition(counts, &total, 3, (int64_t[]){5, 5, 5}, 64));
    cr_assert(counts[0] == 4 && counts[1] == 4 && counts[2] == 4);

    const int64_t huge[] = {3, INT64_MAX, INT64_MAX};
    assert_ok(kstub_partition(counts, &total, 3, huge, INT64_MAX));
    cr_assert(counts[0] == 3 && counts[1] == INT64_MAX / 3 && counts[2] == 1);
    assert_ok(kstub_partition_bounds(start, limit, 3, huge, counts, total - 1));
    cr_assert(start[1] == INT64_MAX - 3 && limit[1] == INT64_MAX && limit[2] == INT64_MAX);

    const int64_t prime = 4294967311;
    assert_ok(kstub_partition(counts, &total, 1, &prime, 2));
    assert_ok(kstub_partition_bounds(start, limit, 1, &prime, counts, 1));
    cr_assert(start[0] == 2147483656 && limit[0] == prime);
}

Test(partition, refuses_bad_arguments)
{
    const kstub_status invalid = KSTUB_ERROR_INVALID_ARGUMENT;
    int64_t size = 4, count = 2, total, start, limit;
    assert_fails(kstub_partition(&count, &total, 1, &size, 0), invalid, "the target (0)");
    assert_fails(kstub_partition(&count, &total, 1, &(int64_t){-1}, 1), invalid, "sizes[0] (-1)");
    assert_fails(kstub_partition(NULL, &total, 1, &size, 1), invalid, "NULL");
    assert_fails(kstub_partition_bounds(&start, &limit, 1, &size, &count, 2),
                 KSTUB_ERROR_OUT_OF_RANGE, "no partition 2 among 2");
    assert_fails(kstub_partition_bounds(&start, &limit, 1, &size, &count, -1),
                 KSTUB_ERROR_OUT_OF_RANGE, "no partition -1");
    assert_fails(kstub_partition_bounds(&start, &limit, 1, &size, &(int64_t){0}, 0),
                 KSTUB_ERROR_OUT_OF_RANGE, "among 0");
    assert_fails(kstub_partition_bounds(&start, &limit, 1, &size, &(int64_t){5}, 0), invalid,
                 "can't have 5 parts");
    assert_fails(kstub_partition_bounds(NULL, &limit, 1, &size, &count, 0), invalid, "NULL");
}
