/* Model to text. The text of the generated files is in templates/. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "model/module.h"

/* Comes first. Gives the module its fingerprint, and its fields their C names. */
void emit_prepare(struct module *module);

/* NAME.kstub.h and NAME.kstub.c. Two threads may make them at once. */
const char *emit_header(const struct module *module, struct diagnostics *diagnostics);
const char *emit_source(const struct module *module, struct diagnostics *diagnostics);

/* The file to compile in place of a source of linked code. */
const char *emit_unit(const struct module *module, const struct source *source,
                      struct diagnostics *diagnostics);

/* What `kstubgen scan` prints. */
const char *emit_table(const struct module *module);

#endif
