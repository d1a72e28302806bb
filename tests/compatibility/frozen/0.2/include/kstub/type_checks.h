/* The compile-time checks behind the macros of memory.h, borrow.h, vector.h and view.h. Each is an
 * error in C as well as in C++, not a warning, and evaluates nothing.
 *
 * No driver's header is included, so OpenCL's vectors are known by their form: a union that is
 * filled by its array `s`. cl_float3 is cl_float4, and so fits both f32x3a and f32x4. cl_half is
 * uint16_t, and so fits both f16 and u16. */
#ifndef KSTUB_TYPE_CHECKS_H
#define KSTUB_TYPE_CHECKS_H

#include <kstub/types.h>

/* gcc prints an apostrophe in one of these with a backslash, so they have none. */
#define KSTUB_WRONG_HOST_                                                                          \
    "the pointer must point to the element type of the memory handle; kstub_view() converts a "    \
    "handle between numbers and vectors"

/* Only pointers to one type can be subtracted. */
#define KSTUB_CHECK_SAME_ELEMENT_(a, b) ((void)sizeof((a)->element - (b)->element))

#ifdef __cplusplus

/* Declares a check that KSTUB_CHECK_ can name. The line makes each wrong use an error of its own.
 */
#define KSTUB_DECLARE_CHECK_(check, message)                                                       \
    template <bool Holds_, int Line_> struct check {                                               \
        static_assert(Holds_, message);                                                            \
    }
#define KSTUB_CHECK_(check, message, condition) ((void)sizeof(check<(condition), __LINE__>))

/* The functions below are never called. A result of one byte means yes. */
extern "C++" {
template <bool Yes_> struct kstub_answer_ {
    char bytes_[Yes_ ? 1 : 2];
};

template <class Element> char kstub_same_pointee_(const Element *, const Element *);
kstub_answer_<false> kstub_same_pointee_(...);

template <class Element> char kstub_lanes_match_(const Element *, const Element *);
char kstub_lanes_match_(const kstub_f16 *, const uint16_t *);
kstub_answer_<false> kstub_lanes_match_(...);

template <class Element, class Lane_, class Host_>
auto kstub_is_opencl_twin_(Element *, Lane_ *lanes_, const Host_ *host_)
    -> kstub_answer_<__is_union(Host_) && sizeof(Host_) == sizeof(Element) &&
                     alignof(Host_) >= alignof(Element) && sizeof host_->s == sizeof(Host_) &&
                     sizeof(kstub_lanes_match_(lanes_, host_->s)) == 1>;
kstub_answer_<false> kstub_is_opencl_twin_(...);

template <class Element> char kstub_host_pointer_matches_(Element *, const Element *);
char kstub_host_pointer_matches_(int8_t *, const char *);
char kstub_host_pointer_matches_(uint8_t *, const char *);
char kstub_host_pointer_matches_(int64_t *, const long long *);
char kstub_host_pointer_matches_(uint64_t *, const unsigned long long *);
kstub_answer_<false> kstub_host_pointer_matches_(...);

KSTUB_DECLARE_CHECK_(kstub_check_host_, KSTUB_WRONG_HOST_);
}

#define KSTUB_SAME_POINTEE_(a, b) (sizeof(kstub_same_pointee_(a, b)) == 1)
#define KSTUB_LANES_MATCH_(ours, theirs) (sizeof(kstub_lanes_match_(ours, theirs)) == 1)
#define KSTUB_HOST_FITS_(memory, host)                                                             \
    (sizeof(kstub_host_pointer_matches_((memory)->element, (host))) == 1 ||                        \
     sizeof(kstub_is_opencl_twin_((memory)->element, (memory)->kstub_lane_, (host))) == 1)

#define KSTUB_CHECK_HOST_(memory, host)                                                            \
    KSTUB_CHECK_(kstub_check_host_, KSTUB_WRONG_HOST_, KSTUB_HOST_FITS_(memory, host))
#define KSTUB_CHECK_WRITABLE_(host) ((void)0)

#else

/* A number for each type that a lane can have, and 0 for any other. */
#define KSTUB_LANE_KIND_(lanes)                                                                    \
    _Generic(*(lanes),                                                                             \
        int8_t: 1,                                                                                 \
        uint8_t: 2,                                                                                \
        int16_t: 3,                                                                                \
        uint16_t: 4,                                                                               \
        int32_t: 5,                                                                                \
        uint32_t: 6,                                                                               \
        int64_t: 7,                                                                                \
        uint64_t: 8,                                                                               \
        kstub_f16: 9,                                                                              \
        kstub_bf16: 10,                                                                            \
        float: 11,                                                                                 \
        double: 12,                                                                                \
        default: 0)

#define KSTUB_LANES_MATCH_(ours, theirs)                                                           \
    _Generic(*(theirs),                                                                            \
        uint16_t: _Generic(*(ours), uint16_t: 1, kstub_f16: 1, default: 0),                        \
        default: KSTUB_LANE_KIND_(ours) != 0 &&                                                    \
            KSTUB_LANE_KIND_(ours) == KSTUB_LANE_KIND_(theirs))

/* Stands in where an expression needs a type, and matches nothing. */
struct kstub_no_type_ {
    bool s[1];
};

/* Whether char is signed depends on the machine, so it is the twin of both. */
#define KSTUB_CHAR_TWIN_(memory)                                                                   \
    _Generic((memory)->element, uint8_t *: (uint8_t *)1, default: (int8_t *)1)

#define KSTUB_FIXED_WIDTH_(memory, host)                                                           \
    _Generic((host),                                                                               \
        char *: KSTUB_CHAR_TWIN_(memory),                                                          \
        const char *: KSTUB_CHAR_TWIN_(memory),                                                    \
        long long *: (int64_t *)8,                                                                 \
        const long long *: (int64_t *)8,                                                           \
        unsigned long long *: (uint64_t *)8,                                                       \
        const unsigned long long *: (uint64_t *)8,                                                 \
        void *: (struct kstub_no_type_ *)0,                                                        \
        const void *: (struct kstub_no_type_ *)0,                                                  \
        default: (host))

#if defined(__GNUC__) || defined(__clang__)

/* The typedef keeps clang from quoting the whole condition ahead of the message. */
#define KSTUB_CHECK_(check, message, condition)                                                    \
    __extension__({                                                                                \
        typedef char check[(condition) ? 1 : 2];                                                   \
        _Static_assert(sizeof(check) == 1, message);                                               \
    })

#define KSTUB_SAME_POINTEE_(a, b) __builtin_types_compatible_p(__typeof__(*(a)), __typeof__(*(b)))

/* `kstub_twin_` is the host's type only if that is a union other than the memory's own, so that no
 * other type needs a member `s`. 13 is the class of unions. */
#define KSTUB_CHECK_HOST_(memory, host)                                                            \
    __extension__({                                                                                \
        typedef __typeof__(*(memory)) *kstub_handle_;                                              \
        typedef __typeof__(*KSTUB_FIXED_WIDTH_((kstub_handle_)0, host)) *kstub_host_;              \
        enum {                                                                                     \
            kstub_is_same_ = KSTUB_SAME_POINTEE_(((kstub_handle_)0)->element, (kstub_host_)0)      \
        };                                                                                         \
        typedef __typeof__(__builtin_choose_expr(                                                  \
            !kstub_is_same_ && __builtin_classify_type(*(kstub_host_)0) == 13, (kstub_host_)0,     \
            (struct kstub_no_type_ *)0)) kstub_twin_;                                              \
        KSTUB_CHECK_(kstub_check_host_, KSTUB_WRONG_HOST_,                                         \
                     kstub_is_same_ || KSTUB_IS_OPENCL_TWIN_((kstub_handle_)0, (kstub_twin_)0));   \
    })

#define KSTUB_IS_OPENCL_TWIN_(memory, twin)                                                        \
    (sizeof *(twin) == sizeof *(memory)->element && sizeof((twin)->s) == sizeof *(twin) &&         \
     __alignof__(*(twin)) >= __alignof__(*(memory)->element) &&                                    \
     KSTUB_LANES_MATCH_((memory)->kstub_lane_, (twin)->s))

#else

/* For pack stubs under other compilers, whose errors have no advice. */
#define KSTUB_CHECK_(check, message, condition) ((void)sizeof(char[(condition) ? 1 : -1]))
#define KSTUB_CHECK_HOST_(memory, host)                                                            \
    ((void)sizeof(KSTUB_FIXED_WIDTH_(memory, host) - (memory)->element))

#endif

/* The same, but an untyped handle takes any pointer. Only a pointer can follow the `*`. */
#define KSTUB_CHECK_POINTER_(memory, pointer)                                                      \
    ((void)sizeof(&*_Generic((pointer), void *: "", const void *: "", default: (pointer))),        \
     KSTUB_CHECK_HOST_(memory,                                                                     \
                       _Generic((memory), kstub_mem *: (memory)->element, default: (pointer))))

/* The conditional has the type void *, with the qualifiers of what `host` points at. */
#define KSTUB_CHECK_WRITABLE_(host) ((void)_Generic(1 ? (host) : (void *)1, void *: 0))

#endif

#endif
