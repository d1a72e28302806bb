/* The textures, images and samplers that the library has made.
 *
 * A driver soon gives a released object's handle to another, perhaps the caller's own. So under
 * validation a destroyed object is only retired, and released when newer ones push it out. */
#include "validation.h"

#include <search.h>
#include <stdlib.h>

enum {
    MOST_RETIRED = 256,
    MOST_RETIRED_BYTES = 256 << 20
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *objects;

static int compare(const void *left, const void *right)
{
    const struct kstub_object *a = left, *b = right;
    const uint64_t of_a[] = {a->native, a->kind, kstub_device_scope(a->device)};
    const uint64_t of_b[] = {b->native, b->kind, kstub_device_scope(b->device)};
    return memcmp(of_a, of_b, sizeof of_a);
}

/* The caller holds the lock. */
static struct kstub_object *find(const kstub_device *device, enum kstub_resource kind,
                                 uint64_t native)
{
    const struct kstub_object key = {
        .device = (kstub_device *)device, .kind = kind, .native = native};
    struct kstub_object *const *found = tfind(&key, &objects, compare);
    return found ? *found : NULL;
}

kstub_status kstub_object_adopt(struct kstub_object object)
{
    struct kstub_object *record = malloc(sizeof *record), *const *added = NULL;
    if (record) {
        *record = object;
        pthread_mutex_lock(&lock);
        added = tsearch(record, &objects, compare);
        /* The caller has released an earlier object with this handle through the driver. */
        if (added && *added != record) {
            **added = object;
            free(record);
        }
        pthread_mutex_unlock(&lock);
    }
    if (added) {
        atomic_fetch_add(&object.device->resources[object.kind], 1);
        return KSTUB_OK;
    }
    free(record);
    object.release(object.device, object.native);
    kstub_allocation_drop(object.device, object.allocation);
    return kstub_fail_no_memory();
}

/* Keeps the newest that fit the limits, and at least one unless `most` is 0. Returns the others,
 * which are no longer in the tree. The caller holds the lock. */
static struct kstub_object *push_out(kstub_device *device, size_t most)
{
    struct kstub_object **link = &device->retired;
    uint64_t bytes = 0;
    for (size_t kept = 0; *link && kept < most; kept++, link = &(*link)->next_retired) {
        bytes += (*link)->bytes;
        if (kept > 0 && bytes > MOST_RETIRED_BYTES)
            break;
    }
    struct kstub_object *others = *link;
    *link = NULL;
    for (const struct kstub_object *object = others; object; object = object->next_retired)
        tdelete(object, &objects, compare);
    return others;
}

static kstub_status release_all(struct kstub_object *object)
{
    kstub_status status = KSTUB_OK;
    for (struct kstub_object *next; object; object = next) {
        next = object->next_retired;
        status = kstub_latest_failure(status, object->release(object->device, object->native));
        free(object);
    }
    return status;
}

kstub_status kstub_objects_release_retired(kstub_device *device)
{
    pthread_mutex_lock(&lock);
    struct kstub_object *retired = push_out(device, 0);
    pthread_mutex_unlock(&lock);
    return release_all(retired);
}

kstub_status kstub_object_destroy(kstub_device *device, enum kstub_resource kind, void *value,
                                  const char *creator)
{
    uint64_t native = value ? KSTUB_ARGUMENT(uint64_t, value) : 0;
    if (!native)
        return KSTUB_OK;
    KSTUB_TRY(kstub_device_check(device));
    pthread_mutex_lock(&lock);
    struct kstub_object *object = find(device, kind, native), *released = NULL;
    struct kstub_allocation *allocation = NULL;
    bool is_ours = object && object->device == device && !object->is_retired;
    if (is_ours) {
        allocation = object->allocation;
        object->is_retired = true;
        object->next_retired = device->retired;
        device->retired = object;
        released = push_out(device, kstub_is_validating(device) ? MOST_RETIRED : 0);
    }
    pthread_mutex_unlock(&lock);
    if (!is_ours)
        return kstub_refuse(
            "the %s has been destroyed already, or wasn't made by %s() on this device",
            kstub_resource_nouns[kind], creator);
    memset(value, 0, sizeof native);
    kstub_status status = release_all(released);
    status = kstub_latest_failure(status, kstub_allocation_drop(device, allocation));
    atomic_fetch_sub(&device->resources[kind], 1);
    return status;
}

kstub_status kstub_object_check(const kstub_device *device, enum kstub_resource kind,
                                uint64_t native, const char *what)
{
    pthread_mutex_lock(&lock);
    const struct kstub_object *object = find(device, kind, native);
    bool is_retired = object && object->is_retired;
    pthread_mutex_unlock(&lock);
    return is_retired ? kstub_refuse_freed(what) : KSTUB_OK;
}
