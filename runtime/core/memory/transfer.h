/* The checks that transfers, fills, mappings and textures share. */
#ifndef RUNTIME_TRANSFER_H
#define RUNTIME_TRANSFER_H

#include "core.h"

/* Checks one side of a transfer, and gives the size of its part. `*device` starts as NULL, and the
 * first side that has a device sets it. */
kstub_status kstub_transfer_check_memory(kstub_device **device, const kstub_mem *memory,
                                         const char *what, int64_t first, int64_t count,
                                         size_t element_size, size_t *size);

/* A range of one handle, which a call uses on a stream. */
struct kstub_part {
    kstub_device *device; /* the memory's; or the stream's, if the memory is borrowed */
    struct kstub_queue queue;
    size_t size;
};

kstub_status kstub_transfer_check_part(struct kstub_part *part, const kstub_stream *stream,
                                       const kstub_mem *memory, int64_t first, int64_t count,
                                       size_t element_size);

#endif
