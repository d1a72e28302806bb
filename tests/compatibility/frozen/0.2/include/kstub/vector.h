/* kstub_vector(kstub_f32x4, value): an OpenCL vector such as a cl_float4, as an argument of a stub.
 *
 * The result is a copy, and `value` is evaluated once. A value with another type of lane or another
 * size fails to compile. A cl_float3 has 16 bytes, so it gives a kstub_f32x3a and not CUDA's
 * kstub_f32x3. Needs neither the library nor a driver's header. */
#ifndef KSTUB_VECTOR_H
#define KSTUB_VECTOR_H

#include <kstub/bytes.h>
#include <kstub/type_checks.h>

#define KSTUB_WRONG_VECTOR_                                                                        \
    "kstub_vector() needs a vector with the same type and number of lanes; a cl_float3 gives a "   \
    "kstub_f32x3a"

/* `s` of a cl_float3 has four lanes, and so fills the 16 bytes of either type that it may mean. */
#define KSTUB_CHECK_VECTOR_(type, value)                                                           \
    KSTUB_CHECK_(kstub_check_vector_, KSTUB_WRONG_VECTOR_,                                         \
                 sizeof((value).s) == sizeof(type) &&                                              \
                     KSTUB_LANES_MATCH_(KSTUB_LANES_OF_(type), (value).s))

#ifdef __cplusplus

extern "C++" {
KSTUB_DECLARE_CHECK_(kstub_check_vector_, KSTUB_WRONG_VECTOR_);

template <class Vector_> Vector_ kstub_vector_from_(const void *lanes_)
{
    Vector_ vector_;
    KSTUB_MEMCPY_(&vector_, lanes_, sizeof vector_);
    return vector_;
}
}

#define KSTUB_LANES_OF_(type) (static_cast<type *>(nullptr)->s)
#define kstub_vector(type, ...)                                                                    \
    (KSTUB_CHECK_VECTOR_(type, (__VA_ARGS__)), kstub_vector_from_<type>((__VA_ARGS__).s))

#else

#define KSTUB_LANES_OF_(type) (((type *)0)->s)
#define kstub_vector(type, ...)                                                                    \
    (KSTUB_CHECK_VECTOR_(type, (__VA_ARGS__)),                                                     \
     *(type *)KSTUB_MEMCPY_((type[1]){0}, (__VA_ARGS__).s, sizeof(type)))

#endif

#endif
