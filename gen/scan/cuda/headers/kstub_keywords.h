/* CUDA's keywords, for clang. With KSTUB_COMPILING they have their meaning; without it, those whose
 * values libclang doesn't show become annotations, which the scanner reads. */
#pragma clang system_header

#undef __CUDACC__
#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __align__
#undef __builtin_align__
#undef __forceinline__
#undef __inline_hint__
#undef __noinline__
#undef __launch_bounds__
#undef __cluster_dims__
#undef __block_size__
#undef __grid_constant__
#undef __maxnreg__

#define __CUDACC__ 1
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __maxnreg__(n)

/* Empty, since the C++ library writes __attribute__((__noinline__)). */
#define __noinline__

#ifdef KSTUB_COMPILING
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __grid_constant__
#else
#define KSTUB_ANNOTATE_(key, ...) __attribute__((annotate("kstub:" key ":" #__VA_ARGS__)))
#define __launch_bounds__(...) KSTUB_ANNOTATE_("bounds", __VA_ARGS__)
#define __cluster_dims__(...) KSTUB_ANNOTATE_("cluster", __VA_ARGS__)
#define __block_size__(...) KSTUB_ANNOTATE_("block_size", __VA_ARGS__)
#define __grid_constant__ KSTUB_ANNOTATE_("grid_constant")

/* A keyword to clang even in C++, and a plain name to nvcc. */
#define _Generic _Generic_
#endif
