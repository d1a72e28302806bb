/* Boost.Compute, with its kernels, queue and buffers made once. */
#include "variants.h"

#include <boost/compute/command_queue.hpp>
#include <boost/compute/kernel.hpp>
#include <deque>

namespace compute = boost::compute;

namespace
{

compute::command_queue queue;
compute::kernel kernels[ARITIES];
std::deque<compute::buffer> buffers;

template <class... Values>
inline int launch(compute::kernel &kernel, int32_t items, const Values &...values)
{
    kernel.set_args(values...);
    size_t global = (static_cast<size_t>(items) + BLOCK - 1) / BLOCK * BLOCK;
    queue.enqueue_1d_range_kernel(kernel, 0, global, BLOCK);
    return 0;
}

} // namespace

void opencl_boost_wrap(inputs *in)
{
    queue = compute::command_queue(static_cast<cl_command_queue>(in->stream.native));
    for (int i = 0; i < ARITIES; i++)
        kernels[i] = compute::kernel(static_cast<cl_kernel>(in->kernels[i]));
    for (buffer &each : in->buffers)
        each.boost = &buffers.emplace_back(each.object);
}

#define BUFFER(k) , *static_cast<const compute::buffer *>(in->buffers[k].boost)
#define LAUNCH(arity, index, ...)                                                                  \
    return launch(kernels[index], in->ints[0] ARGUMENTS_##arity(BUFFER, PASS_INT, PASS_FLOAT))

DEFINE_VARIANT(opencl_boost, LAUNCH, );
