#include "model/language.h"

#include "support/text.h"

const struct language_facts languages[LANGUAGE_COUNT] = {
    [LANGUAGE_CUDA] = {.name = "cuda",
                       .title = "CUDA",
                       .option = "cuda",
                       .extensions = " .cu .cuh ",
                       .kernel_words = " __global__ ",
                       .code = CODE_IMAGE,
                       .format = "CUDA_IMAGE",
                       .backends = "cuda",
                       .emulator = "emulator",
                       .shared = SHARED_IN_BLOCK,
                       .guaranteed_bytes = 4096,
                       .most_bytes = 32764,
                       .beyond_guaranteed = "CUDA 12.1, driver 530 and sm_70"},
    [LANGUAGE_OPENCL] = {.name = "opencl",
                         .title = "OpenCL",
                         .option = "opencl",
                         .extensions = " .cl ",
                         .kernel_words = " kernel __kernel kernel_exec __kernel_exec ",
                         .code = CODE_TEXT,
                         .format = "OPENCL_TEXT",
                         .backends = "opencl",
                         .shared = SHARED_AS_PARAMETER,
                         .shared_parameter = "a __local pointer",
                         .has_portable_params = true,
                         .has_vulkan_route = true,
                         .guaranteed_bytes = 1024,
                         .beyond_guaranteed =
                             "a device with a larger CL_DEVICE_MAX_PARAMETER_SIZE"},
    [LANGUAGE_HOST] = {.name = "host",
                       .title = "host",
                       .option = "c",
                       .extensions = " .c ",
                       .kernel_words = " kstub_range ",
                       .code = CODE_LINKED,
                       .format = "LINKED_C",
                       .backends = "host",
                       .shared = SHARED_AS_POINTER,
                       .shared_parameter = "a pointer"},
};

enum language language_named(const char *name)
{
    enum language language = 0;
    while (language < LANGUAGE_COUNT && !string_equal(languages[language].name, name))
        language++;
    return language;
}
