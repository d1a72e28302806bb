/* What is known about a loaded kernel. NAME_kernel(module, "name", &kernel) finds one. */
#ifndef KSTUB_KERNEL_H
#define KSTUB_KERNEL_H

#include <kstub/status.h>

KSTUB_BEGIN_DECLS

/* Belongs to its module, and lasts as long. */
typedef struct kstub_kernel kstub_kernel;

typedef struct kstub_kernel_info {
    const char *name;           /* as in the stubs */
    const char *symbol;         /* as the device knows it */
    const char *demangled_name; /* with the parameter types */
    int64_t arity;              /* shared parameters included */
    int64_t registers_per_thread;
    int64_t static_shared_bytes;
    int64_t max_threads; /* in the largest block */
    bool has_registers_per_thread;
    bool has_static_shared_bytes;
    bool has_max_threads;
    uint64_t reserved[6];
} kstub_kernel_info;

/* How a kernel would like on-chip memory divided. Only CUDA acts on it. */
typedef enum kstub_cache_config {
    KSTUB_CACHE_NO_PREFERENCE,
    KSTUB_CACHE_PREFER_SHARED,
    KSTUB_CACHE_PREFER_L1,
    KSTUB_CACHE_PREFER_EQUAL
} kstub_cache_config;

/* These two build the kernel's source, if it was loaded lazily. */
KSTUB_API kstub_status kstub_kernel_get_info(kstub_kernel *kernel, kstub_kernel_info *info);
KSTUB_API kstub_status kstub_kernel_set_cache_config(kstub_kernel *kernel,
                                                     kstub_cache_config config);

/* What was last set. */
KSTUB_API kstub_cache_config kstub_kernel_get_cache_config(const kstub_kernel *kernel);

KSTUB_END_DECLS

#endif
