/* The code and the tables of the module scene. Written by kstubgen; don't edit. */
#include "scene.kstub.h"

#include <kstub/macros_hide.h>

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Woverlength-strings"
#endif

/* scene.cu */
static const kstub_code_row kstub_codes_0[] = {
    KSTUB_CODE(KSTUB_FORMAT_CUDA_IMAGE),
};

/* scene.cl */
static const char kstub_code_1[] =
"#line 1 \"scene.cl\"\n"
"typedef struct { float power; float4 colour; } Light;\n\n"
"kernel void shade(global float4 *out, local float *tile, int width, int height, Light light)"
" {}\n\n"
"// @kstub family(clear) exact\n"
"kernel void clear_8(global uchar *plane, write_only image2d_t mask) {}\n"
"// @kstub family(clear)\n"
"kernel void clear_16(global ushort *plane, write_only image2d_t mask) {}\n";

static const char kstub_proof_1[] =
"#line 1 \"<kstub_proof>\"\n"
"#undef void\n"
"#undef float4\n"
"#undef float\n"
"#undef int\n"
"#undef unsigned\n"
"#undef char\n"
"#undef short\n"
"#line 1 \"<kstub_proof>\"\n"
"#ifdef cl_khr_fp64\n"
"#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
"#endif\n"
"#ifdef cl_khr_fp16\n"
"#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
"#endif\n"
"#if defined(__clang__) && !defined(__cplusplus)\n"
"#define kstub_is_clang\n"
"#define kstub_offset(T, field) __builtin_offsetof(T, field)\n"
"#define kstub_has_type(value, T) __builtin_types_compatible_p(__typeof__(value), T)\n"
"#else\n"
"#ifdef __clang__\n"
"#define kstub_offset(T, field) __builtin_offsetof(T, field)\n"
"#else\n"
"#define kstub_offset(T, field) ((size_t)&((T *)0)->field)\n"
"#endif\n"
"#define kstub_has_type(value, T) (sizeof(value) == sizeof(T))\n"
"#endif\n"
"#ifdef __clang__\n"
"#define kstub_has_alignment(T, bytes) (__alignof__(T) == (bytes))\n"
"#else\n"
"#define kstub_has_alignment(T, bytes) 1\n"
"#endif\n"
"#line 1 \"<kstub_proof: the stubs were generated for shade(__global float4 *out, __local floa"
"t *tile, int width, int height, Light light)>\"\n"
"#ifndef kstub_lacks_shade\n"
"__kernel void (shade)(__global float4 *, __local float *, int, int, Light); /* kstub_proof *"
"/\n"
"#define kstub_uses_0\n"
"#endif\n"
"#line 1 \"<kstub_proof: the stubs were generated for clear_8(__global unsigned char *plane, _"
"_write_only image2d_t mask)>\"\n"
"#ifndef kstub_lacks_clear_8\n"
"__kernel void (clear_8)(__global unsigned char *, __write_only image2d_t); /* kstub_proof */"
"\n"
"#endif\n"
"#line 1 \"<kstub_proof: the stubs were generated for clear_16(__global unsigned short *plane,"
" __write_only image2d_t mask)>\"\n"
"#ifndef kstub_lacks_clear_16\n"
"__kernel void (clear_16)(__global unsigned short *, __write_only image2d_t); /* kstub_proof "
"*/\n"
"#endif\n"
"#line 1 \"<kstub_proof: the stubs were generated for Light of 32 bytes>\"\n"
"#ifdef kstub_uses_0\n"
"void kstub_claim(char kstub_proof_Light_power_must_be_at_offset_0[(kstub_offset(Light, power"
") == 0) ? 1 : -1]); /* kstub_proof: Light.power must be at offset 0 */\n"
"void kstub_claim(char kstub_proof_Light_power_must_be_float[(kstub_has_type(((Light *)0)->po"
"wer, float)) ? 1 : -1]); /* kstub_proof: Light.power must be float */\n"
"void kstub_claim(char kstub_proof_Light_colour_must_be_at_offset_16[(kstub_offset(Light, col"
"our) == 16) ? 1 : -1]); /* kstub_proof: Light.colour must be at offset 16 */\n"
"void kstub_claim(char kstub_proof_Light_colour_must_be_float4[(kstub_has_type(((Light *)0)->"
"colour, float4)) ? 1 : -1]); /* kstub_proof: Light.colour must be float4 */\n"
"#ifdef kstub_is_clang\n"
"#pragma clang diagnostic push\n"
"#pragma clang diagnostic error \"-Wmissing-field-initializers\"\n"
"inline void kstub_proof_Light_has_no_other_fields_0(Light *kstub_from) { Light kstub_to = {k"
"stub_from->power, kstub_from->colour\n"
"}; (void)kstub_to; } /* kstub_proof 0 */\n"
"#pragma clang diagnostic pop\n"
"#endif\n"
"void kstub_claim(char kstub_proof_Light_must_have_32_bytes[(sizeof(Light) == 32) ? 1 : -1]);"
" /* kstub_proof: Light must have 32 bytes */\n"
"void kstub_claim(char kstub_proof_Light_must_be_aligned_to_16[(kstub_has_alignment(Light, 16"
")) ? 1 : -1]); /* kstub_proof: Light must be aligned to 16 */\n"
"#endif\n";

static const char *const kstub_proof_pieces_1[] = {
    kstub_proof_1,
};

static const kstub_code_row kstub_codes_1[] = {
    KSTUB_CODE(KSTUB_FORMAT_OPENCL_TEXT,
        KSTUB_BYTES(kstub_code_1),
        KSTUB_LIST(proof_piece, kstub_proof_pieces_1)),
};

/* scene_host.c */
static const kstub_code_row kstub_codes_2[] = {
    KSTUB_CODE(KSTUB_FORMAT_LINKED_C),
};

static const kstub_source_row scene_sources[] = {
    KSTUB_SOURCE("scene.cu", KSTUB_LIST(code, kstub_codes_0)),
    KSTUB_SOURCE("scene.cl", KSTUB_LIST(code, kstub_codes_1)),
    KSTUB_SOURCE("scene_host.c", KSTUB_LIST(code, kstub_codes_2)),
};

static const kstub_param_row scene_params_shade[] = {
    KSTUB_MEMORY("out", READ_WRITE, 16),
    KSTUB_PARAM("tile", KSTUB_PARAM_SHARED, 4, 4),
    KSTUB_SCALAR("width", 4, 4),
    KSTUB_SCALAR("height", 4, 4),
    KSTUB_SCALAR("light", 32, 16),
};

static void kstub_extents_shade(
    kstub_extent *extents, const kstub_launch_request *request, void *const *args)
{
    kstub_launch launch;
    kstub_launch_resume(&launch, request);
    (void)args;
    kstub_extent_raise(&extents[0], sizeof(kstub_f32x4), kstub_int_mul(kstub_int_of((*(const int32_t *)args[1])), kstub_int_of((*(const int32_t *)args[2]))), "width * height");
    kstub_extent_align(&extents[0], kstub_int_of(32));
}

KSTUB_BEGIN_PACKED
KSTUB_EXTENSION typedef struct KSTUB_ALIGNED(16) {
    float kstub_0;
    struct KSTUB_ALIGNED(16) {
        float kstub_2[4];
    } kstub_1;
} kstub_twin_shade_4;
KSTUB_END_PACKED
KSTUB_STATIC_ASSERT(sizeof(kstub_twin_shade_4) == 32, "shade needs a unit: see --unit");

void shade(kstub_range, kstub_f32x4 *, int32_t, int32_t, kstub_twin_shade_4, float *);

static void scene_thunk_shade(
    const kstub_run_options *kstub_options, void *const *kstub_params,
    const kstub_range *kstub_bounds, uint64_t *kstub_counters)
{
    (void)kstub_options, (void)kstub_params, (void)kstub_counters;
    shade(
        *kstub_bounds,
        (kstub_f32x4 *)(uintptr_t)*(const uint64_t *)kstub_params[0],
        KSTUB_ARGUMENT(int32_t, kstub_params[1]),
        KSTUB_ARGUMENT(int32_t, kstub_params[2]),
        KSTUB_ARGUMENT(kstub_twin_shade_4, kstub_params[3]),
        (float *)kstub_options->scratch[0]);
}

static const kstub_variant_row kstub_variants_shade[] = {
    KSTUB_VARIANT("shade",
        .demangled = "shade(float4 *, int, int, Light)",
        .source = 0,
        .declares_shared = true),
    KSTUB_VARIANT("shade",
        .demangled = "shade(__global float4 *, __local float *, int, int, Light)",
        .param_types = "float4*, float*, int, int, struct",
        .source = 1),
    KSTUB_VARIANT("shade",
        .demangled = "shade(kstub_f32x4 *, int, int, Light, float *)",
        .source = 2,
        .thunk = scene_thunk_shade),
};

static const kstub_param_row scene_params_layers_flatten[] = {
    KSTUB_SCALAR("top", 16, 8),
    KSTUB_PARAM("below", KSTUB_PARAM_TEXTURE, 8, 8),
    KSTUB_MEMORY("out", READ_WRITE, 1),
};

static const kstub_variant_row kstub_variants_layers_flatten[] = {
    KSTUB_VARIANT("_ZN6layers7flattenE5LayeryPv",
        .demangled = "layers::flatten(Layer, unsigned long long, void *)",
        .source = 0,
        .max_threads = 128),
};

static const kstub_param_row scene_params_clear_8[] = {
    KSTUB_MEMORY("plane", READ_WRITE, 1),
    KSTUB_IMAGE("mask", WRITE, 2D),
};

static const kstub_variant_row kstub_variants_clear_8[] = {
    KSTUB_VARIANT("clear_8",
        .demangled = "clear_8(__global uchar *, __write_only image2d_t)",
        .param_types = "uchar*, image2d_t",
        .source = 1),
};

static const kstub_param_row scene_params_clear_16[] = {
    KSTUB_MEMORY("plane", READ_WRITE, 2),
    KSTUB_IMAGE("mask", WRITE, 2D),
};

static const kstub_variant_row kstub_variants_clear_16[] = {
    KSTUB_VARIANT("clear_16",
        .demangled = "clear_16(__global ushort *, __write_only image2d_t)",
        .param_types = "ushort*, image2d_t",
        .source = 1),
};

static const kstub_kernel_row scene_kernels[] = {
    KSTUB_KERNEL("shade",
        KSTUB_LIST(param, scene_params_shade),
        .extents = kstub_extents_shade,
        KSTUB_LIST(variant, kstub_variants_shade)),
    KSTUB_KERNEL("layers_flatten",
        KSTUB_LIST(param, scene_params_layers_flatten),
        KSTUB_LIST(variant, kstub_variants_layers_flatten)),
    KSTUB_KERNEL("clear_8",
        KSTUB_LIST(param, scene_params_clear_8),
        KSTUB_LIST(variant, kstub_variants_clear_8)),
    KSTUB_KERNEL("clear_16",
        KSTUB_LIST(param, scene_params_clear_16),
        KSTUB_LIST(variant, kstub_variants_clear_16)),
};

static const kstub_global_row kstub_globals[] = {
    KSTUB_GLOBAL("lights",
        .symbol = "lights",
        .witness = "kstub_witness_3a898b8a5e5b383e_4f833103962c5dcf",
        .size = 64,
        .source = 0),
};

const kstub_module_table scene_descriptor_1051e740 = KSTUB_MODULE("scene",
    KSTUB_LIST(source, scene_sources),
    KSTUB_LIST(kernel, scene_kernels),
    KSTUB_LIST(global, kstub_globals));

#include <kstub/macros_restore.h>
