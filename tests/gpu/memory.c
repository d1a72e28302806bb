/* Variables, page-locked memory, typed pointers, and memory of another wrap. */
#include "cases.h"
#include "probes.kstub.h"

#include <kstub/cuda_interop.h>

void use_globals(struct gpu *gpu)
{
    const kstub_stream *stream = &gpu->stream;
    probes_mem_Step recipe;
    kstub_mem_u32 bias;
    kstub_mem_u64 items;
    OK(probes_global_recipe(gpu->probes, &recipe));
    OK(probes_global_bias(gpu->probes, &bias));
    OK(probes_global_totals_items(gpu->probes, &items));
    uint32_t first_bias = 0;
    OK(kstub_download(stream, &first_bias, &bias, 1));
    EXPECT(first_bias == 7);

    const probes_Step steps[] = {{.shift = 1, .factor = 3, .term = 5}, {.factor = 2, .term = 1}};
    OK(kstub_upload(stream, &recipe, steps, 2));
    EXPECT_STATUS(kstub_upload(stream, &recipe, steps, 3), KSTUB_ERROR_OUT_OF_RANGE);
    OK(kstub_fill(stream, &bias, &(uint32_t){1000}, 1));
    OK(probes_launch_follow_recipe(gpu->probes, stream, kstub_auto(), &gpu->x, gpu->count));
    const uint32_t *x = read_x(gpu);
    for (uint32_t i = 0; i < (uint32_t)gpu->count; i++)
        EXPECT(x[i] == (i % 2 ? 2 * i + 1001 : i / 2 * 3 + 1005));
    uint64_t counted = 0;
    OK(kstub_download(stream, &counted, &items, 1));
    EXPECT(counted == (uint64_t)gpu->count);

    /* A handle is also an argument. */
    OK(probes_launch_advance(gpu->probes, stream, kstub_auto(), &bias, 1, 2, 1));
    OK(kstub_download(stream, &first_bias, &bias, 1));
    EXPECT(first_bias == 2001);
}

/* With ordinary memory the download would return only when the stream had got past it. */
void copy_from_pinned_memory(struct gpu *gpu)
{
    const kstub_stream *stream = &gpu->stream;
    uint32_t *host;
    unsigned flags = 0;
    kstub_event done;
    bool reached = true;
    OK(kstub_pinned_alloc(gpu->device, &host, gpu->count));
    OK(kstub_event_create(gpu->device, &done));
    DRIVER(gpu, cuCtxSetCurrent, kstub_cuda_context(gpu->device));
    DRIVER(gpu, cuMemHostGetFlags, &flags, host);
    DRIVER(gpu, cuCtxSetCurrent, NULL);
    for (int32_t i = 0; i < gpu->count; i++)
        host[i] = 3 * (uint32_t)i;

    /* Loading a kernel may wait, so that is done first. */
    OK(probes_launch_advance(gpu->probes, stream, kstub_auto(), &gpu->x, 1, 1, 0));
    OK(probes_launch_linger(gpu->probes, stream, kstub_auto(), 1 << 30));
    OK(kstub_upload_async(stream, &gpu->x, host, gpu->count));
    OK(probes_launch_advance(gpu->probes, stream, kstub_auto(), &gpu->x, gpu->count, 1, 1));
    OK(kstub_download_async(stream, host, &gpu->x, gpu->count));
    OK(kstub_event_record(stream, &done));
    OK(kstub_event_query(&done, &reached));
    EXPECT(!reached && host[0] == 0);
    OK(kstub_event_sync(&done));
    for (int32_t i = 0; i < gpu->count; i++)
        EXPECT(host[i] == 3 * (uint32_t)i + 1);
    OK(kstub_event_destroy(&done));
    OK(kstub_pinned_free(gpu->device, host));
}

void borrow_typed_pointers(struct gpu *gpu)
{
    uint32_t *to = (uint32_t *)(uintptr_t)kstub_cuda_pointer(&gpu->x);
    const uint32_t *from = to + 100;
    OK(kstub_copy(&gpu->stream, kstub_borrow_pointer(kstub_mem_u32, to),
                  kstub_borrow_pointer(kstub_mem_u32, from), 4));
    OK(probes_launch_advance(gpu->probes, &gpu->stream, kstub_auto(),
                             kstub_borrow_pointer(kstub_mem_u32, to + 1), 2, 10, 5));
    const uint32_t expected[] = {100, 1015, 1025, 103, 4};
    EXPECT(memcmp(read_x(gpu), expected, sizeof expected) == 0);
}

void share_between_wraps(struct gpu *gpu)
{
    kstub_device *first, *second;
    OK(kstub_cuda_device_wrap(kstub_cuda_context(gpu->device), NULL, NULL, &first));
    OK(kstub_cuda_device_wrap(kstub_cuda_context(gpu->device), NULL, NULL, &second));
    kstub_mem_u32 y;
    kstub_stream producing, consuming;
    kstub_event start, ready;
    probes_module *probes;
    OK(kstub_alloc(first, &y, gpu->count));
    OK(kstub_stream_create(first, &producing));
    OK(kstub_event_create(first, &ready));
    OK(kstub_stream_create(second, &consuming));
    OK(kstub_event_create(second, &start));
    OK(probes_load(second, &(kstub_load_options){.lazy = true}, &probes));

    OK(kstub_event_record(&producing, &start));
    OK(probes_launch_linger(probes, &producing, kstub_auto(), 1 << 26));
    OK(kstub_copy(&producing, &y, &gpu->x, gpu->count));
    OK(kstub_event_record(&producing, &ready));
    OK(kstub_stream_wait(&consuming, &ready));
    OK(probes_launch_advance(probes, &consuming, kstub_auto(), &y, gpu->count, 2, 1));
    OK(kstub_download(&consuming, gpu->host, &y, gpu->count));
    for (int32_t i = 0; i < gpu->count; i++)
        EXPECT(gpu->host[i] == 2 * (uint32_t)i + 1);
    double milliseconds = -1;
    OK(kstub_event_elapsed(&start, &ready, &milliseconds));
    EXPECT(milliseconds >= 0);

    OK(probes_unload(probes));
    OK(kstub_event_destroy(&start));
    OK(kstub_stream_destroy(&consuming));
    OK(kstub_device_close(second));
    OK(kstub_event_destroy(&ready));
    OK(kstub_stream_destroy(&producing));
    OK(kstub_free(&y));
    OK(kstub_device_close(first));
}
