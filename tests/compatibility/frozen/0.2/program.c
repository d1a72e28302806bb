/* usage: program SELECTOR */
#include "ramp.kstub.h"

#include <kstub/image.h>
#include <kstub/region.h>
#include <kstub/tiling.h>
#include <stdio.h>

static kstub_status print(const kstub_stream *stream, const kstub_mem_f32 *memory)
{
    float values[8];
    KSTUB_TRY(kstub_download(stream, values, memory, 8));
    for (int i = 0; i < 8; i++)
        printf("%g%c", values[i], i < 7 ? ' ' : '\n');
    return KSTUB_OK;
}

static kstub_status launch(ramp_module *ramp, const kstub_stream *stream, kstub_mem_f32 *out)
{
    Line line = {1, 2};
    KSTUB_TRY(ramp_launch_draw(ramp, stream, kstub_auto(), out, 8, line, ramp_Sign_Up));
    KSTUB_TRY(print(stream, out));

    ramp_member_paint member;
    ramp_Ink ink = {-1, 4};
    KSTUB_TRY(ramp_find_paint("paint_f32", &member));
    KSTUB_TRY(ramp_launch_paint(ramp, member, stream, kstub_1d(4, 4), &out->raw, ink));
    KSTUB_TRY(print(stream, out));

    if (ramp_launch_draw(ramp, stream, kstub_auto(), out, 9, line, ramp_Sign_Down) != KSTUB_OK)
        puts("refused");
    return KSTUB_OK;
}

/* `out` holds -1 -1 -1 -1 9 11 13 15. */
static kstub_status use_parts(kstub_device *device, ramp_module *ramp, kstub_mem_f32 *out)
{
    const kstub_rect columns = {.width = 1, .height = 2, .from = {.x = 1, .y = 2, .pitch = 2}};
    const kstub_launch_options none = {.wait_count = 0};
    kstub_mem_f32 in, gain;
    const float *seen;
    KSTUB_TRY(kstub_alloc(device, &in, 2));
    KSTUB_TRY(kstub_copy_rect(NULL, &in, out, &columns));
    if (ramp_global_gain(ramp, &gain) == KSTUB_OK)
        KSTUB_TRY(kstub_fill(NULL, &gain, &(float){0}, 2));
    KSTUB_TRY(kstub_validate_enable(device, true));
    KSTUB_TRY(ramp_launch_amplify(ramp, NULL, kstub_with(kstub_auto(), &none), 2, &in, out));
    KSTUB_TRY(kstub_map(NULL, &seen, out, 0, 2, KSTUB_ACCESS_READ));
    printf("%g %g\n", seen[0], seen[1]);
    KSTUB_TRY(kstub_unmap(NULL, seen, out));
    if (ramp_launch_amplify(ramp, NULL, kstub_1d(2, 4), 2, &in, &in) != KSTUB_OK)
        puts(strstr(kstub_last_error(), "by 8 bytes") ? "overlaps" : kstub_last_error());
    return kstub_free(&in);
}

static kstub_status use_image(kstub_device *device, ramp_module *ramp, kstub_mem_f32 *out)
{
    const kstub_image_options options = {KSTUB_CHANNEL_F32, .channels = 4, .width = 2, .height = 1};
    const float pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    kstub_image picture;
    kstub_sampler sampler;
    float picked;
    KSTUB_TRY(kstub_image_create(device, &picture, &options));
    KSTUB_TRY(kstub_sampler_create(device, &sampler, NULL));
    KSTUB_TRY(kstub_image_upload(device, NULL, picture, pixels, 8, NULL));
    KSTUB_TRY(ramp_launch_pick(ramp, NULL, kstub_1d(1, 1), picture, sampler, out));
    KSTUB_TRY(kstub_download_at(NULL, &picked, out, 0, 1));
    if (picked != 6)
        puts("sampled wrongly");
    KSTUB_TRY(kstub_sampler_destroy(device, &sampler));
    return kstub_image_destroy(device, &picture);
}

static bool packs(kstub_mem_f32 *out)
{
    ramp_args_draw args;
    ramp_pack_draw(&args, out, kstub_shared_f32_of(8), 8, (Line){1, 2}, ramp_Sign_Up);
    size_t bytes = 0;
    kstub_arg arg;
    for (kstub_arg_iterator it = kstub_args_begin(&args); kstub_args_next(&it, &arg);)
        bytes += arg.is_shared ? 0 : arg.size;
    kstub_tiling tiling;
    return bytes == 24 && args.shared_bytes == 32 && *(int32_t *)args.addresses[1] == 8 &&
           strcmp(ramp_symbol_draw, "draw") == 0 &&
           ramp_vulkan_route_draw == KSTUB_VULKAN_PUSH_CONSTANT &&
           kstub_tiling_init(&tiling, 1, 1, 8, &(kstub_tiling_options){.threads_x = 4}) == KSTUB_OK &&
           tiling.block_count == 2;
}

static kstub_status run(const char *selector)
{
    kstub_device *device;
    ramp_module *ramp;
    kstub_stream stream;
    kstub_mem_f32 out;
    KSTUB_TRY(kstub_device_open(selector, &device));
    KSTUB_TRY(ramp_load(device, &(kstub_load_options){.lazy = true}, &ramp));
    KSTUB_TRY(kstub_stream_create(device, &stream));
    KSTUB_TRY(kstub_alloc(device, &out, 8));
    KSTUB_TRY(launch(ramp, &stream, &out));
    KSTUB_TRY(use_parts(device, ramp, &out));
    if (kstub_device_get_info(device)->backend == KSTUB_BACKEND_OPENCL)
        KSTUB_TRY(use_image(device, ramp, &out));
    if (!packs(&out))
        puts("packed wrongly");
    KSTUB_TRY(kstub_free(&out));
    KSTUB_TRY(kstub_stream_destroy(&stream));
    KSTUB_TRY(ramp_unload(ramp));
    return kstub_device_close(device);
}

int main(int count, char **arguments)
{
    if (count == 2 && run(arguments[1]) == KSTUB_OK)
        return 0;
    fprintf(stderr, "%s\n", kstub_last_error());
    return 1;
}
