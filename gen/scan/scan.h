/* Sources to model. */
#ifndef SCAN_SCAN_H
#define SCAN_SCAN_H

#include "annotations/file.h"
#include "clang/database.h"
#include "model/module.h"

struct scan_options {
    string_list flags;                    /* what followed --, for all languages at once */
    struct annotation_file *annotations;  /* or NULL */
    const struct database_entry *command; /* or NULL: its flags follow those, and so prevail */
    bool read_pointees;                   /* give each address its `pointee` */
    bool read_bodies;                     /* fill each OpenCL variant's `body` */
    bool check_bodies;                    /* report the errors in OpenCL bodies */
    bool launched_instances;              /* stub the instances that the source's own code uses */
    bool embed;                           /* fill each OpenCL source's code, proof and options */
    struct text *unit; /* or NULL: gets the text to compile in place of the only source */
};

/* Reports, as [usage], flags that no language's compiler would take. */
void scan_check_flags(const string_list *flags, struct diagnostics *diagnostics);

/* Fills in the source, whose path, name and language are set. Each signature is right, or there is
 * an error. Threads may scan different sources at once. */
void scan_source(struct source *source, const struct scan_options *options,
                 struct diagnostics *diagnostics);

/* Adds the named records and enums that a C header declares, as the host's compiler lays them out,
 * each with its `host_spelling`; a type that has a tag and typedefs is added under each name. */
void scan_host_header(type_list *types, string_list *dependencies, const char *path,
                      const struct scan_options *options, struct diagnostics *diagnostics);

#endif
