/* Calls of stubs against the kernels' signatures. */
#ifndef CALLS_CHECK_H
#define CALLS_CHECK_H

#include "calls/findings.h"
#include "calls/stubs.h"

struct judged_call {
    const struct call *call;
    const struct stub *stub; /* NULL if no manifest has that name */
    finding_list findings;
};

/* Zeroed but for `stubs` and `strict`, it has seen no caller. */
struct call_check {
    const struct stub_table *stubs;
    bool strict;
    LIST(struct judged_call) calls; /* a header's call is here once, however many include it */
    struct map seen;
};

/* Adds the caller's calls to `check`. Reports only what belongs to no call: a caller that can't be
 * parsed, and misspelt rule ids. */
void check_calls(struct call_check *check, const struct caller *caller,
                 struct diagnostics *diagnostics);

/* Every call with its verdict, as JSON. */
const char *verdicts_write(const struct call_check *check);

#endif
