#include "opencl.h"

#include <memory>
#include <string>
#include <vector>

struct Task {
    cl_kernel kernel;
    cl_uint next = 0;

    explicit Task(const std::string &name) : kernel(CREATE(name.c_str())) {}
    template <class T> Task &add(const T &value) { return SET(kernel, next++, value), *this; }
    void run() { LAUNCH(kernel); }
};

void made(cl_mem data, int n)
{
    auto scale = std::make_unique<Task>("scale");
    scale->add(data).add(1.0f).add(n).run(); //: ok scale
    std::vector<Task> tasks;
    tasks.emplace_back(std::string("fill") + '_' + std::to_string(8));
    tasks[0].add(data).add(n).run(); //: error fill_8 //! argument-size
}

void generic(cl_mem data, int n)
{
    cl_kernel k = CREATE("crop");
    int index = 0;
    auto add = [&](auto value) { SET(k, index++, value); };
    add(data), add(n), add(n);
    LAUNCH(k); //: ok crop
    index = 1;
    add(0.5f); //! argument-type
    LAUNCH(k); //: error crop
}
