/* The counters, and the launches whose events the device hasn't reached yet. */
#include "core.h"
#include "profile_hooks.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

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
    const char *module = kernel->module->descriptor->name, *name = kernel->descriptor->name;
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

static void add_time(struct record *record, double milliseconds)
{
    record->entry.timed_launches++;
    record->entry.milliseconds += milliseconds;
}

static void discard(kstub_device *device, struct pending *pending)
{
    if (pending->start)
        device->backend->destroy_event(device, pending->start);
    if (pending->end)
        device->backend->destroy_event(device, pending->end);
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
        kstub_status status = wait ? backend->sync_event(device, pending->end)
                                   : backend->query_event(device, pending->end, &reached);
        if (status == KSTUB_OK && !reached)
            return;
        double milliseconds;
        if (status == KSTUB_OK &&
            backend->time_events(device, pending->start, pending->end, &milliseconds) == KSTUB_OK)
            add_time(pending->record, milliseconds);
        profile->oldest = pending->next;
        discard(device, pending);
    }
    profile->after_newest = &profile->oldest;
}

static bool mark(kstub_device *device, void *stream, uint64_t *event)
{
    const struct kstub_backend_table *backend = device->backend;
    return (!backend->create_event || backend->create_event(device, event) == KSTUB_OK) &&
           backend->record_event(device, stream, event) == KSTUB_OK;
}

/* The arguments of a kstub_launch_function, with the function. */
struct launch {
    kstub_launch_function *function;
    kstub_kernel *kernel;
    void *stream;
    const kstub_launch_request *request;
};

static kstub_status run(const struct launch *launch)
{
    return launch->function(launch->kernel, launch->stream, launch->request);
}

/* The lock is held throughout, so that no other thread's launch comes between the events. */
static kstub_status run_between_events(struct profile *profile, const struct launch *launch)
{
    kstub_device *device = launch->kernel->device;
    collect(device, false);
    struct pending *pending = calloc(1, sizeof *pending);
    if (!pending)
        return kstub_fail_no_memory();
    bool started = mark(device, launch->stream, &pending->start);
    kstub_status status = run(launch);
    if (status == KSTUB_OK && started && mark(device, launch->stream, &pending->end)) {
        pending->record = launch->kernel->profile;
        *profile->after_newest = pending;
        profile->after_newest = &pending->next;
    } else {
        discard(device, pending);
    }
    return status;
}

/* The lock is let go meanwhile, since a host kernel runs here and may launch another. */
static kstub_status run_between_clocks(struct profile *profile, const struct launch *launch)
{
    struct timespec start, end;
    pthread_mutex_unlock(&profile->lock);
    clock_gettime(CLOCK_MONOTONIC, &start);
    kstub_status status = run(launch);
    clock_gettime(CLOCK_MONOTONIC, &end);
    pthread_mutex_lock(&profile->lock);
    if (status == KSTUB_OK)
        add_time(launch->kernel->profile, (double)(end.tv_sec - start.tv_sec) * 1e3 +
                                              (double)(end.tv_nsec - start.tv_nsec) / 1e6);
    return status;
}

kstub_status kstub_profile_launch(kstub_launch_function *launch, kstub_kernel *kernel, void *stream,
                                  const kstub_launch_request *request)
{
    struct launch call = {launch, kernel, stream, request};
    struct profile *profile = kernel->device->profile;
    pthread_mutex_lock(&profile->lock);
    if (!kernel->profile)
        kernel->profile = find_record(profile, kernel);
    struct record *record = kernel->profile;
    kstub_status status;
    if (!record)
        status = kstub_fail_no_memory();
    else if (kernel->device->backend->id == KSTUB_BACKEND_HOST)
        status = run_between_clocks(profile, &call);
    else
        status = run_between_events(profile, &call);
    if (status == KSTUB_OK)
        record->entry.launches++;
    pthread_mutex_unlock(&profile->lock);
    return status;
}

kstub_status kstub_profile_enable(kstub_device *device, bool enabled)
{
    KSTUB_TRY(kstub_device_check(device));
    atomic_store(&device->profiling, enabled);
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
    const char *setting = getenv("KSTUB_PROFILE");
    pthread_mutex_init(&profile->lock, NULL);
    profile->after_newest = &profile->oldest;
    profile->print_at_close = setting && *setting && strcmp(setting, "0") != 0;
    device->profile = profile;
    atomic_store(&device->profiling, profile->print_at_close);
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
