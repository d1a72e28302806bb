/* What every user of libclang needs: parsing, strings, locations and dependencies. */
#ifndef CLANG_LIBCLANG_H
#define CLANG_LIBCLANG_H

#include "support/diagnostic.h"
#include "support/embedded.h"

#include <clang-c/Index.h>
#include <limits.h>

/* The folder, which is on no disk, that holds the files built into the generator. */
#define BUILT_IN_FOLDER "/<kstubgen>"

/* Where <kstub/...> is found, unless the user's flags lead to another copy first. */
#define BUILT_IN_RUNTIME_FOLDER BUILT_IN_FOLDER "/include"

typedef LIST(struct CXUnsavedFile) unsaved_list;
typedef LIST(CXCursor) cursor_list;
typedef LIST(void) error_list; /* of CXDiagnostic */

struct parse_request {
    const char *path;
    string_list arguments; /* clang's, without the program's name and the path */
    unsigned options;      /* CXTranslationUnit_Flags; KeepGoing is always added */
    unsaved_list files;    /* read in place of the disk's; `path` may be among them */
    /* The unit's children then include each instance of a function template. */
    bool with_instantiations;
};

struct parsed {
    CXIndex index;
    CXTranslationUnit unit;
};

/* Adds each of the strings to the request's arguments. */
#define REQUEST_ADD(request, ...) request_add(request, (const char *const[]){__VA_ARGS__, NULL})
void request_add(struct parse_request *request, const char *const *arguments);

/* Adds one file, or a table of them under `folder`. The bytes aren't copied. */
struct CXUnsavedFile *unsaved_add(unsaved_list *files, const char *path, const char *bytes,
                                  size_t size);
void unsaved_add_embedded(unsaved_list *files, const char *folder,
                          const struct embedded_file *table);

/* Parses with no limit on errors, and with the compiler's own headers and <kstub/...> on the path.
 * Errors in the text are left in the unit for the caller to judge. Reports, and returns false, if
 * there is no unit at all: libclang crashed, or refused the flags. Any thread may call it. */
bool libclang_parse(struct parsed *parsed, const struct parse_request *request,
                    struct diagnostics *diagnostics);

/* Takes a zeroed one too, and leaves it so. */
void libclang_dispose(struct parsed *parsed);

/* Runs the indexer over the unit. `options` are CXIndexOptFlags. */
void libclang_index(const struct parsed *parsed, IndexerCallbacks callbacks, void *context,
                    unsigned options);

/* Copies the string to the arena and disposes of it. Never NULL. */
const char *libclang_string(CXString string);
const char *libclang_spelling(CXCursor cursor);
const char *libclang_type_text(CXType type);
const char *libclang_path(CXFile file);
const char *libclang_message(CXDiagnostic diagnostic);

/* The token at the location after macro expansion, or "". Moves the location to where that token is
 * written out, which may be in a macro's definition. */
const char *libclang_token(CXTranslationUnit unit, CXSourceLocation *location);

/* Inside a macro, each gives the place of the argument that the token came from, or else of the
 * macro's use. A range is underlined if it stays on one line; a cursor's name is. */
struct location libclang_location(CXSourceLocation location);
struct location libclang_range_location(CXSourceRange range);
struct location libclang_cursor_location(CXCursor cursor);

cursor_list libclang_children(CXCursor parent);
error_list libclang_errors(CXTranslationUnit unit);

/* Reports one of clang's diagnostics under `rule`, with its notes. */
struct diagnostic *libclang_report(struct diagnostics *diagnostics, enum rule rule,
                                   CXDiagnostic diagnostic);

/* One of the times that the preprocessor entered a file. */
struct inclusion {
    CXFile file;
    const char *path;
    CXSourceLocation *stack; /* the #include directives that led there, innermost first */
    unsigned depth;
};

typedef LIST(struct inclusion) inclusion_list;
inclusion_list libclang_inclusions(CXTranslationUnit unit);

/* Adds the files on disk that the unit read and the list lacks, the main one first. */
void libclang_dependencies(string_list *dependencies, CXTranslationUnit unit);

bool libclang_is_built_in(const char *path);

/* The file at that path under BUILT_IN_RUNTIME_FOLDER, or NULL. */
const struct embedded_file *libclang_runtime_header(const char *path);

/* The library that is loaded, which needn't be the one that was linked against. It has plain
 * arrays, since it outlives the arena. */
struct libclang {
    unsigned major;
    char description[256];           /* its own, of its version */
    char resource_include[PATH_MAX]; /* the folder of its <stddef.h> and OpenCL headers, or "" */
};

const struct libclang *libclang_library(void);

#endif
