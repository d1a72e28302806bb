/* Model to text. The text of the generated files is in templates/. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "model/module.h"

/* NAME.kstub.h and NAME.kstub.c. Two threads may make them at once. */
const char *emit_header(const struct module *module, struct diagnostics *diagnostics);
const char *emit_source(const struct module *module, struct diagnostics *diagnostics);

/* What `kstubgen scan` prints. */
const char *emit_table(const struct module *module);

#endif
