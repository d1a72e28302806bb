/* Transfers, and what the driver knows of an address. */
#include "cuda_backend.h"

/* The plain copies run on stream 0, which has no order with a non-blocking stream. */
kstub_status kstub_cuda_upload(const struct kstub_queue *queue, struct kstub_location to,
                               const void *from, size_t size, bool wait)
{
    KSTUB_TRY(KSTUB_CUDA_CALL(queue->device, cuMemcpyHtoDAsync, to.native + to.offset, from, size,
                              queue->native));
    return wait ? kstub_cuda_sync_queue(queue) : KSTUB_OK;
}

kstub_status kstub_cuda_download(const struct kstub_queue *queue, void *to,
                                 struct kstub_location from, size_t size, bool wait)
{
    KSTUB_TRY(KSTUB_CUDA_CALL(queue->device, cuMemcpyDtoHAsync, to, from.native + from.offset, size,
                              queue->native));
    return wait ? kstub_cuda_sync_queue(queue) : KSTUB_OK;
}

kstub_status kstub_cuda_copy(const struct kstub_queue *queue, struct kstub_location to,
                             struct kstub_location from, size_t size)
{
    return KSTUB_CUDA_CALL(queue->device, cuMemcpyDtoDAsync, to.native + to.offset,
                           from.native + from.offset, size, queue->native);
}

kstub_status kstub_cuda_fill(const struct kstub_queue *queue, uint64_t to, const void *pattern,
                             size_t pattern_size, size_t size)
{
    union {
        uint8_t byte;
        uint16_t half;
        uint32_t word;
    } value;
    memcpy(&value, pattern, pattern_size);
    if (pattern_size == 4)
        return KSTUB_CUDA_CALL(queue->device, cuMemsetD32Async, to, value.word, size / 4,
                               queue->native);
    if (pattern_size == 2)
        return KSTUB_CUDA_CALL(queue->device, cuMemsetD16Async, to, value.half, size / 2,
                               queue->native);
    return KSTUB_CUDA_CALL(queue->device, cuMemsetD8Async, to, value.byte, size, queue->native);
}

static struct kstub_cuda_side side_of(struct kstub_location start, size_t pitch, bool is_host)
{
    uint64_t address = start.native + start.offset;
    if (is_host)
        return (struct kstub_cuda_side){
            .type = CU_MEMORYTYPE_HOST, .host = (void *)(uintptr_t)address, .pitch = pitch};
    return (struct kstub_cuda_side){
        .type = CU_MEMORYTYPE_DEVICE, .device = address, .pitch = pitch};
}

/* The driver may refuse a pitch that is very large, or that it didn't choose itself. */
kstub_status kstub_cuda_transfer_rows(const struct kstub_queue *queue,
                                      const struct kstub_rows *rows, bool *is_queued)
{
    struct kstub_cuda *cuda = kstub_cuda_of(queue->device);
    if (!cuda->driver.cuMemcpy2DAsync)
        return KSTUB_OK;
    const CUDA_MEMCPY2D copy = {
        side_of(rows->from, rows->from_pitch, rows->direction == KSTUB_UPLOAD),
        side_of(rows->to, rows->to_pitch, rows->direction == KSTUB_DOWNLOAD), rows->width,
        rows->height};
    KSTUB_TRY(kstub_cuda_enter(cuda));
    CUresult result = cuda->driver.cuMemcpy2DAsync(&copy, queue->native);
    *is_queued = result != CUDA_ERROR_INVALID_VALUE;
    return kstub_cuda_leave(cuda, "cuMemcpy2DAsync", *is_queued ? result : CUDA_SUCCESS);
}

/* The driver gives zeros for an address that it doesn't know. Only plain device memory belongs to
 * one context: it gives none for a pool's, and every context can use the host's and managed memory.
 */
kstub_status kstub_cuda_inspect(kstub_device *device, uint64_t native,
                                struct kstub_memory_facts *facts)
{
    const struct kstub_cuda *cuda = kstub_cuda_of(device);
    if (!cuda->driver.cuPointerGetAttributes)
        return KSTUB_OK;
    CUcontext context = NULL;
    unsigned type = 0, is_managed = 0;
    CUdeviceptr start = 0;
    size_t size = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_CONTEXT, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                   CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                   CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                   CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {(void *)&context, &type, &is_managed, &start, &size};
    KSTUB_TRY(KSTUB_CUDA_CALL(device, cuPointerGetAttributes, sizeof asked / sizeof *asked, asked,
                              answers, native));
    facts->is_foreign =
        type == CU_MEMORYTYPE_DEVICE && !is_managed && context && context != cuda->context;
    if (native - start < size)
        facts->bytes = size - (native - start);
    return KSTUB_OK;
}
