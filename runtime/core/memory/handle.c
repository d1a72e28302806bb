/* Making and freeing memory handles. */
#include "mapping.h"
#include "validation/validation.h"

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
    IS_CONST = 2,
    SERIAL_SHIFT = 8 /* the rest of the word is kstub_mem_serial() */
};

uint64_t kstub_mem_serial(const kstub_mem *memory)
{
    return memory->reserved[FLAGS] >> SERIAL_SHIFT;
}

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

/* For a handle that holds its device. */
static kstub_status release(const kstub_mem *memory)
{
    kstub_device *device = memory->device;
    kstub_status status = KSTUB_OK;
    if (memory->reserved[FLAGS] & IS_VIEW)
        status = device->backend->release(device, memory->native);
    status = kstub_latest_failure(status, kstub_allocation_drop(device, allocation_of(memory)));
    atomic_fetch_sub(&device->resources[KSTUB_RESOURCE_MEMORY], 1);
    return status;
}

static kstub_mem handle_of(kstub_device *device, uint64_t native, size_t size, uint64_t flags)
{
    return (kstub_mem){.native = native,
                       .device = device,
                       .bytes = size,
                       .reserved = {[FLAGS] = flags, [KSTUB_MEM_TAG_] = kstub_device_tag(device)}};
}

/* Gives a new handle its allocation, and if it then holds the device, its own serial number. On
 * failure it releases what the handle held. */
static kstub_status hand_out(kstub_mem *memory, kstub_mem handle,
                             struct kstub_allocation *allocation)
{
    kstub_device *device = handle.device;
    handle.reserved[ALLOCATION] = (uintptr_t)allocation;
    if (holds_device(&handle)) {
        uint64_t serial;
        kstub_allocation_hold(&handle);
        atomic_fetch_add(&device->resources[KSTUB_RESOURCE_MEMORY], 1);
        if (kstub_serial_issue(&serial) != KSTUB_OK) {
            release(&handle);
            return kstub_fail_no_memory();
        }
        handle.reserved[FLAGS] =
            (handle.reserved[FLAGS] & (IS_VIEW | IS_CONST)) | serial << SERIAL_SHIFT;
    }
    *memory = handle;
    return KSTUB_OK;
}

kstub_mem kstub_mem_of_global(const kstub_module *module, uint64_t native, size_t size,
                              bool is_const)
{
    return handle_of(module->device, native, size,
                     (is_const ? IS_CONST : 0) | module->serial << SERIAL_SHIFT);
}

kstub_status kstub_mem_check_usable(const kstub_device *device, const kstub_mem *memory,
                                    const char *what)
{
    if (memory->bytes == KSTUB_UNKNOWN_BYTES)
        return KSTUB_OK;
    KSTUB_TRY(kstub_device_check_context(device, memory->device, what));
    return kstub_serial_check(device, kstub_mem_serial(memory), what);
}

kstub_status kstub_mem_check_writable(const kstub_mem *memory, const char *what)
{
    if (!(memory->reserved[FLAGS] & IS_CONST))
        return KSTUB_OK;
    return kstub_refuse("%s is a const variable, whose value the compiler may have built into the "
                        "kernels",
                        what);
}

kstub_status kstub_mem_size(int64_t count, size_t element_size, size_t *size)
{
    if (element_size == 0)
        return kstub_refuse("the element size is 0");
    if (count < 0)
        return kstub_refuse("the count is negative: %" PRId64, count);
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
        return kstub_refuse("the start is negative: %" PRId64, first);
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
    if (size == 0)
        return hand_out(memory, handle_of(device, 0, 0, 0), NULL);
    struct kstub_allocation *allocation = calloc(1, sizeof *allocation);
    if (!allocation)
        return kstub_fail_no_memory();
    kstub_status status = device->backend->allocate(device, size, &allocation->native);
    if (status != KSTUB_OK) {
        free(allocation);
        return kstub_prefixed(status, "can't allocate %zu bytes on %s", size,
                              device->info.selector);
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the handle holds it, as an integer */
    return hand_out(memory, handle_of(device, allocation->native, size, 0), allocation);
}

kstub_status kstub_mem_free(kstub_mem *memory)
{
    if (!memory)
        return KSTUB_OK;
    kstub_mem old = *memory;
    if (kstub_is_mapped(&old))
        return kstub_fail(KSTUB_ERROR_BUSY, "can't free memory that is mapped; unmap it first");
    *memory = (kstub_mem){0};
    if (!holds_device(&old))
        return KSTUB_OK;
    KSTUB_TRY(kstub_device_check(old.device));
    if (!kstub_serial_retire(kstub_mem_serial(&old)))
        return kstub_refuse_freed("the memory");
    return release(&old);
}

kstub_status kstub_mem_slice(kstub_mem *part, const kstub_mem *memory, int64_t first, int64_t count,
                             size_t element_size)
{
    KSTUB_REQUIRE(part);
    if (part == memory)
        return kstub_refuse("a slice needs a handle of its own, or the whole could never be freed");
    *part = (kstub_mem){0};
    KSTUB_REQUIRE(memory);
    if (memory->bytes == KSTUB_UNKNOWN_BYTES)
        return kstub_refuse("borrowed memory has no device to slice it on; use kstub_wrap()");
    kstub_device *device = memory->device;
    size_t size;
    KSTUB_TRY(kstub_device_check_owner(device, "the memory"));
    KSTUB_TRY(kstub_mem_check_usable(device, memory, "the memory"));
    KSTUB_TRY(kstub_mem_check_range(memory, first, count, element_size, &size));

    struct kstub_location start = {memory->native, (size_t)first * element_size};
    if (size == 0)
        return hand_out(part, handle_of(device, 0, 0, 0), NULL);
    uint64_t native = start.native + start.offset;
    KSTUB_TRY(KSTUB_CALL_OPTIONAL(device, create_view, device, start, size, &native));
    uint64_t flags = memory->reserved[FLAGS] | (kstub_has_addresses(device) ? 0 : IS_VIEW);
    return hand_out(part, handle_of(device, native, size, flags), allocation_of(memory));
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
        return kstub_refuse("a null pointer can't be wrapped as %" PRId64 " elements", count);
    if (native)
        KSTUB_TRY(KSTUB_CALL_OPTIONAL(device, check_wrapped, device, native, size));
    return hand_out(memory, handle_of(device, native, size, 0), NULL);
}
