/* Translates clang's PTX to C, for the emulator. read/ turns the text into a ptx_module, lower/
 * turns each instruction into steps of C, and the files here put those together. */
#ifndef EMULATE_EMULATE_H
#define EMULATE_EMULATE_H

#include "support/diagnostic.h"

struct emulated_kernel {
    const char *entry;  /* its symbol in the PTX */
    const char *symbol; /* the one by which the stubs ask for it */
    const char *name;   /* for messages */
    bool may_be_absent; /* from the PTX, which is for an architecture that may lack it */
};

struct emulated_global {
    const char *entry, *symbol; /* likewise */
};

struct emulation {
    const char *path, *text; /* of the PTX, which ends in a NUL */
    const char *name;        /* of the kstub_emulated_module, which starts every other C name */
    LIST(struct emulated_kernel) kernels;
    LIST(struct emulated_global) globals; /* the PTX may lack some */
};

/* Reports PTX that wasn't made by clang from our own headers, and returns false. */
bool emulate_accepts(const char *path, const char *text, struct diagnostics *diagnostics);

/* The name of a function that the PTX calls and that only the emulator has, or NULL. */
const char *emulate_find_supplied(const char *text);

/* Returns the C, to follow <kstub/emulated/kernel.h>; or NULL after an error. A kernel that can't
 * be translated gets a warning, and a row that says why. */
const char *emulate_translate(const struct emulation *emulation, struct diagnostics *diagnostics);

#endif
