/* What the core's files share with each other and with the back ends' interop functions. */
#ifndef RUNTIME_CORE_H
#define RUNTIME_CORE_H

#include "backend.h"

/* Refuses a pointer parameter that is NULL, by name. */
#define KSTUB_REQUIRE(pointer)                                                                     \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return kstub_refuse("%s: '%s' is NULL", __func__, #pointer);                           \
    } while (0)

/* Likewise for where a result goes, which it zeroes so that a failure leaves nothing stale. */
#define KSTUB_REQUIRE_OUTPUT(pointer)                                                              \
    do {                                                                                           \
        KSTUB_REQUIRE(pointer);                                                                    \
        *(pointer) = (__typeof__(*(pointer))){0};                                                  \
    } while (0)

/* Refuses options that have a count, but no list. */
static inline kstub_status kstub_list_check(const void *items, size_t count, const char *name,
                                            const char *count_name)
{
    if (count > 0 && !items)
        return kstub_refuse("'%s' is set, but not '%s'", count_name, name);
    return KSTUB_OK;
}

/* Calls an optional entry of the device's back end. */
#define KSTUB_CALL_OPTIONAL(device, entry, ...)                                                    \
    ((device)->backend->entry ? (device)->backend->entry(__VA_ARGS__) : KSTUB_OK)

/* Has the back end open a device, and lists it as open. `index` is -1 if it's borrowed. */
kstub_status kstub_device_create(const struct kstub_backend_table *backend, int index,
                                 const void *options, kstub_device **device);

extern const char *const kstub_resource_nouns[KSTUB_RESOURCE_COUNT];

/* Whether an environment variable is set, to anything but "" or "0". */
bool kstub_switch_is_on(const char *variable);

void kstub_device_watch(kstub_device *device, enum kstub_watcher watcher, bool enabled);

/* Wrapped memory and streams don't keep a device open, so they may point at one that is gone. */
bool kstub_device_is_open(const kstub_device *device);
kstub_status kstub_device_check(const kstub_device *device);

/* Also refuses a device of another back end. */
kstub_status kstub_device_check_backend(const kstub_device *device, kstub_backend backend);
bool kstub_device_has_backend(const kstub_device *device, kstub_backend backend);

/* Refuses `what`, which has the device `found`, unless that is `expected`, or one of the two wraps
 * the other's context. Two that were opened never share, whatever their driver would allow. The
 * second also requires one processor, since an OpenCL context may have several. */
kstub_status kstub_device_check_context(const kstub_device *expected, const kstub_device *found,
                                        const char *what);
kstub_status kstub_device_check_same(const kstub_device *expected, const kstub_device *found,
                                     const char *what);

/* The same rule for stubs: a device shares with those whose tag is one of its two sharers. */
uint64_t kstub_device_tag(const kstub_device *device);
void kstub_device_list_sharers(const kstub_device *device, uint64_t sharers[2]);

/* What the device's native handles are unique within: its context, or else itself. */
static inline uintptr_t kstub_device_scope(const kstub_device *device)
{
    return (uintptr_t)(device->context ? device->context : device);
}

/* Refuses `what`, a handle that names `device`, if it is zeroed or the device has been closed. */
kstub_status kstub_device_check_owner(const kstub_device *device, const char *what);
kstub_status kstub_refuse_zeroed(const char *what);

/* Says why `what` can't be used, for a `found` that isn't `expected`. */
kstub_status kstub_device_refuse_other(const kstub_device *expected, const kstub_device *found,
                                       const char *what);

/* Of device number `index`, without opening it. */
kstub_status kstub_device_describe(const struct kstub_backend_table *backend, int index,
                                   kstub_device_info *info);

/* The object for `stream`, which must be the device's, or for its default stream. */
kstub_status kstub_stream_resolve(kstub_device *device, const kstub_stream *stream,
                                  struct kstub_queue *queue);

/* The same for work that any device in the context can do. The queue has the stream's device. */
kstub_status kstub_stream_resolve_in_context(kstub_device *device, const kstub_stream *stream,
                                             struct kstub_queue *queue);

/* The size of `count` elements, which must not be negative or overflow. */
kstub_status kstub_mem_size(int64_t count, size_t element_size, size_t *size);

/* The size of `count` elements from `first` on, which `memory` must hold. */
kstub_status kstub_mem_check_range(const kstub_mem *memory, int64_t first, int64_t count,
                                   size_t element_size, size_t *size);

/* A handle to a module's variable. It holds nothing, as one to wrapped memory doesn't. */
kstub_mem kstub_mem_of_global(const kstub_module *module, uint64_t native, size_t size,
                              bool is_const);

/* That of the handle or of its module, or 0 if the memory is the caller's. */
uint64_t kstub_mem_serial(const kstub_mem *memory);

/* Refuses `what`, which is memory that a call on `device` uses, unless it is borrowed or the
 * device's to use. */
kstub_status kstub_mem_check_usable(const kstub_device *device, const kstub_mem *memory,
                                    const char *what);

static inline kstub_status kstub_access_check(kstub_access access)
{
    return (unsigned)access <= KSTUB_ACCESS_WRITE
               ? KSTUB_OK
               : kstub_refuse("%d is no kstub_access", (int)access);
}

/* Whether the device's memory handles are addresses, and not objects of the driver's. */
static inline bool kstub_has_addresses(const kstub_device *device)
{
    return !device->backend->create_view;
}

/* How many bytes two ranges have in common. */
uint64_t kstub_overlap(struct kstub_location a, uint64_t a_size, struct kstub_location b,
                       uint64_t b_size);

/* The second adds what the back end knows of a handle. */
struct kstub_memory_facts kstub_facts_of_address(uint64_t address);
kstub_status kstub_mem_inspect(kstub_device *device, uint64_t native,
                               struct kstub_memory_facts *facts);

/* Refuses `what` as a destination if it is a const variable, or a slice of one. */
kstub_status kstub_mem_check_writable(const kstub_mem *memory, const char *what);

/* Keeps the memory behind a handle alive after the handle is freed. NULL, which is fine to drop, if
 * the memory isn't the library's. */
struct kstub_allocation *kstub_allocation_hold(const kstub_mem *memory);
kstub_status kstub_allocation_drop(kstub_device *device, struct kstub_allocation *allocation);

/* The source's code that the back end likes best, or NULL. */
const kstub_code_row *kstub_source_find_code(const kstub_source_row *source,
                                             const struct kstub_backend_table *backend);

/* Fails with KSTUB_ERROR_NOT_FOUND, for a kernel that has no code for its device. */
kstub_status kstub_kernel_refuse_no_code(const kstub_kernel *kernel);

kstub_status kstub_module_refuse_abi(uint32_t abi);

/* Whether the source is embedded, was given to the load, or is linked in. */
bool kstub_program_has_code(const kstub_module *module, const struct kstub_program *program);

/* Builds a source that has code, unless that has been done. The caller holds its lock. */
kstub_status kstub_program_build(kstub_module *module, struct kstub_program *program);

/* Builds the kernel's source and opens the kernel, unless that has been done. */
kstub_status kstub_kernel_open(kstub_kernel *kernel);

/* Opens the kernel and gives its handle, if it is on that back end; else NULL. */
void *kstub_kernel_native(kstub_kernel *kernel, kstub_backend backend);

/* Checks a request against the kernel's limits, and chooses its block if the back end needs one. */
kstub_status kstub_launch_admit(kstub_kernel *kernel, struct kstub_full_request *launch);

/* Yields `status`, and names the kernel in the message if a back end's launch has failed. */
static inline kstub_status kstub_launch_result(const kstub_kernel *kernel, kstub_status status)
{
    return kstub_prefixed(status, "can't launch kernel '%s'", kernel->row->name);
}

/* A memory argument of a launch: its handle, or NULL if only the native value is known. */
const kstub_mem *kstub_lent_handle(const void *address);

/* Says that memory holds fewer elements than an extent() needs. `held` is -1 for NULL. */
void kstub_word_extent(const char *param, const char *text, int64_t wanted, int64_t held);

static inline kstub_dim3 kstub_dim3_from(const uint32_t sizes[3])
{
    return kstub_dim3_of(sizes[0], sizes[1], sizes[2]);
}

/* For a cluster that is set: an axis that is 0 counts as 1. */
static inline kstub_dim3 kstub_cluster_complete(kstub_dim3 cluster)
{
    return kstub_dim3_of(cluster.x ?: 1, cluster.y ?: 1, cluster.z ?: 1);
}

/* For a kstub_dim3 in a message. */
#define DIM3_FORMAT "%" PRId64 " x %" PRId64 " x %" PRId64
#define DIM3_VALUES(dim) (dim).x, (dim).y, (dim).z

/* The entry that takes any request. */
kstub_entry_function kstub_launch_general;

/* Passes a linear request to the kernel's entry for any request. */
kstub_linear_function kstub_launch_widen;

#endif
