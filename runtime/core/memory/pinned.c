/* Page-locked host memory. The caller has only a pointer, so the device keeps the rest. */
#include "core.h"

#include <stdlib.h>

static pthread_mutex_t lists_lock = PTHREAD_MUTEX_INITIALIZER;

static kstub_status allocate(kstub_device *device, size_t size, struct kstub_pinned *pinned)
{
    if (device->backend->allocate_pinned)
        return device->backend->allocate_pinned(device, size, pinned);
    KSTUB_TRY(device->backend->allocate(device, size, &pinned->native));
    pinned->pointer = (void *)(uintptr_t)pinned->native;
    return KSTUB_OK;
}

/* The caller's pointer may be of any type, so it is written as bytes. */
kstub_status kstub_mem_alloc_pinned(kstub_device *device, void *pointer_address, int64_t count,
                                    size_t element_size)
{
    size_t size;
    KSTUB_REQUIRE(pointer_address);
    memset(pointer_address, 0, sizeof(void *));
    KSTUB_TRY(kstub_device_check(device));
    KSTUB_TRY(kstub_mem_size(count, element_size, &size));
    if (size == 0)
        return KSTUB_OK;
    struct kstub_pinned *pinned = calloc(1, sizeof *pinned);
    if (!pinned)
        return kstub_fail_no_memory();
    kstub_status status = allocate(device, size, pinned);
    if (status != KSTUB_OK) {
        free(pinned);
        return kstub_prefixed(status, "can't allocate %zu bytes of pinned memory for %s", size,
                              device->info.selector);
    }
    memcpy(pointer_address, (const void *)&pinned->pointer, sizeof(void *));
    atomic_fetch_add(&device->resources[KSTUB_RESOURCE_PINNED], 1);
    pthread_mutex_lock(&lists_lock);
    pinned->next = device->pinned;
    device->pinned = pinned;
    pthread_mutex_unlock(&lists_lock);
    return KSTUB_OK;
}

kstub_status kstub_pinned_free(kstub_device *device, void *pointer)
{
    if (!pointer)
        return KSTUB_OK;
    KSTUB_TRY(kstub_device_check(device));
    pthread_mutex_lock(&lists_lock);
    struct kstub_pinned **link = &device->pinned;
    while (*link && (*link)->pointer != pointer)
        link = &(*link)->next;
    struct kstub_pinned *pinned = *link;
    if (pinned)
        *link = pinned->next;
    pthread_mutex_unlock(&lists_lock);
    if (!pinned)
        return kstub_refuse("the memory has been freed already, or isn't from kstub_pinned_alloc() "
                            "on this device");
    const struct kstub_backend_table *backend = device->backend;
    kstub_status status = backend->release_pinned ? backend->release_pinned(device, pinned)
                                                  : backend->release(device, pinned->native);
    free(pinned);
    atomic_fetch_sub(&device->resources[KSTUB_RESOURCE_PINNED], 1);
    return status;
}
