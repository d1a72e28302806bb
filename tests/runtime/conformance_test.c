/* Runs each conformance case on the device that CONFORMANCE_DEVICE selects. */
#include "conformance/conformance.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <stdio.h>
#include <stdlib.h>

ParameterizedTestParameters(conformance, each_case)
{
    static size_t indices[256];
    size_t count = conformance_count();
    if (count > sizeof indices / sizeof *indices)
        abort();
    for (size_t i = 0; i < count; i++)
        indices[i] = i;
    return cr_make_param_array(size_t, indices, count);
}

ParameterizedTest(size_t *index, conformance, each_case)
{
    const char *name = conformance_name(*index);
    struct conformance_result result = conformance_run(*index, getenv("CONFORMANCE_DEVICE"));
    if (result.verdict == CONFORMANCE_SKIPPED) {
        fprintf(stderr, "%s is skipped: %s\n", name, result.reason);
        cr_skip_test("%s", result.reason);
    }
    cr_assert_eq(result.verdict, CONFORMANCE_PASSED, "%s: %s", name, result.reason);
}
