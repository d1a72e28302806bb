/* The stubs' arithmetic, against the same in 128 bits. */
#include "support/scratch.h"

#include <kstub/checked.h>

__extension__ typedef __int128 wide;

static const int64_t edges[] = {
    INT64_MIN, INT64_MIN + 1,    -(INT64_C(1) << 32), -64,      -7, -2, -1, 0, 1, 2, 7, 62, 63,
    64,        INT64_C(1) << 31, INT64_C(1) << 32,    INT64_MAX};

static void assert_is(kstub_int found, wide exact, kstub_fault fault)
{
    if (fault == KSTUB_FAULT_NONE && (exact < INT64_MIN || exact > INT64_MAX))
        fault = KSTUB_FAULT_OVERFLOW;
    cr_assert(found.fault == fault && (fault != KSTUB_FAULT_NONE || found.value == exact));
}

static wide floor_quotient(wide x, wide y)
{
    return x / y - (x % y != 0 && (x < 0) != (y < 0));
}

static void check_pair(int64_t x, int64_t y)
{
    kstub_int a = kstub_int_of(x), b = kstub_int_of(y);
    kstub_fault division = y == 0 ? KSTUB_FAULT_DIVISION_BY_ZERO : KSTUB_FAULT_NONE;
    kstub_fault shift = y < 0 || y > 63 ? KSTUB_FAULT_BAD_SHIFT : KSTUB_FAULT_NONE;
    wide divisor = y == 0 ? 1 : y, power = (wide)1 << (y & 63);
    assert_is(kstub_int_add(a, b), (wide)x + y, KSTUB_FAULT_NONE);
    assert_is(kstub_int_sub(a, b), (wide)x - y, KSTUB_FAULT_NONE);
    assert_is(kstub_int_mul(a, b), (wide)x * y, KSTUB_FAULT_NONE);
    assert_is(kstub_int_neg(a), -(wide)x, KSTUB_FAULT_NONE);
    assert_is(kstub_int_div(a, b), x / divisor, division);
    assert_is(kstub_int_mod(a, b), x % divisor, division);
    assert_is(kstub_int_ceil_div(a, b), -floor_quotient(-(wide)x, divisor), division);
    assert_is(kstub_int_shl(a, b), x * power, shift);
    assert_is(kstub_int_shr(a, b), floor_quotient(x, power), shift);
    assert_is(kstub_int_and(a, b), x && y, KSTUB_FAULT_NONE);
    assert_is(kstub_int_or(a, b), x || y, KSTUB_FAULT_NONE);
}

Test(checked, every_pair_of_edges_is_exact_or_a_fault)
{
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++)
        for (size_t k = 0; k < sizeof edges / sizeof *edges; k++)
            check_pair(edges[i], edges[k]);
    assert_is(kstub_int_of_unsigned(UINT64_MAX), UINT64_MAX, KSTUB_FAULT_NONE);
}

Test(checked, a_fault_counts_only_where_c_would_evaluate_it)
{
    const kstub_int zero = kstub_int_of(0), one = kstub_int_of(1), bad = kstub_int_div(one, zero);
    assert_is(kstub_int_and(zero, bad), 0, KSTUB_FAULT_NONE);
    assert_is(kstub_int_or(one, bad), 1, KSTUB_FAULT_NONE);
    assert_is(kstub_int_select(one, one, bad), 1, KSTUB_FAULT_NONE);
    assert_is(kstub_int_and(one, bad), 0, KSTUB_FAULT_DIVISION_BY_ZERO);
    assert_is(kstub_int_select(bad, one, one), 0, KSTUB_FAULT_DIVISION_BY_ZERO);
    assert_is(kstub_int_min(zero, bad), 0, KSTUB_FAULT_DIVISION_BY_ZERO);
    assert_is(kstub_int_not(bad), 0, KSTUB_FAULT_DIVISION_BY_ZERO);
}
