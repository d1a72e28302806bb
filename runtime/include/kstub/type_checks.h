/* The compile-time checks behind the macros of memory.h and borrow.h. Each is an error in C as well
 * as in C++, not a warning, and evaluates nothing. */
#ifndef KSTUB_TYPE_CHECKS_H
#define KSTUB_TYPE_CHECKS_H

#include <kstub/types.h>

/* Only pointers to one type can be subtracted. */
#define KSTUB_CHECK_SAME_ELEMENT_(a, b) ((void)sizeof((a)->element - (b)->element))

#ifdef __cplusplus

extern "C++" {
template <class Element> char kstub_host_pointer_matches_(Element *, const Element *);
char kstub_host_pointer_matches_(int8_t *, const char *);
char kstub_host_pointer_matches_(uint8_t *, const char *);
char kstub_host_pointer_matches_(int64_t *, const long long *);
char kstub_host_pointer_matches_(uint64_t *, const unsigned long long *);
}

#define KSTUB_CHECK_HOST_(memory, host)                                                            \
    ((void)sizeof(kstub_host_pointer_matches_((memory)->element, (host))))
#define KSTUB_CHECK_WRITABLE_(host) ((void)0)

#else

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
        default: (host))

#define KSTUB_CHECK_HOST_(memory, host)                                                            \
    ((void)sizeof(KSTUB_FIXED_WIDTH_(memory, host) - (memory)->element))

/* The same, but an untyped handle takes any pointer. Only a pointer can follow the `*`. */
#define KSTUB_CHECK_POINTER_(memory, pointer)                                                      \
    ((void)sizeof(&*_Generic((pointer), void *: "", const void *: "", default: (pointer))),        \
     KSTUB_CHECK_HOST_(memory,                                                                     \
                       _Generic((memory), kstub_mem *: (memory)->element, default: (pointer))))

/* The conditional has the type void *, with the qualifiers of what `host` points at. */
#define KSTUB_CHECK_WRITABLE_(host) ((void)_Generic(1 ? (host) : (void *)1, void *: 0))

#endif

#endif
