#include <kernel_point.h>
#include <kstub/tile.h>
#ifndef ONLY_CUDA
#error wrong flags
#endif
/// @kstub instantiate(count<int>)
template <class T> __global__ void count(kstub_tiling tiling, FIRST(T, void) *out) { *out = tiling.element_count; }
