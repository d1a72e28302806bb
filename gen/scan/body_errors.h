/* Errors in the bodies that libclang can't skip: those of constexpr functions, and of functions
 * that return auto. They matter only if a constant is computed through them. */
#ifndef SCAN_BODY_ERRORS_H
#define SCAN_BODY_ERRORS_H

#include "scan/spans.h"

/* Whether all the errors are in such bodies, and none can have given a constant a wrong value. It
 * may take a parse. */
bool body_errors_are_harmless(const struct spans *spans, const error_list *errors);

#endif
