/* The options of NAME_load(), which puts a module's kernels on a device. */
#ifndef KSTUB_MODULE_H
#define KSTUB_MODULE_H

#include <kstub/base.h>

KSTUB_BEGIN_DECLS

/* The caller's own code for one source, in place of what is embedded. Set `code` or `native`. */
typedef struct kstub_source_code {
    /* The source's file name, such as "blas.cu". An entry for a source in another language than the
     * device's is ignored. NULL: every source that no other entry names. */
    const char *source;
    /* PTX, a cubin or a fatbin; OpenCL C text, or a program binary. It is copied. */
    const void *code;
    size_t size; /* 0 for text that ends in a NUL */
    /* A CUmodule, or a built cl_program, of the device's context. It must outlive the module. */
    void *native;
    uint64_t reserved[2];
} kstub_source_code;

typedef struct kstub_load_options {
    const kstub_source_code *sources;
    size_t source_count;
    /* OpenCL: flags after those given to the generator. One that changes a signature fails. */
    const char *build_options;
    /* Build each source when one of its kernels is first used, and report its errors then. */
    bool lazy;
    /* OpenCL: allow blocks of this many threads, up to the device's limit, for kernels whose
     * CL_KERNEL_WORK_GROUP_SIZE is lower. Some drivers report less than they can run. */
    int64_t allow_threads;
    /* OpenCL: keep the binaries of programs that are built from text in this folder, and load them
     * from it later. It is created if it is missing, and the path is copied. Threads and processes
     * may share it, and no fault of the folder or its files fails a load. Whoever can write to it
     * can choose the code that runs. NULL or "": no cache. */
    const char *cache_folder;
    uint64_t reserved[2];
} kstub_load_options;

KSTUB_END_DECLS

#endif
