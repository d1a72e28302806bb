/* The counters, and the launches whose events the device hasn't reached yet. */
#include "core.h"
#include "profile_hooks.h"

#include <kstub/profile.h>

#include <stdlib.h>

struct record {
    kstub_profile_entry entry;
    struct record *next;
    char names[]; /* copied, since a module's tables may be unloaded before its device is closed */
};

struct pending {
    struct record *record;
    uint64_t start, end; /* events */
    struct pending *next;
};

struct profile {
    pthread_mutex_t lock; /* guards all this and each kernel's `profile`; no kernel runs under it */
    struct record *records;
    struct pending *oldest, **after_newest;
    bool print_at_close;
};

static struct record *find_record(struct profile *profile, const kstub_kernel *kernel)
{
    const char *module = kernel->module->table->name, *name = kernel->row->name;
    struct record **link = &profile->records;
    for (; *link; link = &(*link)->next)
        if (strcmp((*link)->entry.kernel, name) == 0 && strcmp((*link)->entry.module, module) == 0)
            return *link;

    size_t module_size = strlen(module) + 1, name_size = strlen(name) + 1;
    struct record *record = calloc(1, sizeof *record + module_size + name_size);
    if (record) {
        record->entry.module = memcpy(record->names, module, module_size);
        record->entry.kernel = memcpy(record->names + module_size, name, name_size);
        *link = record;
    }
    return record;
}

static void discard(kstub_device *device, struct pending *pending)
{
    if (pending->start)
        KSTUB_CALL_OPTIONAL(device, destroy_event, device, pending->start);
    if (pending->end)
        KSTUB_CALL_OPTIONAL(device, destroy_event, device, pending->end);
    free(pending);
}

/* Adds up the launches that have finished, or, with `wait`, all. One whose events fail stays
 * untimed: the program's own next call will meet whatever is wrong with the device. */
static void collect(kstub_device *device, bool wait)
{
    const struct kstub_backend_table *backend = device->backend;
    struct profile *profile = device->profile;
    while (profile->oldest) {
        struct pending *pending = profile->oldest;
        bool reached = true;
        kstub_status status =
            wait ? KSTUB_CALL_OPTIONAL(device, sync_event, device, pending->end)
                 : KSTUB_CALL_OPTIONAL(device, query_event, device, pending->end, &reached);
        if (status == KSTUB_OK && !reached)
            return;
        double milliseconds;
        if (status == KSTUB_OK &&
            backend->time_events(device, pending->start, pending->end, &milliseconds) == KSTUB_OK) {
            pending->record->entry.timed_launches++;
            pending->record->entry.milliseconds += milliseconds;
        }
        profile->oldest = pending->next;
        discard(device, pending);
    }
    profile->after_newest = &profile->oldest;
}

static bool mark(const struct kstub_queue *queue, uint64_t *event)
{
    kstub_device *device = queue->device;
    return KSTUB_CALL_OPTIONAL(device, create_event, device, event) == KSTUB_OK &&
           device->backend->record_event(queue, event) == KSTUB_OK;
}

/* The lock keeps other threads' launches from coming between the events. A synchronous back end
 * does without it, since its kernel runs here and may launch another. */
static kstub_status run_between_events(kstub_launch_function *launch, kstub_kernel *kernel,
                                       const struct kstub_queue *queue,
                                       const kstub_launch_request *request)
{
    kstub_device *device = kernel->device;
    struct profile *profile = device->profile;
    struct pending *pending = calloc(1, sizeof *pending);
    if (!pending)
        return kstub_fail_no_memory();
    if (device->backend->synchronous)
        pthread_mutex_unlock(&profile->lock);
    bool started = mark(queue, &pending->start);
    kstub_status status = launch(kernel, queue, request);
    bool ended = status == KSTUB_OK && started && mark(queue, &pending->end);
    if (device->backend->synchronous)
        pthread_mutex_lock(&profile->lock);
    if (ended) {
        pending->record = kernel->profile;
        *profile->after_newest = pending;
        profile->after_newest = &pending->next;
    } else {
        discard(device, pending);
    }
    return status;
}

kstub_status kstub_profile_launch(kstub_launch_function *launch, kstub_kernel *kernel,
                                  const struct kstub_queue *queue,
                                  const kstub_launch_request *request)
{
    struct profile *profile = kernel->device->profile;
    pthread_mutex_lock(&profile->lock);
    collect(kernel->device, false);
    if (!kernel->profile)
        kernel->profile = find_record(profile, kernel);
    struct record *record = kernel->profile;
    kstub_status status =
        record ? run_between_events(launch, kernel, queue, request) : kstub_fail_no_memory();
    if (status == KSTUB_OK)
        record->entry.launches++;
    pthread_mutex_unlock(&profile->lock);
    return status;
}

kstub_status kstub_profile_enable(kstub_device *device, bool enabled)
{
    KSTUB_TRY(kstub_device_check(device));
    kstub_device_watch(device, KSTUB_WATCHER_PROFILE, enabled);
    return KSTUB_OK;
}

kstub_status kstub_profile_read(kstub_device *device, kstub_profile_entry *entries, size_t capacity,
                                size_t *count)
{
    KSTUB_TRY(kstub_device_check(device));
    KSTUB_REQUIRE(count);
    if (capacity > 0)
        KSTUB_REQUIRE(entries);
    struct profile *profile = device->profile;
    pthread_mutex_lock(&profile->lock);
    collect(device, true);
    *count = 0;
    for (const struct record *record = profile->records; record; record = record->next) {
        if (record->entry.launches == 0)
            continue;
        if (*count < capacity)
            entries[*count] = record->entry;
        ++*count;
    }
    pthread_mutex_unlock(&profile->lock);
    return KSTUB_OK;
}

kstub_status kstub_profile_reset(kstub_device *device)
{
    KSTUB_TRY(kstub_device_check(device));
    struct profile *profile = device->profile;
    pthread_mutex_lock(&profile->lock);
    collect(device, true);
    for (struct record *record = profile->records; record; record = record->next)
        record->entry =
            (kstub_profile_entry){.module = record->entry.module, .kernel = record->entry.kernel};
    pthread_mutex_unlock(&profile->lock);
    return KSTUB_OK;
}

kstub_status kstub_profile_open(kstub_device *device)
{
    struct profile *profile = calloc(1, sizeof *profile);
    if (!profile)
        return kstub_fail_no_memory();
    pthread_mutex_init(&profile->lock, NULL);
    profile->after_newest = &profile->oldest;
    profile->print_at_close = kstub_switch_is_on("KSTUB_PROFILE");
    device->profile = profile;
    kstub_device_watch(device, KSTUB_WATCHER_PROFILE, profile->print_at_close);
    return KSTUB_OK;
}

void kstub_profile_close(kstub_device *device)
{
    struct profile *profile = device->profile;
    if (profile->print_at_close)
        kstub_profile_print(device);
    while (profile->oldest) {
        struct pending *pending = profile->oldest;
        profile->oldest = pending->next;
        discard(device, pending);
    }
    while (profile->records) {
        struct record *record = profile->records;
        profile->records = record->next;
        free(record);
    }
    pthread_mutex_destroy(&profile->lock);
    free(profile);
}
