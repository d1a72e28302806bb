/* cl::KernelFunctor, made once and given its buffers by reference, so that none is retained. */
#include "variants.h"

#include <CL/opencl.hpp>
#include <deque>
#include <memory>

namespace
{

#define BUFFER_TYPE(k) , const cl::Buffer &
#define INT_TYPE(k) , cl_int
#define FLOAT_TYPE(k) , cl_float
#define FUNCTOR(arity) functor_of<void ARGUMENTS_##arity(BUFFER_TYPE, INT_TYPE, FLOAT_TYPE)>

template <class, class... Types> std::unique_ptr<cl::KernelFunctor<Types...>> functor_of;
cl::CommandQueue queue;
std::deque<cl::Buffer> buffers;

template <class Functor> void make(std::unique_ptr<Functor> &functor, void *kernel)
{
    functor = std::make_unique<Functor>(cl::Kernel(static_cast<cl_kernel>(kernel), true));
}

} // namespace

void opencl_hpp_wrap(inputs *in)
{
    queue = cl::CommandQueue(static_cast<cl_command_queue>(in->stream.native), true);
    make(FUNCTOR(3), in->kernels[0]);
    make(FUNCTOR(8), in->kernels[1]);
    make(FUNCTOR(20), in->kernels[2]);
    for (buffer &each : in->buffers)
        each.hpp = &buffers.emplace_back(each.object, true);
}

#define BUFFER(k) , *static_cast<const cl::Buffer *>(in->buffers[k].hpp)
#define LAUNCH(arity, ...)                                                                         \
    size_t global = (static_cast<size_t>(in->ints[0]) + BLOCK - 1) / BLOCK * BLOCK;                \
    (*FUNCTOR(arity))(cl::EnqueueArgs(queue, cl::NDRange(global), cl::NDRange(BLOCK))              \
                          ARGUMENTS_##arity(BUFFER, PASS_INT, PASS_FLOAT));                        \
    return 0

DEFINE_VARIANT(opencl_hpp, LAUNCH, );
