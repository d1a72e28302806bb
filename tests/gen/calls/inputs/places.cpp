#include "values.h"

#define WRONG LAUNCH(i32, size)

int global = WRONG;                                                /* narrowing: 'v' */
int defaulted(int status = WRONG);                                 /* narrowing: 'v' */
template <class T> int variable = LAUNCH(i32, T(size)); /* unchecked-call: in this position */

struct Holder {
    int member = WRONG;                                            /* narrowing: 'v' */
    static inline int shared = WRONG;                              /* narrowing: 'v' */
    Holder(int) try : member(WRONG) {                              /* narrowing: 'v' */
    } catch (...) {
        WRONG;                                                     /* narrowing: 'v' */
    }
    friend void befriended(Holder) { WRONG; }                      /* narrowing: 'v' */
    operator int() const { return WRONG; }                         /* narrowing: 'v' */
};

template <class T> struct Generic {
    static int outside;
    static inline int inside = LAUNCH(i32, T(size)); /* unchecked-call: in this position */
    int member;
    Generic() : member(LAUNCH(i32, T(size))) {} /* narrowing: 'v' */
    friend void befriended(Generic) { LAUNCH(i32, T(size)); } /* narrowing: 'v' */
    template <class U> void nested(U n) { LAUNCH(i32, n); } /* narrowing: 'v' */
};
template <class T> int Generic<T>::outside = LAUNCH(i32, T(size)); /* unchecked-call: in this position */
template <> struct Generic<char> {
    void special() { WRONG; }                                      /* narrowing: 'v' */
};

template <class... T> void folded(T... all)
{
    (LAUNCH(i32, all), ...); /* narrowing: 'v' */
    struct Local {
        void run() { WRONG; }                                      /* narrowing: 'v' */
    };
    Local().run();
}

template <auto Stub> void through() { Stub(module, NULL, shape, size); } /* narrowing: 'v' */

namespace {
void places()
{
    if (int status = WRONG; status)                                /* narrowing: 'v' */
        throw WRONG;                                               /* narrowing: 'v' */
    switch (WRONG; i32) {}                                         /* unchecked-call: in this position */
    switch (int status = WRONG; status) {}                         /* narrowing: 'v' */
    while (int status = WRONG) {}                                  /* narrowing: 'v' */
    for (WRONG; auto &each : several)                              /* unchecked-call: in this position */
        WRONG;                                                     /* narrowing: 'v' */
    auto [a, b, c] = (bits = {1, 1,
                              WRONG}, bits);                       /* narrowing: 'v' */
    new int(WRONG);                                                /* narrowing: 'v' */
    new int[WRONG];                                                /* narrowing: 'v' */
    [status = WRONG] {}();                                         /* narrowing: 'v' */
    [](int status = WRONG) {}();                                   /* narrowing: 'v' */
    []<size_t N>() { LAUNCH(u8, N); }.operator()<3>();
    folded(i32, size);
    through<k_launch_i32>(); /* stub-address: 'k_launch_i32' */
    Generic<long> generic;
    generic.nested(size);
    befriended(generic);
    global = variable<long> + generic.inside + generic.outside;
}
}
