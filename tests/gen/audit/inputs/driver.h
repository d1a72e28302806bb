/* What the tests need of CUDA's driver, so that they need no toolkit. */
#include <stddef.h>

typedef struct CUfunc_st *CUfunction;
typedef struct CUmod_st *CUmodule;
typedef struct CUstream_st *CUstream;
typedef unsigned long long CUdeviceptr, CUtexObject;
typedef struct CUlaunchConfig_st CUlaunchConfig;
typedef struct {
    CUfunction func;
    unsigned gridDimX;
    void **kernelParams, **extra;
} CUDA_KERNEL_NODE_PARAMS;

#define SHAPE unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream
#define cuGraphAddKernelNode cuGraphAddKernelNode_v2
int cuModuleGetFunction(CUfunction *, CUmodule, const char *);
int cuLaunchKernel(CUfunction, SHAPE, void **, void **);
int cuLaunchCooperativeKernel(CUfunction, SHAPE, void **);
int cuLaunchKernelEx(const CUlaunchConfig *, CUfunction, void **, void **);
int cuGraphAddKernelNode(void *, void *, const void *, size_t, const CUDA_KERNEL_NODE_PARAMS *);
int cuGraphAddNode(void *, void *, const void *, const void *, size_t, void *);
int cuLaunchGrid(CUfunction, int, int);

extern CUmodule module;

#define ONE 1, 1, 1, 1, 1, 1, 0, NULL
#define RUN(function, arguments) cuLaunchKernel(function, ONE, arguments, NULL)

static inline CUfunction get(const char *name)
{
    CUfunction function;
    cuModuleGetFunction(&function, module, name);
    return function;
}
