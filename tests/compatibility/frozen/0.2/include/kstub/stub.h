/* What generated code calls; not for use by hand.
 *
 * A launch stub is a series of the steps below. They are inline, and their kstub_launch never
 * leaves the stub, so the compiler keeps it in registers and folds whatever is constant. Each
 * refusal is worded by one cold function in the library.
 *
 * Users' objects hold these steps, so the library has to go on taking what they pass it. */
#ifndef KSTUB_STUB_H
#define KSTUB_STUB_H

#include <kstub/args.h>
#include <kstub/checked.h>
#include <kstub/descriptor.h>
#include <kstub/family.h>
#include <kstub/kstub.h>

KSTUB_BEGIN_DECLS

/* It starts with its kstub_device * and two uint64_t tags; the rest is private. */
typedef struct kstub_module kstub_module;

/* The word of a memory handle's `reserved` that has its device's tag. */
#define KSTUB_MEM_TAG_ 2

/* The stubs of ABI 1 call kstub_module_load() in place of kstub_module_create(). */
KSTUB_API kstub_status kstub_module_create(kstub_device *device, const kstub_module_table *table,
                                           const kstub_load_options *options,
                                           kstub_module **module);
KSTUB_API kstub_status kstub_module_load(kstub_device *device,
                                         const kstub_module_descriptor *descriptor,
                                         const kstub_load_options *options, kstub_module **module);
KSTUB_API kstub_status kstub_module_unload(kstub_module *module);
KSTUB_API kstub_status kstub_module_kernel(kstub_module *module, const char *name,
                                           kstub_kernel **kernel);
KSTUB_API kstub_status kstub_module_global(kstub_module *module, uint32_t global,
                                           kstub_mem *memory);

/* ABI 1's kstub_family_search(). */
KSTUB_API kstub_status kstub_family_find(const char *family, const char *const *names,
                                         const uint32_t *kernels, uint32_t count, const char *name,
                                         uint32_t *id);
KSTUB_API KSTUB_COLD kstub_status kstub_family_refuse(const char *family);

enum {
    KSTUB_LAUNCH_EXACT = 1,            /* by the shape or the annotation */
    KSTUB_LAUNCH_PARTIAL = 2,          /* exact, and the block doesn't divide the items */
    KSTUB_LAUNCH_NO_BLOCK = 4,         /* `block` and `grid` are zeros */
    KSTUB_LAUNCH_EMPTY = 8,            /* there are no items */
    KSTUB_LAUNCH_COOPERATIVE = 16,     /* by the shape */
    KSTUB_LAUNCH_LINEAR = 32,          /* the items and the block are 1 along y and z */
    KSTUB_LAUNCH_2D = KSTUB_SHAPE_2D_, /* by kstub_2d() or items(), whatever the sizes */
    KSTUB_LAUNCH_3D = KSTUB_SHAPE_3D_, /* likewise */
    KSTUB_LAUNCH_LENT = 256            /* the addresses of memory came from kstub_lend() */
};

/* A launch that has passed the stub's checks, and has yet to meet the device's limits. */
typedef struct kstub_launch_request {
    kstub_dim3 items, block, grid;
    uint64_t flags;
    uint64_t shared_bytes; /* the shared parameters' and the shape's */
    struct _cl_event **native_event;
    const kstub_stream *stream;
    void *const *addresses; /* these two are the argument array's */
    const size_t *shared_sizes;
} kstub_launch_request;

/* The usual request, which is quicker to make and to check: its flags are KSTUB_LAUNCH_LINEAR and
 * KSTUB_LAUNCH_LENT, and it has no dynamic shared memory, native event or options. */
typedef struct kstub_linear_request {
    int64_t items, block, grid;
    const kstub_stream *stream;
    void *const *addresses;
} kstub_linear_request;

/* Why a stub refuses, and what `wanted` and `held` then are. */
typedef enum kstub_refusal {
    KSTUB_REFUSE_MODULE,       /* it is NULL */
    KSTUB_REFUSE_MEMORY,       /* held: the handle's device */
    KSTUB_REFUSE_REQUIRE,      /* it is false */
    KSTUB_REFUSE_BLOCK,        /* wanted: the size; `which` is the axis */
    KSTUB_REFUSE_ITEMS,        /* likewise */
    KSTUB_REFUSE_GRID,         /* likewise */
    KSTUB_REFUSE_NO_ITEMS,     /* kstub_auto() without items() */
    KSTUB_REFUSE_NO_BLOCK,     /* kstub_grid() without a block */
    KSTUB_REFUSE_EXTENT,       /* wanted and held: elements; held is -1 for NULL */
    KSTUB_REFUSE_SHARED,       /* wanted: the count */
    KSTUB_REFUSE_SHARED_BYTES, /* wanted: the shape's shared_bytes */
} kstub_refusal;

/* Sets the message. `which` is a parameter's index, and `text` the annotation's, or NULL. */
KSTUB_API KSTUB_COLD void kstub_launch_refuse(const kstub_module *module, uint32_t kernel,
                                              kstub_refusal refusal, uint32_t which,
                                              const char *text, kstub_fault fault, int64_t wanted,
                                              int64_t held);

/* Sets the message for the first handle among a launch's arguments that it can't take. */
KSTUB_API KSTUB_COLD void kstub_launch_refuse_handle(const kstub_module *module, uint32_t kernel,
                                                     void *const *args);

/* For an aligned() that the stub couldn't pass. It may still succeed, since a handle need not be an
 * address. */
KSTUB_API kstub_status kstub_launch_check_alignment(const kstub_module *module, uint32_t kernel,
                                                    uint32_t param, const char *text,
                                                    kstub_fault fault, int64_t bytes,
                                                    uint64_t native);

/* The block that one of the kernel's variants requires, or zeros. */
KSTUB_API kstub_dim3 kstub_launch_required_block(kstub_module *module, uint32_t kernel);

KSTUB_API kstub_status kstub_launch_run(kstub_module *module, const kstub_launch_request *request,
                                        uint32_t kernel);

KSTUB_API kstub_status kstub_launch_run_linear(kstub_module *module,
                                               const kstub_linear_request *request,
                                               uint32_t kernel);

/* For a shape that has options. The request may be empty. */
KSTUB_API kstub_status kstub_launch_run_with(kstub_module *module,
                                             const kstub_launch_request *request, uint32_t kernel,
                                             const kstub_launch_options *options);

KSTUB_API KSTUB_COLD kstub_status kstub_launch_run_empty(kstub_module *module, uint32_t kernel,
                                                         const kstub_stream *stream,
                                                         struct _cl_event **native_event);

typedef struct kstub_launch {
    kstub_module *module;
    const kstub_stream *stream;
    kstub_shape shape; /* the call's, as the annotations complete it */
    kstub_dim3 items, grid;
    uint64_t flags;
    uint32_t kernel;
    bool has_block, has_grid;
} kstub_launch;

/* The status is made here, so that the compiler sees that a refusal never rejoins the launch. */
KSTUB_INLINE kstub_status kstub_launch_fail_(const kstub_launch *launch, kstub_refusal refusal,
                                             uint32_t which, const char *text, kstub_int wanted,
                                             int64_t held)
{
    bool too_small =
        refusal == KSTUB_REFUSE_EXTENT && wanted.fault == KSTUB_FAULT_NONE && wanted.value >= 0;
    kstub_launch_refuse(launch->module, launch->kernel, refusal, which, text, wanted.fault,
                        wanted.value, held);
    return too_small ? KSTUB_ERROR_OUT_OF_RANGE : KSTUB_ERROR_INVALID_ARGUMENT;
}

KSTUB_INLINE bool kstub_int_at_least_(kstub_int size, int64_t least)
{
    return KSTUB_LIKELY(size.fault == KSTUB_FAULT_NONE) && KSTUB_LIKELY(size.value >= least);
}

KSTUB_INLINE kstub_status kstub_launch_sizes_(const kstub_launch *launch, kstub_refusal refusal,
                                              const char *text, int64_t least, kstub_int x,
                                              kstub_int y, kstub_int z)
{
    if (!kstub_int_at_least_(x, least))
        return kstub_launch_fail_(launch, refusal, 0, text, x, 0);
    if (!kstub_int_at_least_(y, least))
        return kstub_launch_fail_(launch, refusal, 1, text, y, 0);
    if (!kstub_int_at_least_(z, least))
        return kstub_launch_fail_(launch, refusal, 2, text, z, 0);
    return KSTUB_OK;
}

KSTUB_INLINE kstub_status kstub_launch_dim3_(const kstub_launch *launch, kstub_refusal refusal,
                                             int64_t least, kstub_dim3 dim)
{
    return kstub_launch_sizes_(launch, refusal, NULL, least, kstub_int_of(dim.x),
                               kstub_int_of(dim.y), kstub_int_of(dim.z));
}

KSTUB_INLINE kstub_status kstub_launch_begin(kstub_launch *launch, kstub_module *module,
                                             uint32_t kernel, const kstub_stream *stream,
                                             const kstub_shape *shape)
{
    launch->module = module;
    launch->stream = stream;
    launch->shape = *shape;
    launch->items = launch->grid = kstub_dim3_of(0, 0, 0);
    launch->flags = shape->reserved[1];
    launch->kernel = kernel;
    launch->has_block =
        shape->block.x != 0 || (uint64_t)shape->block.y > 1 || (uint64_t)shape->block.z > 1;
    launch->has_grid = false;
    if (shape->native_event)
        *shape->native_event = NULL;
    if (!KSTUB_LIKELY(module))
        return kstub_launch_fail_(launch, KSTUB_REFUSE_MODULE, 0, NULL, kstub_int_of(0), 0);
    return KSTUB_OK;
}

/* Whether memory is NULL, borrowed, or belongs to a device in the module's context. That is told by
 * tags, because the device may be closed, and because a call would make every stub save registers.
 */
KSTUB_INLINE bool kstub_fits(const void *module, const void *memory)
{
    const kstub_mem *raw = kstub_const_raw_(memory);
    const uint64_t *tags = (const uint64_t *)module;
    return !KSTUB_LIKELY(module) || !KSTUB_LIKELY(raw) ||
           KSTUB_LIKELY(raw->device == *(kstub_device *const *)module) ||
           raw->bytes == KSTUB_UNKNOWN_BYTES || raw->reserved[KSTUB_MEM_TAG_] == tags[1] ||
           raw->reserved[KSTUB_MEM_TAG_] == tags[2];
}

/* Stands in for a handle that is NULL or borrowed. */
typedef struct kstub_lent {
    uint64_t native;
    uint64_t mark; /* KSTUB_UNKNOWN_BYTES, where a handle has its device */
} kstub_lent;

/* The address of a memory argument. A handle starts with its native value, so it serves the driver
 * as it is, and validation sees the whole of it. One that kstub_borrow() made is never built. */
KSTUB_INLINE void *kstub_lend(const void *memory, kstub_lent *spare)
{
    const kstub_mem *raw = kstub_const_raw_(memory);
    if (KSTUB_LIKELY(raw) && !KSTUB_IS_KNOWN_(raw->bytes == KSTUB_UNKNOWN_BYTES))
        return (void *)(uintptr_t)raw;
    spare->native = raw ? raw->native : 0;
    spare->mark = KSTUB_UNKNOWN_BYTES;
    return spare;
}

/* A stub's first step. `takes_handles` is whether its memory fits, and no image or sampler is null.
 */
KSTUB_INLINE kstub_status kstub_launch_start(kstub_launch *launch, void *module, uint32_t kernel,
                                             const kstub_stream *stream, const kstub_shape *shape,
                                             void *const *args, bool takes_handles)
{
    KSTUB_TRY(kstub_launch_begin(launch, (kstub_module *)module, kernel, stream, shape));
    launch->flags |= KSTUB_LAUNCH_LENT;
    if (KSTUB_LIKELY(takes_handles))
        return KSTUB_OK;
    kstub_launch_refuse_handle(launch->module, kernel, args);
    return KSTUB_ERROR_INVALID_ARGUMENT;
}

/* The stubs of ABI 1 check each handle with these two instead. */
KSTUB_INLINE kstub_status kstub_launch_memory(const kstub_launch *launch, uint32_t param,
                                              const void *memory)
{
    if (kstub_fits(launch->module, memory))
        return KSTUB_OK;
    /* Read again, so that the usual path needn't keep it in a register. */
    return kstub_launch_fail_(
        launch, KSTUB_REFUSE_MEMORY, param, NULL, kstub_int_of(0),
        (int64_t)(uintptr_t)(*(kstub_device *const volatile *)&kstub_const_raw_(memory)->device));
}

KSTUB_INLINE kstub_status kstub_launch_object(const kstub_launch *launch, uint32_t param,
                                              const void *handle)
{
    if (KSTUB_LIKELY(handle))
        return KSTUB_OK;
    return kstub_launch_fail_(launch, KSTUB_REFUSE_MEMORY, param, NULL, kstub_int_of(0), 0);
}

KSTUB_INLINE kstub_status kstub_launch_require(const kstub_launch *launch, kstub_int condition,
                                               const char *text)
{
    if (KSTUB_LIKELY(condition.fault == KSTUB_FAULT_NONE && condition.value != 0))
        return KSTUB_OK;
    return kstub_launch_fail_(launch, KSTUB_REFUSE_REQUIRE, 0, text, condition, 0);
}

/* A size of 0 passes for now, since block(min(n, 256)) is right for a launch of no items. */
KSTUB_INLINE kstub_status kstub_launch_block(kstub_launch *launch, kstub_int x, kstub_int y,
                                             kstub_int z, const char *text)
{
    if (launch->has_block)
        return KSTUB_OK;
    launch->has_block = true;
    launch->shape.block = kstub_dim3_of(x.value, y.value, z.value);
    return kstub_launch_sizes_(launch, KSTUB_REFUSE_BLOCK, text, 0, x, y, z);
}

KSTUB_INLINE kstub_status kstub_launch_items(kstub_launch *launch, kstub_int x, kstub_int y,
                                             kstub_int z, const char *text)
{
    if (launch->shape.kind != KSTUB_SHAPE_AUTO)
        return KSTUB_OK;
    launch->shape.kind = KSTUB_SHAPE_ITEMS;
    launch->shape.size = kstub_dim3_of(x.value, y.value, z.value);
    return kstub_launch_sizes_(launch, KSTUB_REFUSE_ITEMS, text, 0, x, y, z);
}

/* Comes before kstub_launch_items(), for an items() of two or three sizes. */
KSTUB_INLINE void kstub_launch_dimensions(kstub_launch *launch, uint64_t flag)
{
    if (launch->shape.kind == KSTUB_SHAPE_AUTO)
        launch->flags |= flag;
}

/* Whether there is a block, once the kernel's required size has been tried too. */
KSTUB_INLINE bool kstub_launch_find_block_(kstub_launch *launch)
{
    if (!launch->has_block) {
        kstub_dim3 required = kstub_launch_required_block(launch->module, launch->kernel);
        launch->shape.block = kstub_dim3_of(required.x, required.y, required.z);
        launch->has_block = required.x != 0;
    }
    return launch->has_block;
}

KSTUB_INLINE kstub_int kstub_int_axis_(bool known, kstub_dim3 dim, int axis)
{
    if (!known)
        return kstub_int_make_(0, KSTUB_FAULT_BLOCK_UNKNOWN);
    return kstub_int_of(axis == 0 ? dim.x : axis == 1 ? dim.y : dim.z);
}

KSTUB_INLINE kstub_int kstub_int_block(kstub_launch *launch, int axis)
{
    bool known = kstub_launch_find_block_(launch);
    return kstub_int_axis_(known, launch->shape.block, axis);
}

KSTUB_INLINE kstub_int kstub_int_grid(const kstub_launch *launch, int axis)
{
    return kstub_int_axis_(launch->has_grid, launch->grid, axis);
}

/* Sets only what those two read, for a kstub_extent_function. */
KSTUB_INLINE void kstub_launch_resume(kstub_launch *launch, const kstub_launch_request *request)
{
    launch->shape.block = request->block;
    launch->grid = request->grid;
    launch->has_block = launch->has_grid = true;
}

KSTUB_INLINE int64_t kstub_blocks_for_(int64_t items, int64_t block)
{
    return (int64_t)(((uint64_t)items + (uint64_t)block - 1) / (uint64_t)block);
}

KSTUB_INLINE kstub_status kstub_launch_cover_items_(kstub_launch *launch)
{
    kstub_dim3 items = launch->shape.size, block = launch->shape.block;
    launch->items = items;
    launch->grid =
        kstub_dim3_of(kstub_blocks_for_(items.x, block.x), kstub_blocks_for_(items.y, block.y),
                      kstub_blocks_for_(items.z, block.z));
    if ((launch->flags & KSTUB_LAUNCH_EXACT) &&
        (items.x % block.x != 0 || items.y % block.y != 0 || items.z % block.z != 0))
        launch->flags |= KSTUB_LAUNCH_PARTIAL;
    return KSTUB_OK;
}

KSTUB_INLINE kstub_status kstub_launch_cover_grid_(kstub_launch *launch)
{
    kstub_dim3 grid = launch->shape.size, block = launch->shape.block;
    kstub_int x = kstub_int_mul(kstub_int_of(grid.x), kstub_int_of(block.x));
    kstub_int y = kstub_int_mul(kstub_int_of(grid.y), kstub_int_of(block.y));
    kstub_int z = kstub_int_mul(kstub_int_of(grid.z), kstub_int_of(block.z));
    launch->items = kstub_dim3_of(x.value, y.value, z.value);
    launch->grid = grid;
    return kstub_launch_sizes_(launch, KSTUB_REFUSE_GRID, NULL, INT64_MIN, x, y, z);
}

/* Settles the items, the block and the grid. */
KSTUB_INLINE kstub_status kstub_launch_resolve(kstub_launch *launch, bool exact)
{
    const kstub_shape *shape = &launch->shape;
    bool is_grid = shape->kind == KSTUB_SHAPE_GRID;
    if (!KSTUB_LIKELY(shape->kind != KSTUB_SHAPE_AUTO))
        return kstub_launch_fail_(launch, KSTUB_REFUSE_NO_ITEMS, 0, NULL, kstub_int_of(0), 0);
    if (!KSTUB_LIKELY(shape->shared_bytes >= 0))
        return kstub_launch_fail_(launch, KSTUB_REFUSE_SHARED_BYTES, 0, NULL,
                                  kstub_int_of(shape->shared_bytes), 0);
    if (!KSTUB_LIKELY(shape->size.x > 0 && shape->size.y > 0 && shape->size.z > 0)) {
        KSTUB_TRY(kstub_launch_dim3_(launch, is_grid ? KSTUB_REFUSE_GRID : KSTUB_REFUSE_ITEMS, 0,
                                     shape->size));
        launch->flags = KSTUB_LAUNCH_EMPTY;
        return kstub_launch_dim3_(launch, KSTUB_REFUSE_BLOCK, 0, shape->block);
    }
    if (exact || shape->exact)
        launch->flags |= KSTUB_LAUNCH_EXACT;
    if (shape->cooperative)
        launch->flags |= KSTUB_LAUNCH_COOPERATIVE;
    if (!kstub_launch_find_block_(launch)) {
        if (is_grid)
            return kstub_launch_fail_(launch, KSTUB_REFUSE_NO_BLOCK, 0, NULL, kstub_int_of(0), 0);
        launch->flags |= KSTUB_LAUNCH_NO_BLOCK;
        launch->items = shape->size;
        return KSTUB_OK;
    }
    KSTUB_TRY(kstub_launch_dim3_(launch, KSTUB_REFUSE_BLOCK, 1, shape->block));
    launch->has_grid = true;
    if ((shape->size.y | shape->size.z | shape->block.y | shape->block.z) == 1)
        launch->flags |= KSTUB_LAUNCH_LINEAR;
    return is_grid ? kstub_launch_cover_grid_(launch) : kstub_launch_cover_items_(launch);
}

KSTUB_INLINE kstub_status kstub_launch_extent(const kstub_launch *launch, uint32_t param,
                                              const void *memory, size_t element_size,
                                              kstub_int count, const char *text)
{
    uint64_t bytes = KSTUB_LIKELY(memory) ? kstub_const_raw_(memory)->bytes : 0;
    /* Multiplying costs less than dividing, and once for all the extents that have this count. */
    if (kstub_int_at_least_(count, 0) &&
        KSTUB_LIKELY((uint64_t)count.value <= UINT64_MAX / element_size) &&
        KSTUB_LIKELY((uint64_t)count.value * element_size <= bytes))
        return KSTUB_OK;
    return kstub_launch_fail_(launch, KSTUB_REFUSE_EXTENT, param, text, count,
                              memory ? (int64_t)(bytes / element_size) : -1);
}

KSTUB_INLINE kstub_status kstub_launch_aligned(const kstub_launch *launch, uint32_t param,
                                               const void *memory, kstub_int bytes,
                                               const char *text)
{
    uint64_t native = KSTUB_LIKELY(memory) ? kstub_const_raw_(memory)->native : 0;
    /* One test finds both low bits in the address and a size that is no power of two. */
    if (kstub_int_at_least_(bytes, 1) &&
        KSTUB_LIKELY(((native | (uint64_t)bytes.value) & ((uint64_t)bytes.value - 1)) == 0))
        return KSTUB_OK;
    return kstub_launch_check_alignment(launch->module, launch->kernel, param, text, bytes.fault,
                                        bytes.value, native);
}

KSTUB_INLINE kstub_status kstub_launch_shared(const kstub_launch *launch, uint32_t param,
                                              int64_t *stored, kstub_int count, const char *text)
{
    *stored = count.value;
    if (kstub_int_at_least_(count, 0))
        return KSTUB_OK;
    return kstub_launch_fail_(launch, KSTUB_REFUSE_SHARED, param, text, count, 0);
}

KSTUB_INLINE kstub_status kstub_launch_submit_any_(const kstub_launch *launch,
                                                   void *const *addresses,
                                                   const size_t *shared_sizes,
                                                   uint32_t shared_bytes)
{
    kstub_launch_request request = {launch->items,
                                    launch->shape.block,
                                    launch->grid,
                                    launch->flags,
                                    shared_bytes + (uint64_t)launch->shape.shared_bytes,
                                    launch->shape.native_event,
                                    launch->stream,
                                    addresses,
                                    shared_sizes};
    const kstub_launch_options *options = kstub_options_of_(&launch->shape);
    if (!KSTUB_LIKELY(!options))
        return kstub_launch_run_with(launch->module, &request, launch->kernel, options);
    return kstub_launch_run(launch->module, &request, launch->kernel);
}

KSTUB_INLINE kstub_status kstub_launch_submit(const kstub_launch *launch, void *const *addresses,
                                              const size_t *shared_sizes, uint32_t shared_bytes)
{
    const kstub_shape *shape = &launch->shape;
    if (launch->flags == (KSTUB_LAUNCH_LINEAR | KSTUB_LAUNCH_LENT) && !shared_sizes &&
        shape->shared_bytes == 0 && !shape->native_event && !kstub_options_of_(shape)) {
        kstub_linear_request request = {launch->items.x, shape->block.x, launch->grid.x,
                                        launch->stream, addresses};
        return kstub_launch_run_linear(launch->module, &request, launch->kernel);
    }
    return kstub_launch_submit_any_(launch, addresses, shared_sizes, shared_bytes);
}

/* A stub leaves through these two when there are no items, right after kstub_launch_resolve(). */
KSTUB_INLINE bool kstub_launch_is_empty(const kstub_launch *launch)
{
    return !KSTUB_LIKELY(!(launch->flags & KSTUB_LAUNCH_EMPTY));
}

KSTUB_INLINE kstub_status kstub_launch_skip(const kstub_launch *launch)
{
    if (kstub_options_of_(&launch->shape))
        return kstub_launch_submit_any_(launch, NULL, NULL, 0);
    return kstub_launch_run_empty(launch->module, launch->kernel, launch->stream,
                                  launch->shape.native_event);
}

/* All the steps, for a kernel that has neither annotations nor shared parameters. */
KSTUB_INLINE kstub_status kstub_launch_bare(void *module, uint32_t kernel,
                                            const kstub_stream *stream, const kstub_shape *shape,
                                            void *const *args, bool takes_handles)
{
    kstub_launch launch;
    KSTUB_TRY(kstub_launch_start(&launch, module, kernel, stream, shape, args, takes_handles));
    KSTUB_TRY(kstub_launch_resolve(&launch, false));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    return kstub_launch_submit(&launch, args, NULL, 0);
}

#define KSTUB_LAUNCH(kernel, takes_handles)                                                        \
    kstub_launch_bare(module, kernel, stream, &shape, args, takes_handles)

KSTUB_END_DECLS

#endif
