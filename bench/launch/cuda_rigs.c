/* Packing, and launching on a driver that does nothing. The driver double loads the module and
 * holds the memory; the functions that a launch calls are replaced through the resolver. */
#include "driver_api.h"
#include "rigs.h"

#include <kstub/cuda_interop.h>

#include <string.h>

static _Thread_local struct CUctx_st *current_context;

static unsigned get_current_context(struct CUctx_st **context)
{
    *context = current_context;
    return 0;
}

static unsigned get_no_context(struct CUctx_st **context)
{
    *context = NULL;
    return 0;
}

static unsigned switch_no_context(void *context)
{
    (void)context;
    return 0;
}

static void consume_nothing(void *const *addresses, size_t shared_bytes)
{
    (void)addresses, (void)shared_bytes;
}

static unsigned launch_no_kernel(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z,
                                 unsigned shared_bytes, void *stream, void **params, void **extra)
{
    (void)function, (void)grid_x, (void)grid_y, (void)grid_z, (void)block_x, (void)block_y;
    (void)block_z, (void)shared_bytes, (void)stream, (void)params, (void)extra;
    return 0;
}

/* Inputs whose driver compares what it gets with them. */
static struct inputs strict;
static int expected_arity;
static bool delivered;

static bool next_is(void *const **addresses, const void *value, size_t size)
{
    return memcmp(*(*addresses)++, value, size) == 0;
}

#define SAME(value) &&next_is(&addresses, &(value), sizeof(value))
#define SAME_BUFFER(k) SAME(strict.buffers[k].address)
#define SAME_INT(k) SAME(strict.ints[k])
#define SAME_FLOAT(k) SAME(strict.floats[k])
#define ALL_SAME(arity) (shared_bytes == 0 ARGUMENTS_##arity(SAME_BUFFER, SAME_INT, SAME_FLOAT))

static void consume_strictly(void *const *addresses, size_t shared_bytes)
{
    delivered = expected_arity == 0   ? ALL_SAME(3)
                : expected_arity == 1 ? ALL_SAME(8)
                                      : ALL_SAME(20);
}

static unsigned launch_strictly(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                unsigned block_x, unsigned block_y, unsigned block_z,
                                unsigned shared_bytes, void *stream, void **params, void **extra)
{
    consume_strictly(params, shared_bytes);
    return function != strict.kernels[expected_arity] || grid_x * grid_y * grid_z != 1 ||
           block_x != BLOCK || block_y * block_z != 1 || stream != strict.stream.native || extra;
}

static bool delivers(const struct rig *rig, variant_function *variant, int arity)
{
    (void)rig;
    expected_arity = arity;
    delivered = false;
    return variant(&strict) == 0 && delivered;
}

static void *resolve(void *user, const char *symbol)
{
    const struct inputs *in = user;
    bool is_current = in != rigs[RIG_CUDA_SWITCHING].inputs;
    if (strcmp(symbol, "cuCtxGetCurrent") == 0)
        return is_current ? (void *)get_current_context : (void *)get_no_context;
    if (strcmp(symbol, "cuCtxPushCurrent_v2") == 0 || strcmp(symbol, "cuCtxPopCurrent_v2") == 0)
        return (void *)switch_no_context;
    return strcmp(symbol, "cuLaunchKernel") == 0 ? (void *)in->cuLaunchKernel : NULL;
}

static void open_inputs(struct inputs *in)
{
    kstub_device *device;
    check(kstub_cuda_device_wrap(current_context, resolve, in, &device));
    fill_inputs(in, device, 1);
    for (int arity = 0; arity < ARITIES; arity++)
        in->kernels[arity] = kstub_cuda_function(find_kernel(in->module, arity));
}

void open_cuda_rigs(void)
{
    static kstub_device *owner;
    check(kstub_device_open("cuda", &owner));
    current_context = kstub_cuda_context(owner);
    if (cuCtxSetCurrent(current_context) != 0)
        fail("the driver double has no context");
    strict = (struct inputs){.consume = consume_strictly, .cuLaunchKernel = launch_strictly};
    open_inputs(&strict);

    struct rig *pack = &rigs[RIG_PACK], *cuda = &rigs[RIG_CUDA];
    *pack = (struct rig){
        .title = "Packing",
        .inputs = {{.consume = consume_nothing, .cuLaunchKernel = launch_no_kernel}},
        .harness = pack_nothing,
        .timed_calls = 50000,
        .counted_calls = 1000,
        .delivers = delivers,
    };
    struct rig *switching = &rigs[RIG_CUDA_SWITCHING];
    *switching = *pack;
    switching->title = "The same, on a thread where the context isn't current";
    switching->harness = launch_nothing;
    open_inputs(&switching->inputs[0]);
    vary_items(&switching->inputs[1], &switching->inputs[0]);

    open_inputs(&pack->inputs[0]);
    vary_items(&pack->inputs[1], &pack->inputs[0]);
    *cuda = *pack;
    cuda->title = "CUDA launch, on a driver that does nothing";
    cuda->harness = launch_nothing;
}
