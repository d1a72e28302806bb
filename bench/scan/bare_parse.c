/* usage: bare_parse whole|signatures RESOURCE_INCLUDE FILE.cl...
 *
 * Parses each file and does nothing else. With `signatures`, libclang skips the functions' bodies,
 * which is the least that any reader of signatures must do. */
#include <clang-c/Index.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments)
{
    if (count < 4) {
        fputs("usage: bare_parse whole|signatures RESOURCE_INCLUDE FILE.cl...\n", stderr);
        return EXIT_FAILURE;
    }
    const char *flags[] = {"-x",      "cl",     "-cl-std=CL1.2", "-w",
                           "-target", "spir64", "-isystem",      arguments[2]};
    unsigned options =
        strcmp(arguments[1], "signatures") == 0 ? CXTranslationUnit_SkipFunctionBodies : 0;
    CXIndex index = clang_createIndex(0, 1);
    unsigned problems = 0;
    for (int i = 3; i < count; i++) {
        CXTranslationUnit unit = clang_parseTranslationUnit(
            index, arguments[i], flags, sizeof flags / sizeof *flags, NULL, 0, options);
        problems += unit ? clang_getNumDiagnostics(unit) : 1;
        clang_disposeTranslationUnit(unit);
    }
    clang_disposeIndex(index);
    return problems ? EXIT_FAILURE : EXIT_SUCCESS;
}
