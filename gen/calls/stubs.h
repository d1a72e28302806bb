/* The stubs that modules declare, and how the walker knows them in a caller. */
#ifndef CALLS_STUBS_H
#define CALLS_STUBS_H

#include "calls/walk.h"
#include "model/module.h"

struct stub {
    const struct module *module;
    const char *kernel; /* or family */
    const char *manifest;
    const struct family *family; /* that the kernel is a member of, or NULL */
    bool is_family, is_launch;
    size_t leading;    /* how many parameters of the stub's own come before `params` */
    param_list params; /* those that a call passes */
    param_list sized;  /* those that it leaves out */
    struct location where;
};

/* Zeroed, it is empty. */
struct stub_table {
    struct map by_name; /* "blas_launch_saxpy" */
    string_list names;
    string_list prefixes; /* "blas_launch_" and "blas_pack_", for each module */
};

/* Adds the stubs of a module that was read from `manifest`, or reports why it can't. */
void stubs_add(struct stub_table *stubs, const struct module *module, const char *manifest,
               struct diagnostics *diagnostics);

/* Selects the stubs, and those of the same modules that only a stale header declares. */
struct walk_client stubs_client(struct stub_table *stubs);

#endif
