/* For a program with its own Vulkan host code, whose stubs were generated with --vulkan. Nothing
 * here needs linking, or Vulkan's headers. */
#ifndef KSTUB_VULKAN_H
#define KSTUB_VULKAN_H

#include <kstub/base.h>
#include <kstub/bytes.h>

KSTUB_BEGIN_DECLS

/* How a kernel that clspv compiles receives its by-value arguments. */
typedef enum kstub_vulkan_route {
    KSTUB_VULKAN_PUSH_CONSTANT = 1,    /* the kernel's own push constants */
    KSTUB_VULKAN_GLOBAL_PUSH_CONSTANT, /* the module's, from NAME_vulkan_base_KERNEL on */
    KSTUB_VULKAN_UNIFORM_BUFFER,
    KSTUB_VULKAN_STORAGE_BUFFER
} kstub_vulkan_route;

/* What generated code calls, where a parameter could hide the name of memset or memcpy. */
KSTUB_INLINE void kstub_vulkan_clear_(unsigned char *cluster, size_t size)
{
    KSTUB_MEMSET_(cluster, 0, size);
}

KSTUB_INLINE void kstub_vulkan_put_(unsigned char *member, const void *value, size_t first,
                                    size_t size)
{
    KSTUB_MEMCPY_(member + first, (const unsigned char *)value + first, size);
}

KSTUB_END_DECLS

#endif
