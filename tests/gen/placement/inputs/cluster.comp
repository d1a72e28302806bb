// Receives the by-value arguments of a kernel in cluster.cl, and writes each value back. No offset
// is stated: they all follow from GLSL's own rules for the kind of block.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require

struct Light { float gain; ivec2 origin; vec3 tint; };
struct Range { int low, high, step, count; };

#if defined(PUSH)
layout(push_constant, std430) uniform
#elif defined(UNIFORM)
layout(binding = 1, std140) uniform
#else
layout(binding = 1, std430) readonly buffer
#endif
Cluster {
#ifdef SHADE
    int8_t pass;
    vec4 up; // OpenCL's float3 fills 16 bytes, where GLSL may put the next member in the last 4
    ivec2 size;
    int16_t level;
    double time;
    float scale;
    Light light;
    u8vec4 mask;
    int64_t seed;
#else
    float start;
    Range range;
    uint16_t flags;
#endif
};

layout(binding = 0, std430) writeonly buffer Results { double results[]; };

void main()
{
    int at = 0;
#define PUT(value) results[at++] = double(value);
#ifdef SHADE
    PUT(pass) PUT(up.x) PUT(up.y) PUT(up.z) PUT(size.x) PUT(size.y) PUT(level) PUT(time) PUT(scale)
    PUT(light.gain) PUT(light.origin.x) PUT(light.origin.y)
    PUT(light.tint.x) PUT(light.tint.y) PUT(light.tint.z)
    PUT(mask.x) PUT(mask.y) PUT(mask.z) PUT(mask.w) PUT(seed)
#else
    PUT(start) PUT(range.low) PUT(range.high) PUT(range.step) PUT(range.count) PUT(flags)
#endif
}
