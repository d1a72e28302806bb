/* The program's kernels, as they were before it used kstubgen. */
#include "levels.h"

/* Draws a diagonal ramp. */
extern "C" __global__ void ramp(unsigned char *plane, int pitch, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        plane[y * pitch + x] = x + y;
}

/* Clips to the levels, and scales what lies between them. */
extern "C" __global__ void stretch(unsigned char *plane, int pitch, int width, int height,
                                   Levels levels)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int value = min(max((int)plane[y * pitch + x], (int)levels.black), (int)levels.white);
    plane[y * pitch + x] = (value - levels.black) * levels.gain / 256;
}
