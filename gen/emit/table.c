#include "emit/emit.h"
#include "model/vulkan_plan.h"
#include "support/arena.h"

#include <string.h>

static const char *describe(const struct param *param)
{
    const struct qualifiers *qualifiers = &param->qualifiers;
    if (qualifiers->image_kind)
        return string_format("%s image%s_t %s", image_access_names[qualifiers->image_access],
                             image_kind_names[qualifiers->image_kind], param->name);
    const char *before = param->kind == PARAM_SHARED                   ? "shared "
                         : qualifiers->space == ADDRESS_SPACE_CONSTANT ? "constant "
                         : param->is_const                             ? "const "
                                                                       : "";
    return string_format("%s%s %s%s%s", before, type_name(param->type),
                         param->kind == PARAM_MEMORY ? "*" : "",
                         qualifiers->is_restrict ? "restrict " : "", param->name);
}

static const char *route(const struct vulkan_plan *plan)
{
    if (!plan)
        return "-";
    return string_format("%s%s", vulkan_route_name(plan->route), plan->is_conditional ? "?" : "");
}

static string_list *kernel_row(const struct kernel *kernel, bool with_routes)
{
    string_list names = {0}, params = {0}, *row = NEW(string_list);
    FOR_EACH (struct variant, variant, kernel->variants)
        LIST_ADD(names, languages[variant->source->language].name);
    FOR_EACH (struct param, param, kernel->params)
        LIST_ADD(params, describe(param));
    LIST_ADD(*row, kernel->name);
    LIST_ADD(*row, string_join(&names, ","));
    LIST_ADD(*row, string_format("%zu", kernel_pod_bytes(kernel)));
    LIST_ADD(*row, string_format("%zu", kernel_param_bytes(kernel)));
    if (with_routes)
        LIST_ADD(*row, route(kernel->vulkan));
    LIST_ADD(*row, string_format("(%s)", string_join(&params, ", ")));
    return row;
}

const char *emit_table(const struct module *module)
{
    static const char *const titles[] = {"KERNEL", "VARIANTS", "POD",
                                         "BYTES",  "VULKAN",   "PARAMETERS"};
    bool with_routes = false;
    FOR_EACH (struct kernel, kernel, module->kernels)
        with_routes = with_routes || kernel->vulkan;
    string_list heading = {0};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (with_routes || !string_equal(titles[i], "VULKAN"))
            LIST_ADD(heading, titles[i]);
    LIST(string_list) rows = {0};
    LIST_ADD(rows, &heading);
    FOR_EACH (struct kernel, kernel, module->kernels)
        LIST_ADD(rows, kernel_row(kernel, with_routes));

    int widths[COUNT_OF(titles)] = {0};
    FOR_EACH (string_list, row, rows)
        for (size_t i = 0; i < row->count; i++)
            if ((int)strlen(row->items[i]) > widths[i])
                widths[i] = (int)strlen(row->items[i]);
    struct text text = {0};
    FOR_EACH (string_list, row, rows) {
        for (size_t i = 0; i + 1 < row->count; i++)
            text_add_format(&text, "%-*s  ", widths[i], row->items[i]);
        text_add_format(&text, "%s\n", row->items[row->count - 1]);
    }
    return text_string(&text);
}
