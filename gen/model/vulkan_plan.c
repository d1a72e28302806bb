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

void vulkan_write(struct writer *writer, const struct vulkan_plan *plan)
{
    if (!plan)
        return;
    write_open(writer, "vulkan", '{', LAYOUT_LINES);
    write_string(writer, "route", vulkan_route_name(plan->route));
    write_unsigned(writer, "bytes", plan->bytes);
    write_open(writer, "offsets", '[', LAYOUT_FLAT);
    FOR_EACH (struct vulkan_member, member, plan->members)
        write_unsigned(writer, NULL, member->offset);
    write_close(writer, ']');
    write_unsigned(writer, "base", plan->base);
    write_bool(writer, "clustered", plan->is_clustered);
    write_bool(writer, "conditional", plan->is_conditional);
    write_string(writer, "reason", plan->reason);
    write_close(writer, '}');
}
