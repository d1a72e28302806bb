#include "opencl.h"

struct argument {
    size_t size;
    const void *value;
};

struct task {
    cl_kernel kernel;
};

#define PAIR(value) sizeof(value), &(value)

cl_kernel make(const char *name);
int load(cl_kernel *kernel, const char *name);
int set(cl_kernel kernel, int index, size_t size, const void *value);
int run(cl_kernel kernel);
int run_table(cl_kernel kernel, const struct argument *arguments, int count);
int run_pairs(cl_kernel kernel, ...);
struct task *task_new(const char *name);
void task_run(struct task *task, const struct argument *arguments, int count);
int id_create(const char *name);
int id_set(int id, int index, size_t size, const void *value);
int id_run(int id);
