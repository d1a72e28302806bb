#define CL_HPP_TARGET_OPENCL_VERSION 200
#include <CL/opencl.hpp>
#include <map>
#include <memory>
#include <string>
#include <vector>

void direct(cl::Program &program, cl::CommandQueue &queue, cl::Buffer &data, double wide)
{
    cl::Kernel scale(program, "scale");
    scale.setArg(0, data);
    scale.setArg(1, 2.0f);
    scale.setArg(2, 10);
    queue.enqueueNDRangeKernel(scale, cl::NullRange, cl::NDRange(10)); //: ok scale
    scale.setArg(1, wide); //! argument-size
    queue.enqueueNDRangeKernel(scale, cl::NullRange, cl::NDRange(10)); //: error scale
    auto sum = cl::Kernel(program, std::string("sum").c_str());
    clSetKernelArg(sum(), 0, sizeof(cl_mem), &data());
    sum.setArg(1, cl::Local(64));
    queue.enqueueNDRangeKernel(sum, cl::NullRange, cl::NDRange(10)); //: ok sum
    cl::KernelFunctor<cl::Buffer, int, float> crop(program, "crop");
    crop(cl::EnqueueArgs(queue, cl::NDRange(1)), data, 1, 2.0f); //: error crop //! argument-type
}

template <class... Values> void set_all(cl::Kernel &kernel, const Values &...values)
{
    int index = 0;
    (kernel.setArg(index++, values), ...);
}

class Filter {
    cl::CommandQueue queue;
    cl::Kernel scale, crop;
    std::map<std::string, cl::Kernel> by_name;
    std::vector<cl::Kernel> list;

  public:
    Filter(const cl::Program &program) : scale(program, "scale")
    {
        crop = cl::Kernel(program, "crop");
        for (const char *name : {"scale", "stride"})
            by_name[name] = cl::Kernel(program, name);
        const std::vector<std::string> sizes = {"8", "16"};
        for (const auto &size : sizes)
            list.emplace_back(program, ("fill_" + size).c_str());
    }

    void run(const cl::Buffer &data, int n)
    {
        set_all(scale, data, 1.0f, n);
        queue.enqueueNDRangeKernel(scale, cl::NullRange, cl::NDRange(n)); //: ok scale
        set_all(this->crop, data, 1.0f, n); //! argument-type
        queue.enqueueNDRangeKernel(crop, cl::NullRange, cl::NDRange(n)); //: error crop
        cl::Kernel &stride = by_name.at("stride");
        stride.setArg(0, cl_ulong(n));
        queue.enqueueNDRangeKernel(stride, cl::NullRange, cl::NDRange(n)); //: ok stride
        set_all(list[1], data, cl_uchar(1));
        queue.enqueueNDRangeKernel(list[1], cl::NullRange, cl::NDRange(n)); //: ok fill_16
    }
};

struct Task {
    cl_kernel kernel;
    cl_uint next = 0;

    Task(cl_program program, const std::string &name) : kernel(clCreateKernel(program, name.c_str(), nullptr)), next(0) {}

    template <class T> Task &operator<<(T value)
    {
        clSetKernelArg(kernel, next++, sizeof value, &value);
        return *this;
    }

    void run(cl_command_queue queue) { clEnqueueNDRangeKernel(queue, kernel, 1, 0, 0, 0, 0, 0, 0); }
};

void own_class(cl_program program, cl_command_queue queue, cl_mem data, int n)
{
    Task scale(program, "scale"), crop(program, "crop");
    (scale << data << 1.0f << n).run(queue); //: ok scale
    auto go = [&] {
        crop << data << n;
        crop.run(queue); //: error crop //! argument-count
    };
    go();
    std::unique_ptr<Task> held(new Task(program, "stride"));
    *held << n; //! argument-size
    held->run(queue); //: error stride
}
