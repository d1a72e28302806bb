#include "model/qualifiers.h"

const char *const address_space_names[ADDRESS_SPACE_COUNT] = {
    [ADDRESS_SPACE_GLOBAL] = "global",
    [ADDRESS_SPACE_LOCAL] = "local",
    [ADDRESS_SPACE_CONSTANT] = "constant",
};

const char *const image_kind_names[IMAGE_KIND_COUNT] = {
    [IMAGE_1D] = "1d",
    [IMAGE_1D_ARRAY] = "1d_array",
    [IMAGE_1D_BUFFER] = "1d_buffer",
    [IMAGE_2D] = "2d",
    [IMAGE_2D_ARRAY] = "2d_array",
    [IMAGE_2D_DEPTH] = "2d_depth",
    [IMAGE_2D_ARRAY_DEPTH] = "2d_array_depth",
    [IMAGE_2D_MSAA] = "2d_msaa",
    [IMAGE_2D_ARRAY_MSAA] = "2d_array_msaa",
    [IMAGE_2D_MSAA_DEPTH] = "2d_msaa_depth",
    [IMAGE_2D_ARRAY_MSAA_DEPTH] = "2d_array_msaa_depth",
    [IMAGE_3D] = "3d",
};

const char *const image_access_names[IMAGE_ACCESS_COUNT] = {
    [IMAGE_READ_ONLY] = "read_only",
    [IMAGE_WRITE_ONLY] = "write_only",
    [IMAGE_READ_WRITE] = "read_write",
};

struct qualifiers qualifiers_of_either(struct qualifiers a, struct qualifiers b)
{
    return (struct qualifiers){
        .is_restrict = a.is_restrict || b.is_restrict,
        .space = a.space ? a.space : b.space,
        .image_kind = a.image_kind ? a.image_kind : b.image_kind,
        .image_access = a.image_access ? a.image_access : b.image_access,
    };
}

struct qualifiers qualifiers_of_both(struct qualifiers a, struct qualifiers b)
{
    return (struct qualifiers){
        .is_restrict = a.is_restrict && b.is_restrict,
        .space = a.space == b.space ? a.space : ADDRESS_SPACE_NONE,
        .image_kind = a.image_kind == b.image_kind ? a.image_kind : IMAGE_KIND_NONE,
        .image_access = a.image_access == b.image_access ? a.image_access : IMAGE_ACCESS_NONE,
    };
}
