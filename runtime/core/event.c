/* Events. */
#include "validation/validation.h"

/* The word of an event's `reserved` that has its serial number. */
enum {
    SERIAL
};

static kstub_status check_event(const kstub_event *event)
{
    if (!event)
        return kstub_refuse("the event is NULL");
    KSTUB_TRY(kstub_device_check_owner(event->device, "the event"));
    return kstub_serial_check(event->device, event->reserved[SERIAL], "the event");
}

kstub_status kstub_event_create(kstub_device *device, kstub_event *event)
{
    KSTUB_REQUIRE_OUTPUT(event);
    KSTUB_TRY(kstub_device_check(device));
    uint64_t native = 0, serial;
    KSTUB_TRY(kstub_serial_issue(&serial));
    kstub_status status = KSTUB_CALL_OPTIONAL(device, create_event, device, &native);
    if (status != KSTUB_OK) {
        kstub_serial_retire(serial);
        return status;
    }
    atomic_fetch_add(&device->resources[KSTUB_RESOURCE_EVENT], 1);
    *event = (kstub_event){.device = device, .native = native, .reserved[SERIAL] = serial};
    return KSTUB_OK;
}

kstub_status kstub_event_destroy(kstub_event *event)
{
    if (!event || !event->device)
        return KSTUB_OK;
    kstub_event old = *event;
    *event = (kstub_event){0};
    KSTUB_TRY(kstub_device_check(old.device));
    if (!kstub_serial_retire(old.reserved[SERIAL]))
        return kstub_refuse_freed("the event");
    kstub_status status = KSTUB_CALL_OPTIONAL(old.device, destroy_event, old.device, old.native);
    atomic_fetch_sub(&old.device->resources[KSTUB_RESOURCE_EVENT], 1);
    return status;
}

kstub_status kstub_event_record(const kstub_stream *stream, kstub_event *event)
{
    struct kstub_queue queue;
    KSTUB_TRY(check_event(event));
    KSTUB_TRY(kstub_stream_resolve(event->device, stream, &queue));
    KSTUB_TRY(event->device->backend->record_event(&queue, &event->native));
    event->recorded = true;
    return KSTUB_OK;
}

kstub_status kstub_event_sync(const kstub_event *event)
{
    KSTUB_TRY(check_event(event));
    if (!event->recorded)
        return KSTUB_OK;
    return KSTUB_CALL_OPTIONAL(event->device, sync_event, event->device, event->native);
}

kstub_status kstub_event_query(const kstub_event *event, bool *reached)
{
    KSTUB_REQUIRE_OUTPUT(reached);
    KSTUB_TRY(check_event(event));
    if (event->recorded && event->device->backend->query_event)
        return event->device->backend->query_event(event->device, event->native, reached);
    *reached = true;
    return KSTUB_OK;
}

kstub_status kstub_event_elapsed(const kstub_event *start, const kstub_event *end,
                                 double *milliseconds)
{
    KSTUB_REQUIRE_OUTPUT(milliseconds);
    KSTUB_TRY(check_event(start));
    KSTUB_TRY(check_event(end));
    KSTUB_TRY(kstub_device_check_same(start->device, end->device, "the end event"));
    if (!start->recorded || !end->recorded)
        return kstub_refuse("the %s event hasn't been recorded", start->recorded ? "end" : "start");
    KSTUB_TRY(kstub_event_sync(start));
    KSTUB_TRY(kstub_event_sync(end));
    return start->device->backend->time_events(start->device, start->native, end->native,
                                               milliseconds);
}

kstub_status kstub_stream_wait(const kstub_stream *stream, const kstub_event *event)
{
    struct kstub_queue queue;
    KSTUB_TRY(check_event(event));
    KSTUB_TRY(kstub_stream_resolve_in_context(event->device, stream, &queue));
    if (!event->recorded)
        return KSTUB_OK;
    return KSTUB_CALL_OPTIONAL(event->device, wait_event, &queue, event->native);
}
