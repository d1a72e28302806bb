/* The module as JSON: NAME.kstub.json. docs/manifest.md describes the format. */
#ifndef MODEL_MANIFEST_H
#define MODEL_MANIFEST_H

#include "model/module.h"

enum {
    MANIFEST_FORMAT = 1
};

/* The file's text, ending in a newline. */
const char *manifest_write(const struct module *module);

#endif
