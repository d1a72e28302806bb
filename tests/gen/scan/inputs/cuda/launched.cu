// Each way of launching that makes an instance. The test expects a stub for every entry in the PTX.
enum class Mode { Add = 1, Scale };
template <class... Parts> struct Bundle : Parts... {};
template <int I> struct Part { int value; };
namespace { enum Side { LEFT }; }
// clang prints this one's argument as it is written here, with no namespace.
namespace ops { struct Tag; template <class> struct Op; template <> struct Op<Tag> { int n; }; }

template <auto V> __global__ void constant() {}
template <class T, int N> __global__ void fill(T *out, T value) { out[threadIdx.x * N] = value; __syncthreads(); }
template __global__ void fill<double, 1>(double *, double);
template <class T> __global__ void twin(T *out) {}
template <class T> __global__ void twin(T *out, int n) {}
template <Mode M, class... Rest> static __global__ void variadic(int *out, Rest... rest) {}
template <class T> __device__ T twice(T x) { return x + x; }
template <float (*F)(float), class T> __global__ void apply(T *p) { *p = F(*p); }
template <class From> __device__ float through(float x) { return (float)(From)x; }
static __device__ float same(float x) { return x; }
template <float (*F)(float), class... Rest> __global__ void each(Rest... rest) {}
namespace ns { template <class T> __global__ void __launch_bounds__(sizeof(T) * 32) take(T t) {} }

template <class T> struct Launcher {
    static void run(T *p) { fill<T, sizeof(T)><<<1, 32>>>(p, T()); }
};

void host(float *f, int *i, long *l, long long *ll)
{
    fill<float, 2><<<1, 32>>>(f, 1);
    Launcher<int>::run(i);
    Launcher<long>::run(l);
    Launcher<long long>::run(ll);
    constant<LEFT><<<1, 1>>>();
    twin<<<1, 1>>>(f);
    twin<<<1, 1>>>(f, 2);
    variadic<Mode::Add><<<1, 1>>>(i);
    variadic<Mode::Scale><<<1, 1>>>(i, f, f);
    apply<twice<float>><<<1, 1>>>(i);
    apply<through<int>><<<1, 1>>>(f);
    apply<through<short>><<<1, 1>>>(f);
    ns::take<<<1, 1>>>(Bundle<Part<0>, Part<1>>());
    cudaFuncSetCacheConfig(fill<short, 1>, cudaFuncCachePreferL1);
    ns::take<<<1, 1>>>(Bundle<ops::Op<ops::Tag>>());
    each<same><<<1, 1>>>(f, f);
    each<same><<<1, 1>>>(f, f, f);
    void *arguments[] = {&f};
    cudaLaunchKernel((const void *)ns::take<float *>, dim3(1), dim3(1), arguments, 0, 0);
}
