/* Typed launch stubs of the module ramp. Written by kstubgen; don't edit. */
#ifndef KSTUB_MODULE_ramp_H
#define KSTUB_MODULE_ramp_H

#include <kstub/stub.h>
#include <kstub/vulkan.h>
#include "line.h"

#if KSTUB_ABI_OLDEST > 1 || KSTUB_ABI < 1
#error "ramp.kstub.h needs ABI 1, which these kstub headers lack; generate it again"
#endif

KSTUB_BEGIN_DECLS

typedef struct ramp_module ramp_module;

/* The number stands for the signatures, so this header links only with its own ramp.kstub.c. */
extern const kstub_module_descriptor ramp_descriptor_330d1a73;

/* The back ends that the module has code for, as kstub_device_open() takes them. */
static inline const char *ramp_backends(void)
{
    return "cuda,opencl,host";
}

/* Loads the module on a device. `options` may be NULL. */
static inline kstub_status ramp_load(
    kstub_device *device, const kstub_load_options *options, ramp_module **module)
{
    kstub_module *loaded = NULL;
    kstub_status status =
        kstub_module_load(device, &ramp_descriptor_330d1a73, options, module ? &loaded : NULL);
    if (module)
        *module = (ramp_module *)loaded;
    return status;
}

static inline kstub_status ramp_unload(ramp_module *module)
{
    return kstub_module_unload((kstub_module *)module);
}

/* Finds a kernel by the name that its stubs have, for the functions of <kstub/kernel.h>. */
static inline kstub_status ramp_kernel(ramp_module *module, const char *name, kstub_kernel **kernel)
{
    return kstub_module_kernel((kstub_module *)module, name, kernel);
}

/* struct Line, from line.h */
#ifndef KSTUB_HAS_HANDLES_Line
#define KSTUB_HAS_HANDLES_Line
KSTUB_DECLARE_MEM(kstub_mem_Line, Line);
KSTUB_DECLARE_SHARED(kstub_shared_Line);
#endif
KSTUB_ASSERT_SIZE(Line, 8, 4);
KSTUB_ASSERT_OFFSET(Line, start, 0);
KSTUB_ASSERT_OFFSET(Line, slope, 4);

/* enum Sign, from ramp.cu */
typedef uint32_t ramp_Sign;
#define ramp_Sign_Up ((ramp_Sign)0)
#define ramp_Sign_Down ((ramp_Sign)1)
KSTUB_DECLARE_MEM(ramp_mem_Sign, ramp_Sign);
KSTUB_DECLARE_SHARED(ramp_shared_Sign);
KSTUB_ASSERT_SIZE(ramp_Sign, 4, 4);

/* struct Ink, from ramp.cu */
typedef struct ramp_Ink {
    float value;
    int32_t count;
} ramp_Ink;
KSTUB_DECLARE_MEM(ramp_mem_Ink, ramp_Ink);
KSTUB_DECLARE_SHARED(ramp_shared_Ink);
KSTUB_ASSERT_SIZE(ramp_Ink, 8, 4);
KSTUB_ASSERT_OFFSET(ramp_Ink, value, 0);
KSTUB_ASSERT_OFFSET(ramp_Ink, count, 4);

/* draw, from ramp.cu, ramp.cl, ramp_host.c */

#define ramp_symbol_draw "draw"

typedef struct ramp_args_draw {
    void *addresses[4];
    uint32_t shared_bytes;
    size_t shared_sizes[1];
    const uint32_t *layout;
    struct {
        uint64_t out;
        int32_t n;
        Line line;
        ramp_Sign sign;
    } values;
} ramp_args_draw;

KSTUB_INLINE void ramp_pack_draw(
    ramp_args_draw *args,
    kstub_mem_f32 *out, kstub_shared_f32 tile, int32_t n, Line line, ramp_Sign sign)
{
    static const uint32_t layout[] = {5, 8, 0, 4, 8, 4};
    args->layout = layout;
    args->shared_bytes = 0;
    args = (ramp_args_draw *)kstub_pack_begin(args);
    kstub_pack_memory(&args->addresses[0], &args->values.out, out);
    kstub_pack_shared(&args->shared_sizes[0], &args->shared_bytes, tile.count, 4, 4);
    kstub_pack_scalar(&args->addresses[1], &args->values.n, &n, sizeof n);
    kstub_pack_scalar(&args->addresses[2], &args->values.line, &line, sizeof line);
    kstub_pack_scalar(&args->addresses[3], &args->values.sign, &sign, sizeof sign);
}

KSTUB_INLINE kstub_status ramp_launch_draw(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_f32 *out, int32_t n, Line line, ramp_Sign sign)
{
    kstub_launch launch;
    ramp_args_draw args;
    kstub_shared_f32 tile = {0};
    KSTUB_TRY(kstub_launch_begin(&launch, (kstub_module *)module, 0, stream, &shape));
    KSTUB_TRY(kstub_launch_memory(&launch, 0, out));
    KSTUB_TRY(kstub_launch_require(&launch, kstub_int_ge(kstub_int_of(n), kstub_int_of(0)), "n >= 0"));
    KSTUB_TRY(kstub_launch_block(
        &launch, kstub_int_of(8), kstub_int_of(1), kstub_int_of(1), "WIDTH"));
    KSTUB_TRY(kstub_launch_items(
        &launch, kstub_int_of(n), kstub_int_of(1), kstub_int_of(1), "n"));
    KSTUB_TRY(kstub_launch_resolve(&launch, false));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(float), kstub_int_of(n), "n"));
    KSTUB_TRY(kstub_launch_shared(&launch, 1, &tile.count, kstub_int_block(&launch, 0), "block.x"));
    ramp_pack_draw(&args,
        out, tile, n, line, sign);
    return kstub_launch_submit(&launch, args.addresses, args.shared_sizes, args.shared_bytes);
}

/* push_constant: the arguments fit */
#define ramp_vulkan_route_draw KSTUB_VULKAN_PUSH_CONSTANT
#define ramp_vulkan_base_draw 0

typedef struct ramp_vulkan_args_draw {
    unsigned char bytes[16];
} ramp_vulkan_args_draw;

static inline void ramp_vulkan_pack_draw(
    ramp_vulkan_args_draw *cluster,
    int32_t n, Line line, ramp_Sign sign)
{
    kstub_vulkan_clear_(cluster->bytes, sizeof cluster->bytes);
    kstub_vulkan_put_(&cluster->bytes[0], &n, 0, 4);
    kstub_vulkan_put_(&cluster->bytes[4], &line, 0, 8);
    kstub_vulkan_put_(&cluster->bytes[12], &sign, 0, 4);
}

/* paint_f32, from ramp.cu, ramp.cl, ramp_host.c */

#define ramp_symbol_paint_f32 "paint_f32"

typedef struct ramp_args_paint_f32 {
    void *addresses[2];
    uint32_t shared_bytes;
    size_t shared_sizes[1];
    const uint32_t *layout;
    struct {
        uint64_t out;
        ramp_Ink ink;
    } values;
} ramp_args_paint_f32;

KSTUB_INLINE void ramp_pack_paint_f32(
    ramp_args_paint_f32 *args,
    kstub_mem_f32 *out, ramp_Ink ink)
{
    static const uint32_t layout[] = {2, 8, 8};
    args->layout = layout;
    args->shared_bytes = 0;
    args = (ramp_args_paint_f32 *)kstub_pack_begin(args);
    kstub_pack_memory(&args->addresses[0], &args->values.out, out);
    kstub_pack_scalar(&args->addresses[1], &args->values.ink, &ink, sizeof ink);
}

KSTUB_INLINE kstub_status ramp_launch_paint_f32(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_f32 *out, ramp_Ink ink)
{
    kstub_launch launch;
    ramp_args_paint_f32 args;
    KSTUB_TRY(kstub_launch_begin(&launch, (kstub_module *)module, 1, stream, &shape));
    KSTUB_TRY(kstub_launch_memory(&launch, 0, out));
    KSTUB_TRY(kstub_launch_resolve(&launch, false));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(float), kstub_int_of(ink.count), "ink.count"));
    ramp_pack_paint_f32(&args,
        out, ink);
    return kstub_launch_submit(&launch, args.addresses, NULL, 0);
}

/* push_constant: the arguments fit */
#define ramp_vulkan_route_paint_f32 KSTUB_VULKAN_PUSH_CONSTANT
#define ramp_vulkan_base_paint_f32 0

typedef struct ramp_vulkan_args_paint_f32 {
    unsigned char bytes[8];
} ramp_vulkan_args_paint_f32;

static inline void ramp_vulkan_pack_paint_f32(
    ramp_vulkan_args_paint_f32 *cluster,
    ramp_Ink ink)
{
    kstub_vulkan_clear_(cluster->bytes, sizeof cluster->bytes);
    kstub_vulkan_put_(&cluster->bytes[0], &ink, 0, 8);
}

/* paint_i32, from ramp.cl */

#define ramp_symbol_paint_i32 "paint_i32"

typedef struct ramp_args_paint_i32 {
    void *addresses[2];
    uint32_t shared_bytes;
    size_t shared_sizes[1];
    const uint32_t *layout;
    struct {
        uint64_t out;
        ramp_Ink ink;
    } values;
} ramp_args_paint_i32;

KSTUB_INLINE void ramp_pack_paint_i32(
    ramp_args_paint_i32 *args,
    kstub_mem_i32 *out, ramp_Ink ink)
{
    static const uint32_t layout[] = {2, 8, 8};
    args->layout = layout;
    args->shared_bytes = 0;
    args = (ramp_args_paint_i32 *)kstub_pack_begin(args);
    kstub_pack_memory(&args->addresses[0], &args->values.out, out);
    kstub_pack_scalar(&args->addresses[1], &args->values.ink, &ink, sizeof ink);
}

KSTUB_INLINE kstub_status ramp_launch_paint_i32(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_i32 *out, ramp_Ink ink)
{
    kstub_launch launch;
    ramp_args_paint_i32 args;
    KSTUB_TRY(kstub_launch_begin(&launch, (kstub_module *)module, 2, stream, &shape));
    KSTUB_TRY(kstub_launch_memory(&launch, 0, out));
    KSTUB_TRY(kstub_launch_resolve(&launch, true));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(int32_t), kstub_int_of(ink.count), "ink.count"));
    ramp_pack_paint_i32(&args,
        out, ink);
    return kstub_launch_submit(&launch, args.addresses, NULL, 0);
}

/* push_constant: the arguments fit */
#define ramp_vulkan_route_paint_i32 KSTUB_VULKAN_PUSH_CONSTANT
#define ramp_vulkan_base_paint_i32 0

typedef struct ramp_vulkan_args_paint_i32 {
    unsigned char bytes[8];
} ramp_vulkan_args_paint_i32;

static inline void ramp_vulkan_pack_paint_i32(
    ramp_vulkan_args_paint_i32 *cluster,
    ramp_Ink ink)
{
    kstub_vulkan_clear_(cluster->bytes, sizeof cluster->bytes);
    kstub_vulkan_put_(&cluster->bytes[0], &ink, 0, 8);
}

/* The family paint: 2 kernels, chosen at run time */

typedef struct ramp_member_paint {
    uint32_t id; /* 0: no member */
} ramp_member_paint;

/* Finds a member by the name that its own stubs have. */
static inline kstub_status ramp_find_paint(const char *name, ramp_member_paint *member)
{
    static const char *const names[] = {
        "paint_f32", "paint_i32"};
    static const uint32_t kernels[] = {
        1, 2};
    return kstub_family_find("paint", names, kernels, 2, name, member ? &member->id : NULL);
}

typedef struct ramp_args_paint {
    void *addresses[2];
    uint32_t shared_bytes;
    size_t shared_sizes[1];
    const uint32_t *layout;
    struct {
        uint64_t out;
        ramp_Ink ink;
    } values;
} ramp_args_paint;

KSTUB_INLINE void ramp_pack_paint(
    ramp_args_paint *args,
    kstub_mem *out, ramp_Ink ink)
{
    static const uint32_t layout[] = {2, 8, 8};
    args->layout = layout;
    args->shared_bytes = 0;
    args = (ramp_args_paint *)kstub_pack_begin(args);
    kstub_pack_memory(&args->addresses[0], &args->values.out, out);
    kstub_pack_scalar(&args->addresses[1], &args->values.ink, &ink, sizeof ink);
}

KSTUB_INLINE kstub_status ramp_launch_paint(
    ramp_module *module, ramp_member_paint member, const kstub_stream *stream, kstub_shape shape,
    kstub_mem *out, ramp_Ink ink)
{
    kstub_launch launch;
    ramp_args_paint args;
    if (member.id == 0)
        return kstub_family_refuse("paint");
    KSTUB_TRY(kstub_launch_begin(&launch, (kstub_module *)module, member.id - 1, stream, &shape));
    KSTUB_TRY(kstub_launch_memory(&launch, 0, out));
    switch (member.id) {
    case 3:
        KSTUB_TRY(kstub_launch_resolve(&launch, true));
        if (kstub_launch_is_empty(&launch))
            return kstub_launch_skip(&launch);
        KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(int32_t), kstub_int_of(ink.count), "ink.count"));
        break;
    default:
        KSTUB_TRY(kstub_launch_resolve(&launch, false));
        if (kstub_launch_is_empty(&launch))
            return kstub_launch_skip(&launch);
        KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(float), kstub_int_of(ink.count), "ink.count"));
        break;
    }
    ramp_pack_paint(&args,
        out, ink);
    return kstub_launch_submit(&launch, args.addresses, NULL, 0);
}

KSTUB_END_DECLS

#endif
