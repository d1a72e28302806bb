#include "clang/function_arguments.h"

#include "clang/cursors.h"
#include "clang/spelling.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

const char *function_demangled(CXCursor function)
{
    /* From whichever C++ library libclang has brought along. */
    char *(*demangle)(const char *, char *, size_t *, int *);
    *(void **)&demangle = dlsym(RTLD_DEFAULT, "__cxa_demangle");
    int status;
    const char *symbol = cursor_symbol(function);
    char *text = demangle ? demangle(symbol, NULL, NULL, &status) : NULL;
    const char *copy = text ? spell_tidy(string_copy(text)) : "";
    free(text);
    return copy;
}

CXCursor function_argument_find(CXTranslationUnit unit, const char *printed, const char *demangled)
{
    const char *colon = strrchr(printed, ':'), *name = colon ? colon + 1 : printed + 1;
    CXCursor found = clang_getNullCursor();
    if (!strchr(demangled, '<'))
        return found;
    size_t length = 0; /* of its text: a shorter match is an argument of the argument */
    cursor_list functions = cursor_functions(unit);
    FOR_EACH (CXCursor, function, functions) {
        if (function->kind != CXCursor_FunctionDecl || !cursor_is_instance(*function) ||
            !string_equal(libclang_spelling(*function), name))
            continue;
        const char *text = function_demangled(*function);
        if (strlen(text) > length && strstr(demangled, text)) {
            found = *function;
            length = strlen(text);
        }
    }
    return found;
}
