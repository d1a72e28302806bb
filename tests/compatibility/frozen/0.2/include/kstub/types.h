/* The types of kernel arguments: numbers, vectors, memory, shared memory and native handles.
 * All are plain values. Nothing here needs the library or a driver's header. */
#ifndef KSTUB_TYPES_H
#define KSTUB_TYPES_H

#include <kstub/base.h>

KSTUB_BEGIN_DECLS

typedef struct kstub_device kstub_device;

/* 16-bit floats, as their bit patterns: IEEE binary16, and the top half of a float. */
typedef struct kstub_f16 {
    uint16_t bits;
} kstub_f16;

typedef struct kstub_bf16 {
    uint16_t bits;
} kstub_bf16;

/* A device pointer inside a struct or an array. See kstub_address_of(). */
typedef struct kstub_address {
    uint64_t value;
} kstub_address;

/* Native handles, which the caller keeps alive. They may be its own, or come from <kstub/texture.h>
 * and <kstub/image.h>. */
typedef struct kstub_texture {
    unsigned long long handle; /* CUtexObject */
} kstub_texture;

typedef struct kstub_surface {
    unsigned long long handle; /* CUsurfObject */
} kstub_surface;

typedef struct kstub_image {
    struct _cl_mem *handle; /* cl_mem */
} kstub_image;

typedef struct kstub_sampler {
    struct _cl_sampler *handle; /* cl_sampler */
} kstub_sampler;

/* Untyped device memory. Read `native`, `device` and `bytes` freely; only the library and
 * kstub_borrow() write a handle. A zeroed handle is no memory at all, and every use refuses it. */
typedef struct kstub_mem {
    union {
        uint64_t native;        /* the CUdeviceptr, cl_mem or host pointer */
        unsigned char *element; /* never read: gives the macros the element type */
        unsigned char *kstub_lane_;
    };
    kstub_device *device; /* NULL when borrowed */
    uint64_t bytes;       /* KSTUB_UNKNOWN_BYTES when borrowed */
    uint64_t reserved[3];
} kstub_mem;

#define KSTUB_UNKNOWN_BYTES UINT64_MAX

/* Declares `name`, a handle to memory of `type`. */
#define KSTUB_DECLARE_MEM(name, type) KSTUB_DECLARE_MEM_(name, type, type)

/* `lane` is the number that a vector is made of, and for any other type that type itself. */
#define KSTUB_DECLARE_MEM_(name, type, lane)                                                       \
    typedef union name {                                                                           \
        kstub_mem raw;                                                                             \
        type *element;                                                                             \
        lane *kstub_lane_;                                                                         \
    } name

/* Declares `name`, an amount of shared (local) memory, and `name_of(count)`, which makes one. */
#define KSTUB_DECLARE_SHARED(name)                                                                 \
    struct name {                                                                                  \
        int64_t count;                                                                             \
    };                                                                                             \
    KSTUB_INLINE struct name name##_of(int64_t count)                                              \
    {                                                                                              \
        struct name shared = {count};                                                              \
        return shared;                                                                             \
    }                                                                                              \
    typedef struct name name

#define KSTUB_DECLARE_ELEMENT_(name, type)                                                         \
    KSTUB_DECLARE_MEM(kstub_mem_##name, type);                                                     \
    KSTUB_DECLARE_SHARED(kstub_shared_##name)

/* CUDA aligns no vector above 16 bytes, so these don't; a mirrored struct adds what it needs. */
#define KSTUB_DECLARE_VECTOR_(name, type, lanes, aligned_lanes)                                    \
    typedef struct kstub_##name {                                                                  \
        KSTUB_ALIGNAS(sizeof(type) * (aligned_lanes) < 16 ? sizeof(type) * (aligned_lanes) : 16)   \
        type s[lanes];                                                                             \
    } kstub_##name;                                                                                \
    KSTUB_DECLARE_MEM_(kstub_mem_##name, kstub_##name, type);                                      \
    KSTUB_DECLARE_SHARED(kstub_shared_##name)

/* For f32: kstub_f32x1, x2, x3 (CUDA's, 12 bytes), x3a (OpenCL's, 16 bytes), x4, x8 and x16; and
 * kstub_mem_T and kstub_shared_T for f32 and for each of those. */
#define KSTUB_DECLARE_NUMBER_(name, type)                                                          \
    KSTUB_DECLARE_ELEMENT_(name, type);                                                            \
    KSTUB_DECLARE_VECTOR_(name##x1, type, 1, 1);                                                   \
    KSTUB_DECLARE_VECTOR_(name##x2, type, 2, 2);                                                   \
    KSTUB_DECLARE_VECTOR_(name##x3, type, 3, 1);                                                   \
    KSTUB_DECLARE_VECTOR_(name##x3a, type, 3, 4);                                                  \
    KSTUB_DECLARE_VECTOR_(name##x4, type, 4, 4);                                                   \
    KSTUB_DECLARE_VECTOR_(name##x8, type, 8, 8);                                                   \
    KSTUB_DECLARE_VECTOR_(name##x16, type, 16, 16)

KSTUB_DECLARE_NUMBER_(i8, int8_t);
KSTUB_DECLARE_NUMBER_(u8, uint8_t);
KSTUB_DECLARE_NUMBER_(i16, int16_t);
KSTUB_DECLARE_NUMBER_(u16, uint16_t);
KSTUB_DECLARE_NUMBER_(i32, int32_t);
KSTUB_DECLARE_NUMBER_(u32, uint32_t);
KSTUB_DECLARE_NUMBER_(i64, int64_t);
KSTUB_DECLARE_NUMBER_(u64, uint64_t);
KSTUB_DECLARE_NUMBER_(f16, kstub_f16);
KSTUB_DECLARE_NUMBER_(bf16, kstub_bf16);
KSTUB_DECLARE_NUMBER_(f32, float);
KSTUB_DECLARE_NUMBER_(f64, double);
KSTUB_DECLARE_ELEMENT_(address, kstub_address);
KSTUB_DECLARE_ELEMENT_(texture, kstub_texture);
KSTUB_DECLARE_ELEMENT_(surface, kstub_surface);
KSTUB_DECLARE_MEM(kstub_mem_bool, bool);
KSTUB_DECLARE_SHARED(kstub_shared_bool);
KSTUB_DECLARE_SHARED(kstub_shared_void); /* counts bytes */

/* The untyped view of a pointer to any handle, typed or not. Anything else fails to compile. */
#define KSTUB_RAW_(memory) kstub_raw_(&(memory)->element)
#define KSTUB_CONST_RAW_(memory) kstub_const_raw_(&(memory)->element)

KSTUB_INLINE kstub_mem *kstub_raw_(void *memory)
{
    return (kstub_mem *)memory;
}

KSTUB_INLINE const kstub_mem *kstub_const_raw_(const void *memory)
{
    return (const kstub_mem *)memory;
}

/* Where CUDA or host memory starts, for a pointer field. OpenCL memory has no address. */
#define kstub_address_of(memory) kstub_address_of_(KSTUB_CONST_RAW_(memory))

KSTUB_INLINE kstub_address kstub_address_of_(const kstub_mem *memory)
{
    kstub_address address = {memory->native};
    return address;
}

KSTUB_END_DECLS

#endif
