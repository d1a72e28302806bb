#include "opencl.h"

#include <stdarg.h>

static cl_kernel first, second, pair[2], gained, either;

void start(cl_mem data, float gain, int n, int crops)
{
    first = CREATE("crop"), second = CREATE("crop");
    for (int i = 0; i < 2; i++)
        pair[i] = CREATE("stride");
    gained = CREATE("shift");
    SET(gained, 0, data), SET(gained, 1, gain), SET(gained, 2, n);
    either = CREATE(crops ? "idle" : "wide");
}

void set_gain(double gain)
{
    SET(gained, 1, gain); //! argument-size
}

void set_either(cl_mem data, int n, int crops)
{
    if (crops)
        SET(either, 0, n);
    else
        SET(either, 0, data), SET(either, 1, n), SET(either, 2, n), SET(either, 3, n), SET(either, 4, n);
}

void run(cl_mem data, int n, cl_ulong step)
{
    LAUNCH(gained); //: error shift
    LAUNCH(either); //: ok idle wide
    SET(first, 0, data), SET(first, 1, n), SET(first, 2, n);
    LAUNCH(first); //: ok crop
    SET(second, 0, data), SET(second, 1, n);
    LAUNCH(second); //: error crop //! argument-count
    SET(pair[0], 0, step);
    LAUNCH(pair[0]); //: ok stride
    LAUNCH(pair[1]); //: error stride //! argument-count
}

static cl_kernel create(const char *format, ...)
{
    char name[64];
    va_list list;
    va_start(list, format);
    vsnprintf(name, sizeof name, format, list);
    va_end(list);
    return CREATE(name);
}

size_t group_size(cl_kernel *kernel);

static int set_buffer(cl_kernel k, int index, cl_mem value) { return SET(k, index, value); }
static int set_byte(cl_kernel k, int index, cl_uchar value) { return SET(k, index, value); }
#define SET_ANY(k, index, value) _Generic(value, cl_mem: set_buffer, cl_uchar: set_byte)(k, index, value)

void others(cl_mem in, cl_mem out, cl_event event, cl_uchar byte, int depth)
{
    cl_kernel k = create("fill_%d", depth);
    SET_ANY(k, 0, out), SET_ANY(k, 1, byte);
    group_size(&k);
    LAUNCH(k); //: ok fill_16 fill_8
    SET(k, 0, event); //! memory-type
    LAUNCH(k); //: error fill_16 fill_8

    k = create("%s%d", "fill", depth); //! unknown-kernel

    struct { int id; float red, green, blue, alpha; } style;
    k = CREATE("tint");
    clSetKernelArg(k, 0, 4 * sizeof(float), &style.red);
    LAUNCH(k); //: ok tint

    k = CREATE("pass");
    SET(k, 0, in), SET(k, 1, out);
    LAUNCH(k); //: ok pass
    SET(k, 0, out), SET(k, 1, in);
    LAUNCH(k); //: ok pass
}
