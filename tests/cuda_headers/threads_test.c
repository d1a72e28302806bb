/* Warps, cooperative groups, atomics, memory and textures, against values worked out by formula. */
#include "emulated.h"

#include <kstub/texture.h>

TestSuite(threads, .init = open_module, .fini = close_module);

static int sum_of(int first, int last, int step)
{
    int sum = 0;
    for (int i = first; i <= last; i += step)
        sum += i;
    return sum;
}

#define EXACT(expression, reference)                                                               \
    cr_assert(*next == (uint64_t)(reference), "%s is %lu for thread %d", #expression, *next, r);   \
    next++;

Test(threads, groups_exchange_values)
{
    static uint64_t results[2][128][48];
    kstub_mem_u64 out;
    UPLOAD(&out, results);
    assert_ok(functions_launch_groups(module, NULL, kstub_3d(32, 4, 2, 16, 4, 2), &out, 48));
    TAKE(results, &out);
    for (int b = 0; b < 2; b++) {
        for (int r = 0; r < 128; r++) {
            const uint64_t *next = results[b][r];
#include "cases/threads.def"
        }
    }
}

Test(threads, the_grid_has_a_barrier)
{
    int32_t ranks[80] = {0};
    kstub_mem_i32 memory;
    UPLOAD(&memory, ranks);
    kstub_shape shape = kstub_1d(80, 40);
    shape.cooperative = true;
    assert_ok(functions_launch_across_grid(module, NULL, shape, &memory));
    TAKE(ranks, &memory);
    for (int i = 0; i < 80; i++)
        cr_assert_eq(ranks[i], 79 - i);
}

Test(threads, atomics_take_every_thread_into_account)
{
    int32_t words[9] = {0};
    int64_t longs[2] = {0};
    double reals[1] = {0};
    uint16_t halves[4] = {0}, bfloats[4] = {0};
    kstub_mem_i32 a;
    kstub_mem_i64 b;
    kstub_mem_f64 c;
    kstub_mem_f16x2 d;
    kstub_mem_bf16 e;
    UPLOAD(&a, words), UPLOAD(&b, longs), UPLOAD(&c, reals), UPLOAD(&d, halves),
        UPLOAD(&e, bfloats);
    assert_ok(functions_launch_atomics(module, NULL, kstub_1d(64, 32), &a, &b, &c, &d, &e));
    TAKE(words, &a), TAKE(longs, &b), TAKE(reals, &c), TAKE(halves, &d), TAKE(bfloats, &e);
    cr_assert_arr_eq(words, ((int32_t[]){2016, -128, -31, -63, 0xFFFFF, 4, 6, 1, 77}),
                     sizeof words);
    cr_assert_arr_eq(longs, ((int64_t[]){-63 * 0x100000000, -1}), sizeof longs);
    cr_assert_eq(reals[0], 16);
    /* 64, 128, 0 and 32; then 0, 64, 128 and -64. */
    cr_assert_arr_eq(halves, ((uint16_t[]){0x5400, 0x5800, 0, 0x5000}), sizeof halves);
    cr_assert_arr_eq(bfloats, ((uint16_t[]){0, 0x4280, 0x4300, 0xC280}), sizeof bfloats);
}

Test(threads, cache_hints_and_the_heap_keep_every_byte)
{
    uint8_t bytes[64], copy[64] = {0};
    for (int i = 0; i < 64; i++)
        bytes[i] = (uint8_t)(200 - i);
    kstub_mem_i32 in, out;
    UPLOAD(&in, bytes), UPLOAD(&out, copy);
    assert_ok(functions_launch_copies(module, NULL, kstub_1d(1, 1), &in, &out));
    TAKE(copy, &out);
    assert_ok(kstub_free(&in));
    cr_assert_arr_eq(copy, bytes, sizeof bytes);
}

Test(threads, a_texel_has_its_channels_and_their_signs)
{
    int8_t bytes[] = {1, 2, 3, 4, -5, 6, 7, -8};
    float pairs[16], values[5] = {0};
    for (int i = 0; i < 16; i++)
        pairs[i] = (float)i + 0.5F;
    kstub_mem_i8 row_memory;
    kstub_mem_f32 picture_memory, out;
    UPLOAD(&row_memory, bytes), UPLOAD(&picture_memory, pairs), UPLOAD(&out, values);
    kstub_texture row, picture;
    assert_ok(kstub_texture_create(
        device, &row, &row_memory,
        &(kstub_texture_options){.type = KSTUB_CHANNEL_I8, .channels = 4, .width = 2}));
    assert_ok(kstub_texture_create(
        device, &picture, &picture_memory,
        &(kstub_texture_options){
            .type = KSTUB_CHANNEL_F32, .channels = 2, .width = 4, .height = 2}));
    assert_ok(functions_launch_texels(module, NULL, kstub_1d(1, 1), row, picture, &out));
    TAKE(values, &out);
    const float expected[] = {-5, -8, 12.5F, 13.5F, 2.5F};
    for (int i = 0; i < 5; i++)
        cr_assert_eq(values[i], expected[i], "value %d is %g", i, values[i]);
    assert_ok(kstub_texture_destroy(device, &row));
    assert_ok(kstub_texture_destroy(device, &picture));
    assert_ok(kstub_free(&row_memory));
    assert_ok(kstub_free(&picture_memory));
}

Test(threads, a_failed_assert_gives_its_condition)
{
    assert_ok(functions_launch_asserts(module, NULL, kstub_1d(1, 1), 1));
    assert_ok(kstub_device_sync(device));
    assert_ok(functions_launch_asserts(module, NULL, kstub_1d(1, 1), 2));
    cr_assert_neq(kstub_device_sync(device), KSTUB_OK);
    if (!ON_GPU) /* whose driver prints it */
        assert_contains(kstub_last_error(), "value == 1");
}
