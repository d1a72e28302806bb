/* The driver functions that the cases call by themselves. chevrons.cu holds them against cuda.h. */
#ifndef TESTS_GPU_DRIVER_H
#define TESTS_GPU_DRIVER_H

#include <stddef.h>

#ifndef CUDA_VERSION
typedef unsigned CUresult, CUstreamCaptureMode;
typedef struct CUctx_st *CUcontext;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef unsigned CUdevice_attribute;
typedef int CUdevice;

typedef struct CUlaunchAttribute_st {
    unsigned id;
    _Alignas(8) union {
        char pad[64];
        int cooperative, programmaticStreamSerializationAllowed;
        struct {
            unsigned x, y, z;
        } clusterDim;
    } value;
} CUlaunchAttribute;
#endif

#define GPU_CONSTANTS(X)                                                                           \
    X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                            \
    X(CU_LAUNCH_ATTRIBUTE_COOPERATIVE, 2)                                                          \
    X(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, 4)                                                    \
    X(CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, 6)                                    \
    X(CU_LAUNCH_ATTRIBUTE_PRIORITY, 8)

#ifndef CUDA_VERSION
#define GPU_CONSTANT(name, value) name = (value),
enum {
    GPU_CONSTANTS(GPU_CONSTANT)
};
#endif

/* The strictest mode: while it lasts, no thread may allocate or synchronise. */
#define CAPTURE_GLOBALLY 0

/* clang-format off */
#define GPU_FUNCTIONS(X)                                                                           \
    X(cuCtxSetCurrent, (CUcontext))                                                                \
    X(cuDeviceGetAttribute, (int *, CUdevice_attribute, CUdevice))                                 \
    X(cuMemHostGetFlags, (unsigned *, void *))                                                     \
    X(cuStreamBeginCapture_v2, (CUstream, CUstreamCaptureMode))                                    \
    X(cuStreamEndCapture, (CUstream, CUgraph *))                                                   \
    X(cuGraphGetNodes, (CUgraph, CUgraphNode *, size_t *))                                         \
    X(cuGraphInstantiateWithFlags, (CUgraphExec *, CUgraph, unsigned long long))                   \
    X(cuGraphLaunch, (CUgraphExec, CUstream))                                                      \
    X(cuGraphExecDestroy, (CUgraphExec))                                                           \
    X(cuGraphDestroy, (CUgraph))                                                                   \
    X(cuLaunchKernel, (CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,     \
                       unsigned, CUstream, void **, void **))
/* clang-format on */

struct gpu_driver {
#define GPU_POINTER(name, parameters) CUresult(*name) parameters;
    GPU_FUNCTIONS(GPU_POINTER)
};

#endif
