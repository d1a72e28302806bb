/* The checks that transfers and mappings share. */
#ifndef RUNTIME_TRANSFER_H
#define RUNTIME_TRANSFER_H

#include "core.h"

/* Checks one side of a transfer, and gives the size of its part. `*device` starts as NULL, and the
 * first side that has a device sets it. */
kstub_status kstub_transfer_check_memory(kstub_device **device, const kstub_mem *memory,
                                         const char *what, int64_t first, int64_t count,
                                         size_t element_size, size_t *size);

/* Comes after the sides. If none of them had a device, the stream gives it. */
kstub_status kstub_transfer_check_stream(kstub_device *device, const kstub_stream *stream,
                                         struct kstub_queue *queue);

#endif
