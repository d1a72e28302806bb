#include "formats.h"

const struct kstub_channel_facts kstub_channel_types[] = {
    [KSTUB_CHANNEL_U8] = {"u8", 1, false},   [KSTUB_CHANNEL_I8] = {"i8", 1, false},
    [KSTUB_CHANNEL_U16] = {"u16", 2, false}, [KSTUB_CHANNEL_I16] = {"i16", 2, false},
    [KSTUB_CHANNEL_U32] = {"u32", 4, false}, [KSTUB_CHANNEL_I32] = {"i32", 4, false},
    [KSTUB_CHANNEL_F16] = {"f16", 2, true},  [KSTUB_CHANNEL_F32] = {"f32", 4, true},
};

static const struct {
    const char *name;
    kstub_image_kind without_samples; /* if it has samples */
} image_kinds[] = {
    [KSTUB_IMAGE_NONE] = {.name = "image"},
    [KSTUB_IMAGE_1D] = {.name = "image1d_t"},
    [KSTUB_IMAGE_1D_ARRAY] = {.name = "image1d_array_t"},
    [KSTUB_IMAGE_1D_BUFFER] = {.name = "image1d_buffer_t"},
    [KSTUB_IMAGE_2D] = {.name = "image2d_t"},
    [KSTUB_IMAGE_2D_ARRAY] = {.name = "image2d_array_t"},
    [KSTUB_IMAGE_2D_DEPTH] = {.name = "image2d_depth_t"},
    [KSTUB_IMAGE_2D_ARRAY_DEPTH] = {.name = "image2d_array_depth_t"},
    [KSTUB_IMAGE_2D_MSAA] = {"image2d_msaa_t", KSTUB_IMAGE_2D},
    [KSTUB_IMAGE_2D_ARRAY_MSAA] = {"image2d_array_msaa_t", KSTUB_IMAGE_2D_ARRAY},
    [KSTUB_IMAGE_2D_MSAA_DEPTH] = {"image2d_msaa_depth_t", KSTUB_IMAGE_2D_DEPTH},
    [KSTUB_IMAGE_2D_ARRAY_MSAA_DEPTH] = {"image2d_array_msaa_depth_t", KSTUB_IMAGE_2D_ARRAY_DEPTH},
    [KSTUB_IMAGE_3D] = {.name = "image3d_t"},
};

const char *kstub_image_type_name(kstub_image_kind kind)
{
    return image_kinds[kind].name;
}

kstub_image_kind kstub_image_kind_without_samples(kstub_image_kind kind)
{
    return image_kinds[kind].without_samples ?: kind;
}

kstub_status kstub_format_check(kstub_channel_type type, int32_t *channels, bool normalized,
                                const char *normalized_member)
{
    if (type == KSTUB_CHANNEL_NONE || (unsigned)type > KSTUB_CHANNEL_F32)
        return kstub_refuse("'type' is %d; set it to one such as KSTUB_CHANNEL_F32", (int)type);
    *channels = *channels ?: 1;
    if (*channels != 1 && *channels != 2 && *channels != 4)
        return kstub_refuse("it can have 1, 2 or 4 channels, not %" PRId32, *channels);
    if (normalized && (kstub_channel_types[type].is_float || kstub_channel_types[type].bytes > 2))
        return kstub_refuse("'%s' is only for 8-bit and 16-bit integers", normalized_member);
    return KSTUB_OK;
}

kstub_status kstub_pitch_settle(int64_t *pitch, int64_t row)
{
    *pitch = *pitch ?: row;
    if (*pitch < row)
        return kstub_refuse("the pitch is %" PRId64 " bytes, and a row has %" PRId64, *pitch, row);
    return KSTUB_OK;
}

kstub_status kstub_filter_check(kstub_filter filter)
{
    return (unsigned)filter > KSTUB_FILTER_LINEAR
               ? kstub_refuse("%d is no kstub_filter", (int)filter)
               : KSTUB_OK;
}

/* A driver would clamp in place of either mode, and say nothing. */
kstub_status kstub_address_mode_check(kstub_address_mode mode, const char *member,
                                      bool normalized_coordinates)
{
    if ((unsigned)mode > KSTUB_ADDRESS_MIRROR)
        return kstub_refuse("'%s' is %d, which is no kstub_address_mode", member, (int)mode);
    bool repeats = mode == KSTUB_ADDRESS_WRAP || mode == KSTUB_ADDRESS_MIRROR;
    if (repeats && !normalized_coordinates)
        return kstub_refuse("'%s' can wrap or mirror only with 'normalized_coordinates'", member);
    return KSTUB_OK;
}
