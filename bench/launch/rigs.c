#include "rigs.h"

#include "work.kstub.h"

#include <stdio.h>
#include <stdlib.h>

struct rig rigs[RIG_COUNT];
const int argument_counts[ARITIES] = {3, 8, 20};

void fail(const char *message)
{
    fprintf(stderr, "bench_launch: %s\n", message);
    exit(EXIT_FAILURE);
}

void check(kstub_status status)
{
    if (status != KSTUB_OK)
        fail(kstub_last_error());
}

void fill_inputs(struct inputs *in, kstub_device *device, int seed)
{
    if (!in->module) {
        check(work_load(device, NULL, &in->module));
        check(kstub_stream_create(device, &in->stream));
    }
    for (int k = 0; k < BUFFERS; k++) {
        struct buffer *buffer = &in->buffers[k];
        const float value = (float)(seed + k);
        check(kstub_alloc(device, &buffer->handle, BLOCK));
        check(kstub_fill(&in->stream, &buffer->handle, &value, BLOCK));
        buffer->pointer = &buffer->handle;
        buffer->address = buffer->handle.raw.native;
        buffer->object = (struct _cl_mem *)(uintptr_t)buffer->address;
    }
    for (int k = 0; k < SCALARS; k++) {
        in->ints[k] = seed + 8 * k;
        in->floats[k] = (float)(seed + 100 * (k + 1));
    }
    in->block = BLOCK;
    check(kstub_stream_sync(&in->stream));
}

void vary_items(struct inputs *to, const struct inputs *from)
{
    *to = *from;
    to->ints[0]++;
}

kstub_kernel *find_kernel(work_module *module, int arity)
{
    char name[16];
    kstub_kernel *kernel;
    snprintf(name, sizeof name, "k%d", argument_counts[arity]);
    check(work_kernel(module, name, &kernel));
    return kernel;
}
