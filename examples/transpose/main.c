/* Turns a batch of images from NCHW to NHWC. The planner sees that this is a 0-2-1 transpose of
 * (N, C, H*W), and chooses tiles that suit the device. Then swaps the rows and columns of an RGB
 * image, whose channels stay innermost. */
#include "layout.kstub.h"

#include <kstub/tiling.h>

#include <stdio.h>
#include <stdlib.h>

#define N 2
#define C 37
#define H 9
#define W 15
#define COUNT ((int64_t)N * C * H * W)

static float nchw[N][C][H][W], nhwc[N][H][W][C];

#define ROWS 21
#define COLUMNS 50
#define IMAGE_COUNT ((int64_t)ROWS * COLUMNS * 3)

static float image[ROWS][COLUMNS][3], swapped[COLUMNS][ROWS][3];

static kstub_status to_nhwc(kstub_device *device, layout_module *layout, kstub_mem_f32 *in,
                            kstub_mem_f32 *out)
{
    const int64_t sizes[] = {N, C, H, W};
    const int permutation[] = {0, 2, 3, 1};
    kstub_tiling tiling;
    KSTUB_TRY(kstub_tiling_plan_transpose(&tiling, kstub_device_get_info(device), sizeof(float), 4,
                                          sizes, permutation));
    printf("transpose on %s: %d blocks, tiles of %d by %d\n",
           kstub_device_get_info(device)->selector, (int)tiling.block_count, tiling.tile_y,
           tiling.tile_x);

    KSTUB_TRY(kstub_alloc(device, in, COUNT));
    KSTUB_TRY(kstub_alloc(device, out, COUNT));
    KSTUB_TRY(kstub_upload_bytes(NULL, in, nchw, sizeof nchw));
    KSTUB_TRY(layout_launch_transpose(layout, NULL, kstub_tiling_shape(&tiling), tiling, in, out));
    return kstub_download_bytes(NULL, nhwc, out, sizeof nhwc);
}

/* The image is the smaller of the two, so it fits in the same memory. */
static kstub_status swap_sides(kstub_device *device, layout_module *layout, kstub_mem_f32 *in,
                               kstub_mem_f32 *out)
{
    const int64_t sizes[] = {ROWS, COLUMNS, 3};
    const int permutation[] = {1, 0, 2};
    kstub_tiling tiling;
    int64_t channels;
    KSTUB_TRY(kstub_tiling_plan_channel_transpose(&tiling, &channels, kstub_device_get_info(device),
                                                  sizeof(float), 3, sizes, permutation));
    KSTUB_TRY(kstub_upload_bytes(NULL, in, image, sizeof image));
    KSTUB_TRY(layout_launch_transpose_pixels(layout, NULL, kstub_tiling_shape(&tiling), tiling,
                                             channels, in, out));
    return kstub_download_bytes(NULL, swapped, out, sizeof swapped);
}

static kstub_status run(void)
{
    kstub_device *device = NULL;
    layout_module *layout = NULL;
    kstub_mem_f32 in = {0}, out = {0};
    kstub_status status = kstub_device_open_for(layout_backends(), &device);
    if (status == KSTUB_OK)
        status = layout_load(device, NULL, &layout);
    if (status == KSTUB_OK)
        status = to_nhwc(device, layout, &in, &out);
    if (status == KSTUB_OK)
        status = swap_sides(device, layout, &in, &out);
    if (status != KSTUB_OK)
        fprintf(stderr, "transpose: %s\n", kstub_last_error());

    /* Each of these accepts what was never made. */
    kstub_free(&in);
    kstub_free(&out);
    layout_unload(layout);
    kstub_device_close(device);
    return status;
}

int main(void)
{
    for (int i = 0; i < COUNT; i++)
        nchw[i / (C * H * W)][i / (H * W) % C][i / W % H][i % W] = (float)(i + 1);
    for (int i = 0; i < IMAGE_COUNT; i++)
        image[i / (COLUMNS * 3)][i / 3 % COLUMNS][i % 3] = (float)-(i + 1);
    if (run() != KSTUB_OK)
        return EXIT_FAILURE;

    int right = 0;
    for (int n = 0; n < N; n++)
        for (int c = 0; c < C; c++)
            for (int h = 0; h < H; h++)
                for (int w = 0; w < W; w++)
                    right += nhwc[n][h][w][c] == nchw[n][c][h][w];
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            for (int c = 0; c < 3; c++)
                right += swapped[x][y][c] == image[y][x][c];
    printf("%d of %d right\n", right, (int)(COUNT + IMAGE_COUNT));
    return right == COUNT + IMAGE_COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
