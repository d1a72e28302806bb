/* Writing a run's files: all of them whole, or none. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/options.h"

struct output {
    const char *path, *content;
};

/* Creates folders as needed, and puts the files in place in order, so the one that a build takes as
 * proof of the run goes last. A file that already has its content keeps its timestamp. */
void outputs_write(const struct output *outputs, size_t count, struct diagnostics *diagnostics);

/* Writes nothing, and reports each file that differs from its content. */
void outputs_verify(const struct output *outputs, size_t count, struct diagnostics *diagnostics);

/* A Make rule, escaped for Make and Ninja, with each dependency once. */
const char *depfile_text(const char *target, const string_list *dependencies,
                         struct diagnostics *diagnostics);

/* For a command that writes no file of its own, so that the rule is for the build system's stamp.
 * Does nothing without --depfile, or after an error. */
void write_stamp_depfile(const struct options *options, const string_list *dependencies,
                         struct diagnostics *diagnostics);

#endif
