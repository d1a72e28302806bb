/* Launching on the first OpenCL device. Stubs and peers share a queue and the buffers. */
#include "rigs.h"
#include "work.kstub.h"

#include <kstub/opencl_interop.h>

#include <stdio.h>

static void drain(const struct rig *rig)
{
    check(kstub_stream_sync(&rig->inputs[0].stream));
}

static float first_element(const struct inputs *in, int buffer)
{
    float value;
    check(kstub_download(&in->stream, &value, &in->buffers[buffer].handle, 1));
    return value;
}

#define ADD_BUFFER(k) +((k) ? first_element(in, k) : 0)
#define ADD_INT(k) +(float)in->ints[k]
#define ADD_FLOAT(k) +in->floats[k]
#define SUM(arity) (0 ARGUMENTS_##arity(ADD_BUFFER, ADD_INT, ADD_FLOAT))

static bool delivers(const struct rig *rig, variant_function *variant, int arity)
{
    const float zero = 0;
    bool right = opencl_raw[arity](&rig->inputs[0]) == 0; /* opencl_raw_changed relies on it */
    for (int call = 0; right && call < 4; call++) {
        const struct inputs *in = &rig->inputs[call % 2];
        check(kstub_fill(&in->stream, in->buffers[0].pointer, &zero, 1));
        float sum = arity == 0 ? SUM(3) : arity == 1 ? SUM(8) : SUM(20);
        right = variant(in) == 0 && first_element(in, 0) == sum;
    }
    return right;
}

static void wrap(struct inputs *in)
{
    opencl_hpp_wrap(in);
#ifdef HAVE_BOOST_COMPUTE
    opencl_boost_wrap(in);
#endif
}

void open_opencl_rigs(void)
{
    static char titles[2][400];
    kstub_device *device;
    check(kstub_device_open("opencl", &device));
    const char *name = kstub_device_get_info(device)->name;
    snprintf(titles[0], sizeof titles[0], "OpenCL launch on %s, one value changing", name);
    snprintf(titles[1], sizeof titles[1], "OpenCL launch on %s, everything changing", name);

    struct rig *one = &rigs[RIG_OPENCL_ONE], *all = &rigs[RIG_OPENCL_ALL];
    *one = (struct rig){
        .title = titles[0],
        .harness = launch_nothing,
        .timed_calls = 200,
        .counted_calls = 100,
        .delivers = delivers,
        .drain = drain,
    };
    struct inputs *in = &one->inputs[0];
    fill_inputs(in, device, 1);

    /* The peers' kernels come from a second load: a stub sets every argument of a shared one. */
    static work_module *peers;
    check(work_load(device, NULL, &peers));
    for (int arity = 0; arity < ARITIES; arity++)
        in->kernels[arity] = kstub_opencl_kernel(find_kernel(peers, arity));
    wrap(in);
    vary_items(&one->inputs[1], in);

    *all = *one;
    all->title = titles[1];
    fill_inputs(&all->inputs[1], device, 3);
    wrap(&all->inputs[1]);
}
