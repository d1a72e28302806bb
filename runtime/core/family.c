/* Kernels that are chosen by name at run time. */
#include "core.h"

kstub_status kstub_family_find(const char *family, const char *const *names,
                               const uint32_t *kernels, uint32_t count, const char *name,
                               uint32_t *id)
{
    return kstub_family_search(family, names, kernels, count, name, id);
}

kstub_status kstub_family_refuse(const char *family)
{
    return kstub_refuse("family '%s': the member is zeroed, or belongs to another family", family);
}
