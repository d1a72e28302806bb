/* How each caller is compiled, by the command line or by compile_commands.json. */
#ifndef CALLS_COMMANDS_H
#define CALLS_COMMANDS_H

#include "clang/flags.h"

enum caller_language {
    CALLER_UNKNOWN,
    CALLER_C,
    CALLER_CXX,
};

struct header {
    const char *path;
    const char *text; /* only if it may test the compiler's version */
};

/* One way in which a file is compiled. */
struct compile_command {
    const char *path;
    enum caller_language language;
    const char *compiler; /* the command's own, or NULL */
    struct flags flags;
    LIST(const struct header) headers; /* see expect_headers() */
};

typedef LIST(struct compile_command) command_list;

/* A command for each of `callers` with `flags`. If `database` names a compile_commands.json or its
 * folder, then each command that it has for them, with `flags` added; no `callers` then means all
 * its C and C++ files. Adds the files that it read to `dependencies`. */
command_list caller_commands(const string_list *callers, const string_list *flags,
                             const char *database, string_list *dependencies,
                             struct diagnostics *diagnostics);

/* Settles their flags, and leaves out those that repeat an earlier one. */
command_list distinct_commands(const command_list *commands);

#endif
