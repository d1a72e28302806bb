/* One parse of a source with its probes, and the declarations and files in it. */
#ifndef SCAN_READING_H
#define SCAN_READING_H

#include "clang/lexer.h"
#include "scan/probe.h"

struct source_file {
    CXFile file;
    const char *path;
    const char *text; /* libclang's; the source's own ends before its probes */
    size_t size;
    struct tokens tokens; /* see reading_tokens() */
    unsigned first_inclusion, marked_inclusion;
};

typedef LIST(struct source_file) file_list;

struct reading {
    const struct setup *setup;
    struct probes probes;
    struct parsed parsed;

    /* All at namespace scope, namespaces and the instances of function templates among them. */
    cursor_list declarations;
    error_list errors; /* but for those of probes */
    struct map files;

    struct map *macros;        /* for macros_expand(), once it needs them */
    struct diagnostics doubts; /* annotation_crosses()'s warnings */
};

/* Parses nothing yet, so that probes which are known beforehand can go in the first parse. */
struct reading reading_start(const struct setup *setup);

/* Parses, and calls `read`, again and again until that asks for no new probe or returns false.
 * Only the last call's diagnostics are kept. The last parse stays until reading_end(). */
typedef bool reading_step(struct reading *reading, void *context, struct diagnostics *diagnostics);
void reading_run(struct reading *reading, reading_step *read, void *context,
                 struct diagnostics *diagnostics);
void reading_end(struct reading *reading);

/* NULL for text that is in no file. */
struct source_file *reading_file(struct reading *reading, CXFile file);

/* Whether the text has those bytes anywhere, which is far cheaper to learn than its tokens. */
bool source_file_mentions(const struct source_file *file, const char *part);

/* Those that are neither built in nor system headers. */
file_list reading_user_files(struct reading *reading);

/* Tokens are marked inactive as they were the first time that the file was included. */
struct tokens *reading_tokens(struct reading *reading, struct source_file *file);

/* Marks them for another inclusion. The caller goes back to FIRST_INCLUSION when it is done. */
void reading_mark_inactive(struct reading *reading, struct source_file *file, unsigned inclusion);

/* Whether a later inclusion takes a branch that the first one skipped. */
bool reading_active_later(struct reading *reading, const struct source_file *file, unsigned offset);

/* A word in a #pragma GCC poison, which no text after the source may use. */
struct poisoned_word {
    const char *text;
    struct location where;
};

typedef LIST(struct poisoned_word) poisoned_list;

poisoned_list reading_poisoned_words(struct reading *reading);

#endif
