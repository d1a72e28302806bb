/* The "Rejects" cells that C++, and for some C too, refuses, so that clang drops the call. */
#include "values.h"

void numbers(void)
{
    LAUNCH(i32, host);  /* argument-type: is 'float *'; the kernel takes i32 */
    LAUNCH(i64, NULL);  /* argument-type: is a null pointer */
    LAUNCH(f32, host);  /* argument-type: 'v' */
    LAUNCH(f32, f32x4); /* argument-type: is 'kstub_f32x4'; the kernel takes f32 */
    LAUNCH(i32, ray);   /* argument-type: 'v' */
    LAUNCH(i32, size);  /* narrowing: 'v' */
    LAUNCH(u8, u8 + 1);
}

void records(void)
{
    LAUNCH(ray, box);                        /* argument-type: is 'k_Box'; the kernel takes struct Ray */
    LAUNCH(ray, &ray);                       /* argument-type: 'v' */
    LAUNCH(vector, i32x4);                   /* argument-type: 'v' */
    LAUNCH(vector, f32);                     /* argument-type: 'v' */
    LAUNCH(scratch, 64);                     /* argument-type: takes shared memory of f32 */
    LAUNCH(scratch, kstub_shared_i32_of(4)); /* argument-type: is shared memory of i32 */
    LAUNCH(texture_of, surface);             /* argument-type: 'v' */
    LAUNCH(texture_of, device_pointer);      /* argument-type: 'v' */
    LAUNCH(picture, &floats);                /* argument-type: 'v' */
}

void memory(void)
{
    LAUNCH(reads, &doubles);       /* memory-type: is device memory of f64; the kernel takes const f32 */
    LAUNCH(reads, &rays);          /* memory-type: is device memory of Ray */
    LAUNCH(reads, host);           /* memory-type: is the raw pointer 'float *' */
    LAUNCH(reads, anything);       /* memory-type: is the raw pointer 'void *' */
    LAUNCH(reads, (float *)0);     /* memory-type: 'v' */
    LAUNCH(reads, device_pointer); /* memory-type: 'v' */
    LAUNCH(reads, floats);         /* memory-type: 'v' */
    LAUNCH(reads, &floats.raw);    /* memory-type: is untyped device memory */
    LAUNCH(bytes, &floats);        /* memory-type: takes untyped device memory */
    LAUNCH(writes, &const_floats); /* memory-const: takes non-const f32 */
    LAUNCH(writes, const_several); /* memory-const: 'v' */
    LAUNCH(writes, kstub_borrow_pointer(kstub_mem_f32, (const float *)16)); /* memory-const: 'v' */
}

kstub_status counts(int n, int height, float gain)
{
    LAUNCH(saxpy, n, 2.0f, &floats);                      /* argument-count: missing argument 'y' */
    LAUNCH(saxpy, n, &floats, &floats);                   /* argument-count: missing argument 'a' */
    LAUNCH(saxpy, &floats, &floats);                      /* argument-count: missing arguments 'n', 'a' */
    LAUNCH(resize, &floats, height);                      /* argument-count: missing argument 'width' */
    k_launch_i32(module, shape, 1);                       /* argument-count: missing argument 'stream' */
    LAUNCH(i32, 1, 2);                                    /* argument-count: nothing after 'v' */
    LAUNCH(resize, gain, &floats, 1, 2);                  /* argument-count: extra argument 'gain' */
    LAUNCH(sized, n, &floats, kstub_shared_f32_of(64));   /* argument-count: nothing after 'out' */
    kstub_status status = LAUNCH(resize, &floats, 1);     /* argument-count: 'height' */
    while (LAUNCH(resize, &floats, 1) != status)          /* argument-count: 'height' */
        LAUNCH(i32, size);                                /* narrowing: 'v' */
    return k_launch_saxpy(module, NULL, shape, n, f32x4,  /* argument-type: 'a' */
                          &floats, host);                 /* memory-type: 'y' */
}

void the_stubs_own(struct CUstream_st *native)
{
    k_args_i32 args;
    k_pack_saxpy(&args, 1, 1, &floats, &floats); /* argument-type: the stub takes 'k_args_saxpy *' */
    k_launch_i32(module, native, shape, 1);      /* argument-type: 'stream' */
    k_launch_i32(&floats, NULL, shape, 1);       /* argument-type: 'module' */
    k_launch_i32(module, NULL, 256, 1);          /* argument-type: 'shape' */
}
