/* Devices. To use a context that you already have, see cuda_interop.h and opencl_interop.h. */
#ifndef KSTUB_DEVICE_H
#define KSTUB_DEVICE_H

#include <kstub/shape.h>
#include <kstub/status.h>
#include <kstub/types.h>

KSTUB_BEGIN_DECLS

typedef enum kstub_backend {
    KSTUB_BACKEND_NONE = 0, /* in a zeroed kstub_device_info */
    KSTUB_BACKEND_CUDA = 1,
    KSTUB_BACKEND_OPENCL = 2,
    KSTUB_BACKEND_HOST = 3,
    KSTUB_BACKEND_EMULATOR = 4
} kstub_backend;

/* A limit that the device doesn't have is INT64_MAX. */
typedef struct kstub_device_info {
    kstub_backend backend;
    char selector[28]; /* such as "opencl:1"; only "opencl" for a borrowed device */
    char name[256];
    int64_t compute_units;
    int64_t max_threads; /* in one block */
    kstub_dim3 max_block;
    kstub_dim3 max_grid;
    int64_t max_shared_bytes; /* for one block, static and dynamic together */
    int64_t max_param_bytes;  /* for one kernel */
    uint64_t reserved[8];
} kstub_device_info;

/* Finds a driver function by the name that its library exports, as dlsym does: "cuMemAlloc_v2".
 * It is called only while a device is being wrapped. Returning NULL leaves the symbol to the
 * driver's library. */
typedef void *(*kstub_resolver)(void *user, const char *symbol);

/* Opens the first device that works from a list such as "cuda,opencl:1,host". NULL means the
 * environment variable KSTUB_DEVICE, or else "cuda,opencl,host". On failure `*device` is NULL, and
 * the message says what was tried. */
KSTUB_API kstub_status kstub_device_open(const char *selector, kstub_device **device);

/* Opens the first device that works and that a module has code for. `backends` is NAME_backends().
 * If KSTUB_DEVICE is set, its entries are tried instead, less those that the module has no code
 * for. On failure `*device` is NULL, and the message says what was tried. */
KSTUB_API kstub_status kstub_device_open_for(const char *backends, kstub_device **device);

/* Refused, with KSTUB_ERROR_BUSY, while the device has modules, memory, pinned memory, mappings,
 * textures, images, samplers, streams or events that the library made. After any other result it is
 * gone. NULL is fine. */
KSTUB_API kstub_status kstub_device_close(kstub_device *device);

/* Waits for the work on all its streams. OpenCL can't see those from kstub_opencl_stream_wrap(). */
KSTUB_API kstub_status kstub_device_sync(kstub_device *device);

/* Turns validation on or off for later calls. It starts on if KSTUB_VALIDATE=1. It adds the checks
 * that need a query of the driver, or that could refuse a launch which happens to work. */
KSTUB_API kstub_status kstub_validate_enable(kstub_device *device, bool enabled);

/* Lasts as long as the device does. NULL for NULL. */
KSTUB_API const kstub_device_info *kstub_device_get_info(const kstub_device *device);

/* Describes up to `capacity` of this machine's devices, and counts them all in `*count`. The
 * emulator is among them only if KSTUB_DEVICE names it. */
KSTUB_API kstub_status kstub_device_list(kstub_device_info *devices, size_t capacity,
                                         size_t *count);

KSTUB_END_DECLS

#endif
