/* Images and samplers, which only OpenCL has. */
#include "fixture.h"
#include "pictures.kstub.h"

#include <kstub/image.h>

#define INVALID KSTUB_ERROR_INVALID_ARGUMENT

/* If it hasn't, checks that it says so. */
static bool has_images(struct fixture *f)
{
    kstub_image image;
    kstub_sampler sampler;
    if (f->info->backend == KSTUB_BACKEND_OPENCL)
        return true;
    REFUSED(kstub_image_create(f->device, &image,
                               &(kstub_image_options){.type = KSTUB_CHANNEL_F32, .width = 1}),
            KSTUB_ERROR_UNSUPPORTED, "has no images");
    REFUSED(kstub_sampler_create(f->device, &sampler, NULL), KSTUB_ERROR_UNSUPPORTED, "samplers");
    return false;
}

/* Of four floats a pixel, which every device has. */
static kstub_image create(struct fixture *f, kstub_image_options options)
{
    kstub_image image;
    options.type = KSTUB_CHANNEL_F32;
    options.channels = 4;
    OK(kstub_image_create(f->device, &image, &options));
    return image;
}

static float first_of(const kstub_mem_f32 *memory)
{
    float value;
    OK(kstub_download(NULL, &value, memory, 1));
    return value;
}

static void a_kernel_reads_one_image_and_writes_another(struct fixture *f)
{
    if (!has_images(f))
        return;
    pictures_module *pictures;
    kstub_image source;
    kstub_image target = create(f, (kstub_image_options){.width = 3, .height = 2});
    kstub_u8x4 in[6];
    float out[24];
    for (int i = 0; i < 24; i++)
        in[i / 4].s[i % 4] = (uint8_t)(i * 10);
    OK(pictures_load(f->device, NULL, &pictures));
    OK(kstub_image_create(f->device, &source,
                          &(kstub_image_options){KSTUB_CHANNEL_U8, 4, 3, 2,
                                                 .access = KSTUB_ACCESS_READ, .normalized = true}));
    OK(kstub_image_upload(f->device, NULL, source, in, 6, NULL));
    OK(pictures_launch_brighten(pictures, NULL, kstub_2d(3, 2, 0, 0), source, target));
    OK(kstub_image_destroy(f->device, &source));
    OK(kstub_image_download(f->device, NULL, out, 24, target, NULL));
    for (int i = 0; i < 24; i++)
        EXPECT(out[i] * 255 > (float)i * 20 - 0.01F && out[i] * 255 < (float)i * 20 + 0.01F);
    REFUSED(kstub_device_close(f->device), KSTUB_ERROR_BUSY, "1 image");
    OK(kstub_image_destroy(f->device, &target));
    EXPECT(target.handle == NULL);
    OK(kstub_image_destroy(f->device, &target));
    OK(pictures_unload(pictures));
}

/* The image has 4 pixels along each of its axes, and the region the middle 2. */
static void check_region(struct fixture *f, kstub_image_options options, int axes)
{
    kstub_image image = create(f, options);
    kstub_f32x4 all[64] = {0}, part[12], back[12] = {0};
    for (int i = 0; i < 12; i++)
        part[i] = (kstub_f32x4){{(float)i + 1, 0, 0, 0}};
    const kstub_image_region middle = {{1, axes > 1, axes > 2},
                                       {2, axes > 1 ? 2 : 0, axes > 2 ? 2 : 0},
                                       .pitch = sizeof(kstub_f32x4[3])};
    OK(kstub_image_upload(f->device, NULL, image, all, 64, NULL));
    OK(kstub_image_upload(f->device, NULL, image, part, 12, &middle));
    OK(kstub_image_download(f->device, NULL, all, 64, image, NULL));
    OK(kstub_image_download(f->device, NULL, back, 12, image, &middle));
    OK(kstub_image_destroy(f->device, &image));
    for (int i = 0; i < 1 << 2 * axes; i++) {
        int x = i % 4 - 1, y = axes > 1 ? i / 4 % 4 - 1 : 0, z = axes > 2 ? i / 16 - 1 : 0;
        bool is_inside = (x | y | z) >= 0 && (x | y | z) < 2;
        EXPECT(all[i].s[0] == (is_inside ? part[z * 6 + y * 3 + x].s[0] : 0));
    }
    for (int i = 0; i < 3 << (axes - 1); i++)
        EXPECT(back[i].s[0] == (i % 3 < 2 ? part[i].s[0] : 0));
}

static void a_region_of_each_kind_of_image_is_transferred(struct fixture *f)
{
    if (!has_images(f))
        return;
    check_region(f, (kstub_image_options){.width = 4}, 1);
    check_region(f, (kstub_image_options){.width = 4, .height = 4}, 2);
    check_region(f, (kstub_image_options){.width = 4, .layers = 4}, 2);
    check_region(f, (kstub_image_options){.width = 4, .height = 4, .depth = 4}, 3);
    check_region(f, (kstub_image_options){.width = 4, .height = 4, .layers = 4}, 3);
}

/* Reads a row of 10 and 20 at `x`. */
static float sample(struct fixture *f, pictures_module *pictures, kstub_sampler_options options,
                    float x)
{
    kstub_sampler sampler;
    kstub_image row = create(f, (kstub_image_options){.width = 2, .height = 1});
    const float pixels[8] = {10, [4] = 20};
    OK(kstub_image_upload(f->device, NULL, row, pixels, 8, NULL));
    OK(kstub_sampler_create(f->device, &sampler, &options));
    OK(pictures_launch_probe(pictures, NULL, kstub_1d(1, 1), row, sampler, x, &f->y));
    float value = first_of(&f->y);
    OK(kstub_sampler_destroy(f->device, &sampler));
    OK(kstub_image_destroy(f->device, &row));
    return value;
}

static void a_sampler_filters_and_addresses(struct fixture *f)
{
    if (!has_images(f))
        return;
    pictures_module *pictures;
    kstub_sampler_options wrap = {.address = KSTUB_ADDRESS_WRAP, .normalized_coordinates = true};
    kstub_sampler_options mirror = {.address = KSTUB_ADDRESS_MIRROR,
                                    .normalized_coordinates = true};
    OK(pictures_load(f->device, NULL, &pictures));
    EXPECT(sample(f, pictures, (kstub_sampler_options){0}, 5.5F) == 20);
    EXPECT(sample(f, pictures, (kstub_sampler_options){.address = KSTUB_ADDRESS_BORDER}, 5.5F) ==
           0);
    EXPECT(sample(f, pictures, (kstub_sampler_options){.filter = KSTUB_FILTER_LINEAR}, 1) == 15);
    EXPECT(sample(f, pictures, wrap, 1.25F) == 10);
    EXPECT(sample(f, pictures, mirror, 1.25F) == 20);
    OK(pictures_unload(pictures));
    wrap.normalized_coordinates = false;
    REFUSED(kstub_sampler_create(f->device, &(kstub_sampler){0}, &wrap), INVALID,
            "only with 'normalized_coordinates'");
}

static void wrong_images_and_transfers_are_refused(struct fixture *f)
{
    if (!has_images(f))
        return;
    kstub_device *d = f->device;
    kstub_image image, buffer = {(struct _cl_mem *)(uintptr_t)f->x.raw.native};
    REFUSED(kstub_image_create(d, &image, &(kstub_image_options){KSTUB_CHANNEL_F32, 3, .width = 1}),
            INVALID, "1, 2 or 4 channels");
    REFUSED(kstub_image_create(d, &image, &(kstub_image_options){KSTUB_CHANNEL_F32, .width = 0}),
            INVALID, "0 pixels wide");
    REFUSED(kstub_image_create(
                d, &image, &(kstub_image_options){KSTUB_CHANNEL_F32, 4, 1, .height = INT64_MAX}),
            KSTUB_ERROR_LIMIT, "its height is");
    image = create(f, (kstub_image_options){.width = 2, .height = 2});
    float floats[16] = {0};
    REFUSED(kstub_image_upload(d, NULL, image, floats, 15, NULL), KSTUB_ERROR_OUT_OF_RANGE,
            "need 64 bytes, and the host's memory has 60");
    REFUSED(kstub_image_upload(d, NULL, image, (int32_t[16]){0}, 16, NULL), INVALID,
            "elements are i32, and the image's channels are f32");
    REFUSED(kstub_image_upload(d, NULL, image, (long long[8]){0}, 8, NULL), INVALID, "are i64");
    REFUSED(kstub_image_upload(d, NULL, image, (double[16]){0}, 16, NULL), INVALID, "are f64");
    REFUSED(kstub_image_download(d, NULL, (kstub_f32x2[8]){0}, 8, image, NULL), INVALID,
            "a pixel has 16");
    REFUSED(kstub_image_download(d, NULL, floats, 16, image,
                                 &(kstub_image_region){.origin.y = 1, .size.y = 2}),
            KSTUB_ERROR_OUT_OF_RANGE, "along y");
    REFUSED(kstub_image_download(d, NULL, floats, 16, image, &(kstub_image_region){.pitch = 31}),
            INVALID, "a row has 32");
    REFUSED(kstub_image_download(d, NULL, floats, 16, buffer, NULL), INVALID, "is a buffer");
    REFUSED(kstub_image_destroy(d, &buffer), INVALID, "wasn't made by kstub_image_create()");
    OK(kstub_image_upload_bytes(d, NULL, image, (int32_t[16]){0}, 64, NULL));
    OK(kstub_image_destroy(d, &image));
    REFUSED(kstub_image_upload(d, NULL, image, floats, 16, NULL), INVALID, "zeroed handle");
}

static void validation_checks_images(struct fixture *f)
{
    if (!has_images(f))
        return;
    pictures_module *m;
    kstub_shape shape = kstub_2d(2, 2, 0, 0), one = kstub_1d(1, 1);
    kstub_image_options square = {.width = 2, .height = 2};
    kstub_image a = create(f, square), b = create(f, square), copy = b;
    square.access = KSTUB_ACCESS_WRITE;
    kstub_image unreadable = create(f, square);
    kstub_image volume = create(f, (kstub_image_options){.width = 2, .height = 2, .depth = 2});
    kstub_image buffer = {(struct _cl_mem *)(uintptr_t)f->x.raw.native};
    const kstub_i32x4 corner = {{0}};
    OK(kstub_validate_enable(f->device, true));
    OK(pictures_load(f->device, NULL, &m));
    OK(pictures_launch_brighten(m, NULL, shape, a, unreadable));
    OK(pictures_launch_probe_volume(m, NULL, one, volume, corner, &f->y));
    REFUSED(pictures_launch_brighten(m, NULL, shape, a, a), INVALID,
            "kernel 'brighten': argument 'target' is written, and is the same image");
    REFUSED(pictures_launch_brighten(m, NULL, shape, unreadable, b), INVALID,
            "'source' was made write_only, and the kernel takes it as read_only");
    REFUSED(pictures_launch_probe_layers(m, NULL, one, volume, corner, &f->y), INVALID,
            "'source' is an image3d_t, and the kernel takes an image2d_array_t");
    REFUSED(pictures_launch_brighten(m, NULL, shape, a, buffer), INVALID, "'target' is a buffer");
    REFUSED(pictures_launch_probe_volume(m, NULL, one, volume, corner,
                                         kstub_borrow(kstub_mem_f32, a.handle)),
            INVALID, "'out' is an image2d_t, and the kernel takes a buffer");

    kstub_sampler sampler, old;
    OK(kstub_sampler_create(f->device, &sampler, NULL));
    old = sampler;
    OK(kstub_sampler_destroy(f->device, &sampler));
    OK(kstub_image_destroy(f->device, &b));
    b = create(f, square);
    REFUSED(pictures_launch_probe(m, NULL, one, a, old, 0, &f->y), INVALID, "'sampler' is a copy");
    REFUSED(pictures_launch_brighten(m, NULL, shape, a, copy), INVALID, "'target' is a copy");
    REFUSED(kstub_image_upload(f->device, NULL, copy, (float[16]){0}, 16, NULL), INVALID, "a copy");
    REFUSED(kstub_image_destroy(f->device, &copy), INVALID, "destroyed already");
    kstub_image *const made[] = {&a, &b, &unreadable, &volume};
    for (size_t i = 0; i < sizeof made / sizeof *made; i++)
        OK(kstub_image_destroy(f->device, made[i]));
    OK(kstub_device_sync(f->device));
    OK(pictures_unload(m));
}

const struct conformance_case image_cases[] = {
    CASE(a_kernel_reads_one_image_and_writes_another),
    CASE(a_region_of_each_kind_of_image_is_transferred),
    CASE(a_sampler_filters_and_addresses),
    CASE(wrong_images_and_transfers_are_refused),
    CASE(validation_checks_images),
    {NULL, NULL},
};
