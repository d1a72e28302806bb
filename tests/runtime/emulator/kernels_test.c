/* Translated kernels on the emulator, through their stubs. The textures' expected values follow
 * "Texture Fetching" in the CUDA Programming Guide. */
#include "probes.kstub.h"
#include "support/cuda_kernels.h"
#include "video.kstub.h"

#include <kstub/texture.h>

#include <stdlib.h>

static kstub_device *device;
static probes_module *probes;
static kstub_mem_f32 out;
static kstub_mem texels;
static kstub_texture texture;

static void start(void)
{
    unsetenv("KSTUB_VALIDATE");
    device = open_cuda_device();
    assert_ok(probes_load(device, NULL, &probes));
    assert_ok(kstub_alloc(device, &out, 64));
    assert_ok(kstub_alloc_bytes(device, &texels, 64));
}

TestSuite(kernels, .init = start);

/* Each has two rows of 32 bytes, of which a texture takes the first four texels. */
static const float floats[2][8] = {{1, 2, 3, 4, -1}, {10, 20, 30, 40, -1}};
static const uint8_t bytes[2][32] = {{0, 51, 102, 255, 7, 8, 9, 10}, {11, 12, 13, 14, 15, 16}};

static void use(const void *rows, kstub_texture_options options)
{
    options.width = 4;
    options.height = 2;
    options.pitch = 32;
    assert_ok(kstub_texture_destroy(device, &texture));
    assert_ok(kstub_upload_bytes(NULL, &texels, rows, 64));
    assert_ok(kstub_texture_create(device, &texture, &texels, &options));
}

static float result(void)
{
    float value = 0;
    assert_ok(kstub_download(NULL, &value, &out, 1));
    return value;
}

static float at(float x, float y)
{
    assert_ok(probes_launch_sample(probes, NULL, kstub_auto(), texture, x, y, &out));
    return result();
}

Test(kernels, a_texture_is_filtered)
{
    use(floats, (kstub_texture_options){.type = KSTUB_CHANNEL_F32});
    cr_assert(at(0, 0) == 1 && at(2.9F, 1.1F) == 30);
    use(floats, (kstub_texture_options){.type = KSTUB_CHANNEL_F32, .filter = KSTUB_FILTER_LINEAR});
    cr_assert(at(1.5F, 0.5F) == 2 && at(1.75F, 0.5F) == 2.25F && at(1, 1) == 8.25F);
}

Test(kernels, a_texture_has_its_address_modes)
{
    const struct {
        kstub_address_mode mode;
        float left, right; /* one and a half texels outside the first row */
    } modes[] = {{KSTUB_ADDRESS_CLAMP, 1, 4},
                 {KSTUB_ADDRESS_BORDER, 0, 0},
                 {KSTUB_ADDRESS_WRAP, 3, 2},
                 {KSTUB_ADDRESS_MIRROR, 2, 3}};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        use(floats, (kstub_texture_options){.type = KSTUB_CHANNEL_F32,
                                            .address_x = modes[i].mode,
                                            .normalized_coordinates = true});
        cr_assert_eq(at(-0.375F, 0.25F), modes[i].left, "mode %zu", i);
        cr_assert_eq(at(1.375F, 0.25F), modes[i].right, "mode %zu", i);
        cr_assert_eq(at(0.375F, 1.25F), 20, "mode %zu", i);
    }
}

Test(kernels, integer_texels_are_read_as_they_are_or_normalized)
{
    use(bytes, (kstub_texture_options){.type = KSTUB_CHANNEL_U8, .channels = 2});
    assert_ok(probes_launch_sample_pair(probes, NULL, kstub_auto(), texture, 2, 1, &out));
    cr_assert_eq(result(), 15016);
    use(bytes, (kstub_texture_options){.type = KSTUB_CHANNEL_U8, .normalized_reads = true});
    cr_assert(at(1, 0) == 0.2F && at(3, 0) == 1);
}

Test(kernels, a_texture_without_a_height_is_indexed)
{
    const kstub_texture_options options = {.type = KSTUB_CHANNEL_F32, .width = 16};
    assert_ok(kstub_upload_bytes(NULL, &texels, floats, 64));
    assert_ok(kstub_texture_create(device, &texture, &texels, &options));
    assert_ok(kstub_free(&texels));
    assert_ok(probes_launch_fetch(probes, NULL, kstub_auto(), texture, 10, &out));
    cr_assert_eq(result(), 30);
}

#if !ON_GPU
Test(kernels, a_trap_names_its_kernel_block_and_line)
{
    assert_ok(probes_launch_checks_insist(probes, NULL, kstub_auto(), 7));
    assert_ok(kstub_device_sync(device));
    assert_ok(probes_launch_checks_insist(probes, NULL, kstub_auto(), 6));
    assert_fails(kstub_device_sync(device), KSTUB_ERROR_DEVICE_LOST,
                 "kernel 'checks_insist' failed on the emulator: in block (1, 0, 0)");
    assert_contains(kstub_last_error(), "probes.cu:26");
}

Test(kernels, only_validation_reports_a_race)
{
    assert_ok(probes_launch_race(probes, NULL, kstub_auto(), &out));
    assert_ok(kstub_device_sync(device));
    assert_ok(kstub_validate_enable(device, true));
    assert_ok(probes_launch_race(probes, NULL, kstub_auto(), &out));
    assert_fails(kstub_device_sync(device), KSTUB_ERROR_DEVICE_LOST, "probes.cu:34");
    assert_contains(kstub_last_error(), "probes.cu:35");
}
#endif

/* That example loads the driver itself, so its program can't open the emulator. */
Test(kernels, those_of_the_example_adopt_cuda_draw_and_stretch_a_ramp)
{
    static uint8_t pixels[60][128];
    static kstub_mem_u8 plane;
    static video_module *video;
    const kstub_shape shape = kstub_2d(100, 60, 32, 8);
    const Levels levels = {.black = 16, .white = 143, .gain = 512};
    assert_ok(video_load(device, NULL, &video));
    assert_ok(kstub_alloc_bytes(device, &plane, sizeof pixels));
    assert_ok(video_launch_ramp(video, NULL, shape, &plane, 128, 100, 60));
    assert_ok(video_launch_stretch(video, NULL, shape, &plane, 128, 100, 60, levels));
    assert_ok(kstub_download_bytes(NULL, pixels, &plane, sizeof pixels));
    for (int y = 0; y < 60; y++)
        for (int x = 0; x < 100; x++)
            cr_assert_eq(pixels[y][x], x + y < 16 ? 0 : x + y > 143 ? 254 : 2 * (x + y - 16));
}
