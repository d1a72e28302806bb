/* All that the runtime needs of an operating system beyond C and POSIX threads. The sources in
 * this folder are Linux's. */
#ifndef RUNTIME_PLATFORM_H
#define RUNTIME_PLATFORM_H

#include <kstub/device.h>

#define KSTUB_CUDA_LIBRARY "libcuda.so.1"
#define KSTUB_OPENCL_LIBRARY "libOpenCL.so.1"

struct kstub_symbol {
    const char *name;
    size_t offset; /* of its function pointer in the table */
    bool optional; /* stays NULL if the driver lacks it */
};

struct kstub_library {
    const char *file;
    const struct kstub_symbol *symbols;
    size_t symbol_count;
    /* Prefer what the process already has, which is how tools such as Oclgrind step in. */
    bool preloadable;
};

/* Fills a back end's table of driver functions. Asks `resolver`, which may be NULL, and then the
 * library, which is opened only if it is needed. */
kstub_status kstub_library_bind(const struct kstub_library *library, kstub_resolver resolver,
                                void *user, void *table);

/* The CPUs in this thread's affinity mask, or fewer under a cgroup's quota; at least 1. */
int64_t kstub_cpu_count(void);

/* The lowest quota, in CPUs rounded up, on the groups that the file `membership` lists and on their
 * ancestors, with cgroups mounted at `root`. INT64_MAX if there is none. */
int64_t kstub_cpu_quota(const char *membership, const char *root);

/* The bytes of memory that the machine has, or SIZE_MAX if that is unknown. */
size_t kstub_physical_memory(void);

/* Nanoseconds, on a clock that never goes back. */
uint64_t kstub_clock_now(void);

struct kstub_bytes {
    const void *start;
    size_t size;
};

/* A regular file's content, which the caller frees. NULL if it is empty or can't be read. */
void *kstub_file_read(const char *path, size_t *size);

/* Writes the parts as one file, which then takes the place of any other in a single step. If that
 * fails, nothing changes. */
void kstub_file_replace(const char *path, const struct kstub_bytes *parts, size_t count);

/* Creates the folder and its parents, for this user alone. False unless files can be made in it. */
bool kstub_folder_prepare(const char *path);

#endif
