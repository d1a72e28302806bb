#include <kstub/kstub.h>

typedef struct { float power; kstub_f32x4 colour; } Light;

// @kstub host
void shade(kstub_range range, kstub_f32x4 *out, int width, int height, Light light, float *tile) {}
