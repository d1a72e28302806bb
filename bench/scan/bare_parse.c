/* usage: bare_parse RESOURCE_INCLUDE FILE.cl...
 *
 * The least that any reader of OpenCL signatures must do: parse each file with bodies skipped. */
#include <clang-c/Index.h>

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    if (count < 3) {
        fputs("usage: bare_parse RESOURCE_INCLUDE FILE.cl...\n", stderr);
        return EXIT_FAILURE;
    }
    const char *flags[] = {"-x",      "cl",     "-cl-std=CL1.2", "-w",
                           "-target", "spir64", "-isystem",      arguments[1]};
    CXIndex index = clang_createIndex(0, 1);
    unsigned problems = 0;
    for (int i = 2; i < count; i++) {
        CXTranslationUnit unit =
            clang_parseTranslationUnit(index, arguments[i], flags, sizeof flags / sizeof *flags,
                                       NULL, 0, CXTranslationUnit_SkipFunctionBodies);
        problems += unit ? clang_getNumDiagnostics(unit) : 1;
        clang_disposeTranslationUnit(unit);
    }
    clang_disposeIndex(index);
    return problems ? EXIT_FAILURE : EXIT_SUCCESS;
}
