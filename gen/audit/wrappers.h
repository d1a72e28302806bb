/* The functions that create, set up and launch kernels: the drivers', and those that a config
 * describes. */
#ifndef AUDIT_WRAPPERS_H
#define AUDIT_WRAPPERS_H

#include "model/language.h"
#include "support/diagnostic.h"
#include "support/map.h"

#define ANY_LANGUAGE LANGUAGE_COUNT

enum wrapper_role {
    WRAPPER_FACTORY, /* makes `handle` for the kernel `name` */
    WRAPPER_COPIER,  /* makes `handle` from `kernel` */
    WRAPPER_SETTER,  /* sets one argument */
    WRAPPER_VARARGS, /* sets one for each group of its last arguments */
    WRAPPER_LAUNCHER,
    WRAPPER_PACK_BEGIN, /* these two walk a NAME_args_k */
    WRAPPER_PACK_NEXT,
};

struct wrapper {
    const char *function;
    enum wrapper_role role;
    enum language language;
    size_t arity; /* of a driver's function */
    /* Each is the position of an argument, from 1; or 0. With no `handle`, the result is that. */
    size_t name, handle, kernel, index, size, value, arguments, extra;
    size_t description; /* points to a struct that holds the kernel and the arguments */
    size_t from,
        group; /* where the groups start, and their length; `size` and `value` are in one */
    bool launches;
    bool takes_pointer; /* `value` is the device's pointer itself */
    bool is_any_node; /* the description comes last, and may be of something other than a kernel */
    bool is_obsolete;
    const char *signature; /* how its parameters start, in canonical types */
};

/* Says which kernels a handle can be, where the code doesn't. */
struct name_rule {
    const char *handle; /* a variable or a field */
    const char *file;   /* the end of the launch's path, or NULL */
    string_list patterns;
    struct location where;
};

/* Zeroed, it describes nothing. */
struct config {
    struct map wrappers;
    LIST(struct name_rule) names;
};

void config_read(struct config *config, const char *path, struct diagnostics *diagnostics);

/* NULL if there is none. A pointer's name need only end in the driver's name for the function. */
const struct wrapper *wrapper_named(const struct config *config, const char *name, bool is_pointer);

/* The driver's function that has this canonical type, or NULL. */
const struct wrapper *wrapper_typed(const char *signature);

/* Whether the name has the form that OpenCL and CUDA keep for their own functions. */
bool is_driver_name(const char *name);

bool wrapper_launches(const struct wrapper *wrapper);

#endif
