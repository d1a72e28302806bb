/* The part that needs nvcc. The CUDA runtime takes the current context, which is the stubs'. */
#include <cuda.h>

#include "driver.h"
#include "inputs/timed.cu"
#include "timing.h"

#include <type_traits>

#define ASSERT_AS_IN_CUDA_H(name, parameters)                                                      \
    static_assert(std::is_same<decltype(&name), CUresult(*) parameters>::value, #name);
GPU_FUNCTIONS(ASSERT_AS_IN_CUDA_H)
#define ASSERT_VALUE(name, value) static_assert(name == (value), #name);
GPU_CONSTANTS(ASSERT_VALUE)
static_assert(CAPTURE_GLOBALLY == CU_STREAM_CAPTURE_MODE_GLOBAL, "CAPTURE_GLOBALLY");

static float *pointer(const kstub_mem_f32 &memory)
{
    return reinterpret_cast<float *>(memory.raw.native);
}

/* The other ways learn whether the launch was accepted, so this one asks too. */
int launch_with_chevrons(timed_call *call)
{
    timed<<<(call->n + 63U) / 64, 64, 0, static_cast<cudaStream_t>(call->stream.native)>>>(
        pointer(call->out), pointer(call->a), pointer(call->b), call->n, call->f0, call->i1,
        call->f1, call->i2);
    return cudaGetLastError();
}
