/* Transfers and mappings of buffers. */
#include "opencl_memory.h"

kstub_status kstub_opencl_upload(const struct kstub_queue *queue, struct kstub_location to,
                                 const void *from, size_t size, bool wait)
{
    KSTUB_TRY(KSTUB_OPENCL_CALL(queue->device, clEnqueueWriteBuffer, queue->native,
                                kstub_opencl_mem(to.native), wait, to.offset, size, from, 0, NULL,
                                NULL));
    /* A blocking write has only taken the data; another queue may not see it yet. */
    return wait ? kstub_opencl_backend.sync_queue(queue) : KSTUB_OK;
}

kstub_status kstub_opencl_download(const struct kstub_queue *queue, void *to,
                                   struct kstub_location from, size_t size, bool wait)
{
    return KSTUB_OPENCL_CALL(queue->device, clEnqueueReadBuffer, queue->native,
                             kstub_opencl_mem(from.native), wait, from.offset, size, to, 0, NULL,
                             NULL);
}

kstub_status kstub_opencl_copy(const struct kstub_queue *queue, struct kstub_location to,
                               struct kstub_location from, size_t size)
{
    return KSTUB_OPENCL_CALL(queue->device, clEnqueueCopyBuffer, queue->native,
                             kstub_opencl_mem(from.native), kstub_opencl_mem(to.native),
                             from.offset, to.offset, size, 0, NULL, NULL);
}

kstub_status kstub_opencl_fill(const struct kstub_queue *queue, uint64_t to, const void *pattern,
                               size_t pattern_size, size_t size)
{
    return KSTUB_OPENCL_CALL(queue->device, clEnqueueFillBuffer, queue->native,
                             kstub_opencl_mem(to), pattern, pattern_size, 0, size, 0, NULL, NULL);
}

kstub_status kstub_opencl_transfer_rows(const struct kstub_queue *queue,
                                        const struct kstub_rows *rows, bool *is_queued)
{
    kstub_device *device = queue->device;
    const struct kstub_opencl_driver *driver = &kstub_opencl_of(device)->driver;
    /* Within one buffer OpenCL takes only one pitch, and drivers differ on what overlaps. */
    if (!driver->clEnqueueWriteBufferRect || !driver->clEnqueueReadBufferRect ||
        !driver->clEnqueueCopyBufferRect || rows->to.native == rows->from.native)
        return KSTUB_OK;
    const size_t to[] = {rows->to.offset % rows->to_pitch, rows->to.offset / rows->to_pitch, 0};
    const size_t from[] = {rows->from.offset % rows->from_pitch,
                           rows->from.offset / rows->from_pitch, 0};
    const size_t region[] = {rows->width, rows->height, 1};
    cl_mem target = kstub_opencl_mem(rows->to.native), source = kstub_opencl_mem(rows->from.native);
    *is_queued = true;
    if (rows->direction == KSTUB_UPLOAD)
        return KSTUB_OPENCL_CALL(device, clEnqueueWriteBufferRect, queue->native, target, false, to,
                                 from, region, rows->to_pitch, 0, rows->from_pitch, 0, source, 0,
                                 NULL, NULL);
    if (rows->direction == KSTUB_DOWNLOAD)
        return KSTUB_OPENCL_CALL(device, clEnqueueReadBufferRect, queue->native, source, false,
                                 from, to, region, rows->from_pitch, 0, rows->to_pitch, 0, target,
                                 0, NULL, NULL);
    return KSTUB_OPENCL_CALL(device, clEnqueueCopyBufferRect, queue->native, source, target, from,
                             to, region, rows->from_pitch, 0, rows->to_pitch, 0, 0, NULL, NULL);
}

/* Two mappings may have one pointer, and PoCL confuses them if one is unmapped while the other is
 * being mapped or unmapped. Each call waits for its queue first, so that the lock is held briefly.
 */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

kstub_status kstub_opencl_map(const struct kstub_queue *queue, struct kstub_location start,
                              size_t size, kstub_access access, void **pointer)
{
    static const cl_ulong flags[] = {[KSTUB_ACCESS_READ_WRITE] = CL_MAP_READ | CL_MAP_WRITE,
                                     [KSTUB_ACCESS_READ] = CL_MAP_READ,
                                     [KSTUB_ACCESS_WRITE] = CL_MAP_WRITE_INVALIDATE_REGION};
    KSTUB_OPENCL_NEED(queue->device, clEnqueueMapBuffer);
    KSTUB_OPENCL_NEED(queue->device, clEnqueueUnmapMemObject);
    KSTUB_TRY(kstub_opencl_backend.sync_queue(queue));
    pthread_mutex_lock(&lock);
    kstub_status status = KSTUB_OPENCL_CREATE(queue->device, clEnqueueMapBuffer, pointer,
                                              queue->native, kstub_opencl_mem(start.native), true,
                                              flags[access], start.offset, size, 0, NULL, NULL);
    pthread_mutex_unlock(&lock);
    return status;
}

kstub_status kstub_opencl_unmap(const struct kstub_queue *queue, uint64_t native, void *pointer)
{
    kstub_status status = kstub_opencl_backend.sync_queue(queue);
    pthread_mutex_lock(&lock);
    status = kstub_latest_failure(status, KSTUB_OPENCL_CALL(queue->device, clEnqueueUnmapMemObject,
                                                            queue->native, kstub_opencl_mem(native),
                                                            pointer, 0, NULL, NULL));
    status = kstub_latest_failure(status, kstub_opencl_backend.sync_queue(queue));
    pthread_mutex_unlock(&lock);
    return status;
}
