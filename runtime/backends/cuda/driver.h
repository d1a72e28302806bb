/* The part of the CUDA Driver API that the back end uses, declared here so that building it needs
 * no toolkit. A test compares these lists with cuda.h. */
#ifndef RUNTIME_CUDA_DRIVER_H
#define RUNTIME_CUDA_DRIVER_H

#include <kstub/device.h>

/* CUDA_RESOURCE_DESC, for memory, and CUDA_TEXTURE_DESC. */
struct kstub_cuda_resource {
    unsigned type;
    union {
        struct {
            unsigned long long pointer;
            unsigned format, channels;
            size_t width; /* in texels; in bytes for linear memory, which has nothing after it */
            size_t height, pitch;
        };
        int reserved[32];
    };
    unsigned flags;
};

struct kstub_cuda_sampling {
    unsigned address_modes[3], filter, flags;
    int unused[21];
};

/* CUlaunchAttribute, with the values that a launch's checks read, and CUlaunchConfig. */
struct kstub_cuda_attribute {
    unsigned id;
    _Alignas(8) union {
        int cooperative;
        unsigned cluster[3];
        char bytes[64];
    } value;
};

struct kstub_cuda_config {
    unsigned grid[3], block[3], shared_bytes;
    struct CUstream_st *stream;
    struct kstub_cuda_attribute *attributes;
    unsigned attribute_count;
};

/* CUDA_MEMCPY2D. */
struct kstub_cuda_rows {
    struct kstub_cuda_side {
        size_t x, y;
        unsigned type;
        void *host;
        unsigned long long device;
        void *array;
        size_t pitch;
    } from, to;
    size_t width, height;
};

#ifndef CUDA_VERSION
typedef struct kstub_cuda_rows CUDA_MEMCPY2D;
typedef unsigned CUpointer_attribute;
typedef struct kstub_cuda_config CUlaunchConfig;
typedef struct kstub_cuda_resource CUDA_RESOURCE_DESC;
typedef struct kstub_cuda_sampling CUDA_TEXTURE_DESC;
typedef struct CUDA_RESOURCE_VIEW_DESC_st CUDA_RESOURCE_VIEW_DESC;
typedef unsigned CUresult, CUdevice_attribute, CUfunction_attribute, CUfunc_cache, CUjit_option;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr, CUtexObject;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef size_t (*CUoccupancyB2DSize)(int block_size);
#endif

#define KSTUB_CUDA_ERRORS(X)                                                                       \
    X(CUDA_ERROR_INVALID_VALUE, 1)                                                                 \
    X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                                                 \
    X(CUDA_ERROR_NOT_INITIALIZED, 3)                                                               \
    X(CUDA_ERROR_STUB_LIBRARY, 34)                                                                 \
    X(CUDA_ERROR_NO_DEVICE, 100)                                                                   \
    X(CUDA_ERROR_INVALID_DEVICE, 101)                                                              \
    X(CUDA_ERROR_INVALID_IMAGE, 200)                                                               \
    X(CUDA_ERROR_INVALID_CONTEXT, 201)                                                             \
    X(CUDA_ERROR_NO_BINARY_FOR_GPU, 209)                                                           \
    X(CUDA_ERROR_INVALID_PTX, 218)                                                                 \
    X(CUDA_ERROR_JIT_COMPILER_NOT_FOUND, 221)                                                      \
    X(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)                                                     \
    X(CUDA_ERROR_JIT_COMPILATION_DISABLED, 223)                                                    \
    X(CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC, 225)                                                    \
    X(CUDA_ERROR_INVALID_SOURCE, 300)                                                              \
    X(CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND, 302)                                              \
    X(CUDA_ERROR_SHARED_OBJECT_INIT_FAILED, 303)                                                   \
    X(CUDA_ERROR_INVALID_HANDLE, 400)                                                              \
    X(CUDA_ERROR_NOT_FOUND, 500)                                                                   \
    X(CUDA_ERROR_NOT_READY, 600)                                                                   \
    X(CUDA_ERROR_ILLEGAL_ADDRESS, 700)                                                             \
    X(CUDA_ERROR_ASSERT, 710)                                                                      \
    X(CUDA_ERROR_MISALIGNED_ADDRESS, 716)                                                          \
    X(CUDA_ERROR_LAUNCH_FAILED, 719)                                                               \
    X(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720)                                                \
    X(CUDA_ERROR_NOT_SUPPORTED, 801)                                                               \
    X(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, 803)                                                      \
    X(CUDA_ERROR_INVALID_CLUSTER_SIZE, 912)

#define KSTUB_CUDA_CONSTANTS(X)                                                                    \
    X(CUDA_SUCCESS, 0)                                                                             \
    KSTUB_CUDA_ERRORS(X)                                                                           \
    X(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)                                                \
    X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 2)                                                      \
    X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 3)                                                      \
    X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 4)                                                      \
    X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 5)                                                       \
    X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 6)                                                       \
    X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 7)                                                       \
    X(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 8)                                          \
    X(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                                                \
    X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                            \
    X(CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, 95)                                                  \
    X(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97)                                   \
    X(CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, 14)                                                   \
    X(CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT, 51)                                             \
    X(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, 69)                                      \
    X(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH, 70)                                      \
    X(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT, 71)                                     \
    X(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH, 72)                                      \
    X(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)                                                  \
    X(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)                                                      \
    X(CU_FUNC_ATTRIBUTE_NUM_REGS, 4)                                                               \
    X(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)                                          \
    X(CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET, 10)                                              \
    X(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH, 11)                                                \
    X(CU_LAUNCH_ATTRIBUTE_IGNORE, 0)                                                               \
    X(CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW, 1)                                                 \
    X(CU_LAUNCH_ATTRIBUTE_COOPERATIVE, 2)                                                          \
    X(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, 4)                                                    \
    X(CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE, 5)                                 \
    X(CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, 6)                                    \
    X(CU_LAUNCH_ATTRIBUTE_PRIORITY, 8)                                                             \
    X(CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP, 9)                                                  \
    X(CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN, 10)                                                     \
    X(CU_JIT_ERROR_LOG_BUFFER, 5)                                                                  \
    X(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)                                                       \
    X(CU_RESOURCE_TYPE_LINEAR, 2)                                                                  \
    X(CU_RESOURCE_TYPE_PITCH2D, 3)                                                                 \
    X(CU_AD_FORMAT_UNSIGNED_INT8, 1)                                                               \
    X(CU_AD_FORMAT_UNSIGNED_INT16, 2)                                                              \
    X(CU_AD_FORMAT_UNSIGNED_INT32, 3)                                                              \
    X(CU_AD_FORMAT_SIGNED_INT8, 8)                                                                 \
    X(CU_AD_FORMAT_SIGNED_INT16, 9)                                                                \
    X(CU_AD_FORMAT_SIGNED_INT32, 10)                                                               \
    X(CU_AD_FORMAT_HALF, 16)                                                                       \
    X(CU_AD_FORMAT_FLOAT, 32)                                                                      \
    X(CU_TR_ADDRESS_MODE_WRAP, 0)                                                                  \
    X(CU_TR_ADDRESS_MODE_CLAMP, 1)                                                                 \
    X(CU_TR_ADDRESS_MODE_MIRROR, 2)                                                                \
    X(CU_TR_ADDRESS_MODE_BORDER, 3)                                                                \
    X(CU_TR_FILTER_MODE_POINT, 0)                                                                  \
    X(CU_TR_FILTER_MODE_LINEAR, 1)                                                                 \
    X(CU_TRSF_READ_AS_INTEGER, 1)                                                                  \
    X(CU_TRSF_NORMALIZED_COORDINATES, 2)                                                           \
    X(CU_MEMORYTYPE_HOST, 1)                                                                       \
    X(CU_MEMORYTYPE_DEVICE, 2)                                                                     \
    X(CU_POINTER_ATTRIBUTE_CONTEXT, 1)                                                             \
    X(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, 2)                                                         \
    X(CU_POINTER_ATTRIBUTE_IS_MANAGED, 8)                                                          \
    X(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, 11)                                                   \
    X(CU_POINTER_ATTRIBUTE_RANGE_SIZE, 12)                                                         \
    X(CU_MEMHOSTALLOC_PORTABLE, 1)                                                                 \
    X(CU_STREAM_NON_BLOCKING, 1)

/* X(name, version, optional, parameters). The library exports the name followed by the version; the
 * plain name of a function that has versions is the old 32-bit one. */
/* clang-format off */
#define KSTUB_CUDA_FUNCTIONS(X)                                                                    \
    X(cuInit, , false, (unsigned))                                                                 \
    X(cuDriverGetVersion, , false, (int *))                                                        \
    X(cuGetErrorName, , false, (CUresult, const char **))                                          \
    X(cuGetErrorString, , false, (CUresult, const char **))                                        \
    X(cuDeviceGetCount, , false, (int *))                                                          \
    X(cuDeviceGet, , false, (CUdevice *, int))                                                     \
    X(cuDeviceGetName, , false, (char *, int, CUdevice))                                           \
    X(cuDeviceGetAttribute, , false, (int *, CUdevice_attribute, CUdevice))                        \
    X(cuDevicePrimaryCtxRetain, , false, (CUcontext *, CUdevice))                                  \
    X(cuDevicePrimaryCtxRelease, _v2, false, (CUdevice))                                           \
    X(cuCtxGetCurrent, , false, (CUcontext *))                                                     \
    X(cuCtxPushCurrent, _v2, false, (CUcontext))                                                   \
    X(cuCtxPopCurrent, _v2, false, (CUcontext *))                                                  \
    X(cuCtxGetDevice, , false, (CUdevice *))                                                       \
    X(cuCtxSynchronize, , false, (void))                                                           \
    X(cuStreamCreate, , false, (CUstream *, unsigned))                                             \
    X(cuStreamDestroy, _v2, false, (CUstream))                                                     \
    X(cuStreamSynchronize, , false, (CUstream))                                                    \
    X(cuStreamWaitEvent, , false, (CUstream, CUevent, unsigned))                                   \
    X(cuStreamGetCtx, , false, (CUstream, CUcontext *))                                            \
    X(cuEventCreate, , false, (CUevent *, unsigned))                                               \
    X(cuEventDestroy, _v2, false, (CUevent))                                                       \
    X(cuEventRecord, , false, (CUevent, CUstream))                                                 \
    X(cuEventSynchronize, , false, (CUevent))                                                      \
    X(cuEventQuery, , false, (CUevent))                                                            \
    X(cuEventElapsedTime, , false, (float *, CUevent, CUevent))                                    \
    X(cuMemAlloc, _v2, false, (CUdeviceptr *, size_t))                                             \
    X(cuMemFree, _v2, false, (CUdeviceptr))                                                        \
    X(cuMemHostAlloc, , true, (void **, size_t, unsigned))                                         \
    X(cuMemFreeHost, , true, (void *))                                                             \
    X(cuMemcpyHtoDAsync, _v2, false, (CUdeviceptr, const void *, size_t, CUstream))                \
    X(cuMemcpyDtoHAsync, _v2, false, (void *, CUdeviceptr, size_t, CUstream))                      \
    X(cuMemcpyDtoDAsync, _v2, false, (CUdeviceptr, CUdeviceptr, size_t, CUstream))                 \
    X(cuMemcpy2DAsync, _v2, true, (const CUDA_MEMCPY2D *, CUstream))                               \
    X(cuPointerGetAttributes, , true, (unsigned, CUpointer_attribute *, void **, CUdeviceptr))     \
    X(cuMemsetD8Async, , false, (CUdeviceptr, unsigned char, size_t, CUstream))                    \
    X(cuMemsetD16Async, , false, (CUdeviceptr, unsigned short, size_t, CUstream))                  \
    X(cuMemsetD32Async, , false, (CUdeviceptr, unsigned, size_t, CUstream))                        \
    X(cuModuleLoadDataEx, , false, (CUmodule *, const void *, unsigned, CUjit_option *, void **))  \
    X(cuModuleUnload, , false, (CUmodule))                                                         \
    X(cuModuleGetFunction, , false, (CUfunction *, CUmodule, const char *))                        \
    X(cuModuleGetGlobal, _v2, true, (CUdeviceptr *, size_t *, CUmodule, const char *))             \
    X(cuFuncGetAttribute, , false, (int *, CUfunction_attribute, CUfunction))                      \
    X(cuFuncSetAttribute, , false, (CUfunction, CUfunction_attribute, int))                        \
    X(cuFuncSetCacheConfig, , false, (CUfunction, CUfunc_cache))                                   \
    X(cuFuncGetParamInfo, , true, (CUfunction, size_t, size_t *, size_t *))                        \
    X(cuOccupancyMaxPotentialBlockSize, , false,                                                   \
      (int *, int *, CUfunction, CUoccupancyB2DSize, size_t, int))                                 \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor, , false, (int *, CUfunction, int, size_t))      \
    X(cuLaunchKernel, , false,                                                                     \
      (CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream, \
       void **, void **))                                                                          \
    X(cuLaunchCooperativeKernel, , false,                                                          \
      (CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream, \
       void **))                                                                                   \
    X(cuLaunchKernelEx, , true, (const CUlaunchConfig *, CUfunction, void **, void **))            \
    X(cuTexObjectCreate, , true,                                                                   \
      (CUtexObject *, const CUDA_RESOURCE_DESC *, const CUDA_TEXTURE_DESC *,                       \
       const CUDA_RESOURCE_VIEW_DESC *))                                                           \
    X(cuTexObjectDestroy, , true, (CUtexObject))
/* clang-format on */

#ifndef CUDA_VERSION
#define KSTUB_CUDA_CONSTANT(name, value) name = (value),
enum {
    KSTUB_CUDA_CONSTANTS(KSTUB_CUDA_CONSTANT)
};

#define KSTUB_CUDA_POINTER(name, version, optional, parameters) CUresult(*name) parameters;
struct kstub_cuda_driver {
    KSTUB_CUDA_FUNCTIONS(KSTUB_CUDA_POINTER)
};
#endif

#endif
