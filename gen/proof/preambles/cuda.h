/* What the claims are written with. It needs C++11 and no header. */
#ifdef __NVCC__
#pragma nv_diag_suppress 177, 1215, 1216, 1427, 1444, 20208 /* unused, deprecated, offsetof */
#else
#pragma clang diagnostic ignored "-Weverything"
#endif
#ifndef KSTUB_SAME_
namespace kstub_proof
{
template <class T> struct is {
    typedef T type;
};
template <bool holds> struct fact {
    static const bool value = holds;
};
struct missing {
};

template <class T> struct plain : is<T> {
};
template <class T> struct plain<const T> : is<T> {
};
template <class T> struct plain<volatile T> : is<T> {
};
template <class T> struct plain<const volatile T> : is<T> {
};

/* Integers of one size and sign are alike. The stubs take plain char for signed. */
template <unsigned size, bool is_signed> struct integer {
};
template <class T> struct likeness : is<T> {
};
#define KSTUB_INTEGER_(T, is_signed)                                                               \
    template <> struct likeness<T> : is<integer<sizeof(T), is_signed>> {                           \
    }
KSTUB_INTEGER_(char, true);
KSTUB_INTEGER_(signed char, true);
KSTUB_INTEGER_(unsigned char, false);
KSTUB_INTEGER_(short, true);
KSTUB_INTEGER_(unsigned short, false);
KSTUB_INTEGER_(int, true);
KSTUB_INTEGER_(unsigned, false);
KSTUB_INTEGER_(long, true);
KSTUB_INTEGER_(unsigned long, false);
KSTUB_INTEGER_(long long, true);
KSTUB_INTEGER_(unsigned long long, false);
template <class A, class B> struct equal : fact<false> {
};
template <class T> struct equal<T, T> : fact<true> {
};
template <class A, class B>
struct same : equal<typename likeness<A>::type, typename likeness<B>::type> {
};

template <class T> struct array : is<missing> {
    static const unsigned long long length = 0;
};
template <class T, unsigned long long count> struct array<T[count]> : plain<T> {
    static const unsigned long long length = count;
};
template <class T> struct innermost : is<T> {
};
template <class T> struct innermost<T[]> : innermost<T> {
};
template <class T, unsigned long long count> struct innermost<T[count]> : innermost<T> {
};

template <class T> struct pointer : equal<T, decltype(nullptr)>, is<missing> {
    static const bool is_read_only = false;
};
template <class T> struct pointer<T *> : fact<true>, plain<typename innermost<T>::type> {
    static const bool is_read_only = equal<T, const T>::value;
};
template <class T> struct pointer<T *__restrict__> : pointer<T *> {
};

/* A pointee that the scanner saw as void, or as a struct with no definition. */
template <class T, class Pointee = typename pointer<T>::type>
struct untyped : fact<pointer<T>::value &&
                      (equal<Pointee, void>::value || __is_class(Pointee) || __is_union(Pointee))> {
};

template <class... Types> struct params {
};
template <unsigned index, class Params> struct param : is<missing> {
};
template <class First, class... Rest> struct param<0, params<First, Rest...>> : is<First> {
};
template <unsigned index, class First, class... Rest>
struct param<index, params<First, Rest...>> : param<index - 1, params<Rest...>> {
};
template <class Params> struct count {
    static const int value = -1;
};
template <class... Types> struct count<params<Types...>> {
    static const int value = sizeof...(Types);
};

/* The parameters of the overload that has the stub's types, or else of the only function. */
template <class Function> struct params_of;
template <class... Types> struct params_of<void(Types...)> : is<params<Types...>> {
};
template <class Wanted> typename params_of<Wanted>::type pick(typename is<Wanted>::type *, int);
template <class Wanted, class... Types> params<Types...> pick(void (*)(Types...), long);

/* These two need no `typename`, so a claim reads the same about a template's parameter. */
template <class T> using plain_type = typename plain<T>::type;
template <class T> using element_type = typename array<T>::type;

template <bool... facts> struct list {
};
template <bool... facts> struct all : equal<list<true, facts...>, list<facts..., true>> {
};

/* clang assumes that nothing outside the image writes a static variable, unless host code uses it.
 * The first is for a name that turns out to be no variable's. */
#ifndef __NVCC__
template <class T, class> void keep()
{
}
template <class T, T &variable> __attribute__((host, device, used)) const volatile void *keep()
{
    return __builtin_addressof(variable);
}
#endif

/* Whether the field is other than 0 in a struct whose bits from `first` to `last` are `inside`,
 * and whose other bits are the opposite. */
#define KSTUB_READ_BITS_(T, field, first, last, inside)                                            \
    alignas(T) unsigned char bytes[sizeof(T)];                                                     \
    __builtin_memset(bytes, inside ? 0 : 255, sizeof bytes);                                       \
    _Pragma("unroll") for (int at = first / 8; at <= last / 8; at++) bytes[at] ^=                  \
        (at == first / 8 ? 255 << first % 8 : 255) &                                               \
        (at == last / 8 ? 255 >> (7 - last % 8) : 255);                                            \
    bool is_set = (long long)((T *)bytes)->field != 0
} // namespace kstub_proof

#define KSTUB_SAME_(...) ::kstub_proof::same<__VA_ARGS__>::value
#define KSTUB_IS_ENUM_(...) __is_enum(__VA_ARGS__)
#define KSTUB_IS_UNION_(...) __is_union(__VA_ARGS__)
#define KSTUB_IS_STRUCT_(...) __is_class(__VA_ARGS__)
#define KSTUB_IS_POINTER_(...) ::kstub_proof::pointer<__VA_ARGS__>::value
#define KSTUB_IS_UNTYPED_(...) ::kstub_proof::untyped<__VA_ARGS__>::value
#define KSTUB_IS_READ_ONLY_(...) ::kstub_proof::pointer<__VA_ARGS__>::is_read_only
#define KSTUB_POINTEE_(...) ::kstub_proof::pointer<__VA_ARGS__>::type
#define KSTUB_LENGTH_(...) ::kstub_proof::array<__VA_ARGS__>::length
#define KSTUB_ELEMENT_(...) ::kstub_proof::element_type<__VA_ARGS__>
#define KSTUB_ALIGNMENT_(...) alignof(__VA_ARGS__)
#define KSTUB_OFFSET_(field, ...) __builtin_offsetof(__VA_ARGS__, field)
#define KSTUB_FIELD_(field, ...) ::kstub_proof::plain_type<decltype(__VA_ARGS__::field)>
#define KSTUB_ENUMERATOR_(name, ...) (long long)__VA_ARGS__::name
#define KSTUB_PARAM_(index, ...) ::kstub_proof::param<index, __VA_ARGS__>::type
#define KSTUB_COUNT_(...) ::kstub_proof::count<__VA_ARGS__>::value
#define KSTUB_FINDER_(name, ...)                                                                   \
    template <class Wanted>                                                                        \
    auto name(int) -> decltype(::kstub_proof::pick<Wanted>(&__VA_ARGS__, 0));                      \
    template <class Wanted>::kstub_proof::missing name(long)

/* Conditions on kstub_type, which are false and no error where they make no sense for it. */
#define KSTUB_TEST_(...)                                                                           \
    template <class kstub_type>::kstub_proof::all<__VA_ARGS__> kstub_test(int);                    \
    template <class kstub_type>::kstub_proof::fact<false> kstub_test(long)
#define KSTUB_PASSES_(test, T) decltype(test::kstub_test<::kstub_proof::plain_type<T>>(0))::value
#define KSTUB_IS_CONST_(T) ::kstub_proof::equal<T, const T>::value
#ifdef __NVCC__
#define KSTUB_KEEP_(name, T, variable) static_assert(true, "")
#else
#define KSTUB_KEEP_(name, T, variable)                                                             \
    inline void name()                                                                             \
    {                                                                                              \
        ::kstub_proof::keep<T, variable>();                                                        \
    }                                                                                              \
    static_assert(true, "")
#endif

/* Only an aggregate that has more members takes that many initialisers. */
#define KSTUB_COUNTER_(name, ...)                                                                  \
    template <class T> auto name(int) -> decltype(T{__VA_ARGS__}, 'y');                            \
    template <class T> int name(long)
#if __cplusplus >= 201703L
#define KSTUB_HAS_MORE_(name, ...)                                                                 \
    (__is_aggregate(__VA_ARGS__) && sizeof(name<__VA_ARGS__>(0)) == 1)
#else
#define KSTUB_HAS_MORE_(name, ...) false
#endif

#if defined(KSTUB_UNOPTIMISED) || defined(__CUDACC_DEBUG__) ||                                     \
    (!defined(__NVCC__) && !defined(__OPTIMIZE__))
#define KSTUB_OPTIMISES_ 0
#else
#define KSTUB_OPTIMISES_ 1
#endif
#ifdef __NVCC__
#define KSTUB_FAILURE_(name) extern "C" __device__ void name()
#else
#define KSTUB_FAILURE_(name) extern "C" __device__ __attribute__((error(#name))) void name()
#endif
#define KSTUB_CHECK_OFFSET_(T, field, offset, fail)                                                \
    if ((char *)__builtin_addressof(((T *)kstub_at)->field) != kstub_at + offset)                  \
    fail()
#define KSTUB_CHECK_SIZE_(T, size, fail)                                                           \
    if ((char *)((T *)kstub_at + 1) != kstub_at + size)                                            \
    fail()
#define KSTUB_CHECK_BITS_(T, field, first, last, fail)                                             \
    {                                                                                              \
        KSTUB_READ_BITS_(T, field, first, first, true);                                            \
        if (!is_set)                                                                               \
            fail();                                                                                \
    }                                                                                              \
    {                                                                                              \
        KSTUB_READ_BITS_(T, field, last, last, true);                                              \
        if (!is_set)                                                                               \
            fail();                                                                                \
    }                                                                                              \
    {                                                                                              \
        KSTUB_READ_BITS_(T, field, first, last, false);                                            \
        if (is_set)                                                                                \
            fail();                                                                                \
    }
#endif
