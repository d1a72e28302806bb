/* Assertions on a kstub_status. */
#ifndef TESTS_SUPPORT_STATUS_H
#define TESTS_SUPPORT_STATUS_H

#include "support/scratch.h"

#include <kstub/status.h>

#define assert_ok(call) assert_status_at(call, KSTUB_OK, "", __LINE__)

/* The call fails with that status, and a message that holds `text`. */
#define assert_fails(call, status, text) assert_status_at(call, status, text, __LINE__)

static inline void assert_status_at(kstub_status got, kstub_status expected, const char *text,
                                    int line)
{
    if (got != expected || !strstr(kstub_last_error(), text))
        cr_assert_fail("line %d: expected %s \"%s\", got %s \"%s\"", line,
                       kstub_status_name(expected), text, kstub_status_name(got),
                       kstub_last_error());
}

#endif
