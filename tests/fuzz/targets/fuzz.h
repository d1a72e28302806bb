/* What the fuzz targets share. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "model/module.h"

#define REQUIRE(condition) fuzz_require(condition, #condition)

/* Each target defines this. The input is in the arena, and a NUL follows it. */
void fuzz(struct text input, struct diagnostics *diagnostics);

void fuzz_require(bool holds, const char *condition);

/* k(int n, float a, Frame frame, float *x), where Frame is {int pitch; int2 size;}. */
struct variant *fuzz_variant(const char *symbol);

#endif
