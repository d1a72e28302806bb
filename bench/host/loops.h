/* The work on one item, which the kernels and the OpenMP loops share. */
#ifndef BENCH_HOST_LOOPS_H
#define BENCH_HOST_LOOPS_H

#include <stdint.h>

/* The logistic map: 200 dependent steps for each 4 bytes. */
static inline float iterate(float x)
{
    for (int step = 0; step < 200; step++)
        x = 3.7f * x * (1.0f - x);
    return x;
}

/* STREAM's triad: two operations for each 12 bytes. */
static inline float triad(float x, float y)
{
    return x + 3.0f * y;
}

void openmp_compute(int threads, int64_t n, const float *x, float *out);
void openmp_memory(int threads, int64_t n, const float *x, const float *y, float *out);

#endif
