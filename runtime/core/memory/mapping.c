/* Mapping memory. Where a back end can't, the caller gets a copy. */
#include "mapping.h"

#include "transfer.h"

#include <kstub/region.h>

#include <stdlib.h>

enum {
    COPY_ALIGNMENT = 256 /* enough for any element */
};

struct kstub_mapping {
    void *pointer;
    struct kstub_location part;  /* in the handle */
    struct kstub_location start; /* in the memory that the handle is a part of */
    uint64_t serial;             /* the handle's */
    size_t size;
    kstub_access access;
    struct kstub_mapping *next;
};

static pthread_mutex_t lists_lock = PTHREAD_MUTEX_INITIALIZER;

bool kstub_is_mapped(const kstub_mem *memory)
{
    pthread_mutex_lock(&lists_lock);
    const struct kstub_mapping *mapping = memory->device->mappings;
    while (mapping && mapping->serial != kstub_mem_serial(memory))
        mapping = mapping->next;
    pthread_mutex_unlock(&lists_lock);
    return mapping;
}

kstub_status kstub_mappings_check(const kstub_device *device, struct kstub_location start,
                                  uint64_t size, kstub_access access, const char *what)
{
    uint64_t bytes = 0;
    pthread_mutex_lock(&lists_lock);
    for (const struct kstub_mapping *other = device->mappings; other && !bytes; other = other->next)
        if (access != KSTUB_ACCESS_READ || other->access != KSTUB_ACCESS_READ)
            bytes = kstub_overlap(start, size, other->start, other->size);
    pthread_mutex_unlock(&lists_lock);
    if (bytes == 0)
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT,
                      "%" PRIu64 " bytes of %s are mapped; unmap them first", bytes, what);
}

static kstub_status open_mapping(const struct kstub_queue *queue, struct kstub_mapping *mapping)
{
    const struct kstub_backend_table *backend = queue->device->backend;
    if (backend->map)
        return backend->map(queue, mapping->part, mapping->size, mapping->access,
                            &mapping->pointer);
    if (posix_memalign(&mapping->pointer, COPY_ALIGNMENT, mapping->size) != 0)
        return kstub_fail_no_memory();
    kstub_status status =
        mapping->access == KSTUB_ACCESS_WRITE
            ? KSTUB_CALL_OPTIONAL(queue->device, sync_queue, queue)
            : backend->download(queue, mapping->pointer, mapping->part, mapping->size, true);
    if (status != KSTUB_OK)
        free(mapping->pointer);
    return status;
}

static kstub_status close_mapping(const struct kstub_queue *queue, struct kstub_mapping *mapping)
{
    const struct kstub_backend_table *backend = queue->device->backend;
    if (backend->map)
        return KSTUB_CALL_OPTIONAL(queue->device, unmap, queue, mapping->part.native,
                                   mapping->pointer);
    kstub_status status =
        mapping->access == KSTUB_ACCESS_READ
            ? KSTUB_OK
            : backend->upload(queue, mapping->part, mapping->pointer, mapping->size, true);
    free(mapping->pointer);
    return status;
}

static kstub_status map(const kstub_stream *stream, void *pointer_address, const kstub_mem *memory,
                        int64_t first, int64_t count, size_t element_size, kstub_access access)
{
    kstub_device *device = NULL;
    struct kstub_queue queue;
    struct kstub_memory_facts facts;
    size_t size;
    KSTUB_TRY(kstub_access_check(access));
    KSTUB_TRY(kstub_transfer_check_memory(&device, memory, "the memory", first, count, element_size,
                                          &size));
    KSTUB_TRY(kstub_transfer_check_stream(device, stream, &queue));
    if (access != KSTUB_ACCESS_READ)
        KSTUB_TRY(kstub_mem_check_writable(memory, "the memory"));
    if (size == 0)
        return KSTUB_OK;
    device = device ? device : queue.device;
    struct kstub_location part = {memory->native, (size_t)first * element_size};
    KSTUB_TRY(kstub_mem_inspect(device, memory->native, &facts));
    if (part.offset > facts.bytes || size > facts.bytes - part.offset)
        return kstub_mem_check_range(&(kstub_mem){.bytes = facts.bytes}, first, count, element_size,
                                     &size);
    facts.start.offset += part.offset;
    KSTUB_TRY(kstub_mappings_check(device, facts.start, size, access, "the memory"));

    struct kstub_mapping *mapping = malloc(sizeof *mapping);
    if (!mapping)
        return kstub_fail_no_memory();
    *mapping = (struct kstub_mapping){NULL, part,   facts.start, kstub_mem_serial(memory),
                                      size, access, NULL};
    kstub_status status = open_mapping(&queue, mapping);
    if (status != KSTUB_OK) {
        free(mapping);
        return status;
    }
    memcpy(pointer_address, (const void *)&mapping->pointer, sizeof(void *));
    atomic_fetch_add(&device->resources[KSTUB_RESOURCE_MAPPING], 1);
    pthread_mutex_lock(&lists_lock);
    mapping->next = device->mappings;
    device->mappings = mapping;
    pthread_mutex_unlock(&lists_lock);
    return KSTUB_OK;
}

/* The caller's pointer may be of any type, so it is written as bytes. */
kstub_status kstub_mem_map(const kstub_stream *stream, void *pointer_address,
                           const kstub_mem *memory, int64_t first, int64_t count,
                           size_t element_size, kstub_access access)
{
    KSTUB_REQUIRE(pointer_address);
    memset(pointer_address, 0, sizeof(void *));
    return kstub_prefixed(map(stream, pointer_address, memory, first, count, element_size, access),
                          "can't map");
}

static struct kstub_mapping *take(kstub_device *device, const void *pointer,
                                  const kstub_mem *memory)
{
    pthread_mutex_lock(&lists_lock);
    struct kstub_mapping **link = &device->mappings;
    while (*link && ((*link)->pointer != pointer || (*link)->part.native != memory->native ||
                     (*link)->serial != kstub_mem_serial(memory)))
        link = &(*link)->next;
    struct kstub_mapping *mapping = *link;
    if (mapping)
        *link = mapping->next;
    pthread_mutex_unlock(&lists_lock);
    return mapping;
}

static kstub_status unmap(const kstub_stream *stream, const void *pointer, const kstub_mem *memory)
{
    kstub_device *device = NULL;
    struct kstub_queue queue;
    KSTUB_TRY(kstub_transfer_check_memory(&device, memory, "the memory", 0, 0, 1, &(size_t){0}));
    KSTUB_TRY(kstub_transfer_check_stream(device, stream, &queue));
    device = device ? device : queue.device;
    struct kstub_mapping *mapping = take(device, pointer, memory);
    if (!mapping)
        return kstub_fail(
            KSTUB_ERROR_INVALID_ARGUMENT,
            "the pointer has been unmapped already, or isn't from kstub_map() of this "
            "handle");
    kstub_status status = close_mapping(&queue, mapping);
    free(mapping);
    atomic_fetch_sub(&device->resources[KSTUB_RESOURCE_MAPPING], 1);
    return status;
}

kstub_status kstub_mem_unmap(const kstub_stream *stream, const void *pointer,
                             const kstub_mem *memory)
{
    return pointer ? kstub_prefixed(unmap(stream, pointer, memory), "can't unmap") : KSTUB_OK;
}
