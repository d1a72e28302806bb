/* The languages that kernels are written in. What differs between them is a member of this table,
 * or of the scanner's in scan/scanner.h, so that no stage has to ask which one it has. */
#ifndef MODEL_LANGUAGE_H
#define MODEL_LANGUAGE_H

#include <stdbool.h>
#include <stddef.h>

/* A kernel takes its documentation and its parameters' names from the first that has them. */
enum language {
    LANGUAGE_CUDA,
    LANGUAGE_OPENCL,
    LANGUAGE_HOST,
    LANGUAGE_COUNT
};

/* How a source's code reaches the runtime. */
enum code_origin {
    CODE_IMAGE,  /* the build compiles it, and --image embeds the result */
    CODE_TEXT,   /* its text is embedded, for the device's compiler */
    CODE_LINKED, /* it is compiled into the program, and called through a thunk */
};

/* How a kernel gets the memory that shared() describes. */
enum shared_style {
    SHARED_IN_BLOCK,     /* as parts of one block, which it finds by counting */
    SHARED_AS_PARAMETER, /* through a parameter whose type says that it is shared */
    SHARED_AS_POINTER,   /* through a parameter that is an ordinary pointer */
};

struct language_facts {
    const char *name;         /* in manifests, and after -X */
    const char *title;        /* in messages */
    const char *option;       /* after -x */
    const char *extensions;   /* in lower case, with a space before and after each */
    const char *kernel_words; /* likewise: a declaration that has one of these is a kernel's */
    enum code_origin code;
    const char *format;   /* of that code: a kstub_format, without KSTUB_FORMAT_ */
    const char *backends; /* those that take that format, as a selector */
    const char *emulator; /* the back end that takes what --emulate makes, or NULL */

    enum shared_style shared;
    const char *shared_parameter; /* what a message calls such a parameter */

    /* Devices differ in the size of bool and size_t, and their memory has no host address. */
    bool has_portable_params;
    bool has_vulkan_route; /* clspv compiles it */

    /* The bytes of parameters that every device takes, and that any does; 0 for no limit. */
    size_t guaranteed_bytes, most_bytes;
    const char *beyond_guaranteed; /* what a kernel needs if it takes more */
};

extern const struct language_facts languages[LANGUAGE_COUNT];

/* By its `name`; LANGUAGE_COUNT if none has that, or for NULL. */
enum language language_named(const char *name);

#endif
