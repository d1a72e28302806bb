/* What the tests of `kstubgen check` share. */
#ifndef TESTS_CALLS_FIXTURE_H
#define TESTS_CALLS_FIXTURE_H

#include "support/scratch.h"

#include <jansson.h>

#define INPUTS PROJECT_DIR "/tests/gen/calls/inputs"

/* Runs the check against out/k.kstub.json. */
#define check(...) kstubgen("check --manifest out/k.kstub.json " __VA_ARGS__)

/* Writes module k to out/, from inputs/kernels.cu and inputs/images.cl. */
void generate_all_kernels(void);

/* Writes module k to out/, from OpenCL text. */
void generate_from(const char *kernels);

/* The same, with the one kernel fill(global float *out, int n). */
void generate_fill(void);

/* Writes a caller that includes k.kstub.h and has `statement` on line 4, with `module`, `shape`,
 * `memory` and a size_t `size` in scope. */
void write_caller(const char *path, const char *statement);

/* Fails the test unless the text is JSON. The value lives until the test ends. */
json_t *parse_json(const char *text);

/* The compact JSON at a path such as "calls/0/verdict", or "absent". */
const char *json_at(json_t *root, const char *path);

#endif
