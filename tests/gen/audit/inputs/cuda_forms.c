#include "driver.h"

#include <stdio.h>

struct functions {
    int (*cuLaunchKernel)(CUfunction, SHAPE, void **, void **);
    int (*find)(CUfunction *, CUmodule, const char *);
};

struct context {
    const struct functions *cu;
    CUfunction fill, copy, copy_some;
    void *arguments[2];
};

static const char *suffix_of(int depth)
{
    switch (depth) {
    case 8:
        return "8";
    default:
        return "16";
    }
}

void start(struct context *c, int depth)
{
    char name[64];
    sprintf(name, "fill_%s", suffix_of(depth));
    c->cu->find(&c->fill, module, name);
    c->cu->find(&c->copy, module, "copy");
    c->cu->find(&c->copy_some, module, "copy_some");
}

void forms(struct context *c, CUdeviceptr out, int n, float wrong, const CUlaunchConfig *config)
{
    void *args[] = {&out, &n};
    c->cu->cuLaunchKernel(c->fill, ONE, args, NULL); //: ok fill_16 fill_8
    cuLaunchKernelEx(config, c->fill, args, NULL); //: ok fill_16 fill_8
    args[1] = &wrong; //! argument-type
    cuLaunchCooperativeKernel(c->fill, ONE, args); //: error fill_16 fill_8
    CUDA_KERNEL_NODE_PARAMS node = {.func = c->fill, .kernelParams = args};
    cuGraphAddKernelNode(NULL, NULL, NULL, 0, &node); //: error fill_16 fill_8
    node.func = c->copy;
    node.kernelParams = (void *[]){&out, &out};
    cuGraphAddKernelNode(NULL, NULL, NULL, 0, &node); //: ok copy
    struct { int type; union { CUDA_KERNEL_NODE_PARAMS kernel; size_t bytes; }; } any = {0}, other = {0};
    any.kernel = node;
    cuGraphAddNode(NULL, NULL, NULL, NULL, 0, &any); //: ok copy
    cuGraphAddNode(NULL, NULL, NULL, NULL, 0, &other);
    cuLaunchGrid(c->copy, 1, 1); //: unresolved copy
    cuLaunchKernel(c->fill, ONE, NULL, args); //: unresolved fill_16 fill_8
    RUN(c->fill, c->arguments); //: unresolved fill_16 fill_8
}

static int launch(CUfunction function, void **arguments)
{
    return RUN(function, arguments);
}

static void add(void **arguments, int *count, void *address)
{
    arguments[(*count)++] = address;
}

void arrays(struct context *c, CUdeviceptr to, CUdeviceptr from, int n, int some)
{
    void *shared[] = {&to, &from, &n};
    launch(c->copy, shared); //: ok copy
    launch(c->copy_some, shared); //: ok copy_some

    void *built[8] = {0};
    int count = 0;
    add(built, &count, &to);
    built[count++] = &from;
    if (some)
        built[count++] = &n;
    launch(some ? c->copy_some : c->copy, built); //: ok copy copy_some
}

static CUdeviceptr buffer;
static float gain;
static void *fixed[] = {&buffer,
                        &gain}; //! argument-type

void from_a_global(struct context *c, void *untyped)
{
    launch(c->fill, fixed); //: error fill_16 fill_8
    launch(c->copy, (void *[]){&buffer, untyped}); //: unresolved copy
    launch(get("_Z7genericIfEvT_"), (void *[]){&gain}); //: unresolved
}
