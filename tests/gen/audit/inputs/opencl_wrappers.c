#include "opencl_library.h"

struct state {
    cl_kernel scale, crop;
    struct task *first, *second;
    int scale_id, crop_id;
};

void start(struct state *s)
{
    s->scale = make("scale");
    load(&s->crop, "crop");
    s->first = task_new("scale");
    s->second = task_new("crop");
    s->scale_id = id_create("scale");
    s->crop_id = id_create("crop");
    make("corp"); //! unknown-kernel
}

void wrapped(struct state *s, cl_mem data, float factor, int n)
{
    set(s->scale, 0, PAIR(data)), set(s->scale, 1, PAIR(factor)), set(s->scale, 2, PAIR(n));
    run(s->scale); //: ok scale
    run_pairs(s->crop, PAIR(data), PAIR(n), PAIR(n), (size_t)0); //: ok crop
    run_pairs(s->crop, PAIR(data), PAIR(factor), PAIR(n), (size_t)0); //: error crop //! argument-type
}

void tables(struct state *s, cl_mem data, float factor, int n)
{
    const struct argument arguments[] = {
        {PAIR(data)},
        {.value = &factor, .size = sizeof factor}, //! argument-type
        {PAIR(n)},
    };
    run_table(s->scale, arguments, sizeof arguments / sizeof *arguments); //: ok scale
    task_run(s->first, arguments, 3); //: ok scale
    task_run(s->second, arguments, 3); //: error crop
}

void parallel(cl_mem data, float factor, int n)
{
    size_t sizes[] = {sizeof data, sizeof factor, sizeof n};
    void *values[] = {&data, &factor, &n};
    const char *names[] = {"scale", "shift", NULL};
    for (const char **name = names; *name; name++) {
        cl_kernel k = make(*name);
        int i = 0;
        do
            set(k, i, sizes[i], values[i]);
        while (++i < 3);
        run(k); //: ok scale shift
    }
}

void ids(struct state *s, cl_mem data, float factor, int n, int crops)
{
    int id = crops ? s->crop_id : s->scale_id;
    id_set(id, 0, PAIR(data)), id_set(id, 2, PAIR(n));
    if (crops)
        id_set(id, 1, PAIR(n));
    else
        id_set(id, 1, PAIR(factor));
    id_run(id); //: ok crop scale
    id_set(s->crop_id, 0, PAIR(data)), id_set(s->crop_id, 1, PAIR(n));
    id_set(s->crop_id, 2, PAIR(data)); //! argument-type
    id_run(s->crop_id); //: error crop
}

static void apply(cl_kernel kernel, cl_mem data, float amount, int n)
{
    SET(kernel, 0, data), SET(kernel, 1, amount), SET(kernel, 2, n);
    LAUNCH(kernel); //: ok scale shift
}

void both(struct state *s, cl_mem data)
{
    apply(s->scale, data, 2, 10);
    apply(make("shift"), data, 2, 10);
}

void elsewhere(cl_kernel kernel);
cl_kernel from_elsewhere(void);

void unseen(struct state *s, cl_kernel given, cl_mem data, int count, const struct argument *arguments)
{
    SET(s->crop, 0, data);
    elsewhere(s->crop); //: unresolved crop
    run(from_elsewhere()); //: unresolved
    run(given); //: unresolved
    run_table(s->scale, arguments, count); //: unresolved scale
}
