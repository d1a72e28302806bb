/* These also stand in for the CUDA kernels on the driver double, so they have the same guards. */
#include "sample.h"

#include <kstub/kstub.h>

#define EACH(i, axis, size)                                                                        \
    for (int64_t i = range.start.axis; i < range.limit.axis && i < (size); i++)

/* @kstub host name(saxpy) */
void conformance_saxpy(kstub_range range, int n, float a, const float *x, float *y)
{
    EACH(i, x, n) y[i] += a * x[i];
}

/* @kstub host */
void visit(kstub_range range, int width, int height, int depth, int *cells)
{
    EACH(k, z, depth) EACH(j, y, height) EACH(i, x, width) cells[(k * height + j) * width + i] += 1;
}

/* @kstub host */
void unguarded(kstub_range range, int n, int *cells)
{
    (void)n;
    EACH(i, x, INT64_MAX) cells[i] += 1;
}

/* @kstub host */
void echo(kstub_range range, int8_t a, uint16_t b, uint64_t step, float s, kstub_f32x4 v,
          Sample sample, float *out)
{
    (void)range;
    out[0] = a;
    out[1] = b;
    out[2] = (float)(step >> 32);
    out[3] = (float)(step & 0xffff);
    out[4] = s;
    out[5] = v.s[0] + 10 * v.s[3];
    out[6] = sample.tag + sample.gain + sample.steps[2];
}

/* @kstub host shared(uint8_t spare) shared(kstub_f32x4 tile) */
void stage(kstub_range range, int n, uint8_t *spare, float *data, kstub_f32x4 *tile)
{
    (void)spare;
    EACH(i, x, n)
    {
        tile->s[3] = data[i];
        data[i] = 2 * tile->s[3];
    }
}

/* @kstub host */
void sixteen(kstub_range range, int n, int *cells)
{
    EACH(i, x, n) cells[i] += 1;
}

/* @kstub host */
void fussy(kstub_range range, int64_t a, int64_t b, const int *bias, int *cells)
{
    EACH(i, x, a / b) cells[i] = bias ? *bias : -1;
}

/* @kstub host */
void add_one(kstub_range range, int *cells)
{
    (void)range;
    *cells += 1;
}

/* @kstub host */
void add_ten(kstub_range range, int *cells)
{
    (void)range;
    *cells += 10;
}

/* @kstub host */
void negate(kstub_range range, int n, const int *restrict in, int *out)
{
    EACH(i, x, n) out[i] = -in[i];
}

/* @kstub host */
void add_pair(kstub_range range, const int *restrict a, const int *restrict b, int *sum)
{
    (void)range;
    *sum = *a + *b;
}
