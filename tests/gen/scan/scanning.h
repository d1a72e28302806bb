/* Runs the scanner in the test's own process, and gives what it found as text to compare. */
#ifndef TESTS_GEN_SCAN_SCANNING_H
#define TESTS_GEN_SCAN_SCANNING_H

#include "scan/scan.h"
#include "support/scratch.h"

#define INPUTS PROJECT_DIR "/tests/gen/scan/inputs/"

/* Keeps the scanner from the toolkit, where the machine has one. */
#define NO_TOOLKIT "--cuda-path=nowhere"

struct scanned {
    struct source source;
    /* Like a run of the command: `out` has "name(f32 x, const i32 *y)" and a newline for each
     * variant, and `err` has the diagnostics. */
    struct outcome outcome;
};

/* The words of `flags` have spaces between them. If there is an annotations.json, it applies. */
struct scan_options options_of(const char *flags);
struct source source_of(const char *path);
struct outcome outcome_of(const char *out, const struct diagnostics *diagnostics);

struct scanned *scan_file(const char *path, const char *flags);

/* Writes the file first. */
struct scanned *scan_text(const char *path, const char *flags, const char *text);

/* Each fails the test unless the scan succeeded. */
void assert_kernels(const struct scanned *scanned, const char *expected);
const struct variant *variant_named(const struct scanned *scanned, const char *name);

/* "name:type@offset" for each field, with spaces between. */
const char *fields_of(const struct type *record);

#endif
