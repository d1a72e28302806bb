/* The 64-bit arithmetic in which launch stubs evaluate annotations. A result that C leaves
 * undefined is a fault instead, and the first fault passes through every later operation. */
#ifndef KSTUB_CHECKED_H
#define KSTUB_CHECKED_H

#include <kstub/base.h>

KSTUB_BEGIN_DECLS

typedef enum kstub_fault {
    KSTUB_FAULT_NONE,
    KSTUB_FAULT_OVERFLOW,
    KSTUB_FAULT_DIVISION_BY_ZERO,
    KSTUB_FAULT_BAD_SHIFT,
    KSTUB_FAULT_BLOCK_UNKNOWN
} kstub_fault;

typedef struct kstub_int {
    int64_t value; /* means nothing after a fault */
    kstub_fault fault;
} kstub_int;

KSTUB_INLINE kstub_int kstub_int_make_(int64_t value, kstub_fault fault)
{
    kstub_int result = {value, fault};
    return result;
}

/* The result of an operation on `a` and `b`. */
KSTUB_INLINE kstub_int kstub_int_join_(kstub_int a, kstub_int b, int64_t value, kstub_fault fault)
{
    if (!KSTUB_LIKELY(a.fault == KSTUB_FAULT_NONE))
        return a;
    return KSTUB_LIKELY(b.fault == KSTUB_FAULT_NONE) ? kstub_int_make_(value, fault) : b;
}

KSTUB_INLINE kstub_int kstub_int_of(int64_t value)
{
    return kstub_int_make_(value, KSTUB_FAULT_NONE);
}

KSTUB_INLINE kstub_int kstub_int_of_unsigned(uint64_t value)
{
    return KSTUB_LIKELY(value <= (uint64_t)INT64_MAX) ? kstub_int_of((int64_t)value)
                                                      : kstub_int_make_(0, KSTUB_FAULT_OVERFLOW);
}

/* The second form is for compilers without GCC's overflow built-ins. */
#ifdef __GNUC__
#define KSTUB_OVERFLOWS_(name, operation, test, x, y, out) __builtin_##name##_overflow(x, y, out)
#else
#define KSTUB_OVERFLOWS_(name, operation, test, x, y, out) ((test) || (*(out) = x operation y, 0))
#endif

#define KSTUB_DEFINE_CHECKED_(name, operation, test)                                               \
    KSTUB_INLINE kstub_int kstub_int_##name(kstub_int a, kstub_int b)                              \
    {                                                                                              \
        int64_t x = a.value, y = b.value, value = 0;                                               \
        if (KSTUB_LIKELY(!KSTUB_OVERFLOWS_(name, operation, test, x, y, &value)))                  \
            return kstub_int_join_(a, b, value, KSTUB_FAULT_NONE);                                 \
        return kstub_int_join_(a, b, 0, KSTUB_FAULT_OVERFLOW);                                     \
    }

#define KSTUB_DEFINE_TOTAL_(name, expression)                                                      \
    KSTUB_INLINE kstub_int kstub_int_##name(kstub_int a, kstub_int b)                              \
    {                                                                                              \
        int64_t x = a.value, y = b.value;                                                          \
        return kstub_int_join_(a, b, expression, KSTUB_FAULT_NONE);                                \
    }

KSTUB_DEFINE_CHECKED_(add, +, y < 0 ? x < INT64_MIN - y : x > INT64_MAX - y)
KSTUB_DEFINE_CHECKED_(sub, -, y < 0 ? x > INT64_MAX + y : x < INT64_MIN + y)
KSTUB_DEFINE_CHECKED_(mul, *,
                      x > 0 ? (y > 0 ? x > INT64_MAX / y : y < INT64_MIN / x)
                            : (y > 0 ? x < INT64_MIN / y : x != 0 && y < INT64_MAX / x))
KSTUB_DEFINE_TOTAL_(bit_and, (x & y))
KSTUB_DEFINE_TOTAL_(bit_or, (x | y))
KSTUB_DEFINE_TOTAL_(bit_xor, (x ^ y))
KSTUB_DEFINE_TOTAL_(lt, (x < y))
KSTUB_DEFINE_TOTAL_(le, (x <= y))
KSTUB_DEFINE_TOTAL_(gt, (x > y))
KSTUB_DEFINE_TOTAL_(ge, (x >= y))
KSTUB_DEFINE_TOTAL_(eq, (x == y))
KSTUB_DEFINE_TOTAL_(ne, (x != y))
KSTUB_DEFINE_TOTAL_(min, (x < y ? x : y))
KSTUB_DEFINE_TOTAL_(max, (x > y ? x : y))

KSTUB_INLINE kstub_int kstub_int_neg(kstub_int a)
{
    return kstub_int_sub(kstub_int_of(0), a);
}

KSTUB_INLINE kstub_int kstub_int_not(kstub_int a)
{
    return kstub_int_eq(a, kstub_int_of(0));
}

KSTUB_INLINE kstub_int kstub_int_complement(kstub_int a)
{
    return kstub_int_make_(~a.value, a.fault);
}

KSTUB_INLINE kstub_int kstub_int_div(kstub_int a, kstub_int b)
{
    if (!KSTUB_LIKELY(b.value != 0))
        return kstub_int_join_(a, b, 0, KSTUB_FAULT_DIVISION_BY_ZERO);
    if (!KSTUB_LIKELY(b.value != -1 || a.value != INT64_MIN))
        return kstub_int_join_(a, b, 0, KSTUB_FAULT_OVERFLOW);
    return kstub_int_join_(a, b, a.value / b.value, KSTUB_FAULT_NONE);
}

KSTUB_INLINE kstub_int kstub_int_mod(kstub_int a, kstub_int b)
{
    if (!KSTUB_LIKELY(b.value != 0))
        return kstub_int_join_(a, b, 0, KSTUB_FAULT_DIVISION_BY_ZERO);
    return kstub_int_join_(a, b, b.value == -1 ? 0 : a.value % b.value, KSTUB_FAULT_NONE);
}

/* Rounds towards positive infinity. */
KSTUB_INLINE kstub_int kstub_int_ceil_div(kstub_int a, kstub_int b)
{
    kstub_int quotient = kstub_int_div(a, b);
    if (quotient.fault == KSTUB_FAULT_NONE && (a.value < 0) == (b.value < 0))
        quotient.value += a.value % b.value != 0;
    return quotient;
}

/* Rounds towards negative infinity. */
KSTUB_INLINE kstub_int kstub_int_shr(kstub_int a, kstub_int b)
{
    if (!KSTUB_LIKELY((uint64_t)b.value < 64))
        return kstub_int_join_(a, b, 0, KSTUB_FAULT_BAD_SHIFT);
    return kstub_int_join_(a, b, a.value < 0 ? ~(~a.value >> b.value) : a.value >> b.value,
                           KSTUB_FAULT_NONE);
}

KSTUB_INLINE kstub_int kstub_int_shl(kstub_int a, kstub_int b)
{
    if (!KSTUB_LIKELY((uint64_t)b.value < 64))
        return kstub_int_join_(a, b, 0, KSTUB_FAULT_BAD_SHIFT);
    if (!KSTUB_LIKELY((a.value < 0 ? ~a.value : a.value) <= INT64_MAX >> b.value))
        return kstub_int_join_(a, b, 0, KSTUB_FAULT_OVERFLOW);
    return kstub_int_join_(a, b, (int64_t)((uint64_t)a.value << b.value), KSTUB_FAULT_NONE);
}

/* These three drop the fault of a side that C wouldn't evaluate. */
KSTUB_INLINE kstub_int kstub_int_select(kstub_int condition, kstub_int a, kstub_int b)
{
    if (!KSTUB_LIKELY(condition.fault == KSTUB_FAULT_NONE))
        return condition;
    return condition.value != 0 ? a : b;
}

KSTUB_INLINE kstub_int kstub_int_and(kstub_int a, kstub_int b)
{
    return kstub_int_select(a, kstub_int_ne(b, kstub_int_of(0)), kstub_int_of(0));
}

KSTUB_INLINE kstub_int kstub_int_or(kstub_int a, kstub_int b)
{
    return kstub_int_select(a, kstub_int_of(1), kstub_int_ne(b, kstub_int_of(0)));
}

KSTUB_END_DECLS

#endif
