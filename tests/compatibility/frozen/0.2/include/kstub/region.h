/* Transfers of a part of some memory, and mapping. A part may start at any element, so no slice is
 * needed. What <kstub/memory.h> says of types, ranges and waiting holds here too. */
#ifndef KSTUB_REGION_H
#define KSTUB_REGION_H

#include <kstub/access.h>
#include <kstub/memory.h>

KSTUB_BEGIN_DECLS

/* Where a rectangle lies in memory that is taken as rows. All three count elements. */
typedef struct kstub_place {
    int64_t x, y;
    int64_t pitch; /* from one row to the next; 0 stands for the rectangle's width */
} kstub_place;

typedef struct kstub_rect {
    int64_t width, height; /* in elements and rows; with 0 for either, nothing is transferred */
    kstub_place to, from;
    uint64_t reserved[4];
} kstub_rect;

/* `first` is an index into the memory before it. */
#define kstub_upload_at(stream, memory, first, host, count)                                        \
    (KSTUB_CHECK_HOST_(memory, host),                                                              \
     kstub_upload_at_(stream, KSTUB_RAW_(memory), first, host, count, sizeof *(memory)->element))
#define kstub_download_at(stream, host, memory, first, count)                                      \
    (KSTUB_CHECK_HOST_(memory, host), KSTUB_CHECK_WRITABLE_(host),                                 \
     kstub_download_at_(stream, host, KSTUB_CONST_RAW_(memory), first, count,                      \
                        sizeof *(memory)->element))
#define kstub_copy_at(stream, to, to_first, from, from_first, count)                               \
    (KSTUB_CHECK_SAME_ELEMENT_(to, from),                                                          \
     kstub_copy_at_(stream, KSTUB_RAW_(to), to_first, KSTUB_CONST_RAW_(from), from_first, count,   \
                    sizeof *(to)->element))

/* The last argument points at a kstub_rect. The two rectangles of a copy may lie in one buffer, but
 * may not have an element in common. */
#define kstub_upload_rect(stream, memory, host, ...)                                               \
    KSTUB_UPLOAD_RECT_(stream, memory, host, true, __VA_ARGS__)
#define kstub_upload_rect_async(stream, memory, host, ...)                                         \
    KSTUB_UPLOAD_RECT_(stream, memory, host, false, __VA_ARGS__)
#define kstub_download_rect(stream, host, memory, ...)                                             \
    KSTUB_DOWNLOAD_RECT_(stream, host, memory, true, __VA_ARGS__)
#define kstub_download_rect_async(stream, host, memory, ...)                                       \
    KSTUB_DOWNLOAD_RECT_(stream, host, memory, false, __VA_ARGS__)
#define kstub_copy_rect(stream, to, from, ...)                                                     \
    (KSTUB_CHECK_SAME_ELEMENT_(to, from),                                                          \
     kstub_mem_copy_rect(stream, KSTUB_RAW_(to), KSTUB_CONST_RAW_(from), __VA_ARGS__,              \
                         sizeof *(to)->element))

/* Waits for the stream, and sets `*pointer` to `count` elements of the memory, from `first` on.
 * With KSTUB_ACCESS_WRITE they start undefined, so write them all. A count of 0 and a failure give
 * NULL. Until they are unmapped, no other call may write them, or read them if the mapping can
 * write. */
#define kstub_map(stream, pointer, memory, first, count, access)                                   \
    (KSTUB_CHECK_HOST_(memory, *(pointer)),                                                        \
     kstub_mem_map(stream, pointer, KSTUB_CONST_RAW_(memory), first, count,                        \
                   sizeof *(memory)->element, access))

/* Returns when the memory has what was written. NULL is fine, and any other pointer that
 * kstub_map() didn't give for this handle is refused. */
#define kstub_unmap(stream, pointer, memory)                                                       \
    kstub_mem_unmap(stream, pointer, KSTUB_CONST_RAW_(memory))

/* What the macros call; also for element sizes that are known only at run time. */
KSTUB_API kstub_status kstub_mem_upload_rect(const kstub_stream *stream, kstub_mem *memory,
                                             const void *host, const kstub_rect *rect,
                                             size_t element_size, bool wait);
KSTUB_API kstub_status kstub_mem_download_rect(const kstub_stream *stream, void *host,
                                               const kstub_mem *memory, const kstub_rect *rect,
                                               size_t element_size, bool wait);
KSTUB_API kstub_status kstub_mem_copy_rect(const kstub_stream *stream, kstub_mem *to,
                                           const kstub_mem *from, const kstub_rect *rect,
                                           size_t element_size);
KSTUB_API kstub_status kstub_mem_map(const kstub_stream *stream, void *pointer_address,
                                     const kstub_mem *memory, int64_t first, int64_t count,
                                     size_t element_size, kstub_access access);
KSTUB_API kstub_status kstub_mem_unmap(const kstub_stream *stream, const void *pointer,
                                       const kstub_mem *memory);

#define KSTUB_UPLOAD_RECT_(stream, memory, host, wait, ...)                                        \
    (KSTUB_CHECK_HOST_(memory, host),                                                              \
     kstub_mem_upload_rect(stream, KSTUB_RAW_(memory), host, __VA_ARGS__,                          \
                           sizeof *(memory)->element, wait))
#define KSTUB_DOWNLOAD_RECT_(stream, host, memory, wait, ...)                                      \
    (KSTUB_CHECK_HOST_(memory, host), KSTUB_CHECK_WRITABLE_(host),                                 \
     kstub_mem_download_rect(stream, host, KSTUB_CONST_RAW_(memory), __VA_ARGS__,                  \
                             sizeof *(memory)->element, wait))

KSTUB_INLINE kstub_rect kstub_row_(int64_t to_first, int64_t from_first, int64_t count)
{
    kstub_rect row = {count, 1, {to_first, 0, 0}, {from_first, 0, 0}, {0}};
    return row;
}

KSTUB_INLINE kstub_status kstub_upload_at_(const kstub_stream *stream, kstub_mem *memory,
                                           int64_t first, const void *host, int64_t count,
                                           size_t element_size)
{
    kstub_rect row = kstub_row_(first, 0, count);
    return kstub_mem_upload_rect(stream, memory, host, &row, element_size, true);
}

KSTUB_INLINE kstub_status kstub_download_at_(const kstub_stream *stream, void *host,
                                             const kstub_mem *memory, int64_t first, int64_t count,
                                             size_t element_size)
{
    kstub_rect row = kstub_row_(0, first, count);
    return kstub_mem_download_rect(stream, host, memory, &row, element_size, true);
}

KSTUB_INLINE kstub_status kstub_copy_at_(const kstub_stream *stream, kstub_mem *to,
                                         int64_t to_first, const kstub_mem *from,
                                         int64_t from_first, int64_t count, size_t element_size)
{
    kstub_rect row = kstub_row_(to_first, from_first, count);
    return kstub_mem_copy_rect(stream, to, from, &row, element_size);
}

KSTUB_END_DECLS

#endif
