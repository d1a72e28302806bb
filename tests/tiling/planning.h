/* What the tests of the planners share. */
#ifndef TESTS_TILING_PLANNING_H
#define TESTS_TILING_PLANNING_H

#include "support/status.h"
#include "tensor.h"

#include <kstub/tiling.h>

#define SIZES(...) sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), ((int64_t[]){__VA_ARGS__})
#define ORDER(...) ((int[]){__VA_ARGS__})
#define REDUCED(...) ((bool[]){__VA_ARGS__})

static const kstub_device_info gpu = {.backend = KSTUB_BACKEND_CUDA,
                                      .max_threads = 1024,
                                      .max_block = {1024, 1024, 64},
                                      .max_grid = {INT32_MAX, 65535, 65535},
                                      .max_shared_bytes = 49152};

#endif
