#include "model/vulkan_plan.h"

static const char *const route_names[ROUTE_COUNT] = {
    [ROUTE_PUSH_CONSTANT] = "push_constant",
    [ROUTE_GLOBAL_PUSH_CONSTANT] = "global_push_constant",
    [ROUTE_UNIFORM_BUFFER] = "uniform_buffer",
    [ROUTE_STORAGE_BUFFER] = "storage_buffer",
};

const char *vulkan_route_name(enum vulkan_route route)
{
    return route_names[route];
}
