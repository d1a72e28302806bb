#include "driver.h"
#include "opencl.h"

int lib_create(int device, const char *name);
cl_kernel lib_find(const char *name);
void lib_load(const char *name, CUfunction *function);
void lib_set(int id, int index, size_t size, const void *value);
void lib_set_all(int id, int first, ...);
void lib_call(int id, ...);
void lib_run(int device, int id);
void lib_start(CUfunction function, void **arguments);

struct state {
    int scale;
    cl_kernel plugin;
};

void start(struct state *s)
{
    s->scale = lib_create(0, "scale");
}

void go(struct state *s, cl_mem data, float factor, int n, cl_uchar byte, CUdeviceptr x)
{
    lib_set(s->scale, 0, sizeof data, &data);
    lib_set_all(s->scale, 1, sizeof factor, &factor, sizeof n, &n, 0, NULL);
    lib_run(0, s->scale); //: ok scale
    lib_call(s->scale, &data, &n, &n); //: error scale //! argument-type
    SET(s->plugin, 0, data), SET(s->plugin, 1, byte);
    LAUNCH(s->plugin); //: ok fill_16 fill_8
    LAUNCH(lib_find("none")); //: ok none
    CUfunction copy;
    lib_load("copy", &copy);
    lib_start(copy, (void *[]){&x}); //: error copy //! argument-count
}
