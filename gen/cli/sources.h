/* The sources that a command line names. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "cli/options.h"
#include "model/module.h"

/* Adds each input to the module, once, with its language and its name. */
void sources_add(struct module *module, const struct options *options,
                 struct diagnostics *diagnostics);

/* The file that --image gives each source, or NULL, by the source's index. */
const char **sources_images(const struct module *module, const struct options *options,
                            struct diagnostics *diagnostics);

#endif
