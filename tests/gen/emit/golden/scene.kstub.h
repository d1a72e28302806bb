/* Typed launch stubs of the module scene. Written by kstubgen; don't edit. */
#ifndef KSTUB_MODULE_scene_H
#define KSTUB_MODULE_scene_H

#include <kstub/base.h>

#if KSTUB_ABI_OLDEST > 2 || KSTUB_ABI < 2
#error "scene.kstub.h needs ABI 2, which these kstub headers lack; generate it again"
#endif

/* Your macros are set aside here, in case one is named like a parameter or a field. */
#include <kstub/macros_hide.h>
#pragma push_macro("below")
#undef below
#pragma push_macro("blend")
#undef blend
#pragma push_macro("colour")
#undef colour
#pragma push_macro("height")
#undef height
#pragma push_macro("light")
#undef light
#pragma push_macro("mask")
#undef mask
#pragma push_macro("out")
#undef out
#pragma push_macro("pixels")
#undef pixels
#pragma push_macro("plane")
#undef plane
#pragma push_macro("power")
#undef power
#pragma push_macro("tile")
#undef tile
#pragma push_macro("top")
#undef top
#pragma push_macro("width")
#undef width

#include <kstub/stub.h>

KSTUB_BEGIN_DECLS

typedef struct scene_module scene_module;

/* The number stands for the signatures, so this header links only with its own scene.kstub.c. */
extern const kstub_module_table scene_descriptor_1051e740;

/* The back ends that the module has code for, as kstub_device_open() takes them. */
static inline const char *scene_backends(void)
{
    return "opencl,host";
}

/* Loads the module on a device. `options` may be NULL. */
static inline kstub_status scene_load(
    kstub_device *device, const kstub_load_options *options, scene_module **module)
{
    kstub_module *loaded = NULL;
    kstub_status status =
        kstub_module_create(device, &scene_descriptor_1051e740, options, module ? &loaded : NULL);
    if (module)
        *module = (scene_module *)loaded;
    return status;
}

static inline kstub_status scene_unload(scene_module *module)
{
    return kstub_module_unload((kstub_module *)module);
}

/* Finds a kernel by the name that its stubs have, for the functions of <kstub/kernel.h>. */
static inline kstub_status scene_kernel(scene_module *module, const char *name, kstub_kernel **kernel)
{
    return kstub_module_kernel((kstub_module *)module, name, kernel);
}

/* struct Light, from scene.cu */
typedef struct scene_Light {
    float power;
    kstub_f32x4 colour;
} scene_Light;
KSTUB_DECLARE_MEM(scene_mem_Light, scene_Light);
KSTUB_DECLARE_SHARED(scene_shared_Light);
KSTUB_ASSERT_SIZE(scene_Light, 32, 16);
KSTUB_ASSERT_OFFSET(scene_Light, power, 0);
KSTUB_ASSERT_OFFSET(scene_Light, colour, 16);

/* enum Blend, from scene.cu */
typedef uint8_t scene_Blend;
#define scene_Blend_Over ((scene_Blend)0)
#define scene_Blend_Add ((scene_Blend)4)
KSTUB_DECLARE_MEM(scene_mem_Blend, scene_Blend);
KSTUB_DECLARE_SHARED(scene_shared_Blend);
KSTUB_ASSERT_SIZE(scene_Blend, 1, 1);

/* struct Layer, from scene.cu */
typedef struct scene_Layer {
    kstub_address pixels;
    int32_t width;
    scene_Blend blend;
} scene_Layer;
KSTUB_DECLARE_MEM(scene_mem_Layer, scene_Layer);
KSTUB_DECLARE_SHARED(scene_shared_Layer);
KSTUB_ASSERT_SIZE(scene_Layer, 16, 8);
KSTUB_ASSERT_OFFSET(scene_Layer, pixels, 0);
KSTUB_ASSERT_OFFSET(scene_Layer, width, 8);
KSTUB_ASSERT_OFFSET(scene_Layer, blend, 12);

/* shade, from scene.cu, scene.cl, scene_host.c */
#define scene_symbol_shade "shade"
KSTUB_ARGS(scene_args_shade, 4, 1,
    uint64_t out; int32_t width, height; scene_Light light);

KSTUB_INLINE void scene_pack_shade(scene_args_shade *args,
    kstub_mem_f32x4 *out, kstub_shared_f32 tile, int32_t width, int32_t height,
    scene_Light light)
{
    KSTUB_PACK_BEGIN(5, 8, 0, 4, 4, 32);
    KSTUB_PACK_MEM(out);
    kstub_pack_shared(&args->shared_sizes[0], &args->shared_bytes, tile.count, 4, 4);
    KSTUB_PACK(width);
    KSTUB_PACK(height);
    KSTUB_PACK(light);
}

/** Lights each pixel.
 *
 * The tile holds one row of a block.
 *
 * - kstub_auto() launches `width` by `height` items.
 * - The block is `16` by `8`, unless the shape gives one.
 * - `out` must hold at least `width * height` elements.
 * - `out` must start at a multiple of `32` bytes.
 * - `width % 2 == 0` must be true. */
KSTUB_INLINE kstub_status scene_launch_shade(
    scene_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_f32x4 *out, int32_t width, int32_t height, scene_Light light)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(out, &lent[0]), &width, &height, &light};
    kstub_launch launch;
    size_t shared_sizes[1];
    uint32_t shared_bytes = 0;
    kstub_shared_f32 tile = {0};
    KSTUB_TRY(kstub_launch_start(&launch, module, 0, stream, &shape, args,
        kstub_fits(module, out)));
    KSTUB_TRY(kstub_launch_require(&launch, kstub_int_eq(kstub_int_mod(kstub_int_of(width), kstub_int_of(2)), kstub_int_of(0)), "width % 2 == 0"));
    KSTUB_TRY(kstub_launch_block(
        &launch, kstub_int_of(16), kstub_int_of(8), kstub_int_of(1), "16, 8"));
    kstub_launch_dimensions(&launch, KSTUB_LAUNCH_2D);
    KSTUB_TRY(kstub_launch_items(
        &launch, kstub_int_of(width), kstub_int_of(height), kstub_int_of(1), "width, height"));
    KSTUB_TRY(kstub_launch_resolve(&launch, false));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    KSTUB_TRY(kstub_launch_extent(&launch, 0, out, sizeof(kstub_f32x4), kstub_int_mul(kstub_int_of(width), kstub_int_of(height)), "width * height"));
    KSTUB_TRY(kstub_launch_aligned(&launch, 0, out, kstub_int_of(32), "32"));
    KSTUB_TRY(kstub_launch_shared(&launch, 1, &tile.count, kstub_int_block(&launch, 0), "block.x"));
    kstub_pack_shared(&shared_sizes[0], &shared_bytes, tile.count, 4, 4);
    return kstub_launch_submit(&launch, args, shared_sizes, shared_bytes);
}

/* layers::flatten, from scene.cu */
#define scene_symbol_layers_flatten "_ZN6layers7flattenE5LayeryPv"
KSTUB_ARGS(scene_args_layers_flatten, 3, 1,
    scene_Layer top; kstub_texture below; uint64_t out);

KSTUB_INLINE void scene_pack_layers_flatten(scene_args_layers_flatten *args,
    scene_Layer top, kstub_texture below, kstub_mem *out)
{
    KSTUB_PACK_BEGIN(3, 16, 8, 8);
    KSTUB_PACK(top);
    KSTUB_PACK(below);
    KSTUB_PACK_MEM(out);
}

KSTUB_INLINE kstub_status scene_launch_layers_flatten(
    scene_module *module, const kstub_stream *stream, kstub_shape shape,
    scene_Layer top, kstub_texture below, kstub_mem *out)
{
    kstub_lent lent[1];
    void *args[] = {&top, &below, kstub_lend(out, &lent[0])};
    return KSTUB_LAUNCH(1, kstub_fits(module, out));
}

/* clear_8, from scene.cl */
#define scene_symbol_clear_8 "clear_8"
KSTUB_ARGS(scene_args_clear_8, 2, 1,
    uint64_t plane; kstub_image mask);

KSTUB_INLINE void scene_pack_clear_8(scene_args_clear_8 *args,
    kstub_mem_u8 *plane, kstub_image mask)
{
    KSTUB_PACK_BEGIN(2, 8, 8);
    KSTUB_PACK_MEM(plane);
    KSTUB_PACK(mask);
}

/** Launches the kernel.
 *
 * - The items are never rounded up to whole blocks. */
KSTUB_INLINE kstub_status scene_launch_clear_8(
    scene_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_u8 *plane, kstub_image mask)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(plane, &lent[0]), &mask};
    kstub_launch launch;
    KSTUB_TRY(kstub_launch_start(&launch, module, 2, stream, &shape, args,
        kstub_fits(module, plane) && mask.handle));
    KSTUB_TRY(kstub_launch_resolve(&launch, true));
    if (kstub_launch_is_empty(&launch))
        return kstub_launch_skip(&launch);
    return kstub_launch_submit(&launch, args, NULL, 0);
}

/* clear_16, from scene.cl */
#define scene_symbol_clear_16 "clear_16"
KSTUB_ARGS(scene_args_clear_16, 2, 1,
    uint64_t plane; kstub_image mask);

KSTUB_INLINE void scene_pack_clear_16(scene_args_clear_16 *args,
    kstub_mem_u16 *plane, kstub_image mask)
{
    KSTUB_PACK_BEGIN(2, 8, 8);
    KSTUB_PACK_MEM(plane);
    KSTUB_PACK(mask);
}

KSTUB_INLINE kstub_status scene_launch_clear_16(
    scene_module *module, const kstub_stream *stream, kstub_shape shape,
    kstub_mem_u16 *plane, kstub_image mask)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(plane, &lent[0]), &mask};
    return KSTUB_LAUNCH(3, kstub_fits(module, plane) && mask.handle);
}

/* The family clear: 2 kernels, chosen at run time */

typedef struct scene_member_clear {
    uint32_t id; /* 0: no member */
} scene_member_clear;

/* Finds a member by its kernel's name. */
static inline kstub_status scene_find_clear(const char *name, scene_member_clear *member)
{
    static const char *const names[] = {
        "clear_16", "clear_8"};
    static const uint32_t kernels[] = {
        3, 2};
    return kstub_family_search("clear", names, kernels, 2, name, member ? &member->id : NULL);
}

KSTUB_ARGS(scene_args_clear, 2, 1,
    uint64_t plane; kstub_image mask);

KSTUB_INLINE void scene_pack_clear(scene_args_clear *args,
    kstub_mem *plane, kstub_image mask)
{
    KSTUB_PACK_BEGIN(2, 8, 8);
    KSTUB_PACK_MEM(plane);
    KSTUB_PACK(mask);
}

/** Launches a member. Their annotations differ, and each one's are checked. */
KSTUB_INLINE kstub_status scene_launch_clear(
    scene_module *module, scene_member_clear member, const kstub_stream *stream, kstub_shape shape,
    kstub_mem *plane, kstub_image mask)
{
    kstub_lent lent[1];
    void *args[] = {kstub_lend(plane, &lent[0]), &mask};
    kstub_launch launch;
    if (member.id == 0)
        return kstub_family_refuse("clear");
    KSTUB_TRY(kstub_launch_start(&launch, module, member.id - 1, stream, &shape, args,
        kstub_fits(module, plane) && mask.handle));
    switch (member.id) {
    case 4:
        KSTUB_TRY(kstub_launch_resolve(&launch, false));
        if (kstub_launch_is_empty(&launch))
            return kstub_launch_skip(&launch);
        break;
    default:
        KSTUB_TRY(kstub_launch_resolve(&launch, true));
        if (kstub_launch_is_empty(&launch))
            return kstub_launch_skip(&launch);
        break;
    }
    return kstub_launch_submit(&launch, args, NULL, 0);
}

/* lights, from scene.cu: struct Light[2]. The handle lasts until the module is unloaded. */
static inline kstub_status scene_global_lights(scene_module *module, scene_mem_Light *memory)
{
    return kstub_module_global((kstub_module *)module, 0, kstub_raw_(memory));
}

KSTUB_END_DECLS

/* Your macros are back from here on. */
#pragma pop_macro("below")
#pragma pop_macro("blend")
#pragma pop_macro("colour")
#pragma pop_macro("height")
#pragma pop_macro("light")
#pragma pop_macro("mask")
#pragma pop_macro("out")
#pragma pop_macro("pixels")
#pragma pop_macro("plane")
#pragma pop_macro("power")
#pragma pop_macro("tile")
#pragma pop_macro("top")
#pragma pop_macro("width")
#include <kstub/macros_restore.h>

#endif
