/* Three launches of `amplify` for audit.json. The second passes a float for its count. */
#include <stddef.h>

typedef struct _cl_mem *cl_mem;
int gpu_kernel(const char *name);
void gpu_set(int kernel, unsigned index, size_t size, const void *value);
void gpu_call(int kernel, ...);
void gpu_run(int kernel);

void by_setters(int n, cl_mem in, cl_mem out)
{
    int kernel = gpu_kernel("amplify");
    gpu_set(kernel, 0, sizeof n, &n);
    gpu_set(kernel, 1, sizeof in, &in);
    gpu_set(kernel, 2, sizeof out, &out);
    gpu_run(kernel);
}

void by_varargs(float n, cl_mem in, cl_mem out)
{
    gpu_call(gpu_kernel("amplify"), sizeof n, &n, sizeof in, &in, sizeof out, &out);
}

extern int plugin;

void by_name(int n, cl_mem in, cl_mem out)
{
    gpu_call(plugin, sizeof n, &n, sizeof in, &in, sizeof out, &out);
}
