/* usage: program SELECTOR */
#include "ramp.kstub.h"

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
