/* The host as a device. All its work is done by the time a call returns, so streams are nothing,
 * and an event is the time at which it was recorded. */
#include "host_backend.h"
#include "platform/platform.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MEMORY_ALIGNMENT = 256 /* as CUDA's, on which a kernel's other variants may count */
};

static kstub_status find(kstub_device *device, int index, const void *options)
{
    if (index != 0)
        return kstub_fail(KSTUB_ERROR_UNAVAILABLE, "the only host device is host:0");
    const kstub_host_options *given = options ? options : &(kstub_host_options){0};
    struct kstub_workers *workers = kstub_workers_of(device);
    workers->executor = given->executor;
    workers->user = given->user;
    KSTUB_TRY(kstub_workers_count(&workers->count, given->threads));

    kstub_device_info *info = &device->info;
    snprintf(info->name, sizeof info->name, "CPU, %" PRId64 " thread%s", workers->count,
             workers->count == 1 ? "" : "s");
    info->compute_units = workers->count;
    info->max_threads = info->max_param_bytes = INT64_MAX;
    info->max_block = info->max_grid = kstub_dim3_of(INT64_MAX, INT64_MAX, INT64_MAX);
    info->max_shared_bytes = KSTUB_HOST_MAX_SHARED_BYTES;
    return KSTUB_OK;
}

static kstub_status open_device(kstub_device *device)
{
    return kstub_workers_start(kstub_workers_of(device));
}

static kstub_status close_device(kstub_device *device)
{
    kstub_workers_stop(kstub_workers_of(device));
    return KSTUB_OK;
}

static kstub_status record_event(const struct kstub_queue *queue, uint64_t *event)
{
    (void)queue;
    *event = kstub_clock_now();
    return KSTUB_OK;
}

static kstub_status time_events(kstub_device *device, uint64_t start, uint64_t end,
                                double *milliseconds)
{
    (void)device;
    *milliseconds = (double)(int64_t)(end - start) / 1e6;
    return KSTUB_OK;
}

static char *pointer_to(uint64_t native)
{
    return (char *)(uintptr_t)native;
}

static kstub_status allocate(kstub_device *device, size_t size, uint64_t *native)
{
    (void)device;
    void *memory;
    if (posix_memalign(&memory, MEMORY_ALIGNMENT, size) != 0)
        return kstub_fail_no_memory();
    *native = (uintptr_t)memory;
    return KSTUB_OK;
}

static kstub_status release(kstub_device *device, uint64_t native)
{
    (void)device;
    free(pointer_to(native));
    return KSTUB_OK;
}

/* These two use memmove, because a wrapped handle may be the very memory that it is given. */
static kstub_status upload(const struct kstub_queue *queue, struct kstub_location to,
                           const void *from, size_t size, bool wait)
{
    (void)queue, (void)wait;
    memmove(pointer_to(to.native) + to.offset, from, size);
    return KSTUB_OK;
}

static kstub_status download(const struct kstub_queue *queue, void *to, struct kstub_location from,
                             size_t size, bool wait)
{
    (void)queue, (void)wait;
    memmove(to, pointer_to(from.native) + from.offset, size);
    return KSTUB_OK;
}

static kstub_status copy(const struct kstub_queue *queue, struct kstub_location to,
                         struct kstub_location from, size_t size)
{
    return download(queue, pointer_to(to.native) + to.offset, from, size, true);
}

static kstub_status map(const struct kstub_queue *queue, struct kstub_location start, size_t size,
                        kstub_access access, void **pointer)
{
    (void)queue, (void)size, (void)access;
    *pointer = pointer_to(start.native) + start.offset;
    return KSTUB_OK;
}

static kstub_status fill(const struct kstub_queue *queue, uint64_t to, const void *pattern,
                         size_t pattern_size, size_t size)
{
    (void)queue;
    char *memory = pointer_to(to), run[256];
    if (pattern_size == 1) {
        memset(memory, *(const char *)pattern, size);
        return KSTUB_OK;
    }
    for (size_t i = 0; i < sizeof run; i++)
        run[i] = ((const char *)pattern)[i & (pattern_size - 1)];
    for (; size > sizeof run; size -= sizeof run, memory += sizeof run)
        memcpy(memory, run, sizeof run);
    memcpy(memory, run, size);
    return KSTUB_OK;
}

const struct kstub_backend_table kstub_host_backend = {
    .name = "host",
    .id = KSTUB_BACKEND_HOST,
    .formats = (const kstub_format[]){KSTUB_FORMAT_LINKED_C, KSTUB_FORMAT_NONE},
    .state_size = sizeof(struct kstub_workers),
    .synchronous = true,
    .options = KSTUB_OPTION_OFFSET,
    .partial_blocks = true,
    .handle_name = "a host pointer as its memory",
    .find = find,
    .open = open_device,
    .close = close_device,
    .record_event = record_event,
    .time_events = time_events,
    .allocate = allocate,
    .release = release,
    .upload = upload,
    .download = download,
    .copy = copy,
    .map = map,
    .fill = fill,
    .launch = kstub_host_launch,
    .entry = kstub_host_entry,
    .launch_with = kstub_host_launch_with,
};

kstub_status kstub_host_open(const kstub_host_options *options, kstub_device **device)
{
    KSTUB_REQUIRE_OUTPUT(device);
    return kstub_device_create(&kstub_host_backend, 0, options, device);
}
