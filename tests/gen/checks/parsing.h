/* For tests that call the annotation parsers directly. */
#ifndef TESTS_CHECKS_PARSING_H
#define TESTS_CHECKS_PARSING_H

#include "model/annotation.h"
#include "support/scratch.h"

struct parsed {
    struct annotations annotations;
    struct diagnostics diagnostics;
    const char *doc;
};

/* As if the comment began at k.cu:1:1. */
struct parsed parse(const char *comment);

/* The annotations written out again, in a fixed order. */
const char *restate(const struct annotations *annotations);

/* Each diagnostic as "LINE:COLUMN [rule] message\n". */
const char *listed(const struct diagnostics *diagnostics);

void assert_equal(const char *actual, const char *expected, const char *input);

#endif
