#include "driver.h"

#include <array>
#include <vector>

template <class... Values> void launch(CUfunction function, Values... values)
{
    void *arguments[] = {&values...};
    RUN(function, arguments);
}

class Kernel {
    CUfunction function;

  public:
    explicit Kernel(const char *name) { cuModuleGetFunction(&function, module, name); }

    template <class... Values> void operator()(const Values &...values) const
    {
        std::array<const void *, sizeof...(Values)> arguments{&values...};
        RUN(function, const_cast<void **>(arguments.data()));
    }
};

struct Pipeline {
    Kernel copy, flip;

    Pipeline() : copy("copy"), flip("flip") {}

    void run(CUdeviceptr x)
    {
        copy(x, x); //: ok copy
        flip(x, true); //: ok flip
        flip(x, 0.5); //: error flip //! argument-type
    }
};

void templates(CUdeviceptr x, int n)
{
    launch(get("saxpy"), n, 2.0f, x, x); //: ok saxpy
    launch(get("saxpy"), n, 2.0, x, x); //: error saxpy //! argument-size
    std::vector<void *> arguments = {&x, &x};
    RUN(get("copy"), arguments.data()); //: ok copy
    arguments.push_back(&n);
    RUN(get("copy_some"), &arguments[0]); //: ok copy_some
    arguments.pop_back();
    arguments.back() = &arguments; //! memory-type
    RUN(get("copy"), arguments.data()); //: error copy
}
