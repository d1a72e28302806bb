/* The macros with which generated code has the compiler prove what the stubs assume of the user's
 * own C types; not for use by hand. A false claim stops the build. */
#ifndef KSTUB_CLAIMS_H
#define KSTUB_CLAIMS_H

#include <kstub/base.h>

#define KSTUB_CLAIM_TEXT_(expected)                                                                \
    "kstubgen: the stubs expect " expected ", but this compiler disagrees. Give kstubgen the "     \
    "flags of this compiler; if it has them, write the declaration so that it means the same to "  \
    "clang"
#define KSTUB_CLAIM(expected, ...) KSTUB_STATIC_ASSERT(__VA_ARGS__, KSTUB_CLAIM_TEXT_(expected))

/* A unit repeats the source's declarations, but not the pragmas that may have quieted them. */
#ifdef __clang__
#define KSTUB_QUIET_UNIT _Pragma("clang diagnostic ignored \"-Weverything\"")
#else
#define KSTUB_QUIET_(...) _Pragma(#__VA_ARGS__)
#define KSTUB_QUIET_UNIT                                                                           \
    KSTUB_QUIET_(GCC diagnostic ignored "-Wpedantic")                                              \
    KSTUB_QUIET_(GCC diagnostic ignored "-Wattributes")                                            \
    KSTUB_QUIET_(GCC diagnostic ignored "-Wdeprecated-declarations")                               \
    KSTUB_QUIET_(GCC diagnostic ignored "-Wshadow")                                                \
    KSTUB_QUIET_(GCC diagnostic ignored "-Wvla")
#endif

/* Around the claims in a header. */
#ifdef __GNUC__
#define KSTUB_BEGIN_CLAIMS                                                                         \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define KSTUB_END_CLAIMS _Pragma("GCC diagnostic pop")
#else
#define KSTUB_BEGIN_CLAIMS
#define KSTUB_END_CLAIMS
#endif

/* The kinds of number. A type that isn't listed is of any kind, and only its size is claimed. Plain
 * char is signed to the stubs. */
enum {
    KSTUB_ANY_ = 1,
    KSTUB_SIGNED_,
    KSTUB_UNSIGNED_,
    KSTUB_FLOAT_,
    KSTUB_BOOL_
};
#define KSTUB_EACH_NUMBER_(ROW)                                                                    \
    ROW(char, KSTUB_SIGNED_)                                                                       \
    ROW(signed char, KSTUB_SIGNED_)                                                                \
    ROW(short, KSTUB_SIGNED_)                                                                      \
    ROW(int, KSTUB_SIGNED_)                                                                        \
    ROW(long, KSTUB_SIGNED_)                                                                       \
    ROW(long long, KSTUB_SIGNED_)                                                                  \
    ROW(unsigned char, KSTUB_UNSIGNED_)                                                            \
    ROW(unsigned short, KSTUB_UNSIGNED_)                                                           \
    ROW(unsigned, KSTUB_UNSIGNED_)                                                                 \
    ROW(unsigned long, KSTUB_UNSIGNED_)                                                            \
    ROW(unsigned long long, KSTUB_UNSIGNED_)                                                       \
    ROW(float, KSTUB_FLOAT_)                                                                       \
    ROW(double, KSTUB_FLOAT_)                                                                      \
    ROW(KSTUB_BOOL_TYPE_, KSTUB_BOOL_)

#ifdef __cplusplus
#define KSTUB_BOOL_TYPE_ bool
#define KSTUB_KIND_ROW_(type, kind) char(&kstub_kind_(type))[kind];
extern "C++" {
template <class kstub_any> char (&kstub_kind_(const kstub_any &))[KSTUB_ANY_];
KSTUB_EACH_NUMBER_(KSTUB_KIND_ROW_)
}
#define KSTUB_KIND_(value) static_cast<int>(sizeof(kstub_kind_(value)))
#define KSTUB_FIELD_(type, field) (static_cast<type *>(nullptr)->field)
/* An enum that is declared inside a struct has its enumerators there in C++. */
#define KSTUB_CLAIM_ENUMERATOR(name, value) static_assert(true, "")
#else
#define KSTUB_BOOL_TYPE_ _Bool
#define KSTUB_KIND_ROW_(type, kind)                                                                \
    type:                                                                                          \
    kind,
#define KSTUB_KIND_(value)                                                                         \
    (KSTUB_EXTENSION _Generic(value, KSTUB_EACH_NUMBER_(KSTUB_KIND_ROW_) default: KSTUB_ANY_))
#define KSTUB_FIELD_(type, field) (((type *)0)->field)
#define KSTUB_CLAIM_ENUMERATOR(name, value)                                                        \
    KSTUB_CLAIM(#name " to be " #value, (long long)(name) == (value))
#endif

#define KSTUB_IS_NUMBER_(value, kind, size)                                                        \
    (sizeof(value) == (size) && (KSTUB_KIND_(value) == (kind) || KSTUB_KIND_(value) == KSTUB_ANY_))

#define KSTUB_CLAIM_SIZE(type, size)                                                               \
    KSTUB_CLAIM(#type " to have " #size " bytes", sizeof(type) == (size))
/* gcc refuses the address of a field whose bytes scalar_storage_order has reversed. */
#define KSTUB_CLAIM_FIELD(type, field, offset, size)                                               \
    KSTUB_CLAIM("field " #field " of " #type " to have " #size " bytes, at offset " #offset,       \
                offsetof(type, field) == (offset) &&                                               \
                    sizeof(*&KSTUB_FIELD_(type, field)) == (size))
#define KSTUB_CLAIM_NUMBER(type, field, kind, size)                                                \
    KSTUB_CLAIM("field " #field " of " #type " to be " #kind " and have " #size " bytes",          \
                KSTUB_IS_NUMBER_(KSTUB_FIELD_(type, field), KSTUB_##kind##_, size))

/* No constant expression can see where a bit-field lies, but the optimiser can. It leaves a call
 * behind only if it knows that the field lies elsewhere. */
#if !defined(__cplusplus) && defined(__GNUC__) && !defined(__clang__)
#define KSTUB_OPTIMISED_ __attribute__((__used__, __optimize__("O1")))
#elif !defined(__cplusplus) && defined(__OPTIMIZE__) && defined(__clang__) && __clang_major__ >= 14
#define KSTUB_OPTIMISED_ __attribute__((__used__))
#endif

#ifdef KSTUB_OPTIMISED_
#define KSTUB_CLAIM_BITS(type, field, first, last)                                                 \
    KSTUB_NUMBER_BITS_(__COUNTER__, type, field, first, last,                                      \
                       "field " #field " of " #type " to be bits " #first " to " #last)
#define KSTUB_NUMBER_BITS_(...) KSTUB_DEFINE_BITS_(__VA_ARGS__)
#define KSTUB_DEFINE_BITS_(id, type, field, first, last, expected)                                 \
    __attribute__((__error__(KSTUB_CLAIM_TEXT_(expected)))) void kstub_false_claim_##id(void);     \
    KSTUB_OPTIMISED_ static void kstub_bits_##id(void){                                            \
        KSTUB_TRY_BIT_(id, type, field, first, 1) KSTUB_TRY_BIT_(id, type, field, last, 1)         \
            KSTUB_TRY_BIT_(id, type, field, (last) + 1, 0)                                         \
                KSTUB_TRY_BIT_(id, type, field, (first) ? (first) - 1 : (last) + 1,                \
                               0)} KSTUB_STATIC_ASSERT(1, "")
#define KSTUB_TRY_BIT_(id, type, field, bit, is_inside)                                            \
    {                                                                                              \
        __extension__ const union {                                                                \
            unsigned char kstub_bytes[sizeof(type) + 1];                                           \
            type kstub_value;                                                                      \
        } kstub_one = {{[(bit) / 8] = 1 << (bit) % 8}};                                            \
        int kstub_is_set = kstub_one.kstub_value.field != 0;                                       \
        if (__builtin_constant_p(kstub_is_set) && kstub_is_set != (is_inside))                     \
            kstub_false_claim_##id();                                                              \
    }
#else
#define KSTUB_CLAIM_BITS(type, field, first, last) KSTUB_STATIC_ASSERT(1, "")
#endif

#endif
