/* Runs a compute shader once on lavapipe, as a program with its own Vulkan host code would. */
#ifndef TESTS_GEN_PLACEMENT_DISPATCH_H
#define TESTS_GEN_PLACEMENT_DISPATCH_H

#include <kstub/vulkan.h>

enum {
    MAX_RESULTS = 32
};

/* The shader in the SPIR-V file gets `cluster` as push constants or at binding 1, as the route
 * says, and writes `results` at binding 0. Skips the test if there is no lavapipe. */
void dispatch(double results[MAX_RESULTS], const char *shader, kstub_vulkan_route route,
              const void *cluster, uint32_t size);

#endif
