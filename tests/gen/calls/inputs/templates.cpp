#include "values.h"

template <class T> void right_only(T n) { LAUNCH(i32, n); }
template <class T> void right_and_wrong(T n) { LAUNCH(i32, n); } /* narrowing: (64 bits) */
template <class T> void never_used(T n) { LAUNCH(i32, n, n); }
template <size_t N> void fits() { LAUNCH(u8, N); }
template <size_t N> void overflows() { LAUNCH(u8, N); } /* constant-range: 300 */
template <class... T> void forward(T... all) { LAUNCH(saxpy, all...); } /* argument-count: 'a' */
template <class M> void of_memory(M *memory) { LAUNCH(reads, memory); } /* memory-type: f64 */
template <class T> void of_enum(T value) { LAUNCH(mode, value); }
template <class T> void only_explicit(T n) { LAUNCH(f32, n); } /* narrowing: 'double' */
template void only_explicit<double>(double);

template <class T> void discarded(T n)
{
    if constexpr (sizeof n <= 4)
        LAUNCH(i32, n);
    else
        LAUNCH(i64, n);
}

template <class T, size_t N> struct Filter {
    T n;
    ~Filter() { LAUNCH(i32, n); }                 /* narrowing: 'v' */
    virtual void by_vtable() { LAUNCH(i16, n); }  /* narrowing: 'v' */
    void outside();
};
template <class T, size_t N> void Filter<T, N>::outside() { LAUNCH(u8, N); }

template <class T> struct Eager {
    kstub_status status = LAUNCH(i32, T()); /* unchecked-call: in this position */
};

struct Buffer {
    operator kstub_mem_f32 *() const;
};
struct Count {
    operator size_t() const;
};
struct Plain {
    float *data;
};
struct Derived : k_Ray {};
struct Inherited : Buffer {};
struct Owner {
    Owner(const Owner &) = delete;
    explicit operator bool() const;
};

namespace app {
kstub_status k_launch_i32(double own_function);
}

void use(Buffer buffer, Count count, Plain plain, Derived derived, const int &reference)
{
    right_only(i16);
    right_and_wrong(i32);
    right_and_wrong(size);
    fits<255>();
    overflows<300>();
    forward(1, &floats, &floats);
    of_memory(&floats);
    of_memory(&doubles);
    of_enum(k_Mode_Fast);
    discarded(i32);
    discarded(i64);
    Filter<long, 8>().outside();

    [&] { LAUNCH(i32, size); }(); /* narrowing: 'v' */
    [](auto n) { LAUNCH(u8, sizeof n); }(f64);
    [](auto n) { LAUNCH(i32, n); }(f64); /* argument-type: 'double' */

    auto deduced = k_Mode_Fast;
    auto other = k_Edge_Wrap;
    LAUNCH(mode, deduced);
    LAUNCH(mode, other); /* enum-type: 'v' */
    LAUNCH(i32, reference);
    LAUNCH(i32, static_cast<int>(size));
    LAUNCH(reads, nullptr);
    LAUNCH(reads, buffer);
    LAUNCH(ray, derived);
    LAUNCH(vector, {{1, 2, 3, 4}});
    LAUNCH(i32, {size});                      /* narrowing: 'v' */
    LAUNCH(i32, count);                       /* narrowing: 'v' */
    LAUNCH(reads, plain);                     /* memory-type: 'Plain' */
    LAUNCH(saxpy, 1, 1, buffer, host);        /* memory-type: 'y' */
    LAUNCH(tint, {{1, 2, 3, 4}});             /* argument-count: missing argument 'n' */
    LAUNCH(saxpy, 1, 1, Inherited(), host);   /* memory-type: 'y' */
    LAUNCH(reads, *(Owner *)anything);        /* memory-type: 'Owner' */
    app::k_launch_i32(f64);
}
