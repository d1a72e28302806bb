/* Events: marks in a stream, which order streams and time launches. */
#ifndef KSTUB_EVENT_H
#define KSTUB_EVENT_H

#include <kstub/stream.h>

KSTUB_BEGIN_DECLS

/* A value that the caller stores. Recording changes it, so don't copy it, and don't record it while
 * another thread uses it. An event that was never recorded counts as reached. */
typedef struct kstub_event {
    kstub_device *device;
    uint64_t native; /* the CUevent or cl_event */
    bool recorded;
    uint64_t reserved[2];
} kstub_event;

KSTUB_API kstub_status kstub_event_create(kstub_device *device, kstub_event *event);

/* Zeroes the value. NULL and a zeroed event are fine. */
KSTUB_API kstub_status kstub_event_destroy(kstub_event *event);

/* Moves the mark to the end of the work that is now on the stream. */
KSTUB_API kstub_status kstub_event_record(const kstub_stream *stream, kstub_event *event);

/* Waits until the event is reached. */
KSTUB_API kstub_status kstub_event_sync(const kstub_event *event);

/* Tells whether it has been reached, without waiting. */
KSTUB_API kstub_status kstub_event_query(const kstub_event *event, bool *reached);

/* Waits for both events, and gives the time between them. KSTUB_ERROR_UNSUPPORTED: the driver
 * took no times. */
KSTUB_API kstub_status kstub_event_elapsed(const kstub_event *start, const kstub_event *end,
                                           double *milliseconds);

/* Makes later work on the stream wait for the event. The caller doesn't wait. */
KSTUB_API kstub_status kstub_stream_wait(const kstub_stream *stream, const kstub_event *event);

KSTUB_END_DECLS

#endif
