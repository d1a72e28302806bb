/* The variants of all sources as one module, in the order in which a run calls these. */
#ifndef LINK_LINK_H
#define LINK_LINK_H

#include "model/module.h"

/* Makes the module's kernels from its variants, which must agree, and applies shared(). */
void merge_variants(struct module *module, struct diagnostics *diagnostics);

/* Makes the module's families, whose members must agree. */
void collect_families(struct module *module, struct diagnostics *diagnostics);

/* Fills module->types, makes every use of one type point at one object, and reports a type whose
 * generated names are also a kernel's. Then fills module->globals, and settles their names. */
void collect_types(struct module *module, struct diagnostics *diagnostics);

#endif
