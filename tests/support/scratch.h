/* For tests that run programs on files. Criterion gives each test a process of its own, and the
 * first call here moves that process into an empty folder, which is removed when it exits. Returned
 * strings live until then. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <criterion/criterion.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The flag with which a compiler finds <kstub/...>, between spaces. */
#define INCLUDE_RUNTIME " -I'" PROJECT_DIR "/runtime/include' "

struct outcome {
    int status; /* the exit code, or 128 plus the signal */
    const char *out, *err;
};

__attribute__((format(printf, 1, 2), returns_nonnull)) char *formatted(const char *format, ...);

/* Creates the folders in `path` too. */
void write_file(const char *path, const char *content);
void write_bytes(const char *path, const void *content, size_t size);

/* Fails the test if the file can't be read. */
__attribute__((returns_nonnull)) const char *read_file(const char *path);
bool file_exists(const char *path);

/* Runs a shell command. */
__attribute__((format(printf, 1, 2))) struct outcome run(const char *format, ...);

/* Runs the generator that this build made: kstubgen("scan %s", file). */
#define kstubgen(...) run("'" KSTUBGEN "' " __VA_ARGS__)

bool have_program(const char *name);

/* The newest clang that is installed. Skips the test if there is none. */
const char *find_clang(void);

/* Each fails the test, showing what was printed, unless it holds. */
struct outcome assert_success(struct outcome outcome);
void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);

/* Exit code 1, and a line that starts with `place` ("k.cu:3:") and ends in "[rule]". */
struct outcome assert_refused(struct outcome outcome, const char *place, const char *rule);

/* A seeded generator for property tests: a number below `bound`, the same on every machine. */
uint64_t random_below(uint64_t *state, uint64_t bound);

#endif
