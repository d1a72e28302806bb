/* The `kstub-allow` comments of a caller. */
#ifndef CALLS_ALLOWANCES_H
#define CALLS_ALLOWANCES_H

#include "clang/libclang.h"
#include "model/call.h"
#include "support/map.h"

/* Zeroed but for `all`, and for `unit` if the files are to be read as that has them. */
struct comment_reader {
    CXTranslationUnit unit;
    allowance_list *all; /* receives every allowance of each file that is read */
    struct map files;
};

/* Adds the allowances in comments on the lines from `first` to `last` of the file, and
 * in the comments that stand alone just above them. A `last` of 0 asks for the latter only. */
void add_allowances(allowance_list *allowances, struct comment_reader *reader, const char *path,
                    unsigned first, unsigned last);

#endif
