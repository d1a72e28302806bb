#ifndef TESTS_EMIT_COMPILE_H
#define TESTS_EMIT_COMPILE_H

#include "support/scratch.h"

/* The file must compile without a warning as C11, and as C++17 too unless it is a NAME.kstub.c,
 * under gcc and clang. */
void assert_compiles(const char *file);

#endif
