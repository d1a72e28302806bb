/* Making and freeing memory handles. */
#include "core.h"

#include <stdlib.h>

/* Shared by a handle, its slices and its textures, so that they can be freed in any order. */
struct kstub_allocation {
    atomic_long handles;
    uint64_t native;
};

/* The words of a handle's `reserved`, before KSTUB_MEM_TAG_. */
enum {
    ALLOCATION, /* its struct kstub_allocation *, or 0 if the memory is the caller's or empty */
    FLAGS
};

enum {
    IS_VIEW = 1, /* `native` came from create_view() */
    IS_CONST = 2
};

static struct kstub_allocation *allocation_of(const kstub_mem *memory)
{
    return (struct kstub_allocation *)(uintptr_t)memory->reserved[ALLOCATION];
}

struct kstub_allocation *kstub_allocation_hold(const kstub_mem *memory)
{
    struct kstub_allocation *allocation = allocation_of(memory);
    if (allocation)
        atomic_fetch_add(&allocation->handles, 1);
    return allocation;
}

kstub_status kstub_allocation_drop(kstub_device *device, struct kstub_allocation *allocation)
{
    if (!allocation || atomic_fetch_sub(&allocation->handles, 1) != 1)
        return KSTUB_OK;
    kstub_status status = device->backend->release(device, allocation->native);
    free(allocation);
    return status;
}

static bool holds_device(const kstub_mem *memory)
{
    return memory->reserved[ALLOCATION] || (memory->reserved[FLAGS] & IS_VIEW);
}

static void hand_out(kstub_mem *memory, kstub_device *device, uint64_t native, size_t size,
                     struct kstub_allocation *allocation, uint64_t flags)
{
    *memory = (kstub_mem){.native = native, .device = device, .bytes = size};
    memory->reserved[ALLOCATION] = (uintptr_t)allocation;
    memory->reserved[FLAGS] = flags;
    memory->reserved[KSTUB_MEM_TAG_] = kstub_device_tag(device);
    kstub_allocation_hold(memory);
    if (holds_device(memory))
        atomic_fetch_add(&device->resources[KSTUB_RESOURCE_MEMORY], 1);
}

kstub_mem kstub_mem_of_global(kstub_device *device, uint64_t native, size_t size, bool is_const)
{
    kstub_mem memory;
    hand_out(&memory, device, native, size, NULL, is_const ? IS_CONST : 0);
    return memory;
}

kstub_status kstub_mem_check_writable(const kstub_mem *memory, const char *what)
{
    if (!(memory->reserved[FLAGS] & IS_CONST))
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT,
                      "%s is a const variable, whose value the compiler may have built into the "
                      "kernels",
                      what);
}

kstub_status kstub_mem_size(int64_t count, size_t element_size, size_t *size)
{
    if (element_size == 0)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, "the element size is 0");
    if (count < 0)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, "the count is negative: %" PRId64, count);
    if ((uint64_t)count > (uint64_t)INT64_MAX / element_size)
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                          "the size of %" PRId64 " elements of %zu bytes overflows", count,
                          element_size);
    *size = (size_t)count * element_size;
    return KSTUB_OK;
}

kstub_status kstub_mem_check_range(const kstub_mem *memory, int64_t first, int64_t count,
                                   size_t element_size, size_t *size)
{
    KSTUB_TRY(kstub_mem_size(count, element_size, size));
    if (first < 0)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, "the start is negative: %" PRId64, first);
    uint64_t held = memory->bytes / element_size;
    if ((uint64_t)first + (uint64_t)count <= held)
        return KSTUB_OK;
    const char *unit = element_size == 1 ? "bytes" : "elements";
    if (first == 0)
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                          "%" PRId64 " %s don't fit in memory that holds %" PRIu64, count, unit,
                          held);
    return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                      "%" PRId64 " %s from %" PRId64 " on don't fit in memory that holds %" PRIu64,
                      count, unit, first, held);
}

kstub_status kstub_mem_alloc(kstub_device *device, kstub_mem *memory, int64_t count,
                             size_t element_size)
{
    size_t size;
    KSTUB_REQUIRE_OUTPUT(memory);
    KSTUB_TRY(kstub_device_check(device));
    KSTUB_TRY(kstub_mem_size(count, element_size, &size));
    if (size == 0) {
        hand_out(memory, device, 0, 0, NULL, 0);
        return KSTUB_OK;
    }
    struct kstub_allocation *allocation = calloc(1, sizeof *allocation);
    if (!allocation)
        return kstub_fail_no_memory();
    kstub_status status = device->backend->allocate(device, size, &allocation->native);
    if (status != KSTUB_OK) {
        free(allocation);
        return kstub_prefixed(status, "can't allocate %zu bytes on %s", size,
                              device->info.selector);
    }
    hand_out(memory, device, allocation->native, size, allocation, 0);
    return KSTUB_OK; /* NOLINT(clang-analyzer-unix.Malloc): the handle holds it, as an integer */
}

kstub_status kstub_mem_free(kstub_mem *memory)
{
    if (!memory)
        return KSTUB_OK;
    kstub_mem old = *memory;
    *memory = (kstub_mem){0};
    if (!holds_device(&old))
        return KSTUB_OK;
    kstub_device *device = old.device;
    KSTUB_TRY(kstub_device_check(device));
    kstub_status status = KSTUB_OK;
    if (old.reserved[FLAGS] & IS_VIEW)
        status = device->backend->release(device, old.native);
    status = kstub_latest_failure(status, kstub_allocation_drop(device, allocation_of(&old)));
    atomic_fetch_sub(&device->resources[KSTUB_RESOURCE_MEMORY], 1);
    return status;
}

kstub_status kstub_mem_slice(kstub_mem *part, const kstub_mem *memory, int64_t first, int64_t count,
                             size_t element_size)
{
    KSTUB_REQUIRE(part);
    if (part == memory)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT,
                          "a slice needs a handle of its own, or the whole could never be freed");
    *part = (kstub_mem){0};
    KSTUB_REQUIRE(memory);
    if (memory->bytes == KSTUB_UNKNOWN_BYTES)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT,
                          "borrowed memory has no device to slice it on; use kstub_wrap()");
    kstub_device *device = memory->device;
    size_t size;
    KSTUB_TRY(kstub_device_check_same(device, device, "the memory"));
    KSTUB_TRY(kstub_device_check(device));
    KSTUB_TRY(kstub_mem_check_range(memory, first, count, element_size, &size));

    struct kstub_location start = {memory->native, (size_t)first * element_size};
    if (size == 0) {
        hand_out(part, device, 0, 0, NULL, 0);
        return KSTUB_OK;
    }
    uint64_t native = start.native + start.offset;
    KSTUB_TRY(KSTUB_CALL_OPTIONAL(device, create_view, device, start, size, &native));
    hand_out(part, device, native, size, allocation_of(memory),
             (device->backend->create_view ? IS_VIEW : 0) | (memory->reserved[FLAGS] & IS_CONST));
    return KSTUB_OK;
}

kstub_status kstub_mem_wrap(kstub_device *device, kstub_mem *memory, kstub_backend backend,
                            uint64_t native, int64_t count, size_t element_size)
{
    size_t size;
    KSTUB_REQUIRE_OUTPUT(memory);
    KSTUB_TRY(kstub_device_check(device));
    if (backend == KSTUB_BACKEND_NONE || backend != device->backend->wraps)
        KSTUB_TRY(kstub_device_check_backend(device, backend));
    KSTUB_TRY(kstub_mem_size(count, element_size, &size));
    if (!native && size > 0)
        return kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT,
                          "a null pointer can't be wrapped as %" PRId64 " elements", count);
    if (native)
        KSTUB_TRY(KSTUB_CALL_OPTIONAL(device, check_wrapped, device, native, size));
    hand_out(memory, device, native, size, NULL, 0);
    return KSTUB_OK;
}
