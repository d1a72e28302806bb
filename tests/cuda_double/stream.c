/* Streams and events. All work is done by the time that its call returns. */
#include "internal.h"

#include <time.h>

/* 0, 1 and 2 are the default, the legacy and the per-thread stream. */
bool is_stream(const void *handle)
{
    return (uintptr_t)handle <= 2 || find_object(handle, STREAM);
}

unsigned cuStreamCreate(void **stream, unsigned flags)
{
    ENTER(NEEDS_CONTEXT);
    if (flags > 1)
        return INVALID_VALUE;
    *stream = create_object(STREAM, current_context());
    return SUCCESS;
}

unsigned cuStreamDestroy_v2(void *stream)
{
    PASS_GATE(NEEDS_CONTEXT);
    return release_object(stream, STREAM, gate);
}

unsigned cuStreamSynchronize(void *stream)
{
    ENTER(NEEDS_CONTEXT);
    return is_stream(stream) ? SUCCESS : INVALID_HANDLE;
}

unsigned cuStreamGetCtx(void *stream, void **context)
{
    ENTER(NEEDS_CONTEXT);
    *context = is_stream(stream) ? current_context() : NULL;
    for (struct object *object = objects; object; object = object->next)
        if (object == stream && object->kind == STREAM)
            *context = object->owner;
    return *context ? SUCCESS : INVALID_HANDLE;
}

unsigned cuStreamWaitEvent(void *stream, void *event, unsigned flags)
{
    ENTER(NEEDS_CONTEXT);
    return flags == 0 && is_stream(stream) && find_object(event, EVENT) ? SUCCESS : INVALID_HANDLE;
}

unsigned cuEventCreate(void **event, unsigned flags)
{
    ENTER(NEEDS_CONTEXT);
    (void)flags;
    *event = create_object(EVENT, current_context());
    return SUCCESS;
}

unsigned cuEventDestroy_v2(void *event)
{
    PASS_GATE(NEEDS_CONTEXT);
    return release_object(event, EVENT, gate);
}

unsigned cuEventRecord(void *event, void *stream)
{
    ENTER(NEEDS_CONTEXT);
    struct object *object = find_object(event, EVENT);
    if (!object || !is_stream(stream))
        return INVALID_HANDLE;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    object->stamp = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    return SUCCESS;
}

unsigned cuEventSynchronize(void *event)
{
    ENTER(NEEDS_CONTEXT);
    return find_object(event, EVENT) ? SUCCESS : INVALID_HANDLE;
}

unsigned cuEventQuery(void *event)
{
    ENTER(NEEDS_CONTEXT);
    if (!find_object(event, EVENT))
        return INVALID_HANDLE;
    return cuda_double.events_pending ? NOT_READY : SUCCESS;
}

unsigned cuEventElapsedTime(float *milliseconds, void *start, void *end)
{
    ENTER(NEEDS_CONTEXT);
    const struct object *from = find_object(start, EVENT), *to = find_object(end, EVENT);
    if (!from || !to || from->stamp == 0 || to->stamp == 0)
        return INVALID_HANDLE;
    *milliseconds = (float)(to->stamp - from->stamp);
    return SUCCESS;
}
