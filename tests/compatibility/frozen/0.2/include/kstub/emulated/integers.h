/* PTX's integer instructions that are more than an expression; not for use by hand. `width` is the
 * number of bits in the instruction's type. */
#ifndef KSTUB_EMULATED_INTEGERS_H
#define KSTUB_EMULATED_INTEGERS_H

#include <kstub/base.h>

__extension__ typedef __int128 kstub_ptx_s128;
__extension__ typedef unsigned __int128 kstub_ptx_u128;

KSTUB_INLINE uint64_t kstub_ptx_ones(uint32_t count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

KSTUB_INLINE kstub_ptx_s128 kstub_ptx_clamp(kstub_ptx_s128 a, kstub_ptx_s128 least,
                                            kstub_ptx_s128 most)
{
    return a < least ? least : a > most ? most : a;
}

/* For the result of a conversion from a real. gcc 12 would skip it if it is converted back, and so
 * give -0 for -0.25. */
KSTUB_INLINE uint64_t kstub_ptx_converted(uint64_t a)
{
#ifndef __clang__
    __asm__("" : "+r"(a));
#endif
    return a;
}

/* The number in `count` bits from bit `first` on, which must lie within 64. */
KSTUB_INLINE int64_t kstub_ptx_part(uint64_t a, uint32_t first, uint32_t count, bool is_signed)
{
    uint64_t part = a >> first & kstub_ptx_ones(count);
    return (int64_t)(is_signed && part >> (count - 1) ? part | ~kstub_ptx_ones(count) : part);
}

KSTUB_INLINE int64_t kstub_ptx_extract(uint64_t a, uint8_t first, uint8_t count, uint32_t width,
                                       bool is_signed)
{
    if (!count || (first >= width && !is_signed))
        return 0;
    uint32_t start = first < width ? first : width - 1;
    return kstub_ptx_part(a, start, count < width - start ? count : width - start, is_signed);
}

KSTUB_INLINE uint64_t kstub_ptx_insert(uint64_t a, uint64_t b, uint8_t first, uint8_t count)
{
    uint64_t mask = first < 64 ? kstub_ptx_ones(count) << first : 0;
    return (b & ~mask) | (a << first % 64 & mask);
}

KSTUB_INLINE uint32_t kstub_ptx_length(uint64_t a)
{
    return a ? 64 - (uint32_t)__builtin_clzll(a) : 0;
}

KSTUB_INLINE uint64_t kstub_ptx_reverse(uint64_t a)
{
    a = (a >> 1 & 0x5555555555555555) | (a & 0x5555555555555555) << 1;
    a = (a >> 2 & 0x3333333333333333) | (a & 0x3333333333333333) << 2;
    return __builtin_bswap64((a >> 4 & 0x0f0f0f0f0f0f0f0f) | (a & 0x0f0f0f0f0f0f0f0f) << 4);
}

/* The position of the set bit that is number `offset` from `base`, upwards or downwards. */
static inline uint32_t kstub_ptx_find_set(uint32_t mask, uint32_t base, int64_t offset)
{
    if (!offset)
        return base < 32 && mask >> base & 1 ? base : UINT32_MAX;
    int64_t left = offset > 0 ? offset : -offset;
    for (; base < 32; base = offset > 0 ? base + 1 : base - 1)
        if (mask >> base & 1 && --left == 0)
            return base;
    return UINT32_MAX;
}

KSTUB_INLINE uint32_t kstub_ptx_permute(uint32_t a, uint32_t b, uint32_t selectors)
{
    uint32_t result = 0;
    for (uint32_t i = 0; i < 4; i++, selectors >>= 4) {
        uint32_t byte = (uint8_t)(((uint64_t)b << 32 | a) >> selectors % 8 * 8);
        result |= (selectors & 8 ? byte / 128 * 255 : byte) << 8 * i;
    }
    return result;
}

KSTUB_INLINE uint32_t kstub_ptx_look_up(uint32_t a, uint32_t b, uint32_t c, uint32_t table)
{
    uint32_t result = 0;
    for (uint32_t row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

/* Of a's parts, each of `size` bits, with as many of b's bytes. */
KSTUB_INLINE int64_t kstub_ptx_dot(uint32_t a, bool is_a_signed, uint32_t size, uint32_t b,
                                   bool is_b_signed)
{
    int64_t sum = 0;
    for (uint32_t i = 0; i < 32 / size; i++)
        sum += kstub_ptx_part(a, i * size, size, is_a_signed) *
               kstub_ptx_part(b, i * 8, 8, is_b_signed);
    return sum;
}

/* a + b + c, or a - b - c, setting the carry or the borrow. */
KSTUB_INLINE uint64_t kstub_ptx_carry(bool *carry, uint64_t a, int sign, uint64_t b, bool c,
                                      uint32_t width)
{
    uint64_t mask = kstub_ptx_ones(width);
    kstub_ptx_s128 sum = (a & mask) + sign * ((kstub_ptx_s128)(b & mask) + c);
    *carry = sum < 0 || sum > mask;
    return (uint64_t)sum;
}

#endif
