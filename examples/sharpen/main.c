/* Sharpens a window of a picture with OpenCL images, in three passes, and with no OpenCL header.
 * Two passes blur the picture, and the third adds back what the blur took away. */
#include "filters.kstub.h"

#include <kstub/image.h>
#include <kstub/region.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 45,
    HEIGHT = 30,
    PIXELS = WIDTH * HEIGHT,
    RADIUS = 2,
    WINDOW_X = 1,
    WINDOW_Y = 9,
    WINDOW_WIDTH = 33,
    WINDOW_HEIGHT = 21
};

static const float weights[RADIUS + 1] = {0.375F, 0.25F, 0.0625F}, amount = 1.5F;
static kstub_u8x4 picture[HEIGHT][WIDTH];
static kstub_f32x4 window[WINDOW_HEIGHT][WINDOW_WIDTH];

struct pipeline {
    kstub_device *device;
    filters_module *filters;
    kstub_image picture, across, blurred;
    kstub_sampler edge;
    kstub_mem_f32 weights;
    kstub_mem_f32x4 pixels;
};

static kstub_status set_up(struct pipeline *p)
{
    const kstub_image_options bytes = {.type = KSTUB_CHANNEL_U8,
                                       .channels = 4,
                                       .width = WIDTH,
                                       .height = HEIGHT,
                                       .access = KSTUB_ACCESS_READ,
                                       .normalized = true};
    const kstub_image_options floats = {
        .type = KSTUB_CHANNEL_F32, .channels = 4, .width = WIDTH, .height = HEIGHT};
    KSTUB_TRY(kstub_device_open_for(filters_backends(), &p->device));
    KSTUB_TRY(filters_load(p->device, NULL, &p->filters));
    KSTUB_TRY(kstub_image_create(p->device, &p->picture, &bytes));
    KSTUB_TRY(kstub_image_create(p->device, &p->across, &floats));
    KSTUB_TRY(kstub_image_create(p->device, &p->blurred, &floats));
    KSTUB_TRY(kstub_sampler_create(p->device, &p->edge, NULL));
    KSTUB_TRY(kstub_alloc(p->device, &p->weights, RADIUS + 1));
    KSTUB_TRY(kstub_upload(NULL, &p->weights, weights, RADIUS + 1));
    return kstub_alloc(p->device, &p->pixels, PIXELS);
}

static kstub_status run(struct pipeline *p)
{
    const kstub_i32x2 right = {{1, 0}}, down = {{0, 1}};
    const kstub_launch_options corner = {.offset = {WINDOW_X, WINDOW_Y, 0}};
    const kstub_rect rect = {WINDOW_WIDTH, WINDOW_HEIGHT, .from = {WINDOW_X, WINDOW_Y, WIDTH}};
    KSTUB_TRY(kstub_image_upload(p->device, NULL, p->picture, picture[0], PIXELS, NULL));
    KSTUB_TRY(filters_launch_blur(p->filters, NULL, kstub_auto(), WIDTH, HEIGHT, p->picture,
                                  p->edge, p->across, right, RADIUS, &p->weights));
    KSTUB_TRY(filters_launch_blur(p->filters, NULL, kstub_auto(), WIDTH, HEIGHT, p->across, p->edge,
                                  p->blurred, down, RADIUS, &p->weights));
    KSTUB_TRY(filters_launch_sharpen(
        p->filters, NULL, kstub_with(kstub_2d(WINDOW_WIDTH, WINDOW_HEIGHT, 0, 0), &corner),
        p->picture, p->blurred, amount, WIDTH, &p->pixels));
    return kstub_download_rect(NULL, window[0], &p->pixels, &rect);
}

static kstub_status tear_down(struct pipeline *p)
{
    KSTUB_TRY(kstub_free(&p->pixels));
    KSTUB_TRY(kstub_free(&p->weights));
    KSTUB_TRY(kstub_sampler_destroy(p->device, &p->edge));
    KSTUB_TRY(kstub_image_destroy(p->device, &p->blurred));
    KSTUB_TRY(kstub_image_destroy(p->device, &p->across));
    KSTUB_TRY(kstub_image_destroy(p->device, &p->picture));
    KSTUB_TRY(filters_unload(p->filters));
    return kstub_device_close(p->device);
}

static int clamped(int index, int count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

static double sharpen_plainly(int x, int y, int channel)
{
    double pixel = picture[y][x].s[channel], blurred = 0;
    for (int j = -RADIUS; j <= RADIUS; j++)
        for (int i = -RADIUS; i <= RADIUS; i++)
            blurred += (double)weights[abs(i)] * weights[abs(j)] *
                       picture[clamped(y + j, HEIGHT)][clamped(x + i, WIDTH)].s[channel];
    return (pixel + amount * (pixel - blurred)) / UINT8_MAX;
}

static int count_wrong(void)
{
    int wrong = 0;
    for (int y = 0; y < WINDOW_HEIGHT; y++)
        for (int x = 0; x < WINDOW_WIDTH; x++)
            for (int channel = 0; channel < 4; channel++) {
                double error =
                    window[y][x].s[channel] - sharpen_plainly(WINDOW_X + x, WINDOW_Y + y, channel);
                wrong += !(error > -1e-5 && error < 1e-5);
            }
    return wrong;
}

int main(void)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            picture[y][x] =
                (kstub_u8x4){{(uint8_t)(x * 5), (uint8_t)(x * y), (uint8_t)(x ^ y), 255}};

    struct pipeline pipeline;
    if (set_up(&pipeline) != KSTUB_OK || run(&pipeline) != KSTUB_OK ||
        tear_down(&pipeline) != KSTUB_OK) {
        fprintf(stderr, "sharpen: %s\n", kstub_last_error());
        return EXIT_FAILURE;
    }
    int wrong = count_wrong();
    printf("sharpened %d x %d pixels: %d values are wrong\n", WINDOW_WIDTH, WINDOW_HEIGHT, wrong);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
