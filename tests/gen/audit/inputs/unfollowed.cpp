#include "opencl.h"

#include <algorithm>
#include <vector>

void each(cl_mem data, int n)
{
    cl_kernel k = CREATE("crop");
    std::vector<cl_mem> buffers{data};
    int index = 0;
    std::for_each(buffers.begin(), buffers.end(), [&](cl_mem buffer) { SET(k, index++, buffer); });
    SET(k, index, n), SET(k, index + 1, n);
    LAUNCH(k); //: unresolved crop
}

struct Base {
    cl_kernel kernel;
    Base(const char *name) : kernel(CREATE(name)) {}
};

struct Inheriting : Base {
    using Base::Base;
    void run(cl_ulong step)
    {
        SET(kernel, 0, step);
        LAUNCH(kernel); //: unresolved none
    }
};

void inherited()
{
    Base base("none");
    LAUNCH(base.kernel); //: ok none
    Inheriting("stride").run(1);
}

struct Named {
    virtual const char *name() { return "idle"; }
    void run() { LAUNCH(CREATE(name())); } //: unresolved
};

struct Renamed : Named {
    const char *name() override { return "none"; }
};
