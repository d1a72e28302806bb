/* Lets the user's files see the version macros of the compiler that builds them.
 *
 * The system's headers must go on seeing libclang's, or they would use what only gcc can parse. So
 * in the user's files each such macro is replaced by an alias of the same length, which has the
 * real compiler's value. That compiler is run only if some file uses one of the macros. A
 * macro whose body is a #pragma, which only nvcc allows, is emptied in the same pass. */
#ifndef CLANG_COMPILER_H
#define CLANG_COMPILER_H

#include "clang/target.h"

/* It remembers what earlier parses found, so it serves one source and one thread. */
struct compiler;

/* The program to assume for the target. NULL stands for MSVC, which has none of gcc's and clang's
 * macros and so needn't be run. */
const char *compiler_usual(const struct target *target, const char *on_unix);

/* `program` is the compiler to ask unless the flags name one. */
struct compiler *compiler_new(const struct flags *flags, const struct target *target,
                              const char *program);

/* Adds a way to make it print its macros: the arguments before "-E /dev/null". The first way that
 * works counts. */
#define COMPILER_ADD_WAY(compiler, ...)                                                            \
    compiler_add_way(compiler, (const char *const[]){__VA_ARGS__, NULL})
void compiler_add_way(struct compiler *compiler, const char *const *arguments);

/* Adds the ways of gcc and clang. */
void compiler_add_usual_ways(struct compiler *compiler, bool is_cxx);

/* A macro that counts unless the compiler says otherwise, as "NAME=VALUE". */
void compiler_assume(struct compiler *compiler, const char *definition);

/* False only if the text has nothing that needs an alias. */
bool text_may_test_compiler(const char *text, size_t size);

/* Tells of a header of the user's that the source may include. One that a parse finds unannounced,
 * and that uses the macros, costs another parse. `text` is NULL if it can't use any. */
void compiler_expect(struct compiler *compiler, const char *path, const char *text);

/* Even if -isystem names it, a folder may be the system's or the toolkit's. */
bool folder_is_users(const char *folder);

/* As libclang_parse(), which is all that it does if `compiler` is NULL. */
bool compiler_parse(struct compiler *compiler, struct parsed *parsed,
                    const struct parse_request *request, struct diagnostics *diagnostics);

/* Whether any parse so far has differed from libclang_parse()'s. */
bool compiler_made_difference(const struct compiler *compiler);

/* Reports a compiler that was needed and didn't answer. `compiler` may be NULL. */
void compiler_report(const struct compiler *compiler, struct diagnostics *diagnostics);

#endif
