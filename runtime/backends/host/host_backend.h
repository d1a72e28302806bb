/* What the files of the host back end share. */
#ifndef RUNTIME_HOST_BACKEND_H
#define RUNTIME_HOST_BACKEND_H

#include "core.h"
#include "workers/workers.h"

/* A device's `state` is its threads. */
static inline struct kstub_workers *kstub_workers_of(kstub_device *device)
{
    return (struct kstub_workers *)device->state;
}

/* kstub_partition() without its checks, for sizes and a target of at least 1. Returns the total. */
int64_t kstub_partition_counts(int64_t *counts, size_t rank, const int64_t *sizes, int64_t target);

/* Partitions the items, runs the partitions on the device's threads, and joins them. */
kstub_launch_function kstub_host_launch, kstub_host_launch_with;
kstub_entry_function kstub_host_entry;

#endif
