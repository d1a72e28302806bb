/* What only a real driver can confirm. */
#include "cases.h"
#include "probes.kstub.h"

#include <kstub/cuda_interop.h>

/* Without nvcc there is no grid barrier. */
void require_nvcc(void)
{
#ifndef WITH_NVCC
    if (!is_emulated)
        stop(EXIT_SKIPPED, "the program was built without nvcc");
#endif
}

static int32_t most_shared_words(const struct gpu *gpu)
{
    return (int32_t)(gpu->info->max_shared_bytes / (int64_t)sizeof(uint32_t));
}

/* These are each kernel's first launches, so they also choose a block by occupancy and raise the
 * limit on shared memory, which a capture must allow. */
static CUgraph capture(struct gpu *gpu, int32_t n)
{
    const kstub_stream *stream = &gpu->stream;
    probes_module *module = gpu->probes;
    CUgraph graph;
    DRIVER(gpu, cuStreamBeginCapture_v2, kstub_cuda_stream(stream), CAPTURE_GLOBALLY);
    OK(probes_launch_advance(module, stream, kstub_auto(), &gpu->x, n, 3, 1));
    OK(probes_launch_reverse(module, stream, kstub_auto(), &gpu->x, n));
    OK(probes_launch_advance(module, stream, kstub_1d(n, 128), &gpu->x, n, 5, 2));
    DRIVER(gpu, cuStreamEndCapture, kstub_cuda_stream(stream), &graph);
    return graph;
}

/* Loading code may allocate, so it has to come before a capture. */
static void load_kernel(struct gpu *gpu, const char *name)
{
    kstub_kernel *kernel;
    kstub_kernel_info info;
    OK(probes_kernel(gpu->probes, name, &kernel));
    OK(kstub_kernel_get_info(kernel, &info));
}

void replay_a_graph(struct gpu *gpu)
{
    enum {
        REPLAYS = 3
    };
    int32_t n = most_shared_words(gpu);
    load_kernel(gpu, "advance");
    load_kernel(gpu, "reverse");
    DRIVER(gpu, cuCtxSetCurrent, kstub_cuda_context(gpu->device));
    CUgraph graph = capture(gpu, n);

    size_t nodes = 0;
    DRIVER(gpu, cuGraphGetNodes, graph, NULL, &nodes);
    EXPECT(nodes == 3);
    EXPECT(read_x(gpu)[1] == 1); /* nothing has run */

    CUgraphExec executable;
    DRIVER(gpu, cuGraphInstantiateWithFlags, &executable, graph, 0);
    for (int replay = 0; replay < REPLAYS; replay++)
        DRIVER(gpu, cuGraphLaunch, executable, kstub_cuda_stream(&gpu->stream));
    const uint32_t *x = read_x(gpu);
    for (int32_t i = 0; i < n; i++) {
        uint32_t expected = (uint32_t)(REPLAYS % 2 ? n - 1 - i : i);
        for (int replay = 0; replay < REPLAYS; replay++)
            expected = (expected * 3 + 1) * 5 + 2;
        EXPECT(x[i] == expected);
    }
    EXPECT(x[n] == (uint32_t)n);
    DRIVER(gpu, cuGraphExecDestroy, executable);
    DRIVER(gpu, cuGraphDestroy, graph);
    DRIVER(gpu, cuCtxSetCurrent, NULL);
}

static kstub_status rotate_blocks(struct gpu *gpu, int64_t blocks)
{
    kstub_shape shape = kstub_grid(kstub_dim3_of(blocks, 1, 1), kstub_dim3_of(32, 1, 1));
    shape.cooperative = true;
    return probes_launch_rotate(gpu->probes, &gpu->stream, shape, &gpu->x);
}

void launch_cooperatively(struct gpu *gpu)
{
    require_nvcc();
    int64_t blocks = 2 * gpu->info->compute_units;
    kstub_status status = rotate_blocks(gpu, blocks);
    if (status == KSTUB_ERROR_UNSUPPORTED)
        stop(EXIT_SKIPPED, "%s", kstub_last_error());
    OK(status);
    const uint32_t *x = read_x(gpu);
    for (int64_t i = 0; i < blocks; i++)
        EXPECT(x[i] == (i + 1) % blocks);
    EXPECT_STATUS(rotate_blocks(gpu, gpu->count), KSTUB_ERROR_LIMIT);
}

void use_all_shared_memory(struct gpu *gpu)
{
    if (gpu->info->max_shared_bytes <= 49152)
        stop(EXIT_SKIPPED, "the device has no more than 48 KB of shared memory");
    int32_t n = most_shared_words(gpu);
    OK(probes_launch_reverse(gpu->probes, &gpu->stream, kstub_auto(), &gpu->x, n));
    const uint32_t *x = read_x(gpu);
    for (int32_t i = 0; i < n; i++)
        EXPECT(x[i] == (uint32_t)(n - 1 - i));
    EXPECT_STATUS(probes_launch_reverse(gpu->probes, &gpu->stream, kstub_auto(), &gpu->x, n + 1),
                  KSTUB_ERROR_LIMIT);
}

static void fill_words(uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        words[i] = 2654435761U * (uint32_t)(i + 1);
}

void pass_an_aligned_struct(struct gpu *gpu)
{
    Aligned value;
    fill_words(value.words, sizeof value.words / sizeof *value.words);
    OK(probes_launch_copy_aligned(gpu->probes, &gpu->stream, kstub_auto(), 0xA1, value, 0xB2,
                                  &gpu->x));
    const uint32_t *x = read_x(gpu);
    EXPECT(memcmp(x, value.words, sizeof value.words) == 0);
    EXPECT(x[16] == 0xA1 && x[17] == 0xB2);
}

void pass_a_large_struct(struct gpu *gpu)
{
    Large value;
    if (gpu->info->max_param_bytes <= (int64_t)sizeof value)
        stop(EXIT_SKIPPED, "the driver or the device takes no more than 4 KB of parameters");
    fill_words(value.words, sizeof value.words / sizeof *value.words);
    OK(probes_launch_copy_large(gpu->probes, &gpu->stream, kstub_auto(), value, &gpu->x));
    EXPECT(memcmp(read_x(gpu), value.words, sizeof value.words) == 0);
}
