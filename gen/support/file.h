/* Reading input files, and their paths. */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/diagnostic.h"
#include "support/text.h"

/* Reads a whole file of at most `limit` bytes. Otherwise reports why, calling the file `what`
 * ("source", "image"), and returns false. With no `diagnostics` it fails in silence. */
bool file_read(struct text *content, const char *path, size_t limit, const char *what,
               struct diagnostics *diagnostics);

/* Whether the file can be read, and has just that content. */
bool file_equals(const char *path, const char *content);

/* What follows the last slash. */
const char *path_base_name(const char *path);

/* What precedes the last slash, or ".". */
const char *path_folder(const char *path);

/* The base name up to its first dot, with '_' for whatever can't be in an identifier. */
const char *path_identifier(const char *path);

/* Absolute and without links; `path` itself if there is no such file. */
const char *path_real(const char *path);

/* The same for its folder alone, since a link's own place decides what its quoted includes mean. */
const char *path_in_real_folder(const char *path);

/* As path_real(), for a file that needn't exist yet: its deepest folder that does is made real. */
const char *path_real_so_far(const char *path);

/* Whether it can stand between the quotes of an #include. */
bool path_suits_include(const char *path);

/* Whether the paths are equal, or lead to one file. */
bool path_same(const char *a, const char *b);

/* `path` as seen from `folder`, which may be NULL. */
const char *path_from(const char *folder, const char *path);

/* Whether it leads to a regular file, which unlike a pipe can be read twice and never blocks. */
bool path_is_regular(const char *path);

/* Whether it is named as NAME.kstub.h is. */
bool path_is_generated_header(const char *path);

#endif
