/* How clang is to parse one file. */
#ifndef SCAN_SETUP_H
#define SCAN_SETUP_H

#include "clang/compiler.h"
#include "scan/scan.h"

struct setup {
    const struct scanner *scanner;
    const struct scan_options *options;
    const char *path;
    struct source *source; /* NULL for a host header */
    struct text text;
    struct flags flags;
    struct target target;
    struct compiler *compiler; /* NULL if libclang's own macros will do */
    bool has_commands_includes;
    const struct launches *launches; /* or NULL: the instances to read besides those asked for */
    const void *own;                 /* the scanner's, where it tries a source in several ways */
    bool is_like_a_driver; /* a parse has the errors that a device's compiler would give */
};

/* Reads the file, or reports why not and returns false. `what` is its name in messages. */
bool setup_start(struct setup *setup, enum language language, const char *path, const char *what,
                 const struct scan_options *options, struct diagnostics *diagnostics);

/* For a file that libclang couldn't read as the real compiler would. Leaves out the files that its
 * command includes by force, which may not have been made yet; or else that compiler's macros,
 * which may open code for it alone. Returns false if nothing is left to try. The compiler's proof
 * will tell whether a signature depended on either. */
bool setup_fall_back(struct setup *setup);

/* Whether the files that were read hold stubs, which a forced include brought. */
bool setup_forced_stubs(const struct setup *setup, const string_list *files);

/* The request for the file as it is on disk, with bodies skipped. */
struct parse_request setup_request(const struct setup *setup);

/* Parses the file whole, and with no probes. */
bool setup_parse_bodies(struct parsed *parsed, const struct setup *setup,
                        struct diagnostics *diagnostics);

#endif
