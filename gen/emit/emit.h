/* Model to text. The text of the generated files is in templates/. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "model/module.h"

struct stubs {
    const char *header, *source; /* NAME.kstub.h and NAME.kstub.c */
};

struct stubs emit_stubs(const struct module *module, struct diagnostics *diagnostics);

/* What `kstubgen scan` prints. */
const char *emit_table(const struct module *module);

#endif
