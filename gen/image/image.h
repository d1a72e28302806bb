/* What can be read of a CUDA image: PTX, a cubin, or a fatbin of those. */
#ifndef IMAGE_IMAGE_H
#define IMAGE_IMAGE_H

#include "image/fingerprint.h"
#include "support/diagnostic.h"

enum image_param_class {
    IMAGE_UNTYPED, /* a cubin records only sizes */
    IMAGE_BITS,    /* .b32 and kin, which say nothing more */
    IMAGE_INTEGER,
    IMAGE_FLOAT,
    IMAGE_AGGREGATE,
};

struct image_param {
    enum image_param_class class;
    uint64_t size;
    struct location where;
};

/* A function or a variable that the code declares, and leaves to a link. */
struct image_import {
    const char *symbol;
    bool is_used;
    bool is_tolerated; /* a variable in PTX, which the driver's compiler defines if nothing has */
};

#define UNKNOWN_FORMAT "is in a format that kstubgen can't read"

/* A variable that the image defines, in global or constant memory. */
struct image_variable {
    const char *symbol;
    uint64_t size;
};

/* A member of a fatbin, or the whole of any other image. */
struct image_member {
    const char *label;   /* "its cubin for sm_80"; NULL if it is the whole */
    const char *problem; /* why it wasn't read, as it reads after the label; or NULL */
    LIST(struct image_entry) entries;
    LIST(struct image_variable) variables;
    struct fingerprint fingerprint;
    string_list failed_claims; /* the symbols that start with FAILED_CLAIM_PREFIX */
    LIST(struct image_import) imports;
    bool is_relocatable; /* a cubin that hasn't been linked */
};

/* A kernel that the image defines. */
struct image_entry {
    const char *symbol;
    struct image_member *member;
    struct location where;
    bool has_params; /* false if a cubin records them in a way that we don't know */
    LIST(struct image_param) params;
    uint64_t max_threads; /* .maxntid, or 0 */
};

struct image {
    const char *path;
    LIST(struct image_member) members;
};

/* Each fills in its first argument, or reports why the bytes are no such thing and returns false. A
 * NUL must follow the bytes. */
bool image_read(struct image *image, const char *bytes, size_t size,
                struct diagnostics *diagnostics);
bool ptx_read(struct image_member *member, const char *path, const char *text,
              struct diagnostics *diagnostics);

/* Whether the text, which ends in a NUL, starts as PTX must. */
bool ptx_recognise(const char *text);

/* Fills in the member; or returns what is wrong with the cubin, as in "is cut short". */
const char *cubin_read(struct image_member *member, const char *path, const char *bytes,
                       size_t size);

/* A member of a fatbin, and its bytes after decompression. It has none if it has a `problem`. */
struct fatbin_part {
    struct image_member *member;
    const char *bytes;
    size_t size;
};

typedef LIST(struct fatbin_part) fatbin_part_list;

/* Lists the members; or returns what is wrong with the fatbin. */
const char *fatbin_open(fatbin_part_list *parts, const char *bytes, size_t size);

/* From the symbol that clang gives the internal function `name`, the one that nvcc gives it. */
const char *image_symbol_of_nvcc(const char *symbol, const char *name);

/* Likewise for an internal variable. */
const char *image_variable_of_nvcc(const char *symbol, const char *name);

/* Whether clang's symbol has a part that other compilers spell differently: an unnamed namespace,
 * or nullptr. */
bool image_symbol_varies(const char *symbol);

/* Whether the symbol spells the last name in `qualified`, such as the k of ns::k<int>. */
bool image_symbol_has_name(const char *symbol, const char *qualified);

/* Compilers decorate the symbol of a kernel with internal linkage each in its own way. This is the
 * symbol without that. */
const char *image_symbol_plain(const char *symbol);

/* nvcc also moves static functions and types into a namespace, which changes the nesting and the
 * back references around them. This leaves out the nesting and what those refer to, so different
 * kernels can share it. */
const char *image_symbol_outline(const char *symbol);

#endif
