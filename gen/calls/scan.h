/* Parses a caller and walks it. */
#ifndef CALLS_SCAN_H
#define CALLS_SCAN_H

#include "calls/commands.h"
#include "calls/walk.h"

/* Fills in a zeroed caller. The flags must be settled. What clang finds wrong with the text goes to
 * the caller's `errors`, and any other failure to `diagnostics`. A caller with errors is walked
 * twice, and keeps the second walk's calls. Any thread may call it. */
void scan_caller(struct caller *caller, const struct compile_command *command,
                 const struct walk_client *client, struct diagnostics *diagnostics);

/* Reports some of a caller's `errors`, with what to do about them. */
void report_caller_errors(const char *path, const struct diagnostics *errors,
                          struct diagnostics *diagnostics);

#endif
