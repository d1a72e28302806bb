#include "cases.h"

#include "probes.kstub.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool is_emulated;

void stop(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    exit(status);
}

void expect(bool condition, const char *file, int line, const char *text, const char *detail)
{
    if (!condition)
        stop(EXIT_FAILURE, "%s:%d: %s%s%s", file, line, text, *detail ? ": " : "", detail);
}

void expect_success(CUresult result, const char *call)
{
    if (result != 0)
        stop(EXIT_FAILURE, "%s failed with CUDA error %u", call, result);
}

void *find_function(const char *name)
{
    void *address = dlsym(RTLD_DEFAULT, name);
    if (!address)
        stop(EXIT_SKIPPED, "the driver has no %s", name);
    return address;
}

void open_gpu(struct gpu *gpu)
{
    *gpu = (struct gpu){0};
    OK(kstub_device_open("cuda", &gpu->device));
    EXPECT(dlopen("libcuda.so.1", RTLD_NOW | RTLD_GLOBAL) != NULL);
#define FIND(name, parameters) gpu->driver.name = (CUresult(*) parameters)find_function(#name);
    GPU_FUNCTIONS(FIND)

    /* Lazily, so that an image which this driver refuses fails only its own case. */
    OK(probes_load(gpu->device, &(kstub_load_options){.lazy = true}, &gpu->probes));
    OK(kstub_stream_create(gpu->device, &gpu->stream));
    gpu->info = kstub_device_get_info(gpu->device);
    gpu->count = 1 << 18;
    gpu->host = malloc((size_t)gpu->count * sizeof *gpu->host);
    if (!gpu->host)
        stop(EXIT_FAILURE, "out of memory");
    for (int32_t i = 0; i < gpu->count; i++)
        gpu->host[i] = (uint32_t)i;
    OK(kstub_alloc(gpu->device, &gpu->x, gpu->count));
    OK(kstub_upload(&gpu->stream, &gpu->x, gpu->host, gpu->count));
    OK(kstub_stream_sync(&gpu->stream));
}

void close_gpu(struct gpu *gpu)
{
    OK(kstub_device_sync(gpu->device));
    free(gpu->host);
    OK(kstub_free(&gpu->x));
    OK(kstub_stream_destroy(&gpu->stream));
    OK(probes_unload(gpu->probes));
    OK(kstub_device_close(gpu->device));
}

const uint32_t *read_x(struct gpu *gpu)
{
    OK(kstub_download(&gpu->stream, gpu->host, &gpu->x, gpu->count));
    return gpu->host;
}
