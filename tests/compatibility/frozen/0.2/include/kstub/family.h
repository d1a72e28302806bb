/* What NAME_find_f() calls; not for use by hand. It needs no library, but leaves a message for
 * kstub_last_error() in a program that has one. */
#ifndef KSTUB_FAMILY_H
#define KSTUB_FAMILY_H

#include <kstub/bytes.h>
#include <kstub/status.h>

KSTUB_BEGIN_DECLS

/* Words the failure of a search that had these arguments. */
KSTUB_API void kstub_family_explain(const char *family, const char *name, const uint32_t *id);

#if defined(__GNUC__) && defined(__ELF__)
static void kstub_family_explain_(const char *family, const char *name, const uint32_t *id)
    __attribute__((weakref("kstub_family_explain"), unused));
#endif

/* Looks `name` up in `names`, which strcmp sorts. `*id` is its entry in `kernels` plus 1, or 0. */
KSTUB_INLINE kstub_status kstub_family_search(const char *family, const char *const *names,
                                              const uint32_t *kernels, uint32_t count,
                                              const char *name, uint32_t *id)
{
    uint32_t first = 0;
    while (name && id && first < count) {
        uint32_t index = first + (count - first) / 2;
        int order = KSTUB_STRCMP_(name, names[index]);
        if (order == 0) {
            *id = kernels[index] + 1;
            return KSTUB_OK;
        }
        if (order < 0)
            count = index;
        else
            first = index + 1;
    }
    if (id)
        *id = 0;
#if defined(__GNUC__) && defined(__ELF__)
    if (kstub_family_explain_)
        kstub_family_explain_(family, name, id);
#else
    (void)family;
#endif
    return name && id ? KSTUB_ERROR_NOT_FOUND : KSTUB_ERROR_INVALID_ARGUMENT;
}

KSTUB_END_DECLS

#endif
