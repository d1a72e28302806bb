/* Device memory, and page-locked host memory. Every transfer must lie within one allocation. */
#include "model.h"

enum {
    UNSET_BYTE = 0xCD, /* so that a read of what was never written shows */
    MOST_PITCH = INT32_MAX,
    MOST_BYTES_FREED_LATE = 256 << 20
};

/* The device's allocation or the variable that a pointer points into, or NULL. */
static const struct object *range_at(CUdeviceptr pointer)
{
    const struct object *object = kstub_model_object_at(pointer);
    return object && object->kind != HOST_MEMORY ? object : NULL;
}

void *kstub_model_bytes_at(CUdeviceptr pointer, size_t size)
{
    const struct object *range = range_at(pointer);
    return range && size <= range->size - (pointer - range->start) ? (void *)(uintptr_t)pointer
                                                                   : NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the driver's signature */
CUresult DRIVER(cuPointerGetAttributes)(unsigned count, CUpointer_attribute *asked, void **answers,
                                        CUdeviceptr pointer)
{
    ENTER(NEEDS_INIT);
    const struct object *range = range_at(pointer);
    struct object *context = range ? range->owner : NULL;
    for (unsigned i = 0; i < count; i++) {
        if (asked[i] == CU_POINTER_ATTRIBUTE_CONTEXT)
            *(void **)answers[i] = context && context->kind == MODULE ? context->owner : context;
        else if (asked[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
            *(unsigned *)answers[i] = range ? CU_MEMORYTYPE_DEVICE : 0;
        else if (asked[i] == CU_POINTER_ATTRIBUTE_IS_MANAGED)
            *(unsigned *)answers[i] = 0;
        else if (asked[i] == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR)
            *(CUdeviceptr *)answers[i] = range ? range->start : 0;
        else if (asked[i] == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
            *(size_t *)answers[i] = range ? range->size : 0;
        else
            return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

/* The size is exact, so that AddressSanitizer sees a kernel's overrun. */
static CUresult allocate(enum kind kind, void **pointer, size_t size)
{
    void *bytes;
    if (size == 0)
        return CUDA_ERROR_INVALID_VALUE;
    if (size > kstub_engine_traits().largest_allocation ||
        posix_memalign(&bytes, MEMORY_ALIGNMENT, size) != 0)
        return CUDA_ERROR_OUT_OF_MEMORY;
    struct object *memory = kstub_model_create(kind, kstub_model_context(), bytes);
    if (!memory || !kstub_model_place(memory, bytes, size))
        return CUDA_ERROR_OUT_OF_MEMORY;
    memset(bytes, UNSET_BYTE, size);
    *pointer = bytes;
    return CUDA_SUCCESS;
}

CUresult DRIVER(cuMemAlloc_v2)(CUdeviceptr *pointer, size_t size)
{
    ENTER(NEEDS_CONTEXT);
    void *bytes = NULL;
    CUresult result = allocate(MEMORY, &bytes, size);
    *pointer = (uintptr_t)bytes;
    return result;
}

CUresult DRIVER(cuMemHostAlloc)(void **pointer, size_t size, unsigned flags)
{
    ENTER(NEEDS_CONTEXT);
    return flags <= CU_MEMHOSTALLOC_PORTABLE ? allocate(HOST_MEMORY, pointer, size)
                                             : CUDA_ERROR_INVALID_VALUE;
}

/* Freed memory lasts until earlier work is done. This keeps a program that never waits from piling
 * it up. */
static void limit_late_frees(const struct object *memory)
{
    static size_t freed;
    freed += memory->size;
    if (freed > MOST_BYTES_FREED_LATE) {
        kstub_work_finish_context(memory->owner);
        freed = 0;
    }
}

static CUresult release(enum kind kind, uintptr_t pointer, CUresult gate)
{
    struct object *memory = kstub_model_object_at(pointer);
    if (!memory || memory->kind != kind || memory->start != pointer)
        return CUDA_ERROR_INVALID_VALUE;
    limit_late_frees(memory);
    return kstub_model_release(memory, kind, gate);
}

CUresult DRIVER(cuMemFree_v2)(CUdeviceptr pointer)
{
    PASS_GATE(NEEDS_CONTEXT);
    return release(MEMORY, pointer, gate);
}

CUresult DRIVER(cuMemFreeHost)(void *pointer)
{
    PASS_GATE(NEEDS_CONTEXT);
    return release(HOST_MEMORY, (uintptr_t)pointer, gate);
}

/* Writes the `size` bytes at `from`, `count` times over. */
struct transfer {
    unsigned char *to;
    const void *from;
    size_t size, count;
    const struct object *context;
};

static void run_transfer(void *data)
{
    const struct transfer *transfer = data;
    size_t total = transfer->size * transfer->count;
    if (transfer->context->fault != CUDA_SUCCESS || total == 0)
        return;
    memmove(transfer->to, transfer->from, transfer->size);
    for (size_t done = transfer->size; done < total; done *= 2)
        memcpy(transfer->to + done, transfer->to, done < total - done ? done : total - done);
}

/* A staged transfer reads its source now, and any other when it runs. */
static CUresult submit(struct transfer transfer, bool staged, CUstream stream)
{
    struct kstub_work_queue *queue = kstub_model_find_queue(stream);
    if (!queue)
        return CUDA_ERROR_INVALID_HANDLE;
    if (!transfer.to || !transfer.from)
        return CUDA_ERROR_INVALID_VALUE;
    struct transfer *queued = malloc(sizeof *queued + (staged ? transfer.size : 0));
    if (!queued)
        return CUDA_ERROR_OUT_OF_MEMORY;
    *queued = transfer;
    queued->context = kstub_model_context();
    if (staged)
        queued->from = memcpy(queued + 1, transfer.from, transfer.size);
    return result_of_allocation(kstub_work_submit(queue, run_transfer, queued));
}

static CUresult move(void *to, const void *from, size_t size, CUstream stream)
{
    return submit((struct transfer){to, from, size, .count = 1}, false, stream);
}

CUresult DRIVER(cuMemcpyHtoDAsync_v2)(CUdeviceptr to, const void *from, size_t size,
                                      CUstream stream)
{
    ENTER(NEEDS_CONTEXT);
    return move(kstub_model_bytes_at(to, size), from, size, stream);
}

CUresult DRIVER(cuMemcpyDtoHAsync_v2)(void *to, CUdeviceptr from, size_t size, CUstream stream)
{
    ENTER(NEEDS_CONTEXT);
    return move(to, kstub_model_bytes_at(from, size), size, stream);
}

CUresult DRIVER(cuMemcpyDtoDAsync_v2)(CUdeviceptr to, CUdeviceptr from, size_t size,
                                      CUstream stream)
{
    ENTER(NEEDS_CONTEXT);
    return move(kstub_model_bytes_at(to, size), kstub_model_bytes_at(from, size), size, stream);
}

/* NULL unless that side of the copy is valid. */
static unsigned char *first_row(const CUDA_MEMCPY2D *copy, const struct kstub_cuda_side *side)
{
    size_t offset = side->y * side->pitch + side->x;
    if (side->pitch < side->x + copy->width || side->pitch > MOST_PITCH)
        return NULL;
    if (side->type == CU_MEMORYTYPE_HOST)
        return side->host ? (unsigned char *)side->host + offset : NULL;
    size_t span = (copy->height - 1) * side->pitch + copy->width;
    return side->type == CU_MEMORYTYPE_DEVICE ? kstub_model_bytes_at(side->device + offset, span)
                                              : NULL;
}

CUresult DRIVER(cuMemcpy2DAsync_v2)(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    ENTER(NEEDS_CONTEXT);
    unsigned char *to = first_row(copy, &copy->to), *from = first_row(copy, &copy->from);
    CUresult result = to && from ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
    for (size_t i = 0; i < copy->height && result == CUDA_SUCCESS; i++)
        result = move(to + i * copy->to.pitch, from + i * copy->from.pitch, copy->width, stream);
    return result;
}

static CUresult finish_default_stream(void)
{
    struct kstub_work_queue *queue = kstub_model_find_queue(NULL);
    if (!queue)
        return CUDA_ERROR_OUT_OF_MEMORY;
    kstub_work_finish(queue);
    return kstub_model_context()->fault;
}

/* From pageable memory, this waits for the default stream, and then returns as soon as the bytes
 * are staged. They may not have reached the device. */
CUresult DRIVER(cuMemcpyHtoD_v2)(CUdeviceptr to, const void *from, size_t size)
{
    ENTER(NEEDS_CONTEXT);
    CUresult result = finish_default_stream();
    if (result != CUDA_SUCCESS)
        return result;
    return submit((struct transfer){kstub_model_bytes_at(to, size), from, size, .count = 1}, true,
                  NULL);
}

CUresult DRIVER(cuMemcpyDtoH_v2)(void *to, CUdeviceptr from, size_t size)
{
    ENTER(NEEDS_CONTEXT);
    CUresult result = move(to, kstub_model_bytes_at(from, size), size, NULL);
    return result == CUDA_SUCCESS ? finish_default_stream() : result;
}

static CUresult repeat(CUdeviceptr to, const void *value, size_t size, size_t count,
                       CUstream stream)
{
    void *bytes = to % size == 0 ? kstub_model_bytes_at(to, size * count) : NULL;
    return submit((struct transfer){bytes, value, size, .count = count}, true, stream);
}

#define DEFINE_MEMSET(name, type)                                                                  \
    CUresult DRIVER(name)(CUdeviceptr to, type value, size_t count, CUstream stream)               \
    {                                                                                              \
        ENTER(NEEDS_CONTEXT);                                                                      \
        return repeat(to, &value, sizeof value, count, stream);                                    \
    }

DEFINE_MEMSET(cuMemsetD8Async, unsigned char)
DEFINE_MEMSET(cuMemsetD16Async, unsigned short)
DEFINE_MEMSET(cuMemsetD32Async, unsigned)
