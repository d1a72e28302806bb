/* Images and samplers, for OpenCL kernels that take them. On any other device the result is
 * KSTUB_ERROR_UNSUPPORTED. */
#ifndef KSTUB_IMAGE_H
#define KSTUB_IMAGE_H

#include <kstub/access.h>
#include <kstub/memory.h>
#include <kstub/texture.h>

KSTUB_BEGIN_DECLS

typedef struct kstub_image_options {
    kstub_channel_type type;
    int32_t channels; /* 1, 2 or 4, which are CL_R, CL_RG and CL_RGBA; 0 means 1 */
    /* In pixels. A height of 0 makes an image1d_t, and a depth over 0 an image3d_t. */
    int64_t width, height, depth;
    int64_t layers;      /* over 0 makes an image1d_array_t or an image2d_array_t */
    kstub_access access; /* that kernels have; the host can always upload and download */
    /* Kernels read and write 8-bit and 16-bit integers as floats, in [0, 1] or [-1, 1]. */
    bool normalized;
    uint64_t reserved[6];
} kstub_image_options;

/* A box of pixels. The layers of an array lie along the axis after its last. */
typedef struct kstub_image_region {
    kstub_dim3 origin;
    kstub_dim3 size; /* 0 along an axis means up to the image's end */
    int64_t pitch;   /* in the host's memory, bytes from one row to the next; 0 for no gaps */
    uint64_t reserved[4];
} kstub_image_region;

typedef struct kstub_sampler_options {
    kstub_filter filter;
    kstub_address_mode address;
    bool normalized_coordinates;
    uint64_t reserved[4];
} kstub_sampler_options;

/* Refuses a format or a size that the device doesn't have, and says which it does. The pixels start
 * undefined. On failure the result is zeroed. */
KSTUB_API kstub_status kstub_image_create(kstub_device *device, kstub_image *image,
                                          const kstub_image_options *options);

/* `options` may be NULL, for the nearest pixel, clamped to the edge. */
KSTUB_API kstub_status kstub_sampler_create(kstub_device *device, kstub_sampler *sampler,
                                            const kstub_sampler_options *options);

/* Each zeroes its argument; one that is zeroed already is fine. Any other that wasn't created by
 * the functions above on this device is refused. Queued work keeps what it uses alive. */
KSTUB_API kstub_status kstub_image_destroy(kstub_device *device, kstub_image *image);
KSTUB_API kstub_status kstub_sampler_destroy(kstub_device *device, kstub_sampler *sampler);

/* Both follow the stream's earlier work, and return when they are done. The image may be the
 * caller's own. The last argument points at a kstub_image_region, or is NULL for the whole image.
 *
 * `host` has `count` elements, which must be enough. They are channels of the image's type, or
 * structs or vectors with the size of a pixel. The _bytes forms take any pointer. */
#define kstub_image_upload(device, stream, image, host, count, ...)                                \
    kstub_image_upload_raw(device, stream, image, host, count, sizeof *(host),                     \
                           KSTUB_CHANNEL_OF_(host), __VA_ARGS__)
#define kstub_image_download(device, stream, host, count, image, ...)                              \
    (KSTUB_CHECK_WRITABLE_(host),                                                                  \
     kstub_image_download_raw(device, stream, host, count, sizeof *(host),                         \
                              KSTUB_CHANNEL_OF_(host), image, __VA_ARGS__))
#define kstub_image_upload_bytes(device, stream, image, host, size, ...)                           \
    kstub_image_upload_raw(device, stream, image, host, kstub_byte_count_(size), 0,                \
                           KSTUB_CHANNEL_NONE, __VA_ARGS__)
#define kstub_image_download_bytes(device, stream, host, size, image, ...)                         \
    kstub_image_download_raw(device, stream, host, kstub_byte_count_(size), 0, KSTUB_CHANNEL_NONE, \
                             image, __VA_ARGS__)

/* What the macros call. An element size of 0 stands for untyped bytes, and KSTUB_CHANNEL_NONE for
 * elements that are whole pixels. */
KSTUB_API kstub_status kstub_image_upload_raw(kstub_device *device, const kstub_stream *stream,
                                              kstub_image image, const void *host, int64_t count,
                                              size_t element_size, kstub_channel_type type,
                                              const kstub_image_region *region);
KSTUB_API kstub_status kstub_image_download_raw(kstub_device *device, const kstub_stream *stream,
                                                void *host, int64_t count, size_t element_size,
                                                kstub_channel_type type, kstub_image image,
                                                const kstub_image_region *region);

/* No image has channels of 64 bits, and they mustn't pass for pixels of that size. */
/* clang-format off */
#define KSTUB_CHANNEL_TYPES_(X)                                                                    \
    X(uint8_t, KSTUB_CHANNEL_U8)                                                                   \
    X(uint16_t, KSTUB_CHANNEL_U16)                                                                 \
    X(uint32_t, KSTUB_CHANNEL_U32)                                                                 \
    X(int8_t, KSTUB_CHANNEL_I8)                                                                    \
    X(int16_t, KSTUB_CHANNEL_I16)                                                                  \
    X(int32_t, KSTUB_CHANNEL_I32)                                                                  \
    X(kstub_f16, KSTUB_CHANNEL_F16)                                                                \
    X(float, KSTUB_CHANNEL_F32)                                                                    \
    X(double, KSTUB_CHANNEL_F32)                                                                   \
    X(char, KSTUB_CHANNEL_I8)                                                                      \
    X(long, KSTUB_CHANNEL_I32)                                                                     \
    X(unsigned long, KSTUB_CHANNEL_U32)                                                            \
    X(long long, KSTUB_CHANNEL_I32)                                                                \
    X(unsigned long long, KSTUB_CHANNEL_U32)
/* clang-format on */

#ifdef __cplusplus
extern "C++" {
#define KSTUB_CHANNEL_CASE_(type, channel) char(&kstub_channel_tag_(const type *))[(channel) + 1];
KSTUB_CHANNEL_TYPES_(KSTUB_CHANNEL_CASE_)
char (&kstub_channel_tag_(const void *))[KSTUB_CHANNEL_NONE + 1];
}
#define KSTUB_CHANNEL_OF_(host)                                                                    \
    static_cast<kstub_channel_type>(sizeof(kstub_channel_tag_(host)) - 1)
#else
#define KSTUB_CHANNEL_CASE_(type, channel)                                                         \
    type:                                                                                          \
    (channel),
#define KSTUB_CHANNEL_OF_(host)                                                                    \
    _Generic(*(host), KSTUB_CHANNEL_TYPES_(KSTUB_CHANNEL_CASE_) default: KSTUB_CHANNEL_NONE)
#endif

KSTUB_END_DECLS

#endif
