/* What one of clang's errors says, and how far its damage can go. libclang gives errors no ids, so
 * some are known by their text. */
#ifndef SCAN_ERROR_KINDS_H
#define SCAN_ERROR_KINDS_H

#include "scan/spans.h"

/* Whether it can neither change a declaration that is reached nor hide a kernel. */
bool error_is_harmless(const struct spans *spans, CXDiagnostic error);

/* Whether clang puts it in that category. */
#define ERROR_OF_MEANING "Semantic Issue"
#define ERROR_OF_SYNTAX "Parse Issue"
bool error_is_of(CXDiagnostic error, const char *category);

/* Whether clang refuses the type of an OpenCL kernel's parameter, which it has read correctly. */
bool error_refuses_parameter(CXDiagnostic error);

/* The name of the missing header, if that is the error and a source may do without it; or NULL. */
const char *error_missing_library(const struct setup *setup, CXDiagnostic error);

/* Adds a note if the error is at a word that may be a macro that isn't defined. */
void error_suggest_macro(struct reading *reading, struct diagnostic *reported, CXDiagnostic error);

#endif
