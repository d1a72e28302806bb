#include "driver.h"
#include "opencl.h"

struct job {
    cl_kernel kernel;
    void (*set_up)(cl_kernel);
};

void set_rest(struct job *job);
void fill_rest(void **arguments);

void setters(cl_mem data, struct job *plugin)
{
    struct job job = {CREATE("crop")};
    SET(job.kernel, 0, data);
    set_rest(&job);
    LAUNCH(job.kernel); //: unresolved crop
    cl_kernel k = CREATE("scale");
    plugin->set_up(k);
    LAUNCH(k); //: unresolved scale
}

void arrays(CUdeviceptr x, int n)
{
    void *first[3] = {&x}, *second[3] = {&x, &n}, *rest[] = {&x, &n};
    fill_rest(first + 1);
    RUN(get("copy_some"), first); //: unresolved copy_some
    memcpy(second + 1, rest, sizeof rest);
    RUN(get("copy_some"), second); //: unresolved copy_some
    struct { void *to, *from; } both = {&x, &x};
    RUN(get("copy"), (void **)&both); //: unresolved copy
}

void names(int n)
{
    char a[32] = "fill_", b[] = "fill_?", c[32], d[32] = "";
    sprintf(a + strlen(a), "%d", n);
    LAUNCH(CREATE(a)); //: unresolved
    b[5] = '8';
    LAUNCH(CREATE(b)); //: unresolved
    strcpy(c, "none.cl");
    *strchr(c, '.') = 0;
    LAUNCH(CREATE(c)); //: unresolved
    strncpy(d, "none.cl", 4);
    LAUNCH(CREATE(d)); //: unresolved
    snprintf(a, sizeof a, "%.*s", 4, "none.cl");
    LAUNCH(CREATE(a)); //: unresolved
}

void sizes(cl_ulong step, size_t n)
{
    cl_kernel k = CREATE("stride");
    clSetKernelArg(k, 0, n * sizeof step, &step);
    LAUNCH(k); //: unresolved stride
}
