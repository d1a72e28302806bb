/* Clusters, attributes and variables, on the driver double. */
#include "backends/cuda/cuda_backend.h"
#include "clusters.kstub.h"
#include "cuda_double.h"
#include "support.h"

#include <kstub/cuda_interop.h>

/* CUlaunchAttribute and its ids, from cuda.h. */
struct CUlaunchAttribute_st {
    unsigned id;
    _Alignas(8) unsigned value[16];
};

enum {
    COOPERATIVE = 2,
    CLUSTER_DIMENSION = 4,
    STREAM_SERIALIZATION = 6,
    PRIORITY = 8,
    DEVICE_UPDATABLE = 13
};

static const char kernels[] =
    ".version 8.0\n.target sm_75\n"
    ".entry plain(.param .u32 n) {}\n"
    ".entry paired(.param .u32 n) .explicitcluster .reqnctapercluster 2, 1, 1 {}\n"
    ".entry unsized(.param .u32 n) .explicitcluster {}\n";

static kstub_device *device;
static clusters_module *module;

static void load(const char *variables)
{
    if (!device)
        assert_ok(kstub_device_open("cuda", &device));
    assert_ok(clusters_load(device, with_code(formatted("%s%s", kernels, variables)), &module));
}

#define OPTIONS(...) (&(kstub_launch_options){__VA_ARGS__})
#define ATTRIBUTE(id, ...)                                                                         \
    .attributes = &(const struct CUlaunchAttribute_st){id, {__VA_ARGS__}}, .attribute_count = 1

static kstub_shape blocks(int64_t x, int64_t y, const kstub_launch_options *options)
{
    return kstub_with(kstub_grid(kstub_dim3_of(x, y, 1), kstub_dim3_of(32, 1, 1)), options);
}

static kstub_status plain(kstub_shape shape)
{
    return clusters_launch_plain(module, NULL, shape, 7);
}

static void assert_cluster(unsigned x, unsigned y, unsigned z)
{
    cr_assert_arr_eq(cuda_double_last_launch()->cluster, ((unsigned[]){x, y, z}), 3 * sizeof x);
}

Test(cuda_options, the_driver_gets_the_cluster_and_the_attributes)
{
    load("");
    kstub_stream stream;
    assert_ok(kstub_stream_create(device, &stream));
    kstub_shape shape =
        blocks(4, 6, OPTIONS(.cluster = {2, 3}, ATTRIBUTE(STREAM_SERIALIZATION, 1)));
    shape.shared_bytes = 60000;
    assert_ok(kstub_validate_enable(device, false));
    size_t made = allocations_made();
    assert_ok(clusters_launch_plain(module, &stream, shape, -5));
    cr_assert_eq(allocations_made(), made);
    const struct cuda_double_launch *launch = cuda_double_last_launch();
    assert_cluster(2, 3, 1);
    cr_assert_eq(launch->attributes, 1 << CLUSTER_DIMENSION | 1 << STREAM_SERIALIZATION);
    cr_assert(launch->grid[0] == 4 && launch->grid[1] == 6 && launch->block[0] == 32);
    cr_assert(launch->shared_bytes == 60000 && launch->stream == kstub_cuda_stream(&stream));
    cr_assert_eq(*(int32_t *)launch->params[0], -5);

    assert_ok(plain(blocks(1, 1, OPTIONS(0))));
    assert_ok(plain(kstub_with(shape, NULL)));
    assert_ok(plain(blocks(0, 1, OPTIONS(.cluster.x = 2))));
    cr_assert_eq(cuda_double_call_count("cuLaunchKernelEx"), 1);
    cr_assert_eq(cuda_double_call_count("cuLaunchKernel"), 2);
}

Test(cuda_options, a_cluster_is_checked_however_it_is_given)
{
    load("");
    const kstub_launch_options *const threes[] = {OPTIONS(.cluster.y = 3),
                                                  OPTIONS(ATTRIBUTE(CLUSTER_DIMENSION, 1, 3, 1))};
    for (size_t i = 0; i < 2; i++) {
        assert_fails(plain(blocks(1, 4, threes[i])), KSTUB_ERROR_INVALID_ARGUMENT,
                     "grid.y is 4 blocks, which isn't a multiple of the cluster's 3");
        assert_fails(plain(blocks(1, 3 << 16, threes[i])), KSTUB_ERROR_LIMIT, "grid.y is 196608");
        assert_fails(clusters_launch_paired(module, NULL, blocks(2, 3, threes[i]), 0),
                     KSTUB_ERROR_INVALID_ARGUMENT, "1 x 3 x 1, and the kernel requires 2 x 1 x 1");
        assert_ok(clusters_launch_unsized(module, NULL, blocks(1, 3, threes[i]), 0));
        assert_cluster(1, 3, 1);
    }
    assert_fails(
        plain(blocks(4, 1, OPTIONS(.cluster.x = 2, ATTRIBUTE(CLUSTER_DIMENSION, 4, 1, 1)))),
        KSTUB_ERROR_INVALID_ARGUMENT, "attributes[0] gives the cluster a second");
    assert_fails(plain(blocks(4, 1, OPTIONS(.cluster.x = -2))), KSTUB_ERROR_INVALID_ARGUMENT,
                 "negative");
    assert_fails(plain(blocks(4, 1, OPTIONS(.cluster.x = (1LL << 32) + 2))),
                 KSTUB_ERROR_INVALID_ARGUMENT, "isn't a multiple");
    cr_assert_eq(cuda_double_call_count("cuLaunchKernelEx"), 2);
    assert_ok(clusters_launch_paired(module, NULL, blocks(2, 1, OPTIONS(.cluster.x = 2)), 0));
    assert_fails(plain(blocks(16, 1, OPTIONS(.cluster.x = 16))), KSTUB_ERROR_LIMIT, "NON_PORTABLE");
}

Test(cuda_options, an_empty_cluster_dims_needs_a_size)
{
    load("");
    const kstub_launch_options *const sizeless[] = {NULL, OPTIONS(ATTRIBUTE(PRIORITY, 0))};
    for (size_t i = 0; i < 2; i++)
        assert_fails(clusters_launch_unsized(module, NULL, blocks(2, 1, sizeless[i]), 0),
                     KSTUB_ERROR_INVALID_ARGUMENT, "kernel 'unsized': its __cluster_dims__() has");
    cr_assert_eq(cuda_double_launch_count(), 0);
}

Test(cuda_options, a_cooperative_launch_is_checked_however_it_is_asked_for)
{
    load("");
    kstub_shape shapes[] = {blocks(2, 1, OPTIONS(ATTRIBUTE(PRIORITY, 0))),
                            blocks(2, 1, OPTIONS(ATTRIBUTE(COOPERATIVE, 1)))};
    shapes[0].cooperative = true;
    for (size_t i = 0; i < 2; i++) {
        assert_ok(plain(shapes[i]));
        cr_assert(cuda_double_last_launch()->cooperative);
        shapes[i].size.x = 100000;
        assert_fails(plain(shapes[i]), KSTUB_ERROR_LIMIT, "must run all at once");
    }
}

Test(cuda_options, an_older_gpu_has_no_clusters)
{
    cuda_double.architecture = 89;
    load("");
    assert_fails(plain(blocks(2, 1, OPTIONS(.cluster.x = 2))), KSTUB_ERROR_UNSUPPORTED, "sm_90");
    assert_ok(plain(blocks(2, 1, OPTIONS(.cluster.x = 1))));
}

Test(cuda_options, an_older_driver_refuses_only_what_needs_its_missing_function)
{
    load("");
    kstub_cuda_of(device)->driver.cuLaunchKernelEx = NULL;
    assert_fails(plain(blocks(2, 1, OPTIONS(.cluster.x = 2))), KSTUB_ERROR_UNSUPPORTED,
                 "the driver has no cuLaunchKernelEx");
    assert_ok(plain(blocks(2, 1, OPTIONS(0))));
}

/* CUlaunchConfig, as far as its attributes. */
struct config {
    unsigned sizes[7];
    void *stream;
    struct CUlaunchAttribute_st *attributes;
};

static unsigned give_a_result(const struct config *config)
{
    config->attributes[0].value[2] = 42;
    return 0;
}

static void *resolve(void *user, const char *symbol)
{
    (void)user;
    return strcmp(symbol, "cuLaunchKernelEx") == 0 ? (void *)give_a_result : NULL;
}

Test(cuda_options, what_the_driver_writes_in_an_attribute_comes_back)
{
    kstub_device *opened = open_or_skip("cuda", "cuda");
    assert_ok(kstub_cuda_device_wrap(kstub_cuda_context(opened), resolve, NULL, &device));
    load("");
    struct CUlaunchAttribute_st attribute = {DEVICE_UPDATABLE, {1}};
    assert_ok(plain(blocks(2, 1, OPTIONS(.attributes = &attribute, .attribute_count = 1))));
    cr_assert_eq(attribute.value[2], 42);
}

Test(cuda_globals, a_handle_is_given_only_if_the_image_agrees)
{
    kstub_mem_f32 level;
    float values[4];
    load(".global .align 4 .f32 level[4] = {0f3F800000, 0f40000000};\n");
    assert_ok(clusters_global_level(module, &level));
    assert_ok(kstub_download(NULL, values, &level, 4));
    cr_assert(values[0] == 1 && values[1] == 2 && values[3] == 0);

    load("");
    assert_fails(clusters_global_level(module, &level), KSTUB_ERROR_NOT_FOUND,
                 "global 'level': the image of clusters.cu has no variable 'level'");
    cr_assert_null(level.raw.device);
    load(".global .align 4 .b8 level[8];\n");
    assert_fails(clusters_global_level(module, &level), KSTUB_ERROR_MISMATCH,
                 "it has 8 bytes in the image of clusters.cu, and 16 in the stub");
    const char *witness =
        assert_success(kstubgen("unit '" PROJECT_DIR "/tests/runtime/inputs/clusters.cu' | "
                                "grep -om1 'kstub_witness_[0-9a-f_]*' | tr -d '\\n'"))
            .out;
    load(formatted(".global .b8 level[16];\n.weak .global .b8 %s[2];\n", witness));
    assert_fails(clusters_global_level(module, &level), KSTUB_ERROR_MISMATCH, "another type");

    assert_ok(clusters_load(open_or_skip("host", "host"), NULL, &module));
    assert_fails(clusters_global_level(module, &level), KSTUB_ERROR_NOT_FOUND,
                 "no code of clusters.cu for host:0");
}
