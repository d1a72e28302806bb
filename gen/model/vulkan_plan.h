/* Where clspv, the compiler from OpenCL C to Vulkan, puts a kernel's by-value arguments. */
#ifndef MODEL_VULKAN_PLAN_H
#define MODEL_VULKAN_PLAN_H

#include "model/module.h"

/* In the order in which clspv tries them. */
enum vulkan_route {
    ROUTE_PUSH_CONSTANT,
    ROUTE_GLOBAL_PUSH_CONSTANT,
    ROUTE_UNIFORM_BUFFER,
    ROUTE_STORAGE_BUFFER,
    ROUTE_COUNT
};

/* What the route depends on besides the signature. */
struct body_facts {
    /* A built-in that the kernel reaches, as a message names it; or NULL. */
    const char *channel_query; /* of an image's channel order or type */
    const char *sampled_read;  /* of a 3D image, through a sampler that is no literal */
    /* The push constants that built-ins need, in any function of the source, and one of those. */
    size_t module_bytes;
    const char *module_built_in;
    bool is_version_2; /* OpenCL C 2.0, or C++ for OpenCL */
    bool is_partial;   /* the source has errors, so calls may have been missed */
};

struct vulkan_member {
    const struct param *param; /* the kernel's */
    size_t offset;
};

struct vulkan_plan {
    enum vulkan_route route;
    LIST(struct vulkan_member) members;
    size_t bytes;
    size_t base;       /* where the cluster starts among the module's push constants */
    bool is_clustered; /* if not, each member starts a buffer of its own */
    bool is_conditional;
    const char *reason;
};

const char *vulkan_route_name(enum vulkan_route route); /* "push_constant" */

#endif
