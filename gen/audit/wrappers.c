#include "audit/wrappers.h"

#include "support/arena.h"

#include <ctype.h>

#define OPENCL(function, role, arity) function, WRAPPER_##role, LANGUAGE_OPENCL, arity
#define CUDA(function, role, arity) function, WRAPPER_##role, LANGUAGE_CUDA, arity
#define FIVE_UINTS "unsigned int, unsigned int, unsigned int, unsigned int, unsigned int, "
#define CUDA_SHAPE "(CUfunc_st *, " FIVE_UINTS "unsigned int, unsigned int, CUstream_st *, "

static const struct wrapper drivers[] = {
    {OPENCL("clCreateKernel", FACTORY, 3), .name = 2,
     .signature = "_cl_kernel *(_cl_program *, const char *, int *)"},
    {OPENCL("clCloneKernel", COPIER, 2), .kernel = 1},
    {OPENCL("clSetKernelArg", SETTER, 4), .kernel = 1, .index = 2, .size = 3, .value = 4,
     .signature = "(_cl_kernel *, unsigned int, unsigned long, const void *)"},
    {OPENCL("clSetKernelArgSVMPointer", SETTER, 3), .kernel = 1, .index = 2, .value = 3,
     .takes_pointer = true},
    {OPENCL("clSetKernelArgMemPointerINTEL", SETTER, 3), .kernel = 1, .index = 2, .value = 3,
     .takes_pointer = true},
    {OPENCL("clEnqueueNDRangeKernel", LAUNCHER, 9), .kernel = 2,
     .signature = "(_cl_command_queue *, _cl_kernel *, unsigned int, const unsigned long *,"},
    {OPENCL("clEnqueueTask", LAUNCHER, 5), .kernel = 2},
    {OPENCL("clCommandNDRangeKernelKHR", LAUNCHER, 12), .kernel = 4},

    {CUDA("cuModuleGetFunction", FACTORY, 3), .handle = 1, .name = 3,
     .signature = "(CUfunc_st **, CUmod_st *, const char *)"},
    {CUDA("cuLibraryGetKernel", FACTORY, 3), .handle = 1, .name = 3},
    {CUDA("cuKernelGetFunction", COPIER, 2), .handle = 1, .kernel = 2},
    {CUDA("cuLaunchKernel", LAUNCHER, 11), .kernel = 1, .arguments = 10, .extra = 11,
     .signature = CUDA_SHAPE "void **, void **)"},
    {CUDA("cuLaunchCooperativeKernel", LAUNCHER, 10), .kernel = 1, .arguments = 10,
     .signature = CUDA_SHAPE "void **)"},
    {CUDA("cuLaunchKernelEx", LAUNCHER, 4), .kernel = 2, .arguments = 3, .extra = 4,
     .signature = "(const CUlaunchConfig_st *, CUfunc_st *, void **, void **)"},
    {CUDA("cuLaunchCooperativeKernelMultiDevice", LAUNCHER, 3), .description = 1},
    {CUDA("cuGraphAddKernelNode", LAUNCHER, 5), .description = 5},
    {CUDA("cuGraphKernelNodeSetParams", LAUNCHER, 2), .description = 2},
    {CUDA("cuGraphExecKernelNodeSetParams", LAUNCHER, 3), .description = 3},
    {CUDA("cuGraphAddNode", LAUNCHER, 5), .description = 5, .is_any_node = true},

    {CUDA("cuLaunch", LAUNCHER, 1), .kernel = 1, .is_obsolete = true},
    {CUDA("cuLaunchGrid", LAUNCHER, 3), .kernel = 1, .is_obsolete = true},
    {CUDA("cuLaunchGridAsync", LAUNCHER, 4), .kernel = 1, .is_obsolete = true},

    {"kstub_args_begin_", WRAPPER_PACK_BEGIN, ANY_LANGUAGE, 3, .value = 2},
    {"kstub_args_next", WRAPPER_PACK_NEXT, ANY_LANGUAGE, 2, .handle = 1, .value = 2},
};

/* cuda.h renames a function for each version of it, and for per-thread streams. */
static const char *plain_name(const char *name)
{
    static const char *const suffixes[] = {"_ptsz", "_v2", "_v3"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (string_ends_with(name, suffixes[i]))
            name = string_copy_bytes(name, strlen(name) - strlen(suffixes[i]));
    return name;
}

const struct wrapper *wrapper_named(const struct config *config, const char *name, bool is_pointer)
{
    const struct wrapper *described = map_get(&config->wrappers, name);
    if (described)
        return described;
    name = plain_name(name);
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if ((is_pointer ? string_ends_with : string_equal)(name, drivers[i].function))
            return &drivers[i];
    return NULL;
}

const struct wrapper *wrapper_typed(const char *signature)
{
    signature = string_replace(string_replace(signature, "struct ", ""), "(*)", "");
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (drivers[i].signature && strstr(signature, drivers[i].signature))
            return &drivers[i];
    return NULL;
}

bool is_driver_name(const char *name)
{
    for (const char *word = name; word; word = strchr(word, '_')) {
        word += *word == '_';
        if ((string_starts_with(word, "cl") || string_starts_with(word, "cu")) &&
            isupper((unsigned char)word[2]))
            return true;
    }
    return false;
}

bool wrapper_launches(const struct wrapper *wrapper)
{
    return wrapper && (wrapper->role == WRAPPER_LAUNCHER || wrapper->launches);
}
