#include "opencl.h"

#define NEXT(value) SET(k, index++, value)

static cl_kernel scale, crop, sum;

void start(void)
{
    scale = CREATE("scale"), crop = CREATE("crop"), sum = CREATE("sum");
}

void related(int mode, cl_mem data, float factor, int n)
{
    cl_kernel k = NULL;
    switch (mode) {
    case 0:
    case 1:
        k = scale;
        break;
    case 2:
        k = crop;
        break;
    default:
        goto done;
    }
    unsigned index = 0;
    NEXT(data);
    if (mode == 2)
        NEXT(n);
    else
        NEXT(factor);
    NEXT(n);
    LAUNCH(k); //: ok crop scale
done:
    return;
}

void one_is_wrong(int mode, cl_mem data, int n)
{
    cl_kernel k;
    if (mode) {
        k = crop;
        SET(k, 1, n), SET(k, 2, n);
    } else {
        k = sum;
        SET(k, 1, data); //! memory-type
    }
    SET(k, 0, data);
    LAUNCH(k); //: error crop sum
}

void rounds(int count, cl_mem a, cl_mem b, float factor)
{
    for (int round = 0; round < count; round++) {
        if (round == 0)
            SET(scale, 1, factor), SET(scale, 2, count);
        clSetKernelArg(scale, 0, sizeof a, round % 2 ? &a : &b);
        LAUNCH(scale); //: ok scale
    }
    for (long round = 0; round < 1000000000; round++)
        for (int inner = 0; inner < 1000; inner++)
            if (round == 999999)
                LAUNCH(scale); //: ok scale
    for (;;) {
        SET(scale, 1, count); //! argument-type
        LAUNCH(scale); //: error scale
    }
}

void retried(cl_mem data, int n)
{
    SET(crop, 0, data), SET(crop, 1, n), SET(crop, 2, n);
    if (LAUNCH(crop) != CL_SUCCESS) //: ok crop
        LAUNCH(crop); //: ok crop
    if (0)
        LAUNCH(crop); //: unresolved
}

void indexed(int first, cl_mem data)
{
    cl_kernel k = CREATE("wide");
    SET(k, first, data);
    LAUNCH(k); //: unresolved wide
}
