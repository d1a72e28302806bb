#ifndef __global__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#endif
#ifndef COUNT
#define COUNT int
#endif

struct Pair { char tag; double value; };

extern "C" __global__ void plain(COUNT n, char c, bool b, Pair pair, float gain, float *out)
{
    *out = n + c + b + pair.value * gain;
}

__global__ void mangled(COUNT *out) { *out = 1; }
__global__ void bare() {}

// Each stores a number of its own, by which its code can be told in the image.
static __global__ void hidden(int *out) { *out = 1001; }

namespace ns2 {
static __global__ void hidden(int *out, Pair *, Pair *) { *out = 1002; }
namespace {
__global__ void unnamed(int *out) { *out = 1003; }
}
}

static __device__ int first(Pair *) { return 1004; }
static __device__ int second(Pair *) { return 1005; }

// @kstub instantiate(apply_first = apply<first>, apply_second = apply<second>)
template <int (*F)(Pair *)> __global__ void apply(int *out, Pair *a, Pair *) { *out = F(a); }
template __global__ void apply<first>(int *, Pair *, Pair *);
template __global__ void apply<second>(int *, Pair *, Pair *);
