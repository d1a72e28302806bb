/* The serial numbers of the handles that are live, in the whole process. */
#include "arithmetic.h"
#include "validation.h"

#include <search.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *live; /* a tree whose keys are the numbers themselves */
static uint64_t latest;

static const void *key_of(uint64_t serial)
{
    return (const void *)(uintptr_t)serial;
}

kstub_status kstub_serial_issue(uint64_t *serial)
{
    pthread_mutex_lock(&lock);
    *serial = ++latest;
    bool added = tsearch(key_of(*serial), &live, kstub_compare_pointers) != NULL;
    pthread_mutex_unlock(&lock);
    return added ? KSTUB_OK : kstub_fail_no_memory();
}

bool kstub_serial_retire(uint64_t serial)
{
    pthread_mutex_lock(&lock);
    bool was_live = tdelete(key_of(serial), &live, kstub_compare_pointers) != NULL;
    pthread_mutex_unlock(&lock);
    return was_live;
}

kstub_status kstub_refuse_freed(const char *what)
{
    return kstub_refuse("%s is a copy of a handle that has been freed or destroyed already", what);
}

kstub_status kstub_serial_check(const kstub_device *device, uint64_t serial, const char *what)
{
    if (serial == 0 || !kstub_is_validating(device))
        return KSTUB_OK;
    pthread_mutex_lock(&lock);
    bool is_live = tfind(key_of(serial), &live, kstub_compare_pointers) != NULL;
    pthread_mutex_unlock(&lock);
    return is_live ? KSTUB_OK : kstub_refuse_freed(what);
}
