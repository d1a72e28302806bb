/* The counts are those of XLA's ShapePartitionAssigner. */
#include "arithmetic.h"
#include "host_backend.h"

static bool power_exceeds(int64_t base, size_t exponent, int64_t bound)
{
    int64_t power = 1;
    for (size_t i = 0; i < exponent; i++)
        if (__builtin_mul_overflow(power, base, &power) || power > bound)
            return true;
    return false;
}

/* Bit by bit, since pow() puts the cube root of 64 just below 4. */
static int64_t whole_root(int64_t value, size_t degree)
{
    size_t top_bit = (size_t)(63 - __builtin_clzll((uint64_t)value)) / degree;
    int64_t root = INT64_C(1) << top_bit;
    for (int64_t bit = root / 2; bit > 0; bit /= 2)
        if (!power_exceeds(root + bit, degree, value))
            root += bit;
    return root;
}

int64_t kstub_partition_counts(int64_t *counts, size_t rank, const int64_t *sizes, int64_t target)
{
    size_t taken = 0;
    int64_t capacity = 1;
    for (; taken < rank && capacity < target; taken++)
        if (__builtin_mul_overflow(capacity, sizes[taken], &capacity))
            capacity = INT64_MAX;
    target = kstub_least(target, capacity);

    int64_t root = taken > 1 ? whole_root(target, taken) : target;
    int64_t total = 1;
    for (size_t i = 0; i < rank; i++) {
        counts[i] = i < taken ? kstub_least(root, sizes[i]) : 1;
        total *= counts[i];
    }
    for (size_t i = 0; i < taken && total < target; i++) {
        int64_t others = total / counts[i];
        counts[i] = kstub_least(sizes[i], target / others);
        total = others * counts[i];
    }
    return total;
}

kstub_status kstub_partition(int64_t *counts, int64_t *total, size_t rank, const int64_t *sizes,
                             int64_t target)
{
    if (!total || (rank > 0 && (!counts || !sizes)))
        return kstub_refuse("kstub_partition: a pointer is NULL");
    if (target < 1)
        return kstub_refuse("kstub_partition: the target (%" PRId64 ") must be at least 1", target);
    bool empty = false;
    for (size_t i = 0; i < rank; i++) {
        if (sizes[i] < 0)
            return kstub_refuse("kstub_partition: sizes[%zu] (%" PRId64 ") must not be negative", i,
                                sizes[i]);
        empty |= sizes[i] == 0;
    }
    for (size_t i = 0; empty && i < rank; i++)
        counts[i] = sizes[i] != 0;
    *total = empty ? 0 : kstub_partition_counts(counts, rank, sizes, target);
    return KSTUB_OK;
}

static kstub_status check_index(size_t rank, const int64_t *sizes, const int64_t *counts,
                                int64_t index)
{
    int64_t total = 1;
    for (size_t i = 0; i < rank; i++) {
        if (counts[i] < 0 || counts[i] > sizes[i])
            return kstub_refuse("kstub_partition_bounds: dimension %zu, of size %" PRId64
                                ", can't have %" PRId64 " parts",
                                i, sizes[i], counts[i]);
        if (__builtin_mul_overflow(total, counts[i], &total))
            total = INT64_MAX;
    }
    if (index < 0 || index >= total)
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                          "kstub_partition_bounds: there is no partition %" PRId64
                          " among %" PRId64,
                          index, total);
    return KSTUB_OK;
}

kstub_status kstub_partition_bounds(int64_t *start, int64_t *limit, size_t rank,
                                    const int64_t *sizes, const int64_t *counts, int64_t index)
{
    if (rank > 0 && (!start || !limit || !sizes || !counts))
        return kstub_refuse("kstub_partition_bounds: a pointer is NULL");
    KSTUB_TRY(check_index(rank, sizes, counts, index));
    for (size_t i = rank; i-- > 0;) {
        int64_t part = index % counts[i];
        int64_t quotient = sizes[i] / counts[i], remainder = sizes[i] % counts[i];
        index /= counts[i];
        start[i] = part * quotient + kstub_least(part, remainder);
        limit[i] = start[i] + quotient + (part < remainder);
    }
    return KSTUB_OK;
}
