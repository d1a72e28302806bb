/* The user's compiler flags, sorted by the languages that take them. */
#ifndef SCAN_FLAGS_H
#define SCAN_FLAGS_H

#include "model/module.h"

struct flags {
    string_list arguments;     /* clang's spelling of those that can change a signature */
    string_list program;       /* OpenCL: the same, and the options for the device's compiler */
    string_list architectures; /* CUDA: each once, as "75" or "90a" */
    string_list files;         /* those that flags were read from */
    const char *standard;      /* "c++17", "CL2.0", or NULL */
    const char *toolkit;       /* CUDA: what --cuda-path says, or NULL */
};

/* Flags that no compiler takes are reported, if there are `diagnostics`, and left out. */
struct flags flags_for(enum language language, const string_list *words,
                       struct diagnostics *diagnostics);

#endif
