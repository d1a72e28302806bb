/* Files built into the binary by kstub_embed_files(). A table ends with a NULL name. */
#ifndef SUPPORT_EMBEDDED_H
#define SUPPORT_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *name;
    const char *bytes; /* followed by a NUL */
    size_t size;
};

/* NULL if the table has no such file. */
const struct embedded_file *embedded_find(const struct embedded_file *table, const char *name);

#endif
