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
#endif

/* The strictest mode: while it lasts, no thread may allocate or synchronise. */
#define CAPTURE_GLOBALLY 0

/* clang-format off */
#define GPU_FUNCTIONS(X)                                                                           \
    X(cuCtxSetCurrent, (CUcontext))                                                                \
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
