/* A CUDA Driver API program with its own loader, context, module and memory, which has moved one of
 * its two launches to a pack stub. It links nothing of kstubgen's.
 *
 * usage: adopt_cuda [--launch-only]   (for a driver that runs no kernels) */
#include "driver.h"
#include "video.kstub.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 100,
    HEIGHT = 60,
    PITCH = 128
};

static struct driver cuda;

static void check(int result, const char *what)
{
    if (result != 0) {
        (void)fprintf(stderr, "%s: CUDA error %d\n", what, result);
        exit(EXIT_FAILURE);
    }
}

static CUmodule load_module(void)
{
    static char ptx[1 << 16];
    FILE *file = fopen(PTX_FILE, "r");
    if (!file || fread(ptx, 1, sizeof ptx - 1, file) == 0) {
        perror(PTX_FILE);
        exit(EXIT_FAILURE);
    }
    (void)fclose(file);
    CUmodule module;
    check(cuda.cuModuleLoadData(&module, ptx), "loading the module");
    return module;
}

static void launch(CUmodule module, const char *name, int width, int height, void **args)
{
    CUfunction function;
    check(cuda.cuModuleGetFunction(&function, module, name), name);
    check(cuda.cuLaunchKernel(function, (width + 31) / 32, (height + 7) / 8, 1, 32, 8, 1, 0, NULL,
                              args, NULL),
          name);
}

/* Still by hand: nothing checks these types, or their order or count. */
static void ramp(CUmodule module, CUdeviceptr plane, int pitch, int width, int height)
{
    void *args[] = {&plane, &pitch, &width, &height};
    launch(module, "ramp", width, height, args);
}

/* Moved to a stub: a wrong argument fails the build, and so does a Levels whose layout isn't the
 * kernel's. */
static void stretch(CUmodule module, CUdeviceptr plane, int pitch, int width, int height,
                    Levels levels)
{
    video_args_stretch args;
    video_pack_stretch(&args, kstub_borrow(kstub_mem_u8, plane), pitch, width, height, levels);
    launch(module, video_symbol_stretch, width, height, args.addresses);
}

static int count_wrong_pixels(CUdeviceptr plane)
{
    static unsigned char pixels[HEIGHT][PITCH];
    check(cuda.cuMemcpyDtoH_v2(pixels, plane, sizeof pixels), "reading the plane");
    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int clipped = x + y < 16 ? 16 : x + y > 143 ? 143 : x + y;
            wrong += pixels[y][x] != (clipped - 16) * 2;
        }
    }
    printf("%d x %d pixels, %d wrong\n", WIDTH, HEIGHT, wrong);
    return wrong;
}

int main(int count, char **arguments)
{
    bool launch_only = count > 1 && strcmp(arguments[1], "--launch-only") == 0;
    if (!driver_load(&cuda))
        return EXIT_FAILURE;

    int device;
    CUcontext context;
    CUdeviceptr plane;
    check(cuda.cuInit(0), "starting the driver");
    check(cuda.cuDeviceGet(&device, 0), "finding a device");
    check(cuda.cuDevicePrimaryCtxRetain(&context, device), "getting its context");
    check(cuda.cuCtxSetCurrent(context), "using the context");
    CUmodule module = load_module();
    check(cuda.cuMemAlloc_v2(&plane, (size_t)PITCH * HEIGHT), "allocating the plane");

    ramp(module, plane, PITCH, WIDTH, HEIGHT);
    stretch(module, plane, PITCH, WIDTH, HEIGHT, (Levels){.black = 16, .white = 143, .gain = 512});
    int wrong = launch_only ? 0 : count_wrong_pixels(plane);

    check(cuda.cuMemFree_v2(plane), "freeing the plane");
    check(cuda.cuModuleUnload(module), "unloading the module");
    check(cuda.cuDevicePrimaryCtxRelease_v2(device), "releasing the context");
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
