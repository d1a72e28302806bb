/* Which argument is meant for which parameter, where their number or their order is wrong. */
#ifndef CALLS_PAIRING_H
#define CALLS_PAIRING_H

#include "support/text.h"

struct pairing_lists {
    string_list arguments; /* the variable or field that each is, or "" */
    string_list params;
    const char *event;  /* "call" or "launch" */
    const char *callee; /* "kernel 'saxpy'" */
};

/* How well an argument's type suits a parameter, from 0 to 3. */
typedef unsigned type_affinity_function(const void *context, size_t argument, size_t param);

/* For each item of the longer list, whether it is left over once the rest are paired by type and
 * name. Among equals, the last are left over. */
const bool *find_unpaired(const struct pairing_lists *lists, type_affinity_function *affinity,
                          const void *context);

/* There must be one. */
size_t first_unpaired(const bool *unpaired);

const char *describe_missing(const struct pairing_lists *lists, const bool *unpaired);
const char *describe_extra(const struct pairing_lists *lists, const bool *unpaired);

/* NULL unless this argument and a later one are named after each other's parameters. */
const char *describe_swap(const struct pairing_lists *lists, size_t index);

#endif
