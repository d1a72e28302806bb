/* Which of clang's errors matter. After one, libclang gives plausible wrong types and drops
 * declarations, so an error is passed over only where it can't reach a signature. */
#ifndef SCAN_ERRORS_H
#define SCAN_ERRORS_H

#include "scan/reading.h"

/* Reports the errors that may touch one of the `roots` or hide a kernel, and returns whether there
 * are none. */
bool errors_judge(struct reading *reading, const cursor_list *roots,
                  struct diagnostics *diagnostics);

/* Whether clang refuses the type of an OpenCL kernel's parameter, which it has read correctly.
 * errors_judge() leaves those to its caller. */
bool error_refuses_parameter(CXDiagnostic error);

#endif
