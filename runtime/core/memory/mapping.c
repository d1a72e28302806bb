/* Mapping memory. Where a back end can't, the caller gets a copy. */
#include "mapping.h"

#include "transfer.h"

#include <kstub/region.h>

#include <stdlib.h>

enum {
    COPY_ALIGNMENT = 256, /* enough for any element */
    MOST_MAPPINGS = 1024  /* of one device, since each call goes through them all */
};

struct kstub_mapping {
    kstub_device *device;
    void *pointer;               /* NULL until it is open */
    struct kstub_location part;  /* in the handle */
    struct kstub_location start; /* in the memory that the handle is a part of */
    uint64_t serial;             /* the handle's */
    size_t size;
    kstub_access access;
    struct kstub_mapping *next;
};

/* Those of all devices, since several may wrap one context. */
static struct kstub_mapping *mappings;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_through(const struct kstub_mapping *mapping, const kstub_mem *memory)
{
    return mapping->part.native == memory->native && mapping->serial == kstub_mem_serial(memory);
}

bool kstub_is_mapped(const kstub_mem *memory)
{
    pthread_mutex_lock(&lock);
    const struct kstub_mapping *mapping = mappings;
    while (mapping && !(mapping->device == memory->device && is_through(mapping, memory)))
        mapping = mapping->next;
    pthread_mutex_unlock(&lock);
    return mapping;
}

bool kstub_has_mapped_global(const kstub_module *module)
{
    pthread_mutex_lock(&lock);
    const struct kstub_mapping *mapping = module->serial ? mappings : NULL;
    while (mapping && mapping->serial != module->serial)
        mapping = mapping->next;
    pthread_mutex_unlock(&lock);
    return mapping;
}

static kstub_status check_locked(const kstub_device *device, struct kstub_location start,
                                 uint64_t size, kstub_access access, const char *what)
{
    for (const struct kstub_mapping *other = mappings; other; other = other->next) {
        uint64_t bytes = kstub_overlap(start, size, other->start, other->size);
        if (bytes && kstub_device_scope(other->device) == kstub_device_scope(device) &&
            (access != KSTUB_ACCESS_READ || other->access != KSTUB_ACCESS_READ))
            return kstub_refuse("%" PRIu64 " bytes of %s are mapped; unmap them first", bytes,
                                what);
    }
    return KSTUB_OK;
}

kstub_status kstub_mappings_check(const kstub_device *device, struct kstub_location start,
                                  uint64_t size, kstub_access access, const char *what)
{
    pthread_mutex_lock(&lock);
    kstub_status status = check_locked(device, start, size, access, what);
    pthread_mutex_unlock(&lock);
    return status;
}

/* The caller holds the lock. */
static void take_off_list(const struct kstub_mapping *mapping)
{
    struct kstub_mapping **link = &mappings;
    while (*link != mapping)
        link = &(*link)->next;
    *link = mapping->next;
}

static kstub_status open_mapping(const struct kstub_queue *queue,
                                 const struct kstub_mapping *mapping, void **pointer)
{
    const struct kstub_backend_table *backend = queue->device->backend;
    if (backend->map)
        return backend->map(queue, mapping->part, mapping->size, mapping->access, pointer);
    if (posix_memalign(pointer, COPY_ALIGNMENT, mapping->size) != 0)
        return kstub_fail_no_memory();
    kstub_status status =
        mapping->access == KSTUB_ACCESS_WRITE
            ? KSTUB_CALL_OPTIONAL(queue->device, sync_queue, queue)
            : backend->download(queue, *pointer, mapping->part, mapping->size, true);
    if (status != KSTUB_OK)
        free(*pointer);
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

/* A range is claimed before it is opened, so that another thread can't map it meanwhile. */
static kstub_status claim(struct kstub_mapping *mapping)
{
    pthread_mutex_lock(&lock);
    kstub_status status =
        check_locked(mapping->device, mapping->start, mapping->size, mapping->access, "the memory");
    if (status == KSTUB_OK) {
        mapping->next = mappings;
        mappings = mapping;
    }
    pthread_mutex_unlock(&lock);
    return status;
}

/* A failure gives the claim up. */
static kstub_status open_claimed(const struct kstub_queue *queue, struct kstub_mapping *mapping,
                                 void **pointer)
{
    kstub_status status = open_mapping(queue, mapping, pointer);
    pthread_mutex_lock(&lock);
    if (status == KSTUB_OK)
        mapping->pointer = *pointer;
    else
        take_off_list(mapping);
    pthread_mutex_unlock(&lock);
    return status;
}

static kstub_status add_mapping(const struct kstub_queue *queue, struct kstub_mapping wanted,
                                void **pointer)
{
    if (atomic_load(&wanted.device->resources[KSTUB_RESOURCE_MAPPING]) >= MOST_MAPPINGS)
        return kstub_fail(KSTUB_ERROR_LIMIT,
                          "the device has %d mappings, which is the most that it can; unmap some",
                          MOST_MAPPINGS);
    struct kstub_mapping *mapping = malloc(sizeof *mapping);
    if (!mapping)
        return kstub_fail_no_memory();
    *mapping = wanted;
    kstub_status status = claim(mapping);
    if (status == KSTUB_OK)
        status = open_claimed(queue, mapping, pointer);
    if (status != KSTUB_OK)
        free(mapping);
    return status;
}

static kstub_status map(const kstub_stream *stream, void *pointer_address, const kstub_mem *memory,
                        int64_t first, int64_t count, size_t element_size, kstub_access access)
{
    struct kstub_part part;
    struct kstub_memory_facts facts;
    KSTUB_TRY(kstub_access_check(access));
    KSTUB_TRY(kstub_transfer_check_part(&part, stream, memory, first, count, element_size));
    if (access != KSTUB_ACCESS_READ)
        KSTUB_TRY(kstub_mem_check_writable(memory, "the memory"));
    if (part.size == 0)
        return KSTUB_OK;

    size_t offset = (size_t)first * element_size;
    KSTUB_TRY(kstub_mem_inspect(part.device, memory->native, &facts));
    if (offset > facts.bytes || part.size > facts.bytes - offset)
        return kstub_mem_check_range(&(kstub_mem){.bytes = facts.bytes}, first, count, element_size,
                                     &part.size);
    struct kstub_mapping wanted = {.device = part.device,
                                   .part = {memory->native, offset},
                                   .start = {facts.start.native, facts.start.offset + offset},
                                   .serial = kstub_mem_serial(memory),
                                   .size = part.size,
                                   .access = access};
    void *pointer;
    KSTUB_TRY(add_mapping(&part.queue, wanted, &pointer));
    memcpy(pointer_address, (const void *)&pointer, sizeof pointer);
    atomic_fetch_add(&part.device->resources[KSTUB_RESOURCE_MAPPING], 1);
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

/* Several mappings may have one pointer. Taking the smallest leaves claimed all that may be in use.
 */
static struct kstub_mapping *take(const kstub_device *device, const void *pointer,
                                  const kstub_mem *memory)
{
    struct kstub_mapping *found = NULL;
    pthread_mutex_lock(&lock);
    for (struct kstub_mapping *mapping = mappings; mapping; mapping = mapping->next)
        if (mapping->device == device && mapping->pointer == pointer &&
            is_through(mapping, memory) && (!found || mapping->size < found->size))
            found = mapping;
    if (found)
        take_off_list(found);
    pthread_mutex_unlock(&lock);
    return found;
}

static kstub_status unmap(const kstub_stream *stream, const void *pointer, const kstub_mem *memory)
{
    struct kstub_part part;
    KSTUB_TRY(kstub_transfer_check_part(&part, stream, memory, 0, 0, 1));
    struct kstub_mapping *mapping = take(part.device, pointer, memory);
    if (!mapping)
        return kstub_refuse(
            "the pointer has been unmapped already, or isn't from kstub_map() of this "
            "handle");
    kstub_status status = close_mapping(&part.queue, mapping);
    free(mapping);
    atomic_fetch_sub(&part.device->resources[KSTUB_RESOURCE_MAPPING], 1);
    return status;
}

kstub_status kstub_mem_unmap(const kstub_stream *stream, const void *pointer,
                             const kstub_mem *memory)
{
    return pointer ? kstub_prefixed(unmap(stream, pointer, memory), "can't unmap") : KSTUB_OK;
}
