/* Profile counters: each kernel's launches and time on one device. They are off unless enabled here
 * or by KSTUB_PROFILE=1, which also prints them on stderr when the device is closed.
 *
 * On the host, a launch's time runs from the fork to the join. On CUDA and OpenCL it is the time
 * between two events that are recorded around it on its stream. So while the counters are on, a
 * launch may allocate and can't be captured into a CUDA graph; it still doesn't synchronise. */
#ifndef KSTUB_PROFILE_H
#define KSTUB_PROFILE_H

#include <kstub/status.h>
#include <kstub/types.h>

KSTUB_BEGIN_DECLS

typedef struct kstub_profile_entry {
    const char *module, *kernel; /* names, which last as long as the device */
    int64_t launches;            /* refused and empty ones aren't counted */
    /* Those in `milliseconds`: fewer on an OpenCL queue without CL_QUEUE_PROFILING_ENABLE. */
    int64_t timed_launches;
    double milliseconds;
    uint64_t reserved[3];
} kstub_profile_entry;

/* Turning the counters off keeps what they hold. */
KSTUB_API kstub_status kstub_profile_enable(kstub_device *device, bool enabled);

/* Waits for the counted launches to finish. Then gives up to `capacity` of the kernels that have
 * any, in the order of their first, and counts them all in `*count`. An entry outlives its module,
 * and a module's loads share their entries. */
KSTUB_API kstub_status kstub_profile_read(kstub_device *device, kstub_profile_entry *entries,
                                          size_t capacity, size_t *count);

/* Waits likewise, and sets the counters to zero. */
KSTUB_API kstub_status kstub_profile_reset(kstub_device *device);

KSTUB_END_DECLS

#endif
