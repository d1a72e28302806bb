/* The version, and the macros that let every header be both C11 and C++17. */
#ifndef KSTUB_BASE_H
#define KSTUB_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KSTUB_VERSION_MAJOR 0
#define KSTUB_VERSION_MINOR 2
#define KSTUB_VERSION_PATCH 0

/* A module's tables state the ABI of the headers that compiled them. These headers and their
 * library accept any from KSTUB_ABI_OLDEST to KSTUB_ABI. */
#define KSTUB_ABI 2
#define KSTUB_ABI_OLDEST 1

#ifdef __cplusplus
#define KSTUB_BEGIN_DECLS extern "C" {
#define KSTUB_END_DECLS }
#define KSTUB_ALIGNAS(bytes) alignas(bytes)
#define KSTUB_ALIGNOF(type) alignof(type)
#define KSTUB_STATIC_ASSERT(condition, message) static_assert(condition, message)
#else
#define KSTUB_BEGIN_DECLS
#define KSTUB_END_DECLS
#define KSTUB_ALIGNAS(bytes) _Alignas(bytes)
#define KSTUB_ALIGNOF(type) _Alignof(type)
#define KSTUB_STATIC_ASSERT(condition, message) _Static_assert(condition, message)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define KSTUB_API __attribute__((visibility("default")))
#define KSTUB_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define KSTUB_COLD __attribute__((cold))
#define KSTUB_EXTENSION __extension__
/* Without optimisation nothing would fold away, so the callers in a file share one copy. */
#ifdef __OPTIMIZE__
#define KSTUB_INLINE static inline __attribute__((always_inline, unused))
#else
#define KSTUB_INLINE static inline __attribute__((unused))
#endif
#define KSTUB_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define KSTUB_IS_KNOWN_(condition) (__builtin_constant_p(condition) && (condition))
#else
#define KSTUB_API
#ifdef _MSC_VER
#define KSTUB_ALIGNED(bytes) __declspec(align(bytes))
#else
#define KSTUB_ALIGNED(bytes)
#endif
#define KSTUB_COLD
#define KSTUB_EXTENSION
#define KSTUB_INLINE static inline
#define KSTUB_LIKELY(condition) (condition)
#define KSTUB_IS_KNOWN_(condition) false
#endif

/* gcc warns when a packed struct holds an aligned one, which a kernel's struct may. */
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__)
#define KSTUB_BEGIN_PACKED                                                                         \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpacked-not-aligned\"")
#define KSTUB_END_PACKED _Pragma("GCC diagnostic pop")
#else
#define KSTUB_BEGIN_PACKED
#define KSTUB_END_PACKED
#endif

/* Generated headers prove with these that a type is laid out as it is on the device. */
#define KSTUB_ASSERT_SIZE(type, size, alignment)                                                   \
    KSTUB_STATIC_ASSERT(sizeof(type) == (size) && KSTUB_ALIGNOF(type) == (alignment),              \
                        #type " must have the kernel's size and alignment")
#define KSTUB_ASSERT_OFFSET(type, field, offset)                                                   \
    KSTUB_STATIC_ASSERT(offsetof(type, field) == (offset),                                         \
                        #type "." #field " must have the kernel's offset")

#endif
