/* Every "Accepts" cell, and what C's promotions make of it. Valid C and C++. */
#include "values.h"

#define LIMIT 100
#define IS_BIG(x) ((x) > LIMIT)
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))

void integers(void)
{
    LAUNCH(i32, i32);
    LAUNCH(i32, u32);
    LAUNCH(u32, i32);
    LAUNCH(i32, i8);
    LAUNCH(u64, i32);
    LAUNCH(i64, size);
    LAUNCH(i64, long_long);
    LAUNCH(i32, flag);
    LAUNCH(i32, own);
    LAUNCH(i32, mode);
    LAUNCH(i32, (int)size);
    LAUNCH(i32, (int32_t)f64);
    LAUNCH(u8, bits.small);
}

void integer_constants(void)
{
    static const size_t count = 100;
    LAUNCH(u8, 255);
    LAUNCH(i8, -128);
    LAUNCH(i32, 2147483647L);
    LAUNCH(i32, INT_MIN);
    LAUNCH(u32, 4294967295ULL);
    LAUNCH(i64, INT64_MIN);
    LAUNCH(u64, UINT64_MAX);
    LAUNCH(i32, count);
    LAUNCH(i32, sizeof(float) * 4);
    LAUNCH(u8, sizeof ray);
    LAUNCH(u8, OWN_ONE);
    LAUNCH(i8, 'a');
    LAUNCH(u8, '\xff');
    LAUNCH(u8, flag ? 1 : 200);
    LAUNCH(i32, flag ? sizeof(float) : sizeof(double));
}

void promotions(void)
{
    LAUNCH(u8, u8 + 1);
    LAUNCH(u8, (u8 & 15) | (character << 4));
    LAUNCH(u8, u8 >> i32);
    LAUNCH(i16, -i16);
    LAUNCH(i16, i16 * i8);
    LAUNCH(u8, flag ? u8 : 0);
    LAUNCH(u8, SMALLER(u8, 10));
    LAUNCH(u8, i32 < 3);
    LAUNCH(u8, !size);
    LAUNCH(f32, i16 + 1);
}

void floats_and_their_constants(void)
{
    LAUNCH(f32, f32);
    LAUNCH(f64, f32);
    LAUNCH(f64, f64);
    LAUNCH(f32, (float)f64);
    LAUNCH(f32, 0.1);
    LAUNCH(f32, 1.0 / 3);
    LAUNCH(f32, 2);
    LAUNCH(f32, 3.4028235e38);
    LAUNCH(f32, HUGE_VAL);
    LAUNCH(f32, NAN);
    LAUNCH(f64, 1.0L);
    LAUNCH(f32, flag ? 0.5 : 2);
    LAUNCH(f32, flag ? f32 : 0.5);
    LAUNCH(f32, u16);
    LAUNCH(f32, bits.large);
    LAUNCH(f64, i32);
}

void truths(void)
{
    LAUNCH(flag, flag);
    LAUNCH(flag, true);
    LAUNCH(flag, 0);
    LAUNCH(flag, 1);
    LAUNCH(flag, i32 > 3);
    LAUNCH(flag, i32 > LIMIT);
    LAUNCH(flag, (f64 <= 0.5));
    LAUNCH(flag, host != NULL);
    LAUNCH(flag, i32 && size);
    LAUNCH(flag, !i32);
    LAUNCH(flag, IS_BIG(i32));
    LAUNCH(flag, flag | (i32 == 2));
    LAUNCH(flag, i32 ? 1 : 0);
    LAUNCH(flag, (bool)i32);
    LAUNCH(flag, bits.on);
}

void enums(void)
{
    typedef k_Mode renamed;
    const renamed copy = mode;
    LAUNCH(mode, mode);
    LAUNCH(mode, copy);
    LAUNCH(mode, k_Mode_Exact);
    LAUNCH(mode, flag ? k_Mode_Fast : k_Mode_Exact);
    LAUNCH(mode, (mode & ~k_Mode_Exact) | k_Mode_Tiled);
    LAUNCH(mode, (k_Mode)i32);
}

void records(void)
{
    const k_Ray copy = ray;
    LAUNCH(ray, copy);
    LAUNCH(vector, f32x4);
    LAUNCH(scratch, kstub_shared_f32_of(size));
    LAUNCH(texture_of, texture);
    LAUNCH(picture, image);
}

void memory(void)
{
    LAUNCH(reads, &floats);
    LAUNCH(reads, &const_floats);
    LAUNCH(reads, const_several);
    LAUNCH(writes, &floats);
    LAUNCH(writes, several);
    LAUNCH(writes, several + 1);
    LAUNCH(writes, NULL);
    LAUNCH(writes, flag ? &floats : NULL);
    LAUNCH(writes, (kstub_mem_f32 *)anything);
    LAUNCH(writes, kstub_borrow(kstub_mem_f32, device_pointer));
    LAUNCH(bytes, &floats.raw);
    LAUNCH(rays, &rays);
}

void other_stubs(const kstub_stream *stream, k_member_blend member, int width, int height)
{
    k_args_sized sized;
    k_args_blend blend;
    k_launch_sized(module, stream, kstub_auto(), i32, &floats);
    k_pack_sized(&sized, i32, &floats, kstub_shared_f32_of(64));
    k_launch_blend(module, member, stream, shape, &floats, 0.5);
    k_pack_blend(&blend, &floats, f32);
    LAUNCH(resize, &floats, width, height);
    LAUNCH(resize, &floats, width, width);
    (k_launch_i32)(module, NULL, shape, 1);
}
