/* The calling thread's time for one launch of an empty kernel with 8 arguments. Each round times a
 * batch of every way, in a new order. A missed target is printed, and fails nothing. */
#include "timing.h"

#include "cases.h"
#include "probes.kstub.h"

#include <kstub/cuda_interop.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 301,
    BATCH = 200, /* few enough that the driver's queue never fills and blocks the caller */
    BLOCK = 64
};

static int launch_with_stub(struct timed_call *call)
{
    return probes_launch_timed(call->module, &call->stream, kstub_auto(), &call->out, &call->a,
                               &call->b, call->n, call->f0, call->i1, call->f1, call->i2);
}

static int launch_bare(struct timed_call *call)
{
    uint64_t out = call->out.raw.native, a = call->a.raw.native, b = call->b.raw.native;
    int32_t n = call->n, i1 = call->i1, i2 = call->i2;
    float f0 = call->f0, f1 = call->f1;
    void *args[] = {&out, &a, &b, &n, &f0, &i1, &f1, &i2};
    return (int)call->driver->cuLaunchKernel(call->function, ((unsigned)n + BLOCK - 1) / BLOCK, 1,
                                             1, BLOCK, 1, 1, 0, call->stream.native, args, NULL);
}

enum {
    STUB,
    STUB_WITHOUT_CONTEXT,
    BARE,
    CHEVRONS,
    WAYS
};

static struct way {
    const char *name;
    int (*launch)(struct timed_call *call);
    double nanoseconds[ROUNDS];
} ways[WAYS] = {
    [STUB] = {.name = "launch stub", .launch = launch_with_stub},
    [STUB_WITHOUT_CONTEXT] = {.name = "launch stub, context not current",
                              .launch = launch_with_stub},
    [BARE] = {.name = "bare cuLaunchKernel", .launch = launch_bare},
    [CHEVRONS] = {.name = "<<<>>>", .launch = launch_with_chevrons},
};

static double time_batch(struct gpu *gpu, struct timed_call *call, size_t way)
{
    struct timespec start, end;
    DRIVER(gpu, cuCtxSetCurrent,
           way == STUB_WITHOUT_CONTEXT ? NULL : kstub_cuda_context(gpu->device));
    int failed = ways[way].launch(call);
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < BATCH; i++)
        failed |= ways[way].launch(call);
    clock_gettime(CLOCK_MONOTONIC, &end);
    if (failed)
        stop(EXIT_FAILURE, "%s failed with %d %s", ways[way].name, failed, kstub_last_error());
    OK(kstub_stream_sync(&gpu->stream));
    return ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) /
           BATCH;
}

static int by_value(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return difference < 0 ? -1 : difference > 0;
}

static void report(size_t count)
{
    double medians[WAYS] = {0};
    for (size_t way = 0; way < count; way++) {
        double *times = ways[way].nanoseconds;
        qsort(times, ROUNDS, sizeof *times, by_value);
        medians[way] = times[ROUNDS / 2];
        printf("%-34s %6.0f ns (quartiles %.0f and %.0f)\n", ways[way].name, medians[way],
               times[ROUNDS / 4], times[ROUNDS * 3 / 4]);
    }
    if (is_emulated)
        return;
    printf("within 3%% of bare: %.3f, %s\n", medians[STUB] / medians[BARE],
           medians[STUB] <= 1.03 * medians[BARE] ? "met" : "MISSED");
    if (count > CHEVRONS)
        printf("no slower than <<<>>>: %.3f, %s\n", medians[STUB] / medians[CHEVRONS],
               medians[STUB] <= medians[CHEVRONS] ? "met" : "MISSED");
    else
        printf("<<<>>> is left out: the program was built without nvcc\n");
}

void time_launches(struct gpu *gpu)
{
    struct timed_call call = {
        .module = gpu->probes, .stream = gpu->stream, .n = BLOCK, .driver = &gpu->driver};
    kstub_kernel *kernel;
    OK(probes_kernel(gpu->probes, "timed", &kernel));
    call.function = kstub_cuda_function(kernel);
    expect(call.function, __FILE__, __LINE__, "kstub_cuda_function", kstub_last_error());
    OK(kstub_wrap(gpu->device, &call.out, kstub_cuda_pointer(&gpu->x), BLOCK));
    call.a = call.b = call.out;

    size_t count = ways[CHEVRONS].launch ? WAYS : CHEVRONS;
    size_t order[WAYS] = {STUB, STUB_WITHOUT_CONTEXT, BARE, CHEVRONS};
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t left = count; left > 0; left--) {
            size_t pick = (size_t)rand_r(&seed) % left, way = order[pick];
            order[pick] = order[left - 1];
            order[left - 1] = way;
            ways[way].nanoseconds[round] = time_batch(gpu, &call, way);
        }
    }
    DRIVER(gpu, cuCtxSetCurrent, NULL);
    report(count);
}
