#include <stdint.h>

enum Mode { Fast, Exact, Tiled = 4 };
enum Edge { Clamp, Wrap };
struct Ray { float origin[3]; int depth; };
struct Box { float origin[3]; int depth; };

#define KERNEL extern "C" __global__ void
KERNEL i8(int8_t v) {}
KERNEL u8(uint8_t v) {}
KERNEL i16(int16_t v) {}
KERNEL i32(int32_t v) {}
KERNEL u32(uint32_t v) {}
KERNEL i64(int64_t v) {}
KERNEL u64(uint64_t v) {}
KERNEL f32(float v) {}
KERNEL f64(double v) {}
KERNEL flag(bool v) {}
KERNEL mode(Mode v) {}
KERNEL edge(Edge v) {}
KERNEL ray(Ray v) {}
KERNEL box(Box v) {}
KERNEL vector(float4 v) {}
KERNEL texture_of(cudaTextureObject_t v) {}
KERNEL reads(const float *v) {}
KERNEL writes(float *v) {}
KERNEL bytes(void *v) {}
KERNEL rays(Ray *v) {}

KERNEL saxpy(int n, float a, const float *x, float *y) {}
KERNEL resize(float *out, int width, int height) {}
KERNEL tint(float4 colour, int n) {}

/// @kstub shared(float v)
KERNEL scratch() {}

/// @kstub block(64) items(n) extent(out[n]) require(n % 2 == 0) shared(float tile[block.x])
KERNEL sized(int n, float *out) {}

/// @kstub family(blend)
KERNEL blend_add(float *out, float amount) {}
/// @kstub family(blend)
KERNEL blend_mix(float *out, float amount) {}
