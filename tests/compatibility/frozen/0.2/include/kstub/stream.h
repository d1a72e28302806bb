/* Streams: queues whose work runs in order. Wherever a call takes a stream with something else that
 * has a device, NULL is that device's default stream (stream 0, on CUDA). */
#ifndef KSTUB_STREAM_H
#define KSTUB_STREAM_H

#include <kstub/status.h>
#include <kstub/types.h>

KSTUB_BEGIN_DECLS

/* A value that the caller stores. Read its members freely; only the library writes them. */
typedef struct kstub_stream {
    kstub_device *device;
    void *native; /* the CUstream or cl_command_queue */
    bool owned;   /* made by kstub_stream_create() */
    uint64_t reserved[2];
} kstub_stream;

/* The new stream has no order with any other, the default one included. */
KSTUB_API kstub_status kstub_stream_create(kstub_device *device, kstub_stream *stream);

/* The device's default stream, as a value. */
KSTUB_API kstub_status kstub_stream_default(kstub_device *device, kstub_stream *stream);

/* Waits for the work that was put on the stream. */
KSTUB_API kstub_status kstub_stream_sync(const kstub_stream *stream);

/* Zeroes the value, and releases the stream if it is owned. Work on it still finishes. NULL and a
 * zeroed stream are fine. */
KSTUB_API kstub_status kstub_stream_destroy(kstub_stream *stream);

KSTUB_END_DECLS

#endif
