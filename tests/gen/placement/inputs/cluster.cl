// cluster.comp declares the same members as the first two kernels.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct { float gain; int2 origin; float3 tint; } Light;

kernel void shade(char pass, global float *out, float3 up, int2 size, short level, double time,
                  float scale, Light light, local float *scratch, uchar4 mask, long seed) {}

// In a uniform buffer the struct moves to the next multiple of 16.
typedef struct { int low, high, step, count; } Range;

kernel void walk(global float *out, float start, Range range, ushort flags) {}

// Has padding between and after fields, in an array, and beside a union's members.
typedef struct { char tag; int value; short last; } Entry;
typedef struct { Entry entries[2]; union { char small; short wide; char three[3]; } u; } Table;

kernel void look_up(char first, Table table, uchar3 colour) {}

kernel void bare(global float *out) {}

kernel void awkward(int args, int memcpy, int class) {}
