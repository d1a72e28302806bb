/* The sources that a command line names. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "clang/database.h"
#include "cli/options.h"
#include "model/module.h"

/* By its extension. */
bool path_is_device_source(const char *path);

/* Adds each input to the module, once, with its language and its name. */
void sources_add(struct module *module, const struct options *options,
                 struct diagnostics *diagnostics);

/* The file that --emulate gives each source, or NULL, by the source's index. */
const char **sources_emulated(const struct module *module, const struct options *options,
                              struct diagnostics *diagnostics);

/* The file that --image gives each source, or NULL, by the source's index. */
const char **sources_images(const struct module *module, const struct options *options,
                            struct diagnostics *diagnostics);

/* Gives each source the `unit` that --unit names. */
void sources_set_units(struct module *module, const struct options *options,
                       struct diagnostics *diagnostics);

/* Fills in the command that -p has for each C source, by its index, and after those the one for
 * host headers. */
void sources_set_commands(const struct database_entry **commands, const struct module *module,
                          const struct options *options, string_list *dependencies,
                          struct diagnostics *diagnostics);

#endif
