/* Which devices may use each other's handles, and the words for one that can't be used. */
#include "core.h"

/* The context's address for a device that wraps it, and one more for a device that opened it. */
uint64_t kstub_device_tag(const kstub_device *device)
{
    return device->context ? (uintptr_t)device->context + !device->is_wrapped : 0;
}

void kstub_device_list_sharers(const kstub_device *device, uint64_t sharers[2])
{
    sharers[0] = device->context ? (uintptr_t)device->context : UINT64_MAX;
    sharers[1] = sharers[0] + (device->context && device->is_wrapped);
}

static bool shares_context(const kstub_device *device, const kstub_device *other)
{
    uint64_t sharers[2];
    kstub_device_list_sharers(device, sharers);
    return kstub_device_is_open(other) &&
           (kstub_device_tag(other) == sharers[0] || kstub_device_tag(other) == sharers[1]);
}

kstub_status kstub_device_check_context(const kstub_device *expected, const kstub_device *found,
                                        const char *what)
{
    if (found && (found == expected || shares_context(expected, found)))
        return KSTUB_OK;
    return kstub_device_refuse_other(expected, found, what);
}

kstub_status kstub_device_check_same(const kstub_device *expected, const kstub_device *found,
                                     const char *what)
{
    KSTUB_TRY(kstub_device_check_context(expected, found, what));
    if (found == expected || found->processor == expected->processor)
        return KSTUB_OK;
    return kstub_refuse("%s belongs to another device of the context: %s, not %s", what,
                        found->info.name, expected->info.name);
}

kstub_status kstub_refuse_zeroed(const char *what)
{
    return kstub_refuse("%s is a zeroed handle: it was never made, or has been released", what);
}

kstub_status kstub_device_refuse_other(const kstub_device *expected, const kstub_device *found,
                                       const char *what)
{
    if (!found)
        return kstub_refuse_zeroed(what);
    if (!kstub_device_is_open(found))
        return kstub_refuse("%s belongs to a device that has been closed", what);
    if (found->is_wrapped && expected->is_wrapped && found->backend == expected->backend)
        return kstub_refuse("%s belongs to another device, which wraps another context", what);
    if (strcmp(found->info.selector, expected->info.selector) == 0)
        return kstub_refuse("%s belongs to another device: %s was opened twice", what,
                            found->info.selector);
    return kstub_refuse("%s belongs to another device: %s, not %s", what, found->info.selector,
                        expected->info.selector);
}

kstub_status kstub_device_check_owner(const kstub_device *device, const char *what)
{
    return device ? kstub_device_check(device) : kstub_refuse_zeroed(what);
}
