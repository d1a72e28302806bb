/* OpenCL C's names for canonical types. A typedef of the user's would follow the device's branch.
 */
#ifndef PROOF_OPENCL_NAMES_H
#define PROOF_OPENCL_NAMES_H

#include "clang/libclang.h"
#include "support/map.h"

/* A source's typedefs of structs and enums, as cursors. A zeroed one is empty. */
struct opencl_names {
    struct map typedefs; /* by opencl_type_key(), the first of each type */
    struct map by_name;
};

/* The cursor must outlive `names`. */
void opencl_names_note_typedef(struct opencl_names *names, const CXCursor *declaration);

/* Tells records and enums apart, whatever their qualifiers. */
const char *opencl_type_key(CXType type);

/* The name of a type that is no pointer or array, without qualifiers; NULL if the end of the source
 * has none for it. */
const char *opencl_base_name(const struct opencl_names *names, CXType type);

/* The alignment under that name, which a typedef's attribute may change. */
long long opencl_alignment(const struct opencl_names *names, CXType type);

/* Declares `declarator` with a type, less its own qualifiers; NULL if the type has no name. */
const char *opencl_declare(const struct opencl_names *names, CXType type, const char *declarator);

/* Whether the word is part of the name of a built-in number or vector. */
bool opencl_is_type_word(const char *word);

/* A kernel's parameter types as clGetKernelArgInfo would give them if none were a typedef: "float*,
 * uint, struct Ray". A struct with no tag is "struct". NULL if there are no parameters. */
const char *opencl_reported_types(CXType function);

#endif
