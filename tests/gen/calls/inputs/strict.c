/* Correct without --strict. */
#include "values.h"

void exact(void)
{
    LAUNCH(i32, i32);
    LAUNCH(i32, 1);
    LAUNCH(u32, 1u);
    LAUNCH(i64, long_long);
    LAUNCH(i8, 'a');
    LAUNCH(u8, (uint8_t)i32);
    LAUNCH(f32, 0.5f);
    LAUNCH(flag, flag);
    LAUNCH(flag, true);
    LAUNCH(flag, i32 < 3);
    LAUNCH(mode, k_Mode_Fast);
    LAUNCH(reads, &floats);
    LAUNCH(reads, NULL);
}

void inexact(void)
{
    LAUNCH(i32, u32);   /* inexact-type: is 'unsigned int'; the kernel takes i32 */
    LAUNCH(i64, i32);   /* inexact-type: 'v' */
    LAUNCH(i32, i16);   /* inexact-type: 'v' */
    LAUNCH(i32, own);   /* inexact-type: 'v' */
    LAUNCH(u32, 1);     /* inexact-type: 'v' */
    LAUNCH(u8, u8 + 1); /* inexact-type: 'v' */
    LAUNCH(f32, 0.5);   /* inexact-type: 'v' */
    LAUNCH(f64, f32);   /* inexact-type: 'v' */
    LAUNCH(flag, 1);    /* inexact-type: 'v' */
}
