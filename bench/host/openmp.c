#include "loops.h"

void openmp_compute(int threads, int64_t n, const float *x, float *out)
{
#pragma omp parallel for num_threads(threads) schedule(static)
    for (int64_t i = 0; i < n; i++)
        out[i] = iterate(x[i]);
}

void openmp_memory(int threads, int64_t n, const float *x, const float *y, float *out)
{
#pragma omp parallel for num_threads(threads) schedule(static)
    for (int64_t i = 0; i < n; i++)
        out[i] = triad(x[i], y[i]);
}
