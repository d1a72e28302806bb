/* The structs of NVIDIA's headers that all modules share, where other structs get a mirror in each.
 */
#ifndef LINK_VENDOR_TYPES_H
#define LINK_VENDOR_TYPES_H

#include "model/module.h"

struct vendor_type {
    const char *tag;    /* what follows kstub_ and kstub_mem_: "fp8_e4m3", "tensor_map_64" */
    const char *advice; /* how a C program comes by a value of it */
    const char *alias;  /* the tag without the alignment, if it has one: "tensor_map"; or NULL */
};

/* NULL unless the type has both the name and the layout of one, and no host header declares it. */
const struct vendor_type *vendor_type_of(const struct type *type);

/* What c_param_type() expands to, for a parameter that has a vendor's type. */
const char *vendor_param_type(const struct param *param);

#endif
