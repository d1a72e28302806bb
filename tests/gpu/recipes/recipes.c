/* Runs the code of docs/recipes.md. Its calls of the driver and of NVRTC are looked up as they are
 * made, so that the program links neither. */
#include "stand_ins.h"

#include "cases.h"
#include "demo.kstub.h"
#include "tma.kstub.h"

#include <kstub/cuda_interop.h>

#include <dlfcn.h>
#include <nvrtc.h>
#include <stdlib.h>

#define FOUND(name) ((__typeof__(&(name)))find_function(#name))
#define FOUND_OR_STOOD_IN(name)                                                                    \
    (is_emulated ? stand_in_##name : (__typeof__(&(name)))find_function(#name))
#define cuDeviceGetAttribute FOUND(cuDeviceGetAttribute)
#define cuStreamBeginCapture_v2 FOUND(cuStreamBeginCapture_v2)
#define cuStreamEndCapture FOUND(cuStreamEndCapture)
#define cuGraphInstantiateWithFlags FOUND(cuGraphInstantiateWithFlags)
#define cuGraphDestroy FOUND(cuGraphDestroy)
#define cuLaunchKernelEx FOUND_OR_STOOD_IN(cuLaunchKernelEx)
#define cuTensorMapEncodeTiled FOUND_OR_STOOD_IN(cuTensorMapEncodeTiled)
#define nvrtcCreateProgram FOUND(nvrtcCreateProgram)
#define nvrtcCompileProgram FOUND(nvrtcCompileProgram)
#define nvrtcGetPTXSize FOUND(nvrtcGetPTXSize)
#define nvrtcGetPTX FOUND(nvrtcGetPTX)
#define nvrtcDestroyProgram FOUND(nvrtcDestroyProgram)

static void check(int result, const char *call)
{
    if (result != 0)
        stop(EXIT_FAILURE, "%s returned %d (the last message was: %s)", call, result,
             kstub_last_error());
}

#define CHECK(call) check((int)(call), #call)

#include "graph.inc"
#include "launch_ex.inc"
#include "nvrtc.inc"
#include "tensor_map.inc"

__asm__(".pushsection .rodata\n"
        "scale_cu: .incbin \"" SCALE_CU "\"\n"
        ".byte 0\n"
        ".popsection");
extern const char scale_cu[];

enum {
    WIDTH = 100,
    HEIGHT = 30,
    COUNT = WIDTH * HEIGHT,
    SIDE = 16,
};

static float host[COUNT];

static const float *download(struct gpu *gpu, const kstub_mem_f32 *memory, int count)
{
    OK(kstub_download(&gpu->stream, host, memory, count));
    return host;
}

static void test_graph(struct gpu *gpu, kstub_mem_f32 *x)
{
    demo_module *demo;
    OK(demo_load(gpu->device, NULL, &demo));
    CUgraphExec executable = record(demo, &gpu->stream, x, COUNT);
    EXPECT(download(gpu, x, COUNT)[1] == 1);
    for (int replay = 0; replay < 2; replay++)
        DRIVER(gpu, cuGraphLaunch, executable, kstub_cuda_stream(&gpu->stream));
    download(gpu, x, COUNT);
    for (int i = 0; i < COUNT; i++)
        EXPECT(host[i] == (float)(i < COUNT / 2 ? 36 * i : 4 * i));
    DRIVER(gpu, cuGraphExecDestroy, executable);
    OK(demo_unload(demo));
}

static void test_launch_ex(struct gpu *gpu, kstub_mem_f32 *x)
{
    demo_module *demo;
    OK(demo_load(gpu->device, NULL, &demo));
    scale_with_priority(demo, kstub_cuda_stream(&gpu->stream), x, COUNT - 1, 7, -1);
    download(gpu, x, COUNT);
    for (int i = 0; i < COUNT; i++)
        EXPECT(host[i] == (float)(i < COUNT - 1 ? 7 * i : i));
    OK(demo_unload(demo));
}

/* The tile hangs over the image's corner, where the accelerator gives zeros. */
static void test_tensor_map(struct gpu *gpu, kstub_mem_f32 *image)
{
    int major, x = WIDTH - 12, y = HEIGHT - 9;
    CHECK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    if (major < 9)
        stop(EXIT_SKIPPED, "the device is older than sm_90, so it has no tensor maps");
    tma_module *tma;
    kstub_mem_f32 tile;
    OK(tma_load(gpu->device, NULL, &tma));
    OK(kstub_alloc(gpu->device, &tile, (int64_t)SIDE * SIDE));
    fetch_tile(tma, &gpu->stream, &tile, image, WIDTH, HEIGHT, x, y);
    download(gpu, &tile, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = x + i % SIDE, row = y + i / SIDE;
        EXPECT(host[i] == (float)(column < WIDTH && row < HEIGHT ? row * WIDTH + column : 0));
    }
    OK(kstub_free(&tile));
    OK(tma_unload(tma));
}

static void test_nvrtc(struct gpu *gpu, kstub_mem_f32 *x)
{
    if (!dlopen(NVRTC, RTLD_NOW | RTLD_GLOBAL) && !dlopen("libnvrtc.so", RTLD_NOW | RTLD_GLOBAL))
        stop(EXIT_SKIPPED, "there is no NVRTC: %s", dlerror());
    demo_module *demo;
    OK(load_compiled(gpu->device, scale_cu, "-DBIAS=5", &demo));
    OK(demo_launch_scale(demo, &gpu->stream, kstub_auto(), x, COUNT, 2));
    download(gpu, x, COUNT);
    /* The double runs the host variant, which the definition doesn't reach. */
    for (int i = 0; i < COUNT; i++)
        EXPECT(host[i] == (float)(2 * i + (is_emulated ? 0 : 5)));
    OK(demo_unload(demo));
    if (dlsym(RTLD_DEFAULT, "cuFuncGetParamInfo"))
        EXPECT_STATUS(load_compiled(gpu->device,
                                    "extern \"C\" __global__ void scale(float *, int, REAL) {}",
                                    "-DREAL=double", &demo),
                      KSTUB_ERROR_MISMATCH);
}

static const struct {
    const char *name;
    void (*run)(struct gpu *gpu, kstub_mem_f32 *x);
} recipes[] = {
    {"graph", test_graph},
    {"launch_ex", test_launch_ex},
    {"tensor_map", test_tensor_map},
    {"nvrtc", test_nvrtc},
};

size_t recipe_count(void)
{
    return sizeof recipes / sizeof *recipes;
}

const char *recipe_name(size_t index)
{
    return recipes[index].name;
}

/* Each gets memory in which every element is its own index. */
void run_recipe(size_t index)
{
    struct gpu gpu;
    kstub_mem_f32 x;
    open_gpu(&gpu);
    DRIVER(&gpu, cuCtxSetCurrent, kstub_cuda_context(gpu.device));
    for (int i = 0; i < COUNT; i++)
        host[i] = (float)i;
    OK(kstub_alloc(gpu.device, &x, COUNT));
    OK(kstub_upload(&gpu.stream, &x, host, COUNT));
    recipes[index].run(&gpu, &x);
    OK(kstub_free(&x));
    DRIVER(&gpu, cuCtxSetCurrent, NULL);
    close_gpu(&gpu);
}
