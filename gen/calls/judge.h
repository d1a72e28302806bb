/* Arguments against parameters: the table in docs/check.md. */
#ifndef CALLS_JUDGE_H
#define CALLS_JUDGE_H

#include "model/call.h"
#include "model/module.h"

#define NO_FAULT RULE_COUNT

/* A kernel's parameter, and the C type in which the host passes it. */
struct expected {
    const char *name;
    const struct call_type *type;
    const struct param *param; /* NULL for a stub's own: module, stream, shape... */
};

bool takes(const struct expected *expected, enum param_kind kind);
bool takes_enum(const struct expected *expected);

/* As declared, but with `bool` for C's `_Bool`. */
const char *type_spelling(const struct call_type *type);

/* The rule that the value breaks, or NO_FAULT. */
enum rule argument_fault(const struct call_value *value, const struct expected *expected,
                         bool strict);

/* For a value that has no fault: whether it passes only because a shift's count is ignored. */
bool shift_may_not_fit(const struct call_value *value, const struct expected *expected);

/* For "is %s; the kernel takes %s". */
const char *describe_value(const struct call_value *value, const struct expected *expected);
const char *describe_expected(const struct call_value *value, const struct expected *expected);

/* What to do about the fault, or NULL. */
const char *suggest_remedy(enum rule fault, const struct call_value *value,
                           const struct expected *expected);

#endif
