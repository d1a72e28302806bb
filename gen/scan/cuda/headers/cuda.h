/* Stands for the toolkit's header of this name: the driver's handles. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define __cuda_cuda_h__
#ifdef KSTUB_CUDA_VERSION
#define CUDA_VERSION KSTUB_CUDA_VERSION
#endif
#define CUDAAPI

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef unsigned long long CUtexObject;
typedef unsigned long long CUsurfObject;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUarray_st *CUarray;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

/* CUDA 13 doubled its alignment. Where clang compiles, no toolkit has a say. */
typedef struct CUtensorMap_st {
#if defined(__NVCC__) && KSTUB_CUDA_VERSION < 13000
    alignas(64) cuuint64_t opaque[16];
#else
    alignas(128) cuuint64_t opaque[16];
#endif
} CUtensorMap;

#ifdef KSTUB_EMULATING
#include "kstub_host/driver.h"
#endif
