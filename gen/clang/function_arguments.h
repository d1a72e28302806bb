/* Template arguments that are themselves instances of function templates. */
#ifndef CLANG_FUNCTION_ARGUMENTS_H
#define CLANG_FUNCTION_ARGUMENTS_H

#include "clang/libclang.h"

/* The symbol of a C++ function as a declaration, in the C++ library's own dialect; or "". */
const char *function_demangled(CXCursor function);

/* clang prints the argument &f<float> as "&f", and has no call that gives it. This finds the
 * instance by `printed`, and by the same argument in function_demangled()'s text. It returns a null
 * cursor if the argument is no such thing. */
CXCursor function_argument_find(CXTranslationUnit unit, const char *printed, const char *demangled);

#endif
