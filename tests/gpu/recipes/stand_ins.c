#include "stand_ins.h"

#include "cases.h"

CUresult stand_in_cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **params,
                                   void **extra)
{
    __typeof__(&cuLaunchKernel) launch = (__typeof__(launch))find_function("cuLaunchKernel");
    return launch(function, config->gridDimX, config->gridDimY, config->gridDimZ, config->blockDimX,
                  config->blockDimY, config->blockDimZ, config->sharedMemBytes, config->hStream,
                  params, extra);
}

/* It takes only plain matrices of floats, aligned as cuda.h requires. */
CUresult stand_in_cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type,
                                         cuuint32_t rank, void *address, const cuuint64_t *size,
                                         const cuuint64_t *pitch, const cuuint32_t *box,
                                         const cuuint32_t *step, CUtensorMapInterleave interleave,
                                         CUtensorMapSwizzle swizzle,
                                         CUtensorMapL2promotion promotion,
                                         CUtensorMapFloatOOBfill fill)
{
    if (type != CU_TENSOR_MAP_DATA_TYPE_FLOAT32 || rank != 2 || step[0] != 1 || step[1] != 1 ||
        interleave || swizzle || promotion || fill || (uintptr_t)map % 64 ||
        (uintptr_t)address % 16 || pitch[0] % 16 || box[0] * sizeof(float) % 16)
        return CUDA_ERROR_INVALID_VALUE;
    *map = (CUtensorMap){{[MAP_ADDRESS] = (uintptr_t)address,
                          [MAP_WIDTH] = size[0],
                          [MAP_HEIGHT] = size[1],
                          [MAP_PITCH] = pitch[0],
                          [MAP_BOX_WIDTH] = box[0]}};
    return CUDA_SUCCESS;
}
