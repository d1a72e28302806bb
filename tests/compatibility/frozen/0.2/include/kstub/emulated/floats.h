/* PTX's floating-point numbers, for translated kernels; not for use by hand. */
#ifndef KSTUB_EMULATED_FLOATS_H
#define KSTUB_EMULATED_FLOATS_H

#include <kstub/emulated.h>

#define KSTUB_PTX_DEFINE_FLOAT_(name, type, bits_type, least_normal)                               \
    typedef union {                                                                                \
        bits_type bits;                                                                            \
        type value;                                                                                \
    } kstub_ptx_either_##name;                                                                     \
    KSTUB_INLINE type kstub_ptx_##name(bits_type a)                                                \
    {                                                                                              \
        kstub_ptx_either_##name either = {.bits = a};                                              \
        return either.value;                                                                       \
    }                                                                                              \
    KSTUB_INLINE bits_type kstub_ptx_bits_##name(type a)                                           \
    {                                                                                              \
        kstub_ptx_either_##name either = {.value = a};                                             \
        return either.bits;                                                                        \
    }                                                                                              \
    KSTUB_INLINE type kstub_ptx_flush_##name(type a)                                               \
    {                                                                                              \
        return a < (least_normal) && a > -(least_normal) ? a * 0 : a;                              \
    }                                                                                              \
    KSTUB_INLINE type kstub_ptx_saturate_##name(type a)                                            \
    {                                                                                              \
        return a > 1 ? 1 : a > 0 ? a : 0;                                                          \
    }                                                                                              \
    /* A NaN gives way to a number, and -0 is less than +0. */                                     \
    KSTUB_INLINE type kstub_ptx_min_##name(type a, type b)                                         \
    {                                                                                              \
        return a < b || __builtin_isnan(b) || (a == b && __builtin_signbit(a)) ? a : b;            \
    }                                                                                              \
    KSTUB_INLINE type kstub_ptx_max_##name(type a, type b)                                         \
    {                                                                                              \
        return a > b || __builtin_isnan(b) || (a == b && __builtin_signbit(b)) ? a : b;            \
    }                                                                                              \
    /* Keeps a product from being fused with a later sum, whatever the compiler's flags. */        \
    KSTUB_INLINE type kstub_ptx_apart_##name(type a)                                               \
    {                                                                                              \
        volatile type kept = a;                                                                    \
        return kept;                                                                               \
    }

KSTUB_PTX_DEFINE_FLOAT_(f32, float, uint32_t, 0x1p-126F)
KSTUB_PTX_DEFINE_FLOAT_(f64, double, uint64_t, 0x1p-1022)

/* A 16-bit float is computed as a double, and rounded once. Its `fraction` has 10 bits, or 7 for
 * bfloat16. */
static inline double kstub_ptx_widen(uint16_t a, int fraction)
{
    int bias = (1 << (14 - fraction)) - 1, exponent = (a & 0x7fff) >> fraction;
    int digits = a & ((1 << fraction) - 1);
    double magnitude = digits ? __builtin_nan("") : __builtin_inf();
    if (exponent <= 2 * bias)
        magnitude =
            (exponent ? digits + (1 << fraction) : digits) *
            kstub_ptx_f64((uint64_t)(1023 + (exponent ? exponent : 1) - bias - fraction) << 52);
    return a >> 15 ? -magnitude : magnitude;
}

static inline uint16_t kstub_ptx_narrow(double a, int fraction, int mode)
{
    uint64_t bits = kstub_ptx_bits_f64(a), sign = bits >> 63 << 15;
    uint64_t infinity = (uint64_t)0x7fff >> fraction << fraction, one = (uint64_t)1 << 52;
    int exponent = (int)(bits >> 52 & 0x7ff);
    if (exponent == 0x7ff)
        return (uint16_t)(bits % one ? 0x7fff : sign | infinity);

    uint64_t digits = bits % one + (exponent ? one : 0);
    exponent += (1 << (14 - fraction)) - 1 - 1023;
    int lost = 52 - fraction + (exponent < 1 ? 1 - exponent : 0);
    lost = lost < 60 ? lost : 60;
    uint64_t half = (uint64_t)1 << (lost - 1), rest = digits % (2 * half);
    uint64_t result = (digits >> lost) + (exponent < 1 ? 0 : (uint64_t)(exponent - 1) << fraction);

    bool is_nearest = mode == KSTUB_ROUND_NEAREST;
    bool is_outward = mode == (sign ? KSTUB_ROUND_DOWN : KSTUB_ROUND_UP);
    result += is_nearest ? rest + result % 2 > half : is_outward && rest;
    if (result >= infinity)
        result = is_nearest || is_outward ? infinity : infinity - 1;
    return (uint16_t)(sign | result);
}

KSTUB_INLINE uint16_t kstub_ptx_flush_bits(uint16_t a, int fraction)
{
    return (a & 0x7fff) >> fraction ? a : a & 0x8000;
}

KSTUB_INLINE double kstub_ptx_relu(double a)
{
    return a <= 0 ? 0 : a;
}

/* An inexact sum is made odd, so that it can't pass for a tie when it is narrowed. */
static inline double kstub_ptx_narrow_fma(double a, double b, double c)
{
    double product = a * b, sum = product + c, part = sum - product;
    double error = (product - (sum - part)) + (c - part);
    uint64_t bits = kstub_ptx_bits_f64(sum);
    if (!__builtin_isfinite(sum) || error == 0 || bits % 2)
        return sum;
    return kstub_ptx_f64((error > 0) == (sum > 0) ? bits + 1 : bits - 1);
}

#endif
