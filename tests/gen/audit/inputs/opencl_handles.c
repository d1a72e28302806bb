#include "opencl.h"

struct filter {
    cl_kernel scale, fill, pair[2], chosen, users, wide, kept;
    const char *name, *users_name;
    int depth;
};

enum { SCALE, CROP, SUM, COUNT };
static const char *const names[] = {[SCALE] = "scale", [CROP] = "crop", "sum"};
static cl_kernel table[COUNT], edge, single;

void create(struct filter *f, const char *axis)
{
    char name[32];
    f->scale = CREATE("scale");
    snprintf(name, sizeof name, "fill_%d", f->depth);
    f->fill = CREATE(name);
    strcpy(name, "edge_");
    strcat(name, axis);
    edge = CREATE(name);
    f->pair[0] = CREATE("scale");
    f->pair[1] = CREATE("crop");
    f->chosen = CREATE(f->name);
    f->users = CREATE(f->users_name);
    f->wide = CREATE("wide");
    f->kept = CREATE("crop");
    single = CREATE("stride");
    for (int i = 0; i < COUNT; i++)
        table[i] = CREATE(names[i]);
}

void choose(struct filter *f, int mode)
{
    f->name = mode ? "scale" : "shift";
}

void fields(struct filter *f, cl_mem data, float factor, int n, cl_uchar byte)
{
    SET(f->scale, 0, data), SET(f->scale, 1, factor), SET(f->scale, 2, n);
    LAUNCH(f->scale); //: ok scale
    SET(f->fill, 0, data), SET(f->fill, 1, byte);
    LAUNCH(f->fill); //: ok fill_16 fill_8
    SET(f->pair[1], 0, data), SET(f->pair[1], 2, n);
    SET(f->pair[1], 1, factor); //! argument-type
    LAUNCH(f->pair[1]); //: error crop
    SET(f->chosen, 0, data), SET(f->chosen, 1, factor), SET(f->chosen, 2, n);
    LAUNCH(f->chosen); //: ok scale shift
    LAUNCH(f->users); //: unresolved
}

void globals(cl_mem data, int n, int which)
{
    cl_kernel k = table[CROP];
    SET(k, 0, data), SET(k, 1, n), SET(k, 2, n);
    LAUNCH(k); //: ok crop
    k = table[SUM];
    SET(k, 0, data), clSetKernelArg(k, 1, 256, NULL);
    LAUNCH(k); //: ok sum
    k = table[which];
    SET(k, 0, data), SET(k, 1, n), SET(k, 2, n);
    LAUNCH(k); //: ok crop scale sum
    SET(edge, 0, data);
    SET(edge, 1, n); //! argument-type
    LAUNCH(edge); //: error edge_x edge_y
}

/* OpenCL keeps arguments from one call to the next. */
void prepare(struct filter *f, cl_mem data, float wrong)
{
    SET(f->kept, 0, data);
    SET(single, 0, wrong); //! argument-type
}

void step(struct filter *f, int n)
{
    SET(f->kept, 1, n), SET(f->kept, 2, n);
    LAUNCH(f->kept); //: ok crop
    LAUNCH(single); //: error stride
}

void first(struct filter *f, cl_mem a, int n)
{
    SET(f->wide, 0, a), SET(f->wide, 1, n), SET(f->wide, 2, n), SET(f->wide, 3, n), SET(f->wide, 4, n);
    LAUNCH(f->wide); //: ok wide
}

void again(struct filter *f, int n)
{
    SET(f->wide, 4, n);
    LAUNCH(f->wide); //: ok wide
}

void forgetful(struct filter *f, cl_mem a, int n)
{
    SET(f->wide, 0, a), SET(f->wide, 1, n), SET(f->wide, 2, n), SET(f->wide, 3, n);
    LAUNCH(f->wide); //: warning wide //! stale-argument
}

void unseen(void)
{
    static const char source[] = "__kernel void inlined(int n) {}";
    (void)source;
    LAUNCH(CREATE("inlined")); //: unresolved
    LAUNCH(CREATE("optional")); //: unresolved
}
