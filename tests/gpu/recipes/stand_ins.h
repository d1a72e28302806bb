/* The driver's functions that only the recipes call, for where the double stands in for it. */
#ifndef TESTS_GPU_RECIPES_STAND_INS_H
#define TESTS_GPU_RECIPES_STAND_INS_H

#include <cuda.h>

/* The words of a tensor map that the stand-in made. */
enum {
    MAP_ADDRESS,
    MAP_WIDTH,
    MAP_HEIGHT,
    MAP_PITCH,
    MAP_BOX_WIDTH
};

__typeof__(cuLaunchKernelEx) stand_in_cuLaunchKernelEx;
__typeof__(cuTensorMapEncodeTiled) stand_in_cuTensorMapEncodeTiled;

#endif
