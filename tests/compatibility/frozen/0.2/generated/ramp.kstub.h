/* Typed launch stubs of the module ramp. Written by kstubgen; don't edit. */
#ifndef KSTUB_MODULE_ramp_H
#define KSTUB_MODULE_ramp_H

#include <kstub/base.h>

#if KSTUB_ABI_OLDEST > 2 || KSTUB_ABI < 2
#error "ramp.kstub.h needs ABI 2, which these kstub headers lack; generate it again"
#endif

/* Your macros are set aside here, in case one is named like a parameter or a field. */
#include <kstub/macros_hide.h>
#pragma push_macro("count")
#undef count
#pragma push_macro("in")
#undef in
#pragma push_macro("ink")
#undef ink
#pragma push_macro("line")
#undef line
#pragma push_macro("n")
#undef n
#pragma push_macro("out")
#undef out
#pragma push_macro("picture")
#undef picture
#pragma push_macro("sampler")
#undef sampler
#pragma push_macro("sign")
#undef sign
#pragma push_macro("slope")
#undef slope
#pragma push_macro("start")
#undef start
#pragma push_macro("tile")
#undef tile
#pragma push_macro("value")
#undef value

#include <kstub/stub.h>
#include <kstub/claims.h>
#include <kstub/vulkan.h>

/* Your macros are back from here on. */
#pragma pop_macro("count")
#pragma pop_macro("in")
#pragma pop_macro("ink")
#pragma pop_macro("line")
#pragma pop_macro("n")
#pragma pop_macro("out")
#pragma pop_macro("picture")
#pragma pop_macro("sampler")
#pragma pop_macro("sign")
#pragma pop_macro("slope")
#pragma pop_macro("start")
#pragma pop_macro("tile")
#pragma pop_macro("value")
#include <kstub/macros_restore.h>

#include "line.h"

/* Your macros are set aside here, in case one is named like a parameter or a field. */
#include <kstub/macros_hide.h>
#pragma push_macro("count")
#undef count
#pragma push_macro("in")
#undef in
#pragma push_macro("ink")
#undef ink
#pragma push_macro("line")
#undef line
#pragma push_macro("n")
#undef n
#pragma push_macro("out")
#undef out
#pragma push_macro("picture")
#undef picture
#pragma push_macro("sampler")
#undef sampler
#pragma push_macro("sign")
#undef sign
#pragma push_macro("slope")
#undef slope
#pragma push_macro("start")
#undef start
#pragma push_macro("tile")
#undef tile
#pragma push_macro("value")
#undef value

KSTUB_BEGIN_DECLS

typedef struct ramp_module ramp_module;

/* The number stands for the signatures, so this header links only with its own ramp.kstub.c. */
extern const kstub_module_table ramp_descriptor_e9b62c7c;

/* The back ends that the module has code for, as kstub_device_open() takes them. */
static inline const char *ramp_backends(void)
{
    return "cuda,opencl,host,emulator";
}

/* Loads the module on a device. `options` may be NULL. */
static inline kstub_status ramp_load(
    kstub_device *device, const kstub_load_options *options, ramp_module **module)
{
    kstub_module *loaded = NULL;
    kstub_status status =
        kstub_module_create(device, &ramp_descriptor_e9b62c7c, options, module ? &loaded : NULL);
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
KSTUB_BEGIN_CLAIMS
KSTUB_CLAIM_FIELD(Line, start, 0, 4);
KSTUB_CLAIM_NUMBER(Line, start, FLOAT, 4);
KSTUB_CLAIM_FIELD(Line, slope, 4, 4);
KSTUB_CLAIM_NUMBER(Line, slope, FLOAT, 4);
KSTUB_END_CLAIMS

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
KSTUB_ARGS(ramp_args_draw, 4, 1,
    uint64_t out; int32_t n; Line line; ramp_Sign sign);

KSTUB_INLINE void ramp_pack_draw(ramp_args_draw *args,
    kstub_mem_f32 *out, kstub_shared_f32 tile, int32_t n, Line line, ramp_Sign sign)
{
    KSTUB_PACK_BEGIN(5, 8, 0, 4, 8, 4);
    KSTUB_PACK_MEM(out);
    kstub_pack_shared(&args->shared_sizes[0], &args->shared_bytes, tile.count, 4, 4);
    KSTUB_PACK(n);
    KSTUB_PACK(line);
    KSTUB_PACK(sign);
}

/** Launches the kernel.
 *
 * - kstub_auto() launches `n` items.
 * - The block is `8`, unless the shape gives one.
 * - `out` must hold at least `n` elements.
 * - `n >= 0` must be true. */
KSTUB_INLINE kstub_status ramp_launch_draw(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_f32 *out, int32_t n, Line line, ramp_Sign sign)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(out, &lent[0]), &n, &line, &sign};
    kstub_launch launch;
    size_t shared_sizes[1];
    uint32_t shared_bytes = 0;
    kstub_shared_f32 tile = {0};
    KSTUB_TRY(kstub_launch_start(&launch, module, 0, stream, &shape, args,
        kstub_fits(module, out)));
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
    kstub_pack_shared(&shared_sizes[0], &shared_bytes, tile.count, 4, 4);
    return kstub_launch_submit(&launch, args, shared_sizes, shared_bytes);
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
KSTUB_ARGS(ramp_args_paint_f32, 2, 1,
    uint64_t out; ramp_Ink ink);

KSTUB_INLINE void ramp_pack_paint_f32(ramp_args_paint_f32 *args,
    kstub_mem_f32 *out, ramp_Ink ink)
{
    KSTUB_PACK_BEGIN(2, 8, 8);
    KSTUB_PACK_MEM(out);
    KSTUB_PACK(ink);
}

/** Launches the kernel.
 *
 * - `out` must hold at least `ink.count` elements. */
KSTUB_INLINE kstub_status ramp_launch_paint_f32(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_f32 *out, ramp_Ink ink)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(out, &lent[0]), &ink};
    kstub_launch launch;
    KSTUB_TRY(kstub_launch_start(&launch, module, 1, stream, &shape, args,
        kstub_fits(module, out)));
    KSTUB_TRY(kstub_launch_resolve(&launch, false));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(float), kstub_int_of(ink.count), "ink.count"));
    return kstub_launch_submit(&launch, args, NULL, 0);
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

/* amplify, from ramp.cu, ramp.cl, ramp_host.c */
#define ramp_symbol_amplify "amplify"
KSTUB_ARGS(ramp_args_amplify, 3, 1,
    int32_t n; uint64_t in, out);

KSTUB_INLINE void ramp_pack_amplify(ramp_args_amplify *args,
    int32_t n, const kstub_mem_f32 *in, kstub_mem_f32 *out)
{
    KSTUB_PACK_BEGIN(3, 4, 8, 8);
    KSTUB_PACK(n);
    KSTUB_PACK_MEM(in);
    KSTUB_PACK_MEM(out);
}

/** Launches the kernel.
 *
 * - kstub_auto() launches `n` by `1` items.
 * - The block is `4`, unless the shape gives one.
 * - `in` must hold at least `n` elements.
 * - `out` must hold at least `n` elements.
 * - `out` must start at a multiple of `16` bytes. */
KSTUB_INLINE kstub_status ramp_launch_amplify(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    int32_t n, const kstub_mem_f32 *in, kstub_mem_f32 *out)
{
    kstub_lent lent[2];
    void *args[] = {&n, kstub_lend(in, &lent[0]), kstub_lend(out, &lent[1])};
    kstub_launch launch;
    KSTUB_TRY(kstub_launch_start(&launch, module, 2, stream, &shape, args,
        kstub_fits(module, in) && kstub_fits(module, out)));
    KSTUB_TRY(kstub_launch_block(
        &launch, kstub_int_of(4), kstub_int_of(1), kstub_int_of(1), "4"));
    kstub_launch_dimensions(&launch, KSTUB_LAUNCH_2D);
    KSTUB_TRY(kstub_launch_items(
        &launch, kstub_int_of(n), kstub_int_of(1), kstub_int_of(1), "n, 1"));
    KSTUB_TRY(kstub_launch_resolve(&launch, false));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    KSTUB_TRY(kstub_launch_extent(&launch, 1, in, sizeof(float), kstub_int_of(n), "n"));
    KSTUB_TRY(kstub_launch_extent(&launch, 2, out, sizeof(float), kstub_int_of(n), "n"));
    KSTUB_TRY(kstub_launch_aligned(&launch, 2, out, kstub_int_of(16), "16"));
    return kstub_launch_submit(&launch, args, NULL, 0);
}

/* push_constant: the arguments fit */
#define ramp_vulkan_route_amplify KSTUB_VULKAN_PUSH_CONSTANT
#define ramp_vulkan_base_amplify 0

typedef struct ramp_vulkan_args_amplify {
    unsigned char bytes[4];
} ramp_vulkan_args_amplify;

static inline void ramp_vulkan_pack_amplify(
    ramp_vulkan_args_amplify *cluster,
    int32_t n)
{
    kstub_vulkan_clear_(cluster->bytes, sizeof cluster->bytes);
    kstub_vulkan_put_(&cluster->bytes[0], &n, 0, 4);
}

/* paint_i32, from ramp.cl */
#define ramp_symbol_paint_i32 "paint_i32"
KSTUB_ARGS(ramp_args_paint_i32, 2, 1,
    uint64_t out; ramp_Ink ink);

KSTUB_INLINE void ramp_pack_paint_i32(ramp_args_paint_i32 *args,
    kstub_mem_i32 *out, ramp_Ink ink)
{
    KSTUB_PACK_BEGIN(2, 8, 8);
    KSTUB_PACK_MEM(out);
    KSTUB_PACK(ink);
}

/** Launches the kernel.
 *
 * - The items are never rounded up to whole blocks.
 * - `out` must hold at least `ink.count` elements. */
KSTUB_INLINE kstub_status ramp_launch_paint_i32(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_i32 *out, ramp_Ink ink)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(out, &lent[0]), &ink};
    kstub_launch launch;
    KSTUB_TRY(kstub_launch_start(&launch, module, 3, stream, &shape, args,
        kstub_fits(module, out)));
    KSTUB_TRY(kstub_launch_resolve(&launch, true));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(int32_t), kstub_int_of(ink.count), "ink.count"));
    return kstub_launch_submit(&launch, args, NULL, 0);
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

/* pick, from ramp.cl */
#define ramp_symbol_pick "pick"
KSTUB_ARGS(ramp_args_pick, 3, 1,
    kstub_image picture; kstub_sampler sampler; uint64_t out);

KSTUB_INLINE void ramp_pack_pick(ramp_args_pick *args,
    kstub_image picture, kstub_sampler sampler, kstub_mem_f32 *out)
{
    KSTUB_PACK_BEGIN(3, 8, 8, 8);
    KSTUB_PACK(picture);
    KSTUB_PACK(sampler);
    KSTUB_PACK_MEM(out);
}

KSTUB_INLINE kstub_status ramp_launch_pick(
    ramp_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_image picture, kstub_sampler sampler, kstub_mem_f32 *out)
{
    kstub_lent lent[1];
    void *args[] = {&picture, &sampler, kstub_lend(out, &lent[0])};
    return KSTUB_LAUNCH(4, picture.handle && sampler.handle && kstub_fits(module, out));
}

/* push_constant: there is nothing to pass */
#define ramp_vulkan_route_pick KSTUB_VULKAN_PUSH_CONSTANT
#define ramp_vulkan_base_pick 0

/* The family paint: 2 kernels, chosen at run time */

typedef struct ramp_member_paint {
    uint32_t id; /* 0: no member */
} ramp_member_paint;

/* Finds a member by its kernel's name. */
static inline kstub_status ramp_find_paint(const char *name, ramp_member_paint *member)
{
    static const char *const names[] = {
        "paint_f32", "paint_i32"};
    static const uint32_t kernels[] = {
        1, 3};
    return kstub_family_search("paint", names, kernels, 2, name, member ? &member->id : NULL);
}

KSTUB_ARGS(ramp_args_paint, 2, 1,
    uint64_t out; ramp_Ink ink);

KSTUB_INLINE void ramp_pack_paint(ramp_args_paint *args,
    kstub_mem *out, ramp_Ink ink)
{
    KSTUB_PACK_BEGIN(2, 8, 8);
    KSTUB_PACK_MEM(out);
    KSTUB_PACK(ink);
}

/** Launches a member. Their annotations differ, and each one's are checked. */
KSTUB_INLINE kstub_status ramp_launch_paint(
    ramp_module *module, ramp_member_paint member, const kstub_stream *stream, kstub_shape shape,
    kstub_mem *out, ramp_Ink ink)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(out, &lent[0]), &ink};
    kstub_launch launch;
    if (member.id == 0)
        return kstub_family_refuse("paint");
    KSTUB_TRY(kstub_launch_start(&launch, module, member.id - 1, stream, &shape, args,
        kstub_fits(module, out)));
    switch (member.id) {
    case 4:
        KSTUB_TRY(kstub_launch_resolve(&launch, true));
        if (kstub_launch_is_empty(&launch))
            return kstub_launch_skip(&launch);
        break;
    default:
        KSTUB_TRY(kstub_launch_resolve(&launch, false));
        if (kstub_launch_is_empty(&launch))
            return kstub_launch_skip(&launch);
        break;
    }
    switch (member.id) {
    case 4:
        KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(int32_t), kstub_int_of(ink.count), "ink.count"));
        break;
    default:
        KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(float), kstub_int_of(ink.count), "ink.count"));
        break;
    }
    return kstub_launch_submit(&launch, args, NULL, 0);
}

/* gain, from ramp.cu: f32[2]. The handle lasts until the module is unloaded. */
static inline kstub_status ramp_global_gain(ramp_module *module, kstub_mem_f32 *memory)
{
    return kstub_module_global((kstub_module *)module, 0, kstub_raw_(memory));
}

KSTUB_END_DECLS

/* Your macros are back from here on. */
#pragma pop_macro("count")
#pragma pop_macro("in")
#pragma pop_macro("ink")
#pragma pop_macro("line")
#pragma pop_macro("n")
#pragma pop_macro("out")
#pragma pop_macro("picture")
#pragma pop_macro("sampler")
#pragma pop_macro("sign")
#pragma pop_macro("slope")
#pragma pop_macro("start")
#pragma pop_macro("tile")
#pragma pop_macro("value")
#include <kstub/macros_restore.h>

#endif
