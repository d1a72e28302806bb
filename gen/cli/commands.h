/* The commands. Each adds to `out` what belongs on standard output; main prints it only if there
 * was no error. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

void command_scan(struct text *out, const struct options *options, struct diagnostics *diagnostics);
void command_gen(struct text *out, const struct options *options, struct diagnostics *diagnostics);
void command_check(struct text *out, const struct options *options,
                   struct diagnostics *diagnostics);
void command_unit(struct text *out, const struct options *options, struct diagnostics *diagnostics);

#endif
