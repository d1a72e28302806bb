/* A real Vulkan implementation reads the bytes that the generated functions fill. */
#include "dispatch.h"
#include "push.kstub.h"
#include "storage.kstub.h"
#include "support/scratch.h"
#include "uniform.kstub.h"

static const double shade_values[MAX_RESULTS] = {
    -1, 2, 3, 4, 5, -6, -700, 0.1, 9.5, 10, 11, 12, 13, 14, 15, 16, 17, 18, 250, -20000000000};
static const double walk_values[MAX_RESULTS] = {1.5, -2, 3, 4, 5, 60000};

static void assert_received(const char *definitions, kstub_vulkan_route route, const void *cluster,
                            uint32_t size, const double *expected)
{
    if (!have_program("glslangValidator"))
        cr_skip_test("glslangValidator isn't installed (Debian: glslang-tools)");
    assert_success(run("glslangValidator --target-env vulkan1.2 %s -o shader.spv '" PROJECT_DIR
                       "/tests/gen/placement/inputs/cluster.comp'",
                       definitions));
    double results[MAX_RESULTS];
    dispatch(results, "shader.spv", route, cluster, size);
    for (size_t i = 0; i < MAX_RESULTS; i++)
        cr_assert_eq(results[i], expected[i], "with %s, value %zu arrives as %g, not %g",
                     definitions, i, results[i], expected[i]);
}

/* The same calls through each module, whose settings lead to the route that it is named after. */
#define TEST_ROUTE(module, definition, route)                                                      \
    Test(lavapipe, module)                                                                         \
    {                                                                                              \
        _Static_assert(module##_vulkan_route_shade == route, "");                                  \
        _Static_assert(module##_vulkan_route_walk == route, "");                                   \
        module##_vulkan_args_shade shade;                                                          \
        module##_vulkan_pack_shade(&shade, -1, (kstub_f32x3a){{2, 3, 4}}, (kstub_i32x2){{5, -6}},  \
                                   -700, 0.1, 9.5f,                                                \
                                   (module##_Light){10, {{11, 12}}, {{13, 14, 15}}},               \
                                   (kstub_u8x4){{16, 17, 18, 250}}, -20000000000);                 \
        assert_received("-DSHADE " definition, route, &shade, sizeof shade, shade_values);         \
        module##_vulkan_args_walk walk;                                                            \
        module##_vulkan_pack_walk(&walk, 1.5f, (module##_Range){-2, 3, 4, 5}, 60000);              \
        assert_received(definition, route, &walk, sizeof walk, walk_values);                       \
    }

TEST_ROUTE(push, "-DPUSH", KSTUB_VULKAN_PUSH_CONSTANT)
TEST_ROUTE(uniform, "-DUNIFORM", KSTUB_VULKAN_UNIFORM_BUFFER)
TEST_ROUTE(storage, "-DSTORAGE", KSTUB_VULKAN_STORAGE_BUFFER)
