/* A definition after `--` reaches every language, though it may be meant for one. */
#ifndef SCAN_STRAY_MACRO_H
#define SCAN_STRAY_MACRO_H

#include "scan/setup.h"

/* For a file that has errors. If it parses once one of the definitions for all languages is left
 * out, adds a note that says how to aim that definition. */
void stray_macro_note(const struct setup *setup, struct diagnostics *diagnostics);

#endif
