/* A variable of each type, and LAUNCH(kernel, arguments...). */
#include "k.kstub.h"

#include <float.h>
#include <limits.h>
#include <math.h>

#define LAUNCH(kernel, ...) k_launch_##kernel(module, NULL, shape, __VA_ARGS__)

enum own { OWN_ONE = 1, OWN_LARGE = 1000 };
struct bits { unsigned on : 1, small : 7, large : 20; };

extern k_module *module;
extern kstub_shape shape;
extern char character;
extern int8_t i8;
extern uint8_t u8;
extern int16_t i16;
extern uint16_t u16;
extern int i32;
extern unsigned u32;
extern int64_t i64;
extern long long long_long;
extern size_t size;
extern float f32;
extern double f64;
extern long double f80;
extern bool flag;
extern enum own own;
extern struct bits bits;
extern k_Mode mode;
extern k_Edge edge;
extern k_Ray ray;
extern k_Box box;
extern kstub_f32x4 f32x4;
extern kstub_i32x4 i32x4;
extern kstub_texture texture;
extern kstub_surface surface;
extern kstub_image image;
extern kstub_mem_f32 floats, several[2];
extern const kstub_mem_f32 const_floats, const_several[2];
extern kstub_mem_f64 doubles;
extern k_mem_Ray rays;
extern float *host;
extern void *anything;
extern unsigned long long device_pointer;
