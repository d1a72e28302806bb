#include "opencl.h"

void counts(cl_mem data, float factor, int count)
{
    cl_kernel k = CREATE("scale");
    SET(k, 0, data), SET(k, 1, factor), SET(k, 2, count);
    LAUNCH(k); //: ok scale
    k = CREATE("scale");
    SET(k, 0, data), SET(k, 1, count);
    LAUNCH(k); //: error scale //! argument-count
    k = CREATE("scale");
    SET(k, 0, data), SET(k, 2, count);
    LAUNCH(k); //: error scale //! argument-count
    k = CREATE("scale");
    SET(k, 0, data), SET(k, 1, factor), SET(k, 2, count);
    SET(k, 3, count); //! argument-count
    LAUNCH(k); //: error scale
    clEnqueueTask(queue, CREATE("none"), 0, NULL, NULL); //: ok none
}

void values(cl_mem data, float factor, int count, size_t size, float *host, unsigned n)
{
    cl_kernel k = CREATE("scale");
    SET(k, 0, host); //! memory-type
    SET(k, 1, count); //! argument-type //! swapped-arguments
    SET(k, 2, factor); //! argument-type
    LAUNCH(k); //: error scale
    k = CREATE("scale");
    clSetKernelArg(k, 0, sizeof data, data); //! missing-address
    clSetKernelArg(k, 1, sizeof(double), &factor); //! argument-size
    SET(k, 2, size); //! argument-size
    LAUNCH(k); //: error scale
    k = CREATE("scale");
    clSetKernelArg(k, 0, sizeof(cl_mem), NULL);
    clSetKernelArg(k, 1, sizeof *host, host);
    clSetKernelArg(k, 2, sizeof(int), &size);
    LAUNCH(k); //: ok scale
    clSetKernelArgSVMPointer(k, 0, host);
    SET(k, 2, n);
    LAUNCH(k); //: ok scale
    clSetKernelArg(k, 2, sizeof count, (void *)(size_t)count); //! missing-address
    LAUNCH(k); //: error scale
    k = CREATE("stride");
    clSetKernelArg(k, 0, sizeof(cl_ulong), &count); //! argument-size
    LAUNCH(k); //: error stride
    k = CREATE("stride");
    SET(k, 0, data); //! argument-type
    LAUNCH(k); //: error stride
}

void memories(cl_mem in, cl_sampler sampler, size_t n)
{
    cl_kernel k = CREATE("sum");
    SET(k, 0, in);
    clSetKernelArg(k, 1, n * sizeof(float), NULL);
    LAUNCH(k); //: ok sum
    k = CREATE("sum");
    clSetKernelArg(k, 0, n * sizeof(float), NULL); //! memory-type
    SET(k, 1, in); //! memory-type
    LAUNCH(k); //: error sum
    void *bytes = malloc(n);
    k = CREATE("sum");
    SET(k, 0, bytes); //! memory-type
    clSetKernelArg(k, 1, 64, NULL);
    LAUNCH(k); //: error sum
    k = CREATE("sample");
    SET(k, 0, in), SET(k, 1, sampler);
    LAUNCH(k); //: ok sample
    SET(k, 1, in); //! argument-type
    LAUNCH(k); //: error sample
}

void layouts(void)
{
    struct { cl_int w; cl_float g; cl_long o; } same;
    struct { float gain; int width; long offset; } other;
    struct { int width; float gain; int offset, more; } narrow;
    cl_float4 vector;
    float array[4], three[3];
    cl_int4 integers;
    cl_kernel k = CREATE("tune"), v = CREATE("tint");
    SET(k, 0, same);
    LAUNCH(k); //: ok tune
    SET(k, 0, other); //! argument-layout
    LAUNCH(k); //: error tune
    SET(k, 0, narrow); //! argument-layout
    LAUNCH(k); //: error tune
    SET(v, 0, vector);
    LAUNCH(v); //: ok tint
    clSetKernelArg(v, 0, sizeof array, array);
    LAUNCH(v); //: ok tint
    clSetKernelArg(v, 0, sizeof array, three); //! argument-size
    LAUNCH(v); //: error tint
    SET(v, 0, integers); //! argument-type
    LAUNCH(v); //: error tint
}

void warnings(cl_mem data, int width, int height, float factor, int fall_back)
{
    cl_kernel k = CREATE("crop");
    SET(k, 0, data), SET(k, 2, width);
    SET(k, 1, height); //! swapped-arguments
    LAUNCH(k); //: warning crop
    // kstub-allow: swapped-arguments since the image is transposed
    LAUNCH(k); //: allowed crop

    cl_kernel unused = CREATE("idle");
    SET(unused, 0, width); //! unlaunched-kernel

    cl_kernel first = CREATE("scale"), second = CREATE("shift");
    k = first;
    SET(k, 0, data); //! changed-handle
    if (fall_back)
        k = second;
    SET(k, 1, factor), SET(k, 2, width);
    LAUNCH(k); //: warning scale shift
    SET(second, 0, data), SET(second, 1, factor), SET(second, 2, width);
    LAUNCH(second); //: ok shift
}

void names(void)
{
    cl_kernel k = CREATE("sacle"); //! unknown-kernel
    LAUNCH(k); //: error
}
