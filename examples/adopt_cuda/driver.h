/* The program's own loader for the CUDA driver, which lets it build without the toolkit. */
#ifndef DRIVER_H
#define DRIVER_H

#include <stdbool.h>
#include <stddef.h>

typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;

#define DRIVER_FUNCTIONS(X)                                                                        \
    X(cuInit, unsigned flags)                                                                      \
    X(cuDeviceGet, int *device, int ordinal)                                                       \
    X(cuDevicePrimaryCtxRetain, CUcontext *context, int device)                                    \
    X(cuDevicePrimaryCtxRelease_v2, int device)                                                    \
    X(cuCtxSetCurrent, CUcontext context)                                                          \
    X(cuModuleLoadData, CUmodule *module, const void *image)                                       \
    X(cuModuleGetFunction, CUfunction *function, CUmodule module, const char *name)                \
    X(cuModuleUnload, CUmodule module)                                                             \
    X(cuMemAlloc_v2, CUdeviceptr *pointer, size_t size)                                            \
    X(cuMemFree_v2, CUdeviceptr pointer)                                                           \
    X(cuMemcpyDtoH_v2, void *to, CUdeviceptr from, size_t size)                                    \
    X(cuLaunchKernel, CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,      \
      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,                 \
      CUstream stream, void **params, void **extra)

struct driver {
#define DECLARE(name, ...) int (*name)(__VA_ARGS__);
    DRIVER_FUNCTIONS(DECLARE)
#undef DECLARE
};

/* Prints why, if it fails. */
bool driver_load(struct driver *driver);

#endif
