/* Calls that compile and may be right, but get a warning. */
#include "values.h"

#define BIT(n) (1 << (n))

void shifts_that_may_not_fit(void)
{
    LAUNCH(u8, 1 << i32);              /* shift-range: the kernel takes u8 */
    LAUNCH(i16, 1u << u8);             /* shift-range: 'v' */
    LAUNCH(u8, BIT(i32));              /* shift-range: 'v' */
    LAUNCH(u8, 1 << (i32 & 15));       /* shift-range: 'v' */
    LAUNCH(u8, 2 << (i32 & 7));        /* shift-range: 'v' */
    LAUNCH(u8, u8 << 1);               /* shift-range: 'v' */
    LAUNCH(u8, u8 << 8 | u8);          /* shift-range: 'v' */
    LAUNCH(u8, u8 | 1 << i32);         /* shift-range: 'v' */
    LAUNCH(u8, (1 << i32) - 1);        /* shift-range: 'v' */
    LAUNCH(u8, ~(1 << i32));           /* shift-range: 'v' */
    LAUNCH(u8, flag ? 1 << i32 : 0);   /* shift-range: 'v' */
    LAUNCH(i8, (1 << i32) & -2);       /* shift-range: 'v' */
}

void shifts_that_fit(void)
{
    LAUNCH(u8, 1 << 7);
    LAUNCH(u8, 1 << (i32 & 7));
    LAUNCH(u8, 1 << size % 8);
    LAUNCH(u8, 1 << bits.on);
    LAUNCH(u8, 1 << (flag ? 2 : 7));
    LAUNCH(u8, flag << 7);
    LAUNCH(u8, (u8 & 15) << 4);
    LAUNCH(u8, (u8 >> 4) << 4);
    LAUNCH(u8, (1 << i32) & 0xff);
    LAUNCH(u8, u8 & ~(1 << i32));
    LAUNCH(u8, u8 >> i32);
    LAUNCH(u8, (uint8_t)(1 << i32));
    LAUNCH(i16, u8 << 8 | u8);
    LAUNCH(u32, 1u << i32);
    LAUNCH(u8, 1 << i32); // kstub-allow: shift-range
}

struct buffers { unsigned long long in, out; };
#define F32(native) kstub_borrow(kstub_mem_f32, native)

void natives(struct _cl_mem *in, struct _cl_mem *out, const struct buffers *all)
{
    LAUNCH(copy, F32(in), F32(out));
    LAUNCH(copy, F32(out), F32(out));
    LAUNCH(copy, F32(out), F32(in));                                          /* swapped-arguments: 'out' is passed as 'in' */
    LAUNCH(copy, F32(all->out), F32(all->in));                                /* swapped-arguments: 'in' and 'out' */
    LAUNCH(copy, F32((unsigned long long)out), F32((unsigned long long)in));  /* swapped-arguments: 'in' and 'out' */
    LAUNCH(blit, (kstub_image){in}, (kstub_image){out});
    LAUNCH(blit, (kstub_image){out}, (kstub_image){in});                      /* swapped-arguments: 'in' and 'out' */
    LAUNCH(blit, (kstub_image){.handle = out}, (kstub_image){.handle = in});  /* swapped-arguments: 'in' and 'out' */
}

#define AT(pointer) kstub_borrow_pointer(kstub_mem_f32, pointer)

void pointers(float *in, float *out)
{
    LAUNCH(copy, AT((const float *)in), AT(out));
    LAUNCH(copy, AT(out), AT(in)); /* swapped-arguments: 'out' is passed as 'in' */
}

void handles(kstub_mem_f32 in, k_mem_Ray out)
{
    LAUNCH(move, &in.raw, &out.raw);
    LAUNCH(move, &out.raw, &in.raw); /* swapped-arguments: 'in' and 'out' */
}

void counts(int in, int out)
{
    LAUNCH(halves, kstub_shared_f32_of(in), kstub_shared_f32_of(out));
    LAUNCH(halves, kstub_shared_f32_of(out), kstub_shared_f32_of(in)); /* swapped-arguments: 'in' and 'out' */
}
