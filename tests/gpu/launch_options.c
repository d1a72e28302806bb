/* Clusters and launch attributes. */
#include "cases.h"
#include "probes.kstub.h"
#include "steps.kstub.h"

#include <stdio.h>

enum {
    BLOCK = 128,
    ITEMS = 16 * BLOCK
};

static steps_module *load_steps(struct gpu *gpu)
{
    int major = 0;
    DRIVER(gpu, cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0);
    if (major < 9)
        stop(EXIT_SKIPPED, "clusters and dependent launches need sm_90, and this is sm_%dx", major);
    require_nvcc();
    steps_module *steps;
    OK(steps_load(gpu->device, NULL, &steps));
    return steps;
}

static void expect_clusters_of(struct gpu *gpu, uint32_t size, uint32_t factor)
{
    const uint32_t *x = read_x(gpu);
    for (uint32_t i = 0; i < ITEMS; i++)
        EXPECT(x[i] == factor * (100 * size + i / BLOCK % size));
    EXPECT(x[ITEMS] == ITEMS);
}

static kstub_status produce(struct gpu *gpu, steps_module *steps, kstub_launch_options options)
{
    return steps_launch_produce(steps, &gpu->stream, kstub_with(kstub_1d(ITEMS, BLOCK), &options),
                                &gpu->x);
}

void launch_in_clusters(struct gpu *gpu)
{
    steps_module *steps = load_steps(gpu);
    for (uint32_t size = 1; size <= 8; size *= 2) {
        OK(produce(gpu, steps, (kstub_launch_options){.cluster.x = size}));
        expect_clusters_of(gpu, size, 1);
    }
    const CUlaunchAttribute pairs = {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
                                     .value.clusterDim = {2, 1, 1}};
    OK(produce(gpu, steps, (kstub_launch_options){.attributes = &pairs, .attribute_count = 1}));
    expect_clusters_of(gpu, 2, 1);
    OK(steps_unload(steps));
}

/* The last two rest on what the driver says. */
void refuse_wrong_clusters(struct gpu *gpu)
{
    steps_module *steps = load_steps(gpu);
    EXPECT_STATUS(produce(gpu, steps, (kstub_launch_options){.cluster.x = 3}),
                  KSTUB_ERROR_INVALID_ARGUMENT);
    EXPECT_STATUS(produce(gpu, steps, (kstub_launch_options){.cluster.x = 16}), KSTUB_ERROR_LIMIT);
#ifdef WITH_NVCC
    EXPECT_STATUS(produce(gpu, steps, (kstub_launch_options){0}), KSTUB_ERROR_INVALID_ARGUMENT);
#endif
    EXPECT(read_x(gpu)[1] == 1);
    OK(steps_unload(steps));
}

static kstub_status follow_the_manual(steps_module *steps, const kstub_stream *stream,
                                      kstub_mem_u32 *x, int64_t n)
{
#include "options_recipe.inc"
    return KSTUB_OK;
}

/* Overlap is the driver's choice, so it is only reported. */
void launch_a_dependent(struct gpu *gpu)
{
    steps_module *steps = load_steps(gpu);
    OK(follow_the_manual(steps, &gpu->stream, &gpu->x, ITEMS));
    expect_clusters_of(gpu, 4, 2);
    kstub_mem_u32 flag;
    uint32_t overlapped = 0;
    OK(steps_global_overlapped(steps, &flag));
    OK(kstub_download(&gpu->stream, &overlapped, &flag, 1));
    printf("the dependent launch started %s its producer ended\n", overlapped ? "before" : "after");
    OK(steps_unload(steps));
}

/* These need no particular GPU. The launch also has a block chosen and its shared memory raised. */
void launch_with_attributes(struct gpu *gpu)
{
    const CUlaunchAttribute attributes[] = {
        {.id = CU_LAUNCH_ATTRIBUTE_PRIORITY},
        {.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value.cooperative = 1}};
    kstub_launch_options options = {.attributes = attributes, .attribute_count = 1};
    kstub_shape shape = kstub_with(kstub_auto(), &options);
    shape.shared_bytes = gpu->info->max_shared_bytes;
    kstub_status status =
        probes_launch_advance(gpu->probes, &gpu->stream, shape, &gpu->x, 32, 3, 1);
    if (status == KSTUB_ERROR_UNSUPPORTED)
        stop(EXIT_SKIPPED, "%s", kstub_last_error());
    OK(status);
    EXPECT(read_x(gpu)[31] == 94);

    /* This kernel traps unless the launch is cooperative. */
    require_nvcc();
    options.attribute_count = 2;
    shape = kstub_with(kstub_1d(64, 32), &options);
    OK(probes_launch_rotate(gpu->probes, &gpu->stream, shape, &gpu->x));
    const uint32_t *x = read_x(gpu);
    EXPECT(x[0] == 4 && x[1] == 1);
}
