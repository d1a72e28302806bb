/* Lets the whole program run on the driver double, which runs no kernel and has no graphs. Host
 * variants do the kernels' work, on the bytes that the double took from each launch. */
#include "cases.h"
#include "cuda_double.h"
#include "driver_api.h"
#include "inputs/on_double.h"

#include <kstub/stub.h>

#include <stdlib.h>

enum {
    INVALID_VALUE = 1,
    CAPTURE_INVALIDATED = 901,
    MOST_NODES = 8,
    MOST_PARAMS = 8
};

/* A case has one capture at most, and its parameters are small. */
static struct CUgraph_st {
    struct {
        struct cuda_double_launch launch;
        uint64_t values[MOST_PARAMS];
        void *params[MOST_PARAMS];
    } nodes[MOST_NODES];
    size_t count;
    size_t forbidden_before;
    CUstream capturing;
} recording;

static const kstub_module_table *loaded;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names. */
kstub_status __real_kstub_module_create(kstub_device *, const kstub_module_table *,
                                        const kstub_load_options *, kstub_module **);

kstub_status __wrap_kstub_module_create(kstub_device *device, const kstub_module_table *descriptor,
                                        const kstub_load_options *options, kstub_module **module)
{
    loaded = descriptor;
    return __real_kstub_module_create(device, descriptor, options, module);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static kstub_host_thunk find_thunk(const char *symbol)
{
    for (uint32_t i = 0; loaded && i < loaded->kernel_count; i++) {
        const kstub_kernel_row *kernel = &loaded->kernels[i];
        /* The CUDA variant comes first, and the host's last. */
        if (strcmp(kernel->variants[0].symbol, symbol) == 0)
            return kernel->variants[kernel->variant_count - 1].thunk;
    }
    return NULL;
}

static const struct cuda_double_launch *running;

static void *find_variable(const char *symbol)
{
    return cuda_double_variable(running, symbol);
}

static void run(const struct cuda_double_launch *launch)
{
    static uint64_t scratch[2][CUDA_DOUBLE_OPT_IN_SHARED_BYTES / sizeof(uint64_t)];
    const unsigned *grid = launch->grid, *block = launch->block;
    kstub_range all = {.limit =
                           kstub_dim3_of((int64_t)grid[0] * block[0], (int64_t)grid[1] * block[1],
                                         (int64_t)grid[2] * block[2])};
    kstub_host_thunk thunk = find_thunk(launch->name);
    running = launch;
    on_double = (struct on_double){block[0], launch->cluster[0], find_variable};
    if (thunk)
        thunk(&(kstub_run_options){(void *[]){scratch[0], scratch[1]}}, launch->params, &all, NULL);
}

static bool capture(const struct cuda_double_launch *launch)
{
    if (!recording.capturing || launch->stream != recording.capturing)
        return false;
    EXPECT(recording.count < MOST_NODES && launch->param_count <= MOST_PARAMS);
    __typeof__(*recording.nodes) *node = &recording.nodes[recording.count++];
    node->launch = *launch;
    node->launch.params = node->params;
    for (size_t i = 0; i < launch->param_count; i++) {
        EXPECT(launch->param_sizes[i] <= sizeof *node->values);
        node->params[i] = memcpy(&node->values[i], launch->params[i], launch->param_sizes[i]);
    }
    return true;
}

__attribute__((constructor)) static void emulate(void)
{
    is_emulated = true;
    cuda_double.capture = capture;
    cuda_double.run_kernel = run;
}

static size_t forbidden_calls(void)
{
    static const char *const names[] = {"cuMemAlloc_v2",       "cuMemFree_v2",
                                        "cuModuleLoadDataEx",  "cuCtxSynchronize",
                                        "cuStreamSynchronize", "cuEventSynchronize"};
    size_t count = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        count += cuda_double_call_count(names[i]);
    return count;
}

CUresult cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode)
{
    if (!stream || recording.capturing || mode != CAPTURE_GLOBALLY)
        return INVALID_VALUE;
    recording.capturing = stream;
    recording.forbidden_before = forbidden_calls();
    return 0;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph)
{
    if (stream != recording.capturing)
        return INVALID_VALUE;
    recording.capturing = NULL;
    *graph = &recording;
    return forbidden_calls() == recording.forbidden_before ? 0 : CAPTURE_INVALIDATED;
}

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count)
{
    *count = graph->count;
    return nodes ? INVALID_VALUE : 0;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags)
{
    *executable = (CUgraphExec)graph;
    return flags ? INVALID_VALUE : 0;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream)
{
    CUgraph graph = (CUgraph)executable;
    CUresult result = 0;
    for (size_t i = 0; i < graph->count && result == 0; i++) {
        const struct cuda_double_launch *launch = &graph->nodes[i].launch;
        const unsigned *grid = launch->grid, *block = launch->block;
        result =
            cuLaunchKernel(launch->function, grid[0], grid[1], grid[2], block[0], block[1],
                           block[2], launch->shared_bytes, stream, graph->nodes[i].params, NULL);
    }
    return result;
}

CUresult cuGraphDestroy(CUgraph graph)
{
    return graph == &recording ? 0 : INVALID_VALUE;
}

CUresult cuGraphExecDestroy(CUgraphExec executable)
{
    return cuGraphDestroy((CUgraph)executable);
}
