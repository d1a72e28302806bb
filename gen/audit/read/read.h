/* A caller to the instructions of audit/program.h. */
#ifndef AUDIT_READ_READ_H
#define AUDIT_READ_READ_H

#include "audit/program.h"
#include "calls/walk.h"

/* The client that fills in a zeroed unit. It reports only code that is nested past the limit. */
struct walk_client unit_client(struct unit *unit, bool is_cxx, struct diagnostics *diagnostics);

#endif
