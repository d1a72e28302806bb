/* A device's life, from a back end opening it to its closing. */
#include "core.h"
#include "profile_hooks.h"
#include "validation/validation.h"

#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t open_devices_lock = PTHREAD_MUTEX_INITIALIZER;
static kstub_device *open_devices;

/* The link that points at `device`, or the NULL one at the end. The caller holds the lock. */
static kstub_device **find_link(const kstub_device *device)
{
    kstub_device **link = &open_devices;
    while (*link && *link != device)
        link = &(*link)->next_open;
    return link;
}

bool kstub_device_is_open(const kstub_device *device)
{
    pthread_mutex_lock(&open_devices_lock);
    bool found = *find_link(device) != NULL;
    pthread_mutex_unlock(&open_devices_lock);
    return found;
}

kstub_status kstub_device_check(const kstub_device *device)
{
    if (!device)
        return kstub_refuse("the device is NULL");
    if (!kstub_device_is_open(device))
        return kstub_refuse("the device has been closed");
    return KSTUB_OK;
}

bool kstub_device_has_backend(const kstub_device *device, kstub_backend backend)
{
    return device && kstub_device_is_open(device) && device->info.backend == backend;
}

kstub_status kstub_device_check_backend(const kstub_device *device, kstub_backend backend)
{
    KSTUB_TRY(kstub_device_check(device));
    if (device->info.backend == backend)
        return KSTUB_OK;
    const char *handle = "a handle of an unknown back end";
    for (size_t i = 0; kstub_backends[i]; i++)
        if (kstub_backends[i]->id == backend && kstub_backends[i]->handle_name)
            handle = kstub_backends[i]->handle_name;
    return kstub_refuse("device %s can't use %s", device->info.selector, handle);
}

/* The caller frees `*found`, whatever the result. */
static kstub_status find_device(const struct kstub_backend_table *backend, int index,
                                const void *options, kstub_device **found)
{
    kstub_device *device = *found = calloc(1, sizeof *device + backend->state_size);
    if (!device)
        return kstub_fail_no_memory();
    device->backend = backend;
    device->default_queue.device = device;
    device->is_wrapped = index < 0;
    device->info.backend = backend->id;
    snprintf(device->info.selector, sizeof device->info.selector, index < 0 ? "%s" : "%s:%d",
             backend->name, index);
    return backend->find(device, index, options);
}

kstub_status kstub_device_describe(const struct kstub_backend_table *backend, int index,
                                   kstub_device_info *info)
{
    kstub_device *device;
    kstub_status status = find_device(backend, index, NULL, &device);
    if (status == KSTUB_OK)
        *info = device->info;
    free(device);
    return status;
}

bool kstub_switch_is_on(const char *variable)
{
    const char *setting = getenv(variable);
    return setting && *setting && strcmp(setting, "0") != 0;
}

void kstub_device_watch(kstub_device *device, enum kstub_watcher watcher, bool enabled)
{
    if (enabled)
        atomic_fetch_or(&device->watchers, (unsigned char)watcher);
    else
        atomic_fetch_and(&device->watchers, (unsigned char)~watcher);
}

kstub_status kstub_device_create(const struct kstub_backend_table *backend, int index,
                                 const void *options, kstub_device **device)
{
    kstub_device *created;
    kstub_status status = find_device(backend, index, options, &created);
    if (status == KSTUB_OK) {
        status = backend->open(created);
        if (status == KSTUB_OK)
            status = kstub_profile_open(created);
        if (status != KSTUB_OK)
            backend->close(created);
    }
    if (status != KSTUB_OK) {
        free(created);
        return status;
    }
    kstub_device_watch(created, KSTUB_WATCHER_VALIDATION, kstub_switch_is_on("KSTUB_VALIDATE"));
    pthread_mutex_init(&created->queues_lock, NULL);
    pthread_mutex_lock(&open_devices_lock);
    created->next_open = open_devices;
    open_devices = created;
    pthread_mutex_unlock(&open_devices_lock);
    *device = created;
    return KSTUB_OK;
}

const char *const kstub_resource_nouns[KSTUB_RESOURCE_COUNT] = {
    [KSTUB_RESOURCE_MODULE] = "module",   [KSTUB_RESOURCE_MEMORY] = "memory handle",
    [KSTUB_RESOURCE_STREAM] = "stream",   [KSTUB_RESOURCE_EVENT] = "event",
    [KSTUB_RESOURCE_TEXTURE] = "texture", [KSTUB_RESOURCE_IMAGE] = "image",
    [KSTUB_RESOURCE_SAMPLER] = "sampler", [KSTUB_RESOURCE_PINNED] = "pinned block",
    [KSTUB_RESOURCE_MAPPING] = "mapping",
};

static kstub_status check_idle(kstub_device *device)
{
    char list[KSTUB_RESOURCE_COUNT * 40];
    size_t used = 0;
    for (int kind = 0; kind < KSTUB_RESOURCE_COUNT; kind++) {
        long count = atomic_load(&device->resources[kind]);
        if (count > 0)
            used +=
                (size_t)snprintf(list + used, sizeof list - used, "%s%ld %s%s", used ? ", " : "",
                                 count, kstub_resource_nouns[kind], count == 1 ? "" : "s");
    }
    if (used == 0)
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_BUSY, "can't close device %s, which still has %s",
                      device->info.selector, list);
}

kstub_status kstub_device_close(kstub_device *device)
{
    if (!device)
        return KSTUB_OK;
    KSTUB_TRY(kstub_device_check(device));
    KSTUB_TRY(check_idle(device));
    kstub_profile_close(device);
    pthread_mutex_lock(&open_devices_lock);
    *find_link(device) = device->next_open;
    pthread_mutex_unlock(&open_devices_lock);
    kstub_status status = kstub_objects_release_retired(device);
    status = kstub_latest_failure(status, device->backend->close(device));
    pthread_mutex_destroy(&device->queues_lock);
    free(device);
    return status;
}

kstub_status kstub_validate_enable(kstub_device *device, bool enabled)
{
    KSTUB_TRY(kstub_device_check(device));
    kstub_device_watch(device, KSTUB_WATCHER_VALIDATION, enabled);
    return KSTUB_OK;
}

const kstub_device_info *kstub_device_get_info(const kstub_device *device)
{
    return device ? &device->info : NULL;
}

const char *kstub_version(void)
{
#define DOTTED_(major, minor, patch) #major "." #minor "." #patch
#define DOTTED(major, minor, patch) DOTTED_(major, minor, patch)
    return DOTTED(KSTUB_VERSION_MAJOR, KSTUB_VERSION_MINOR, KSTUB_VERSION_PATCH);
}
