struct Levels {
    int black, white;
    float gain;
    double bias;
};

#define KERNEL extern "C" __global__ void
KERNEL saxpy(int n, float a, const float *x, float *y) {}
KERNEL copy(float *to, const float *from) {}
KERNEL copy_some(float *to, const float *from, int count) {}
KERNEL flip(float *data, bool vertical) {}
KERNEL stretch(Levels levels) {}
KERNEL offset(long long bytes) {}
KERNEL fetch(cudaTextureObject_t texture, float2 at) {}
KERNEL fill_8(unsigned char *out, int count) {}
KERNEL fill_16(unsigned short *out, int count) {}
KERNEL nothing() {}
__global__ void mangled(int n) {}
template <class T> __global__ void generic(T value) {}
