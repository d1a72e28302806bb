/* The "Rejects" cells that a compiler converts in silence. Valid C and C++. */
#include "values.h"

#define MASK 4
#define MASKED(x) ((x) & MASK)

void integers(void)
{
    LAUNCH(i32, size);                /* narrowing: 'v' of kernel 'i32' is 'size_t' (64 bits); the kernel takes i32 */
    LAUNCH(i32, i64);                 /* narrowing: 'v' */
    LAUNCH(i32, i32 * sizeof(float)); /* narrowing: 'v' */
    LAUNCH(i32, (long)i32);           /* narrowing: 'v' */
    LAUNCH(u8, i32);                  /* narrowing: 'v' */
    LAUNCH(u8, u8 + i32);             /* narrowing: 'v' */
    LAUNCH(u8, flag ? 1 : 256);       /* narrowing: 'v' */
    LAUNCH(u8, bits.large);           /* narrowing: (20 bits) */
    LAUNCH(u8, 256);                  /* constant-range: constant 256 */
    LAUNCH(i8, -129);                 /* constant-range: constant -129 */
    LAUNCH(u32, -1);                  /* constant-range: constant -1 */
    LAUNCH(i32, 2147483648);          /* constant-range: constant 2147483648 */
    LAUNCH(i64, UINT64_MAX);          /* constant-range: constant 18446744073709551615 */
    LAUNCH(u8, 200 + 200);            /* constant-range: constant 400 */
    LAUNCH(u8, OWN_LARGE);            /* constant-range: the enumerator 'OWN_LARGE' (1000) */
    LAUNCH(i32, f32);                 /* argument-type: is 'float'; the kernel takes i32 */
    LAUNCH(i32, 2.0);                 /* argument-type: 'v' */
}

void floats_and_their_constants(void)
{
    LAUNCH(f32, f64);       /* narrowing: 'v' */
    LAUNCH(f32, f32 * 0.5); /* narrowing: 'v' */
    LAUNCH(f64, f80);       /* narrowing: 'v' */
    LAUNCH(f32, i32);       /* narrowing: 'v' */
    LAUNCH(f64, i64);       /* narrowing: 'v' */
    LAUNCH(f32, 1e39);      /* constant-range: 'v' */
    LAUNCH(f32, -DBL_MAX);  /* constant-range: 'v' */
    LAUNCH(f32, DBL_MIN);   /* constant-range: 'v' */
}

void truths(void)
{
    LAUNCH(flag, i32);         /* narrowing: 'v' */
    LAUNCH(flag, u8);          /* narrowing: 'v' */
    LAUNCH(flag, i32 & 4);     /* narrowing: 'v' */
    LAUNCH(flag, MASKED(i32)); /* narrowing: 'v' */
    LAUNCH(flag, i32 << 1);    /* narrowing: 'v' */
    LAUNCH(flag, flag + flag); /* narrowing: 'v' */
    LAUNCH(flag, 2);           /* constant-range: 'v' */
    LAUNCH(flag, f32);         /* argument-type: 'v' */
    LAUNCH(flag, host);        /* argument-type: 'v' */
}

void enums(void)
{
    LAUNCH(mode, edge);                             /* enum-type: is 'k_Edge'; the kernel takes enum Mode */
    LAUNCH(mode, k_Edge_Wrap);                      /* enum-type: 'v' */
    LAUNCH(mode, own);                              /* enum-type: 'v' */
    LAUNCH(mode, OWN_ONE);                          /* enum-type: 'OWN_ONE' */
    LAUNCH(mode, i32);                              /* enum-type: 'v' */
    LAUNCH(mode, u32);                              /* enum-type: 'v' */
    LAUNCH(mode, flag ? k_Mode_Fast : k_Edge_Wrap); /* enum-type: 'v' */
    LAUNCH(mode, f32);                              /* argument-type: 'v' */
}

struct picture { int width, height; };

void swaps(int width, int height, const struct picture *in)
{
    LAUNCH(resize, &floats, height, width);                   /* swapped-arguments: 'width' and 'height' */
    LAUNCH(resize, &floats, (int)in->height, (int)in->width); /* swapped-arguments: 'width' and 'height' */
}

void other_stubs(k_member_blend member)
{
    k_args_saxpy args;
    k_pack_saxpy(&args, size, f32, &floats, &floats);          /* narrowing: 'n' of kernel 'saxpy' */
    k_launch_blend(module, member, NULL, shape, &floats, f64); /* narrowing: 'amount' of family 'blend' */
    (flag ? k_launch_i32 : k_launch_i32)(module, NULL, shape, 1);
    (*k_launch_i32)(module, NULL, shape, size);                /* narrowing: 'v' */
    kstub_status (*pointer)(k_module *, const kstub_stream *, kstub_shape, int32_t) =
        k_launch_i32; /* stub-address: 'k_launch_i32' */
    pointer(module, NULL, shape, 1);
}
