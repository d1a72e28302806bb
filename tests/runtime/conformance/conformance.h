/* What every back end must do alike. The cases need no test framework, so that a program with
 * nothing but a driver can run them. */
#ifndef TESTS_RUNTIME_CONFORMANCE_H
#define TESTS_RUNTIME_CONFORMANCE_H

#include <stddef.h>

enum conformance_verdict {
    CONFORMANCE_PASSED,
    CONFORMANCE_FAILED,
    CONFORMANCE_SKIPPED
};

struct conformance_result {
    enum conformance_verdict verdict;
    char reason[2048]; /* unless it passed */
};

size_t conformance_count(void);
const char *conformance_name(size_t index);

/* Runs one case on a device of its own. It is skipped if the selector finds no device. */
struct conformance_result conformance_run(size_t index, const char *selector);

#endif
