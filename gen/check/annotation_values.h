/* Mistakes in annotations that would fail every launch. */
#ifndef CHECK_ANNOTATION_VALUES_H
#define CHECK_ANNOTATION_VALUES_H

#include "model/module.h"

/* The variant's names must have been bound. */
void check_annotation_values(const struct variant *variant, struct diagnostics *diagnostics);

/* The product of those sizes in block() that are positive constants. */
uint64_t annotated_least_threads(const struct variant *variant);

#endif
