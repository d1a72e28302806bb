/* Mistakes in annotations that would fail every launch. */
#ifndef CHECK_ANNOTATION_VALUES_H
#define CHECK_ANNOTATION_VALUES_H

#include "model/module.h"

/* The variant's names must have been bound. */
void check_annotation_values(const struct variant *variant, struct diagnostics *diagnostics);

#endif
