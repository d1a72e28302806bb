/* What textures, images and samplers have in common. */
#ifndef RUNTIME_FORMATS_H
#define RUNTIME_FORMATS_H

#include "core.h"

struct kstub_channel_facts {
    const char *name; /* "f32" */
    int64_t bytes;
    bool is_float;
};

extern const struct kstub_channel_facts kstub_channel_types[KSTUB_CHANNEL_F32 + 1];

/* Settles the number of channels. `normalized_member` is how the options name that flag. */
kstub_status kstub_format_check(kstub_channel_type type, int32_t *channels, bool normalized,
                                const char *normalized_member);

/* Makes a pitch of 0 the bytes of one row, and refuses one that is less. */
kstub_status kstub_pitch_settle(int64_t *pitch, int64_t row);

/* Refuses a device that is closed, or has no images. */
kstub_status kstub_device_check_images(const kstub_device *device);

kstub_status kstub_filter_check(kstub_filter filter);
kstub_status kstub_address_mode_check(kstub_address_mode mode, const char *member,
                                      bool normalized_coordinates);

/* "image2d_t", or "image" for none. */
const char *kstub_image_type_name(kstub_image_kind kind);

/* Only a graphics API makes an image with samples, and a driver describes it as one without. */
kstub_image_kind kstub_image_kind_without_samples(kstub_image_kind kind);

#endif
