/* What other calls need to know of mapped memory. */
#ifndef RUNTIME_MAPPING_H
#define RUNTIME_MAPPING_H

#include "core.h"

/* Whether a mapping was made through this handle or a copy of it, or of a module's variable. */
bool kstub_is_mapped(const kstub_mem *memory);
bool kstub_has_mapped_global(const kstub_module *module);

/* Refuses that use of `what` if it overlaps a mapping and either writes. `start` is that of
 * kstub_mem_inspect(). */
kstub_status kstub_mappings_check(const kstub_device *device, struct kstub_location start,
                                  uint64_t size, kstub_access access, const char *what);

#endif
