/* Textures over device memory, for kernels that take a cudaTextureObject_t. CUDA and the emulator
 * have them; on any other device the result is KSTUB_ERROR_UNSUPPORTED. */
#ifndef KSTUB_TEXTURE_H
#define KSTUB_TEXTURE_H

#include <kstub/status.h>
#include <kstub/types.h>

KSTUB_BEGIN_DECLS

/* What one channel of a texel is in memory. */
typedef enum kstub_channel_type {
    KSTUB_CHANNEL_NONE, /* in zeroed options; it is refused */
    KSTUB_CHANNEL_U8,
    KSTUB_CHANNEL_U16,
    KSTUB_CHANNEL_U32,
    KSTUB_CHANNEL_I8,
    KSTUB_CHANNEL_I16,
    KSTUB_CHANNEL_I32,
    KSTUB_CHANNEL_F16, /* a kernel reads it as a float */
    KSTUB_CHANNEL_F32
} kstub_channel_type;

typedef enum kstub_filter {
    KSTUB_FILTER_POINT,
    KSTUB_FILTER_LINEAR /* only where a kernel reads floats */
} kstub_filter;

/* What a coordinate outside the texture reads. */
typedef enum kstub_address_mode {
    KSTUB_ADDRESS_CLAMP,  /* the nearest texel */
    KSTUB_ADDRESS_BORDER, /* zero */
    KSTUB_ADDRESS_WRAP,   /* this and the next need normalized coordinates */
    KSTUB_ADDRESS_MIRROR
} kstub_address_mode;

typedef struct kstub_texture_options {
    kstub_channel_type type;
    int32_t channels; /* 1, 2 or 4; 0 means 1 */
    /* In texels. A height of 0 makes a texture for tex1Dfetch(), which has no pitch, filter,
     * address modes or normalized coordinates. */
    int64_t width, height;
    int64_t pitch; /* bytes from one row to the next; 0 if the rows have no gaps */
    kstub_filter filter;
    kstub_address_mode address_x, address_y;
    bool normalized_coordinates; /* they run from 0 to 1, not to the width and the height */
    /* A kernel reads 8-bit and 16-bit integers as floats, in [0, 1], or in [-1, 1] if signed. */
    bool normalized_reads;
    uint64_t reserved[6];
} kstub_texture_options;

/* Makes a texture that starts where `memory`, a pointer to any handle, does. The device aligns both
 * that address and the pitch, usually to 512 and 32 bytes; a refusal gives the number. The texture
 * keeps memory from kstub_alloc() alive, as a slice does. On failure it is zeroed. */
#define kstub_texture_create(device, texture, memory, ...)                                         \
    kstub_mem_create_texture(device, texture, KSTUB_CONST_RAW_(memory), __VA_ARGS__)

/* What the macro calls. */
KSTUB_API kstub_status kstub_mem_create_texture(kstub_device *device, kstub_texture *texture,
                                                const kstub_mem *memory,
                                                const kstub_texture_options *options);

/* Zeroes the texture; one that is zeroed already is fine. Any other that kstub_texture_create()
 * didn't make on this device is refused. Wait first for the launches that read it. */
KSTUB_API kstub_status kstub_texture_destroy(kstub_device *device, kstub_texture *texture);

KSTUB_END_DECLS

#endif
