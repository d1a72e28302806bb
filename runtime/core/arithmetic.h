#ifndef RUNTIME_ARITHMETIC_H
#define RUNTIME_ARITHMETIC_H

#include <stdint.h>

static inline int64_t kstub_least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t kstub_align_up(uint64_t size, uint64_t align)
{
    return (size + align - 1) / align * align;
}

#endif
