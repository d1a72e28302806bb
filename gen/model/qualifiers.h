/* What a declaration says about a pointer or an image that makes no difference to its stub. In each
 * enum, 0 means that it says nothing. */
#ifndef MODEL_QUALIFIERS_H
#define MODEL_QUALIFIERS_H

#include <stdbool.h>

/* OpenCL's, as clang_getAddressSpace() numbers them. */
enum address_space {
    ADDRESS_SPACE_NONE,
    ADDRESS_SPACE_GLOBAL,
    ADDRESS_SPACE_LOCAL,
    ADDRESS_SPACE_CONSTANT,
    ADDRESS_SPACE_COUNT
};

/* This and the next are in the order of libclang's kinds of type. */
enum image_kind {
    IMAGE_KIND_NONE,
    IMAGE_1D,
    IMAGE_1D_ARRAY,
    IMAGE_1D_BUFFER,
    IMAGE_2D,
    IMAGE_2D_ARRAY,
    IMAGE_2D_DEPTH,
    IMAGE_2D_ARRAY_DEPTH,
    IMAGE_2D_MSAA,
    IMAGE_2D_ARRAY_MSAA,
    IMAGE_2D_MSAA_DEPTH,
    IMAGE_2D_ARRAY_MSAA_DEPTH,
    IMAGE_3D,
    IMAGE_KIND_COUNT
};

enum image_access {
    IMAGE_ACCESS_NONE,
    IMAGE_READ_ONLY,
    IMAGE_WRITE_ONLY,
    IMAGE_READ_WRITE,
    IMAGE_ACCESS_COUNT
};

struct qualifiers {
    bool is_restrict;
    enum address_space space; /* of the pointee */
    enum image_kind image_kind;
    enum image_access image_access;
};

/* "constant", "2d_array", "read_only". The first of each is NULL. */
extern const char *const address_space_names[ADDRESS_SPACE_COUNT];
extern const char *const image_kind_names[IMAGE_KIND_COUNT];
extern const char *const image_access_names[IMAGE_ACCESS_COUNT];

/* What either says, and where they differ, what `a` says. */
struct qualifiers qualifiers_of_either(struct qualifiers a, struct qualifiers b);

/* What both say alike. */
struct qualifiers qualifiers_of_both(struct qualifiers a, struct qualifiers b);

#endif
