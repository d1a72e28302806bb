#include "cli/commands.h"

void command_check(struct text *out, const struct options *options, struct diagnostics *diagnostics)
{
    (void)out;
    (void)options;
    report(diagnostics, RULE_INTERNAL, (struct location){0}, "this build has no 'check' command");
}
