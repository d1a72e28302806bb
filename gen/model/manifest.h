/* The module as JSON: NAME.kstub.json. docs/manifest.md describes the format. */
#ifndef MODEL_MANIFEST_H
#define MODEL_MANIFEST_H

#include "model/module.h"

/* The file's text, ending in a newline. */
const char *manifest_write(const struct module *module);

#endif
