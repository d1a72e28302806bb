/* The command line, and the commands. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "support/diagnostic.h"

enum command {
    COMMAND_NONE,
    COMMAND_SCAN,
    COMMAND_GEN,
    COMMAND_CHECK,
    COMMAND_AUDIT,
    COMMAND_UNIT,
    COMMAND_COUNT
};

struct options {
    enum command command;
    string_list inputs; /* sources or callers */
    string_list flags;  /* after -- */
    string_list host_headers, images, emulated, units, manifests, kernel_folders, signatures;
    const char *name, *output, *language, *annotations, *depfile, *depfile_target;
    const char *compile_commands, *config;
    const char *vulkan; /* NULL, or the settings, which may be "" */
    bool launched_instances, check_bodies, no_member_stubs;
    size_t max_param_bytes, jobs;
    bool json, sarif, verify, strict, help, version;
};

/* Reports what is wrong as [usage]. */
void options_parse(struct options *options, int count, char **arguments,
                   struct diagnostics *diagnostics);

/* Each adds to `out` what belongs on standard output. */
typedef void command_function(struct text *out, const struct options *options,
                              struct diagnostics *diagnostics);
command_function command_scan, command_gen, command_check, command_audit, command_unit;

extern const struct command_row {
    const char *name; /* "kstubgen" for COMMAND_NONE */
    command_function *run;
    bool sums_up; /* its output follows the messages; any other's is printed only if none is an
                     error */
} all_commands[COMMAND_COUNT];

#endif
