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
    const char *symbol = libclang_string(clang_Cursor_getMangling(function));
    char *text = demangle ? demangle(symbol, NULL, NULL, &status) : NULL;
    const char *copy = text ? spell_tidy(string_copy(text)) : "";
    free(text);
    return copy;
}

struct search {
    const char *name, *demangled;
    CXCursor found;
    size_t length; /* of its text: a shorter match is an argument of the argument */
};

static enum CXChildVisitResult try_function(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct search *search = data;
    if (cursor_is_scope(cursor))
        return CXChildVisit_Recurse;
    if (cursor.kind != CXCursor_FunctionDecl ||
        clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor)) ||
        !string_equal(libclang_spelling(cursor), search->name))
        return CXChildVisit_Continue;
    const char *text = function_demangled(cursor);
    if (strlen(text) > search->length && strstr(search->demangled, text)) {
        search->found = cursor;
        search->length = strlen(text);
    }
    return CXChildVisit_Continue;
}

CXCursor function_argument_find(CXTranslationUnit unit, const char *printed, const char *demangled)
{
    const char *colon = strrchr(printed, ':');
    struct search search = {colon ? colon + 1 : printed + 1, demangled, clang_getNullCursor(), 0};
    if (strchr(demangled, '<'))
        clang_visitChildren(clang_getTranslationUnitCursor(unit), try_function, &search);
    return search.found;
}
