/* The parts of the CUDA scanner. */
#ifndef SCAN_CUDA_CUDA_H
#define SCAN_CUDA_CUDA_H

#include "scan/cuda/toolkit.h"
#include "scan/scanner.h"

/* What stands for the headers that nvcc includes unasked. */
enum prelude {
    PRELUDE_OWN,      /* stand-ins, for the C++ library too: fast, and enough for most */
    PRELUDE_BARE,     /* keywords alone, for a source that declares float4 and kin itself */
    PRELUDE_STANDARD, /* our own, and the C++ library's headers */
    PRELUDE_TOOLKIT,
    PRELUDE_COMPILING, /* all that clang compiles with: for bodies, where there is no toolkit */
};

/* The `own` of each setup that this scanner parses. */
struct cuda_setup {
    struct toolkit toolkit;
    enum prelude prelude;
    const char *architecture; /* "75" */
};

/* Whether the flags show that clang compiles the source, and not nvcc. */
bool cuda_is_for_clang(const struct flags *flags);

/* As "NAME=VALUE", for a toolkit of that version. */
string_list cuda_version_macros(unsigned version);

struct compiler *cuda_compiler(const struct setup *setup);
const char *cuda_target_problem(const struct target *target);

/* Whether the parse has stand-ins for the standard library's headers. */
bool cuda_has_standard_stand_ins(const struct setup *setup);

void cuda_add_arguments(struct parse_request *request, const struct setup *setup);

/* Tries the fastest prelude first, and the fuller ones only where that isn't enough. */
struct attempt *cuda_attempt(const struct setup *setup);

/* The same for one architecture. */
struct attempt *cuda_attempt_for(const struct setup *setup, struct cuda_setup cuda);

/* Scans for the flags' other architectures, if the source can tell them apart. Reports each kernel
 * that differs between them, and adds to the source those that the first lacks. */
void cuda_add_architectures(struct attempt *first, struct diagnostics *diagnostics);

/* An #if on a macro of a header that is missing, or has a stand-in, takes a branch without any
 * error, and perhaps the wrong one. Reports the first such test in the user's files, and returns
 * whether there is none. */
bool cuda_check_conditions(struct reading *reading, struct diagnostics *diagnostics);

/* Takes from the attempt, with a note, each variable that a unit must leave alone. */
void cuda_drop_unprovable_globals(struct attempt *attempt, struct diagnostics *diagnostics);

#endif
