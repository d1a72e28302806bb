/* cl::KernelFunctor, made once and given its buffers by reference, so that none is retained. */
#include "variants.h"

#include <CL/opencl.hpp>
#include <deque>
#include <optional>

namespace
{

#define BUFFER_TYPE(k) , const cl::Buffer &
#define INT_TYPE(k) , cl_int
#define FLOAT_TYPE(k) , cl_float
#define FUNCTOR(arity) functor_of<void ARGUMENTS_##arity(BUFFER_TYPE, INT_TYPE, FLOAT_TYPE)>

template <class, class... Types> std::optional<cl::KernelFunctor<Types...>> functor_of;
cl::CommandQueue queue;
std::deque<cl::Buffer> buffers;

cl::Kernel kernel_of(const inputs *in, int index)
{
    return cl::Kernel(static_cast<cl_kernel>(in->kernels[index]), true);
}

} // namespace

void opencl_hpp_wrap(inputs *in)
{
    queue = cl::CommandQueue(static_cast<cl_command_queue>(in->stream.native), true);
    FUNCTOR(3).emplace(kernel_of(in, 0));
    FUNCTOR(8).emplace(kernel_of(in, 1));
    FUNCTOR(20).emplace(kernel_of(in, 2));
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
