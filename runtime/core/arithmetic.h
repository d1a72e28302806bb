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

/* For a tree whose keys are the pointers themselves. */
static inline int kstub_compare_pointers(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

#endif
