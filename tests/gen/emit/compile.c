#include "compile.h"

void assert_compiles(const char *file)
{
    const char *const compilers[] = {"gcc", find_clang()};
    const char *const languages[] = {"c -std=c11 -Wdeclaration-after-statement", "c++ -std=c++17"};
    size_t language_count = strstr(file, ".kstub.c") ? 1 : 2;
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; j < language_count; j++)
            assert_success(run("%s -x %s -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror "
                               "-fsyntax-only" INCLUDE_RUNTIME "'%s'",
                               compilers[i], languages[j], file));
}
