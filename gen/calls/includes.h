/* What callers' includes tell from their text alone, before any parse. */
#ifndef CALLS_INCLUDES_H
#define CALLS_INCLUDES_H

#include "calls/commands.h"
#include "clang/include_path.h"

/* Set `prefixes` and `dependencies`, and zero the rest. It remembers each header that it has read.
 */
struct include_search {
    string_list prefixes;      /* of the stubs' names */
    string_list *dependencies; /* receives every file that is read */
    struct map graphs;
    struct include_path system;
    string_list local_folders; /* the compiler's own that aren't the system's */
    size_t visit;
};

/* False only if neither the file nor any header that it might include names a stub. A call made by
 * pasting tokens still needs the generated header, which names them all. Not thread-safe. */
bool caller_may_call(struct include_search *search, const struct compile_command *command);

/* Lists in the command the user's headers that it may include, which spares its file a second
 * parse. Not thread-safe. */
void expect_headers(struct include_search *search, struct compile_command *command);

#endif
