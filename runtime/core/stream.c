/* Streams: the callers' values, and the queues that they name. */
#include "validation/validation.h"

#include <stdlib.h>

/* The words of an owned stream's `reserved`. */
enum {
    QUEUE, /* its address, which is good only while the serial number is live */
    SERIAL
};

kstub_status kstub_stream_resolve(kstub_device *device, const kstub_stream *stream,
                                  struct kstub_queue *queue)
{
    *queue = stream ? (struct kstub_queue){device, stream->native, NULL} : device->default_queue;
    if (!stream)
        return KSTUB_OK;
    KSTUB_TRY(kstub_device_check_same(device, stream->device, "the stream"));
    return kstub_serial_check(device, stream->reserved[SERIAL], "the stream");
}

kstub_status kstub_stream_resolve_in_context(kstub_device *device, const kstub_stream *stream,
                                             struct kstub_queue *queue)
{
    if (stream)
        KSTUB_TRY(kstub_device_check_context(device, stream->device, "the stream"));
    return kstub_stream_resolve(stream ? stream->device : device, stream, queue);
}

static kstub_status sync_queue(const struct kstub_queue *queue)
{
    return KSTUB_CALL_OPTIONAL(queue->device, sync_queue, queue);
}

kstub_status kstub_stream_default(kstub_device *device, kstub_stream *stream)
{
    KSTUB_REQUIRE_OUTPUT(stream);
    KSTUB_TRY(kstub_device_check(device));
    *stream = (kstub_stream){.device = device, .native = device->default_queue.native};
    return KSTUB_OK;
}

kstub_status kstub_stream_create(kstub_device *device, kstub_stream *stream)
{
    KSTUB_REQUIRE_OUTPUT(stream);
    KSTUB_TRY(kstub_device_check(device));
    struct kstub_queue *queue = calloc(1, sizeof *queue);
    if (!queue)
        return kstub_fail_no_memory();
    queue->device = device;
    uint64_t serial;
    kstub_status status = kstub_serial_issue(&serial);
    if (status == KSTUB_OK)
        status = KSTUB_CALL_OPTIONAL(device, create_queue, queue);
    if (status != KSTUB_OK) {
        kstub_serial_retire(serial);
        free(queue);
        return status;
    }
    *stream = (kstub_stream){
        device, queue->native, true, {[QUEUE] = (uintptr_t)queue, [SERIAL] = serial}};
    pthread_mutex_lock(&device->queues_lock);
    queue->next = device->queues;
    device->queues = queue;
    pthread_mutex_unlock(&device->queues_lock);
    atomic_fetch_add(&device->resources[KSTUB_RESOURCE_STREAM], 1);
    return KSTUB_OK;
}

kstub_status kstub_stream_sync(const kstub_stream *stream)
{
    if (!stream)
        return kstub_refuse("a NULL stream has no device to wait for; use kstub_device_sync(), or "
                            "the stream from kstub_stream_default()");
    kstub_device *device = stream->device;
    KSTUB_TRY(kstub_device_check_owner(device, "the stream"));
    struct kstub_queue queue;
    KSTUB_TRY(kstub_stream_resolve(device, stream, &queue));
    return sync_queue(&queue);
}

kstub_status kstub_stream_destroy(kstub_stream *stream)
{
    if (!stream)
        return KSTUB_OK;
    kstub_stream old = *stream;
    *stream = (kstub_stream){0};
    if (!old.owned)
        return KSTUB_OK;
    kstub_device *device = old.device;
    KSTUB_TRY(kstub_device_check(device));
    if (!kstub_serial_retire(old.reserved[SERIAL]))
        return kstub_refuse_freed("the stream");
    struct kstub_queue *queue = (struct kstub_queue *)(uintptr_t)old.reserved[QUEUE];
    pthread_mutex_lock(&device->queues_lock);
    /* Once a queue is off the list, only a back end's own sync() could wait for its work. */
    kstub_status status = device->backend->sync ? KSTUB_OK : sync_queue(queue);
    struct kstub_queue **link = &device->queues;
    while (*link != queue)
        link = &(*link)->next;
    *link = queue->next;
    pthread_mutex_unlock(&device->queues_lock);
    status = kstub_latest_failure(status, KSTUB_CALL_OPTIONAL(device, destroy_queue, queue));
    free(queue);
    atomic_fetch_sub(&device->resources[KSTUB_RESOURCE_STREAM], 1);
    return status;
}

kstub_status kstub_device_sync(kstub_device *device)
{
    KSTUB_TRY(kstub_device_check(device));
    if (device->backend->sync)
        return device->backend->sync(device);
    kstub_status status = sync_queue(&device->default_queue);
    pthread_mutex_lock(&device->queues_lock);
    for (const struct kstub_queue *queue = device->queues; queue; queue = queue->next)
        status = kstub_latest_failure(status, sync_queue(queue));
    pthread_mutex_unlock(&device->queues_lock);
    return status;
}
