/* Argument arrays. NAME_pack_k() fills a NAME_args_k, which has these members:
 *
 *   addresses      the address of each value, shared parameters left out: cuLaunchKernel's
 *                  kernelParams
 *   shared_bytes   the shared parameters laid end to end, each aligned for its type:
 *                  cuLaunchKernel's sharedMemBytes
 *
 * The array holds copies of the values and points into itself, so pack it where it is used and
 * don't copy it. Everything here is inline: nothing to link, and no driver header. */
#ifndef KSTUB_ARGS_H
#define KSTUB_ARGS_H

#include <kstub/borrow.h>
#include <kstub/bytes.h>
#include <kstub/types.h>

KSTUB_BEGIN_DECLS

/* Declares a NAME_args_k. The rest of the arguments declare the members of `values`. */
#define KSTUB_ARGS(type, address_count, shared_count, ...)                                         \
    typedef struct type {                                                                          \
        void *addresses[address_count];                                                            \
        uint32_t shared_bytes;                                                                     \
        size_t shared_sizes[shared_count];                                                         \
        const uint32_t *layout;                                                                    \
        struct {                                                                                   \
            __VA_ARGS__;                                                                           \
        } values;                                                                                  \
    } type

/* Hides from GCC that the array is on the stack. GCC would work out every value's address from the
 * stack pointer and pair them in vector registers, at half as much again. */
#if defined(__GNUC__) && !defined(__clang__)
#define KSTUB_HIDE_ORIGIN_(pointer) __asm__("" : "+r"(pointer))
#else
#define KSTUB_HIDE_ORIGIN_(pointer) (void)0
#endif

/* The body of a pack stub, whose first parameter is `args`. It starts with the layout of a
 * kstub_arg_iterator, and then packs each parameter in turn. */
#define KSTUB_PACK_BEGIN(...)                                                                      \
    static const uint32_t layout[] = {__VA_ARGS__};                                                \
    void **kstub_next_;                                                                            \
    args->layout = layout;                                                                         \
    args->shared_bytes = 0;                                                                        \
    KSTUB_HIDE_ORIGIN_(args);                                                                      \
    kstub_next_ = args->addresses
#define KSTUB_PACK(name) kstub_pack_scalar(kstub_next_++, &args->values.name, &name, sizeof name)
#define KSTUB_PACK_MEM(name) kstub_pack_memory(kstub_next_++, &args->values.name, name)

/* The stubs of ABI 1 call this instead. */
KSTUB_INLINE void *kstub_pack_begin(void *args)
{
    KSTUB_HIDE_ORIGIN_(args);
    return args;
}

/* Copies a by-value argument to `slot`, and records where it is. */
KSTUB_INLINE void kstub_pack_scalar(void **address, void *slot, const void *value, size_t size)
{
    KSTUB_MEMCPY_(slot, value, size);
    *address = slot;
}

/* Likewise for the native handle of a kstub_mem or a kstub_mem_T. NULL packs a null pointer. */
KSTUB_INLINE void kstub_pack_memory(void **address, uint64_t *slot, const void *memory)
{
    *slot = memory ? kstub_const_raw_(memory)->native : 0;
    *address = slot;
}

/* Records the size of a shared argument and adds it to the total. A count that is negative or too
 * large saturates both, so that the driver refuses it instead of seeing a small number. */
KSTUB_INLINE void kstub_pack_shared(size_t *size, uint32_t *total, int64_t count,
                                    size_t element_size, size_t alignment)
{
    uint64_t start = ((uint64_t)*total + alignment - 1) / alignment * alignment;
    *size = (uint64_t)count <= (uint64_t)INT64_MAX / element_size ? (size_t)count * element_size
                                                                  : (size_t)INT64_MAX;
    *total = start + *size < UINT32_MAX ? (uint32_t)(start + *size) : UINT32_MAX;
}

/* One argument, as clSetKernelArg takes it. A shared argument's address is NULL. */
typedef struct kstub_arg {
    bool is_shared;
    const void *address;
    size_t size;
    uint32_t index; /* its position among all the parameters */
} kstub_arg;

typedef struct kstub_arg_iterator {
    const uint32_t *layout; /* the parameter count, then each one's size; 0 for a shared one */
    void *const *addresses;
    const size_t *shared_sizes;
    uint32_t index;
} kstub_arg_iterator;

/* Visits every argument of a packed array, in the kernel's order:
 *
 *     kstub_arg arg;
 *     for (kstub_arg_iterator it = kstub_args_begin(&args); kstub_args_next(&it, &arg);)
 *         clSetKernelArg(kernel, arg.index, arg.size, arg.address);
 */
#define kstub_args_begin(args)                                                                     \
    kstub_args_begin_((args)->layout, (args)->addresses, (args)->shared_sizes)

KSTUB_INLINE kstub_arg_iterator kstub_args_begin_(const uint32_t *layout, void *const *addresses,
                                                  const size_t *shared_sizes)
{
    kstub_arg_iterator iterator = {layout, addresses, shared_sizes, 0};
    return iterator;
}

/* Returns false, leaving `arg` alone, after the last argument. */
KSTUB_INLINE bool kstub_args_next(kstub_arg_iterator *iterator, kstub_arg *arg)
{
    uint32_t size;
    if (iterator->index == iterator->layout[0])
        return false;
    size = iterator->layout[1 + iterator->index];
    arg->is_shared = size == 0;
    arg->address = arg->is_shared ? NULL : *iterator->addresses++;
    arg->size = arg->is_shared ? *iterator->shared_sizes++ : size;
    arg->index = iterator->index++;
    return true;
}

KSTUB_END_DECLS

#endif
