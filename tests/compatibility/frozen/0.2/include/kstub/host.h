/* The host back end's threads, and the partitioner that divides a launch among them.
 *
 * A host launch returns when its kernel has finished. While one launch has a device's threads, any
 * other on that device, from another thread or from inside the kernel, runs on its caller alone. */
#ifndef KSTUB_HOST_H
#define KSTUB_HOST_H

#include <kstub/device.h>

KSTUB_BEGIN_DECLS

/* The most that a launch's shared parameters may take together. They lie on the stack of each
 * thread that runs a partition. */
#define KSTUB_HOST_MAX_SHARED_BYTES 65536

#define KSTUB_HOST_MAX_THREADS 1024

typedef void (*kstub_task)(void *context, size_t index);

/* Does the following, in any order and on any threads, and returns once all of it is done:
 *
 *     for (size_t index = 0; index < count; index++)
 *         task(context, index);
 *
 * A device never calls it twice at once, and no device calls it from inside a task. */
typedef void (*kstub_executor)(void *user, kstub_task task, void *context, size_t count);

typedef struct kstub_host_options {
    /* The threads that share a launch, the caller included. 0 means the environment variable
     * KSTUB_HOST_THREADS, or else the CPUs that the affinity mask and the cgroup's quota allow. */
    int64_t threads;
    /* Used in place of threads of the device's own. `threads` should then say how many it has. */
    kstub_executor executor;
    void *user; /* for the executor, until the device is closed */
    uint64_t reserved[4];
} kstub_host_options;

/* As kstub_device_open("host", device), with options, which may be NULL. KSTUB_ERROR_UNAVAILABLE:
 * the library was built without this back end. */
KSTUB_API kstub_status kstub_host_open(const kstub_host_options *options, kstub_device **device);

/* Cuts `rank` dimensions, outermost first, into at most `target` partitions, using as few of the
 * outer dimensions as it can. Dimension i gets counts[i] parts, and `*total` is their product,
 * which is 0 if a size is. Nothing is written on failure. */
KSTUB_API kstub_status kstub_partition(int64_t *counts, int64_t *total, size_t rank,
                                       const int64_t *sizes, int64_t target);

/* Where partition `index`, counted row-major, starts and ends in each dimension. A dimension's
 * parts differ by at most one, the larger coming first. Nothing is written on failure. */
KSTUB_API kstub_status kstub_partition_bounds(int64_t *start, int64_t *limit, size_t rank,
                                              const int64_t *sizes, const int64_t *counts,
                                              int64_t index);

KSTUB_END_DECLS

#endif
