/* The structs of NVIDIA's headers that all modules share, where other structs get a mirror in each.
 */
#ifndef LINK_VENDOR_TYPES_H
#define LINK_VENDOR_TYPES_H

#include "model/type.h"

struct vendor_type {
    const char *name;   /* what follows kstub_ and kstub_mem_: "fp8_e4m3" */
    const char *advice; /* how a C program comes by a value of it */
};

/* NULL unless the type has both the name and the layout of one, and no host header declares it. */
const struct vendor_type *vendor_type_of(const struct type *type);

#endif
