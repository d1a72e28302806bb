/* The cache of program binaries. It only ever saves time: where something here fails, the program
 * is built from its text, so nothing here reports an error. */
#ifndef RUNTIME_OPENCL_CACHE_H
#define RUNTIME_OPENCL_CACHE_H

#include "backends/opencl/opencl_backend.h"
#include "platform/platform.h"

/* One program's place in the cache. */
struct kstub_cache_slot {
    const kstub_module *module;
    const struct kstub_program *program;
    char *key; /* everything that decides what a build gives; NULL if the program isn't cached */
    size_t key_size;
    char *path;
};

/* `options` are the generator's and the load's. */
struct kstub_cache_slot kstub_cache_open(const kstub_module *module,
                                         const struct kstub_program *program, const char *options);
void kstub_cache_close(struct kstub_cache_slot *slot);

/* A built program, or NULL. Closes the slot if its entry says that the program can't be cached. */
cl_program kstub_cache_fetch(struct kstub_cache_slot *slot);

/* Keeps a program that passed its proof when it was built with `options`. */
void kstub_cache_store(const struct kstub_cache_slot *slot, cl_program built, const char *options);

/* The rest is what the files of this folder share. */

/* Sets the slot's key, unless the flags or the text make a build depend on more than a key holds.
 */
void kstub_cache_make_key(struct kstub_cache_slot *slot, const char *options);

/* What is stored under a key. */
struct kstub_cache_entry {
    const char *options;       /* those that the binary was built with */
    struct kstub_bytes binary; /* empty for a program that includes files */
};

/* The file that holds the entry of the slot's key. The caller frees it. */
char *kstub_cache_entry_path(const struct kstub_cache_slot *slot);

/* Returns the memory that `entry` points into, for the caller to free. NULL unless the file is
 * whole, and has this very key. */
void *kstub_cache_entry_read(const struct kstub_cache_slot *slot, struct kstub_cache_entry *entry);
void kstub_cache_entry_write(const struct kstub_cache_slot *slot,
                             const struct kstub_cache_entry *entry);

/* Whether none of the flags can make the compiler read a file that the text doesn't ask for. */
bool kstub_cache_takes_flags(const char *flags);

/* A copy of the text, for the caller to free, with every line that ends in a backslash joined to
 * the next. */
char *kstub_cache_join_lines(const char *text);

/* Whether joined text may ask for the time, or whether a file exists. */
bool kstub_cache_asks_outside(const char *joined);

/* Turns each directive of joined text that would read a file into #error. False if it has none. */
bool kstub_cache_forbid_includes(char *joined);

#endif
