/* Written by kstubgen: a source, and claims that hold only if its stubs are right. The compiler
 * checks them once for each architecture. */
#ifdef __CUDA_ARCH__
#define KSTUB_CLAIM_(expected, ...)                                                                \
    static_assert(__VA_ARGS__,                                                                     \
                  "kstubgen: the stubs expect " expected ", but this compiler disagrees. Give "    \
                  "kstubgen the compiler's flags; if it has them, write the declaration so that "  \
                  "it means the same to clang")
#define KSTUB_KEPT_ __attribute__((__used__))
#define KSTUB_WITNESS_SIZE_(holds) (holds ? 1 : 2)
#else
#define KSTUB_KEPT_
#define KSTUB_WITNESS_SIZE_(holds) 1
#define KSTUB_CLAIM_(...) static_assert(true, "")
#endif
