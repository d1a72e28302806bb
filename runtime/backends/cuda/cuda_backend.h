/* What the files of the CUDA back end share. */
#ifndef RUNTIME_CUDA_BACKEND_H
#define RUNTIME_CUDA_BACKEND_H

#include "core.h"
#include "driver.h"

/* A device's `state`. */
struct kstub_cuda {
    struct kstub_cuda_driver driver;
    CUcontext context;
    CUdevice id;
    bool retained; /* `context` is the primary one, and we hold a reference */
    bool cooperative, has_clusters;
    int64_t plain_shared_bytes; /* what a kernel gets without opting in */
    _Atomic CUresult lost;      /* the first sticky error, or 0 */
    /* Optional: words a failure of which more is known than its code, or returns KSTUB_OK. */
    kstub_status (*explain)(struct kstub_cuda *cuda, CUresult result);
};

static inline struct kstub_cuda *kstub_cuda_of(const kstub_device *device)
{
    return (struct kstub_cuda *)device->state;
}

/* Finds the functions and initialises the driver. */
kstub_status kstub_cuda_load(struct kstub_cuda *cuda, kstub_resolver resolver, void *user);

/* Fills in `info`, and what else `cuda` knows about the device `id`. */
kstub_status kstub_cuda_query(struct kstub_cuda *cuda, kstub_device_info *info);

/* Unless `result` is success, sets the message to say that `call` failed. Remembers and explains a
 * sticky error. */
kstub_status kstub_cuda_check(struct kstub_cuda *cuda, const char *call, CUresult result);

/* Make the device's context current, and give the thread back its own. */
kstub_status kstub_cuda_enter(struct kstub_cuda *cuda);
kstub_status kstub_cuda_leave(struct kstub_cuda *cuda, const char *call, CUresult result);

/* Each calls the driver and yields a kstub_status. The second first enters the device's context,
 * and yields that failure if it can't. */
#define KSTUB_CUDA_DRIVER_CALL(cuda, function, ...)                                                \
    kstub_cuda_check(cuda, #function, (cuda)->driver.function(__VA_ARGS__))
#define KSTUB_CUDA_CALL(device, function, ...)                                                     \
    ({                                                                                             \
        struct kstub_cuda *cuda_ = kstub_cuda_of(device);                                          \
        kstub_cuda_enter(cuda_)                                                                    \
            ?: kstub_cuda_leave(cuda_, #function, cuda_->driver.function(__VA_ARGS__));            \
    })

/* A kernel's `state`. */
struct kstub_cuda_kernel {
    atomic_bool raised;      /* we have raised its limit on dynamic shared memory */
    atomic_int raised_from;  /* what a borrowed function gets back */
    _Atomic uint64_t chosen; /* the last occupancy answer: shared bytes << 32 | threads */
};

/* Refuses a cooperative launch that the device can't run, or can't hold all at once. */
kstub_status kstub_cuda_check_cooperative(kstub_kernel *kernel,
                                          const kstub_launch_request *request);

/* The options of a device on the caller's context. */
struct kstub_cuda_borrowed {
    CUcontext context;
    kstub_resolver resolver;
    void *user;
};

extern const struct kstub_backend_table kstub_cuda_backend;

/* The entries that serve any driver behind `struct kstub_cuda_driver`. Each is kstub_cuda_NAME. */
/* clang-format off */
#define KSTUB_CUDA_SHARED_ENTRIES(X)                                                               \
    X(sync) X(create_queue) X(destroy_queue) X(sync_queue)                                         \
    X(create_event) X(destroy_event) X(record_event) X(sync_event) X(query_event) X(wait_event)    \
    X(time_events) X(allocate) X(release) X(upload) X(download) X(copy) X(fill)                    \
    X(create_texture) X(destroy_texture) X(release_program) X(close_kernel) X(set_cache_config)    \
    X(launch) X(entry) X(launch_cooperative) X(suggest_threads) X(reserve_shared)                  \
    X(launch_with) X(settle_options) X(allocate_pinned) X(release_pinned) X(find_global)         \
    X(transfer_rows) X(inspect) X(begin_load) X(end_load) X(linear_entry)

#define KSTUB_CUDA_DECLARE_ENTRY(name) __typeof__(*kstub_cuda_backend.name) kstub_cuda_##name;
KSTUB_CUDA_SHARED_ENTRIES(KSTUB_CUDA_DECLARE_ENTRY)

/* The end of the table of a back end that has such a driver. */
#define KSTUB_CUDA_SET_ENTRY(name) .name = kstub_cuda_##name,
#define KSTUB_CUDA_SHARED_MEMBERS                                                                  \
    .aligns_params = true,                                                                         \
    .options = KSTUB_OPTION_CLUSTER | KSTUB_OPTION_ATTRIBUTES,                                     \
    .handle_name = "a CUDA handle",                                                                \
    .max_threads_name = "its __launch_bounds__",                                                   \
    KSTUB_CUDA_SHARED_ENTRIES(KSTUB_CUDA_SET_ENTRY)
/* clang-format on */

/* The other entries. */
KSTUB_CUDA_DECLARE_ENTRY(find)
KSTUB_CUDA_DECLARE_ENTRY(open)
KSTUB_CUDA_DECLARE_ENTRY(close)
KSTUB_CUDA_DECLARE_ENTRY(build_program)
KSTUB_CUDA_DECLARE_ENTRY(open_kernel)

#endif
