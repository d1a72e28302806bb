/* What a C programmer writes without stubs. None of it checks anything but the driver's result. */
#include "variants.h"

#include <CL/cl.h>

/* The harness alone, which is subtracted from every count. */
#define PACK_NOTHING(...)                                                                          \
    in->consume(NULL, 0);                                                                          \
    return 0
#define LAUNCH_NOTHING(...)                                                                        \
    (void)in;                                                                                      \
    return 0

DEFINE_VARIANT(pack_nothing, PACK_NOTHING, );
DEFINE_VARIANT(launch_nothing, LAUNCH_NOTHING, );

#define COPY_BUFFER(k) unsigned long long buffer##k = in->buffers[k].address;
#define COPY_INT(k) int32_t int##k = in->ints[k];
#define COPY_FLOAT(k) float float##k = in->floats[k];
#define BUFFER_AT(k) &buffer##k,
#define INT_AT(k) &int##k,
#define FLOAT_AT(k) &float##k,
#define DECLARE_ARGS(arity)                                                                        \
    ARGUMENTS_##arity(COPY_BUFFER, COPY_INT,                                                       \
                      COPY_FLOAT) void *args[] = {ARGUMENTS_##arity(BUFFER_AT, INT_AT, FLOAT_AT)}

#define PACK(arity, ...)                                                                           \
    DECLARE_ARGS(arity);                                                                           \
    in->consume(args, 0);                                                                          \
    return 0

DEFINE_VARIANT(pack_by_hand, PACK, );

#define CUDA_LAUNCH(arity, index, block)                                                           \
    DECLARE_ARGS(arity);                                                                           \
    return (int)in->cuLaunchKernel(in->kernels[index], ((unsigned)int0 + (block) - 1) / (block),   \
                                   1, 1, block, 1, 1, 0, in->stream.native, args, NULL)

DEFINE_VARIANT(cuda_bare, CUDA_LAUNCH, BLOCK);
DEFINE_VARIANT(cuda_bare_shaped, CUDA_LAUNCH, (unsigned)in->block);

#define SET(value) error |= clSetKernelArg(kernel, position++, sizeof(value), &(value));
#define SET_BUFFER(k) SET(in->buffers[k].object)
#define SET_INT(k) SET(in->ints[k])
#define SET_FLOAT(k) SET(in->floats[k])
#define SKIP(k) position++;
#define SET_ITEMS(k)                                                                               \
    if ((k) == 0)                                                                                  \
        SET(in->ints[k])                                                                           \
    else                                                                                           \
        SKIP(k)

#define OPENCL_LAUNCH(arity, index, INT, FLOAT)                                                    \
    cl_kernel kernel = in->kernels[index];                                                         \
    cl_uint position = 0;                                                                          \
    cl_int error = CL_SUCCESS;                                                                     \
    size_t local = BLOCK, global = ((size_t)in->ints[0] + BLOCK - 1) / BLOCK * BLOCK;              \
    ARGUMENTS_##arity(SET_BUFFER, INT, FLOAT) if (error != CL_SUCCESS) return error;               \
    return clEnqueueNDRangeKernel(in->stream.native, kernel, 1, NULL, &global, &local, 0, NULL,    \
                                  NULL)

DEFINE_VARIANT(opencl_raw, OPENCL_LAUNCH, SET_INT, SET_FLOAT);
/* For a programmer who knows that the kernel still has the other values. */
DEFINE_VARIANT(opencl_raw_changed, OPENCL_LAUNCH, SET_ITEMS, SKIP);
