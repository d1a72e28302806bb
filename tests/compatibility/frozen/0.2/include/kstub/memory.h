/* Device memory. `memory` points at a handle, typed (kstub_mem_f32) or not (kstub_mem), which is a
 * small value that the caller stores. Counts are in elements, and every range is checked.
 *
 * A host pointer of another element type fails to compile; char and long long count as their
 * fixed-width twins, and cl_float4 and its kin as our vectors. The _bytes forms take any handle and
 * any pointer. Each macro evaluates its arguments once, and yields a kstub_status. */
#ifndef KSTUB_MEMORY_H
#define KSTUB_MEMORY_H

#include <kstub/borrow.h>
#include <kstub/device.h>
#include <kstub/stream.h>
#include <kstub/type_checks.h>

KSTUB_BEGIN_DECLS

/* A count of 0 gives a valid, empty handle. On failure the handle is zeroed. */
#define kstub_alloc(device, memory, count)                                                         \
    kstub_mem_alloc(device, KSTUB_RAW_(memory), count, sizeof *(memory)->element)
#define kstub_alloc_bytes(device, memory, size)                                                    \
    kstub_mem_alloc(device, KSTUB_RAW_(memory), kstub_byte_count_(size), 1)

/* Zeroes the handle; one that is zeroed already is fine. Memory is released when its handle and all
 * slices of it have been freed, in any order. Wrapped memory never is. */
#define kstub_free(memory) kstub_mem_free(KSTUB_RAW_(memory))

/* Makes `part` a handle to `count` elements of `memory`, from `first` on. On OpenCL they must start
 * at a multiple of the device's base address alignment. */
#define kstub_slice(part, memory, first, count)                                                    \
    (KSTUB_CHECK_SAME_ELEMENT_(part, memory),                                                      \
     kstub_mem_slice(KSTUB_RAW_(part), KSTUB_CONST_RAW_(memory), first, count,                     \
                     sizeof *(memory)->element))
#define kstub_slice_bytes(part, memory, offset, size)                                              \
    kstub_mem_slice(KSTUB_RAW_(part), KSTUB_CONST_RAW_(memory), kstub_byte_count_(offset),         \
                    kstub_byte_count_(size), 1)

/* A handle to the caller's own CUdeviceptr or cl_mem, or, on the host device, pointer. The caller
 * keeps the memory alive. The handle holds nothing, so freeing it is optional. */
#define kstub_wrap(device, memory, native, count)                                                  \
    kstub_mem_wrap(device, KSTUB_RAW_(memory), KSTUB_BACKEND_OF_(native),                          \
                   kstub_native_of_(kstub_borrow(kstub_mem_u8, native)), count,                    \
                   sizeof *(memory)->element)
#define kstub_wrap_host(device, memory, host, count)                                               \
    (KSTUB_CHECK_HOST_(memory, host),                                                              \
     kstub_mem_wrap(device, KSTUB_RAW_(memory), KSTUB_BACKEND_HOST, (uintptr_t)(host), count,      \
                    sizeof *(memory)->element))

/* These follow the stream's earlier work, and return with the host memory free to use. */
#define kstub_upload(stream, memory, host, count) KSTUB_UPLOAD_(stream, memory, host, count, true)
#define kstub_download(stream, host, memory, count)                                                \
    KSTUB_DOWNLOAD_(stream, host, memory, count, true)
#define kstub_upload_bytes(stream, memory, host, size)                                             \
    kstub_mem_upload(stream, KSTUB_RAW_(memory), host, kstub_byte_count_(size), 1, true)
#define kstub_download_bytes(stream, host, memory, size)                                           \
    kstub_mem_download(stream, host, KSTUB_CONST_RAW_(memory), kstub_byte_count_(size), 1, true)

/* These may return at once. Leave the host memory alone until the stream has got past them. A GPU's
 * driver overlaps them with other work only if that memory is from kstub_pinned_alloc(). */
#define kstub_upload_async(stream, memory, host, count)                                            \
    KSTUB_UPLOAD_(stream, memory, host, count, false)
#define kstub_download_async(stream, host, memory, count)                                          \
    KSTUB_DOWNLOAD_(stream, host, memory, count, false)
#define kstub_upload_bytes_async(stream, memory, host, size)                                       \
    kstub_mem_upload(stream, KSTUB_RAW_(memory), host, kstub_byte_count_(size), 1, false)
#define kstub_download_bytes_async(stream, host, memory, size)                                     \
    kstub_mem_download(stream, host, KSTUB_CONST_RAW_(memory), kstub_byte_count_(size), 1, false)

/* Queues a copy within one device. Two ranges that overlap are refused. */
#define kstub_copy(stream, to, from, count)                                                        \
    (KSTUB_CHECK_SAME_ELEMENT_(to, from),                                                          \
     kstub_mem_copy(stream, KSTUB_RAW_(to), KSTUB_CONST_RAW_(from), count, sizeof *(to)->element))
#define kstub_copy_bytes(stream, to, from, size)                                                   \
    kstub_mem_copy(stream, KSTUB_RAW_(to), KSTUB_CONST_RAW_(from), kstub_byte_count_(size), 1)

/* Queues setting `count` elements to `*value`, which is free to use on return. Unless the value
 * repeats every 1, 2 or 4 bytes, the call first waits for the stream. */
#define kstub_fill(stream, memory, value, count)                                                   \
    (KSTUB_CHECK_HOST_(memory, value),                                                             \
     kstub_mem_fill(stream, KSTUB_RAW_(memory), value, count, sizeof *(memory)->element))
#define kstub_fill_bytes(stream, memory, byte, size)                                               \
    kstub_fill_bytes_(stream, KSTUB_RAW_(memory), byte, size)

/* Sets `*pointer` to page-locked host memory for `count` elements of its type, which the device can
 * copy while the program goes on. Where that makes no difference, it is ordinary memory. A count of
 * 0 and a failure give NULL. */
#define kstub_pinned_alloc(device, pointer, count)                                                 \
    kstub_mem_alloc_pinned(device, pointer, count, sizeof **(pointer))

/* Wait for the copies that use it first. NULL is fine, and any other pointer that this device
 * didn't give is refused. */
KSTUB_API kstub_status kstub_pinned_free(kstub_device *device, void *pointer);

/* What the macros call; also for element sizes that are known only at run time. */
KSTUB_API kstub_status kstub_mem_alloc(kstub_device *device, kstub_mem *memory, int64_t count,
                                       size_t element_size);
KSTUB_API kstub_status kstub_mem_alloc_pinned(kstub_device *device, void *pointer_address,
                                              int64_t count, size_t element_size);
KSTUB_API kstub_status kstub_mem_free(kstub_mem *memory);
KSTUB_API kstub_status kstub_mem_slice(kstub_mem *part, const kstub_mem *memory, int64_t first,
                                       int64_t count, size_t element_size);
KSTUB_API kstub_status kstub_mem_wrap(kstub_device *device, kstub_mem *memory,
                                      kstub_backend backend, uint64_t native, int64_t count,
                                      size_t element_size);
KSTUB_API kstub_status kstub_mem_upload(const kstub_stream *stream, kstub_mem *memory,
                                        const void *host, int64_t count, size_t element_size,
                                        bool wait);
KSTUB_API kstub_status kstub_mem_download(const kstub_stream *stream, void *host,
                                          const kstub_mem *memory, int64_t count,
                                          size_t element_size, bool wait);
KSTUB_API kstub_status kstub_mem_copy(const kstub_stream *stream, kstub_mem *to,
                                      const kstub_mem *from, int64_t count, size_t element_size);
KSTUB_API kstub_status kstub_mem_fill(const kstub_stream *stream, kstub_mem *memory,
                                      const void *value, int64_t count, size_t element_size);

#define KSTUB_UPLOAD_(stream, memory, host, count, wait)                                           \
    (KSTUB_CHECK_HOST_(memory, host),                                                              \
     kstub_mem_upload(stream, KSTUB_RAW_(memory), host, count, sizeof *(memory)->element, wait))
#define KSTUB_DOWNLOAD_(stream, host, memory, count, wait)                                         \
    (KSTUB_CHECK_HOST_(memory, host), KSTUB_CHECK_WRITABLE_(host),                                 \
     kstub_mem_download(stream, host, KSTUB_CONST_RAW_(memory), count, sizeof *(memory)->element,  \
                        wait))

#ifdef __cplusplus
extern "C++" {
char (&kstub_backend_tag_(unsigned long long))[KSTUB_BACKEND_CUDA];
char (&kstub_backend_tag_(struct _cl_mem *))[KSTUB_BACKEND_OPENCL];
}
#define KSTUB_BACKEND_OF_(native) static_cast<kstub_backend>(sizeof(kstub_backend_tag_(native)))
#else
#define KSTUB_BACKEND_OF_(native)                                                                  \
    _Generic((native),                                                                             \
        unsigned long long: KSTUB_BACKEND_CUDA,                                                    \
        struct _cl_mem *: KSTUB_BACKEND_OPENCL)
#endif

KSTUB_INLINE uint64_t kstub_native_of_(const void *memory)
{
    return kstub_const_raw_(memory)->native;
}

/* A size too large for any memory stays too large. */
KSTUB_INLINE int64_t kstub_byte_count_(size_t size)
{
    return size < (size_t)INT64_MAX ? (int64_t)size : INT64_MAX;
}

KSTUB_INLINE kstub_status kstub_fill_bytes_(const kstub_stream *stream, kstub_mem *memory,
                                            uint8_t byte, size_t size)
{
    return kstub_mem_fill(stream, memory, &byte, kstub_byte_count_(size), 1);
}

KSTUB_END_DECLS

#endif
