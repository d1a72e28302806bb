#include "opencl_library.h"

#include <dlfcn.h>
#include <stdarg.h>

static struct {
    cl_int (*my_clSetKernelArg)(cl_kernel, cl_uint, size_t, const void *);
    int (*enqueue)(void *, void *, unsigned, const size_t *, const size_t *, const size_t *, unsigned, const void *, void *);
    cl_kernel (*create)(cl_program, const char *, cl_int *);
} api;

void open_library(void *library)
{
    api.enqueue = dlsym(library, "clEnqueueNDRangeKernel");
}

cl_kernel make(const char *name)
{
    cl_int error;
    cl_kernel kernel = api.create(program, name, &error);
    if (error != CL_SUCCESS)
        return NULL;
    return kernel;
}

int load(cl_kernel *kernel, const char *name)
{
    *kernel = make(name);
    return *kernel ? 0 : -1;
}

int set(cl_kernel kernel, int index, size_t size, const void *value)
{
    if (!queue)
        return -1;
    return (*api.my_clSetKernelArg)(kernel, index, size, value);
}

int run(cl_kernel kernel)
{
    return api.enqueue(queue, kernel, 1, NULL, NULL, NULL, 0, NULL, NULL);
}

int run_table(cl_kernel kernel, const struct argument *arguments, int count)
{
    for (int i = 0; i < count; i++)
        if (set(kernel, i, arguments[i].size, arguments[i].value) < 0)
            return -1;
    return run(kernel);
}

int run_pairs(cl_kernel kernel, ...)
{
    va_list list;
    va_start(list, kernel);
    int index = 0;
    for (size_t size; (size = va_arg(list, size_t)) != 0;)
        set(kernel, index++, size, va_arg(list, const void *));
    va_end(list);
    return run(kernel);
}

struct task *task_new(const char *name)
{
    struct task *task = malloc(sizeof *task);
    task->kernel = make(name);
    return task;
}

void task_run(struct task *task, const struct argument *arguments, int count)
{
    run_table(task->kernel, arguments, count);
}

static cl_kernel registry[64];
static int registered;

int id_create(const char *name)
{
    registry[registered] = make(name);
    return registered++;
}

int id_set(int id, int index, size_t size, const void *value)
{
    return set(registry[id], index, size, value);
}

int id_run(int id)
{
    return run(registry[id]);
}
