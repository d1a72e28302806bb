/* What other calls need to know of mapped memory. */
#ifndef RUNTIME_MAPPING_H
#define RUNTIME_MAPPING_H

#include "core.h"

/* Whether a mapping was made through this handle, or a copy of it. Its device is open. */
bool kstub_is_mapped(const kstub_mem *memory);

/* Refuses that use of `what` if it overlaps a mapping and either writes. `start` is that of
 * kstub_mem_inspect(). */
kstub_status kstub_mappings_check(const kstub_device *device, struct kstub_location start,
                                  uint64_t size, kstub_access access, const char *what);

#endif
