/* The pack and launch stubs of a kernel or a family. */
#include "emit/view.h"
#include "link/c_names.h"
#include "support/arena.h"

#include <stdlib.h>
#include <string.h>

/* The names that the templates give a stub's own parameters and variables. */
static const char *const own_names[] = {"module", "member", "stream", "shape",
                                        "launch", "args",   "layout", "cluster"};

static string_list stub_param_names(const struct emitter *emitter, const param_list *params)
{
    struct map taken = {0};
    for (size_t i = 0; i < COUNT_OF(own_names); i++)
        map_put(&taken, own_names[i], own_names[i]);
    string_list wanted = {0};
    FOR_EACH (struct param, param, *params)
        LIST_ADD(wanted, param->name);
    string_list names = c_identifiers(&emitter->reserved, &taken, &wanted);
    FOR_EACH (const char, name, names)
        view_use_name(emitter, name);
    return names;
}

/* Adds the name of one of a launch stub's variables, under `key`. It gives way to the parameters,
 * whose names are also those of the members of `values`. */
static const char *add_variable(json_t *view, const struct emitter *emitter,
                                const string_list *names, const char *key, const char *name)
{
    while (strings_have(names, name)) {
        name = string_format("%s_", name);
        view_use_name(emitter, name);
    }
    view_set_string(view, key, name);
    return name;
}

/* What a launch stub gives the driver, and its test of the handles among them. */
static void add_addresses(json_t *view, const param_list *params, const string_list *names,
                          const char *spares)
{
    string_list addresses = {0}, tests = {0};
    size_t lent = 0;
    FOR_EACH (struct param, param, *params) {
        const char *name = names->items[param->index];
        if (param->kind == PARAM_MEMORY) {
            LIST_ADD(addresses, string_format("kstub_lend(%s, &%s[%zu])", name, spares, lent++));
            LIST_ADD(tests, string_format("kstub_fits(module, %s)", name));
        } else if (param->kind != PARAM_SHARED) {
            LIST_ADD(addresses, string_format("&%s", name));
        }
        if (param->kind == PARAM_IMAGE || param->kind == PARAM_SAMPLER)
            LIST_ADD(tests, string_format("%s.handle", name));
    }
    view_set_string(view, "lent_count", lent ? string_format("%zu", lent) : NULL);
    view_set_string(view, "addresses", addresses.count ? c_list(&addresses) : "NULL");
    view_set_string(view, "takes_handles", tests.count ? c_lines(&tests, " &&") : "true");
}

/* The members of the array's `values`. Neighbours of one type share a declaration. */
static const char *value_members(const struct module *module, const param_list *params,
                                 const string_list *names)
{
    string_list declarations = {0};
    const char *previous = NULL;
    FOR_EACH (struct param, param, *params) {
        if (param->kind == PARAM_SHARED)
            continue;
        const char *name = names->items[param->index];
        const char *type = param->kind == PARAM_MEMORY ? "uint64_t" : c_param_type(module, param);
        if (previous && string_equal(type, previous)) {
            const char **last = &declarations.items[declarations.count - 1];
            *last = string_format("%s, %s", *last, name);
        } else {
            LIST_ADD(declarations, c_declaration(type, name));
        }
        previous = type;
    }
    /* C has no empty structs. */
    return previous ? c_lines(&declarations, ";") : "char kstub_none";
}

static json_t *signature_view(const struct emitter *emitter, const char *name,
                              const param_list *params, const string_list *names)
{
    json_t *view = json_object(), *entries = view_add_params(view, params);
    string_list packed = {0}, launched = {0}, layout = {0};
    size_t shared = 0;
    LIST_ADD(layout, string_format("%zu", params->count));
    FOR_EACH (struct param, param, *params) {
        bool is_shared = param->kind == PARAM_SHARED;
        const char *own_name = names->items[param->index];
        const char *type = c_param_type(emitter->module, param);
        json_t *entry = json_array_get(entries, param->index);
        view_set_string(entry, "name", own_name);
        view_set_string(entry, "type", type);
        view_set_size(entry, "param", param->index);
        view_set_flag(entry, "is_sized", param->count != NULL);
        shared += is_shared;
        const char *declaration = c_declaration(type, own_name);
        LIST_ADD(packed, declaration);
        if (!param->count)
            LIST_ADD(launched, declaration);
        LIST_ADD(layout, string_format("%zu", is_shared ? 0 : param_size(param)));
    }
    size_t values = params->count - shared;
    view_set_string(view, "stub", name);
    view_set_string(view, "pack_params", c_list(&packed));
    view_set_string(view, "launch_params", c_list(&launched));
    view_set_flag(view, "is_bare", false);
    add_variable(view, emitter, names, "sizes", "shared_sizes");
    add_variable(view, emitter, names, "total", "shared_bytes");
    add_addresses(view, params, names, add_variable(view, emitter, names, "lent", "lent"));
    view_set_string(view, "members", value_members(emitter->module, params, names));
    view_set_string(view, "layout", c_list(&layout));
    view_set_flag(view, "has_values", values > 0);
    view_set_flag(view, "has_shared", shared > 0);
    /* C has no empty arrays. */
    view_set_size(view, "address_count", values ? values : 1);
    view_set_size(view, "shared_count", shared ? shared : 1);
    return view;
}

static bool has_steps(const struct kernel *kernel)
{
    FOR_EACH (struct param, param, kernel->params)
        if (param->kind == PARAM_SHARED)
            return true;
    return kernel->requirements.count || kernel->block.axes[0] || kernel->items.axes[0] ||
           kernel->exact || kernel->extents.count || kernel->alignments.count;
}

json_t *kernel_view(const struct emitter *emitter, const struct kernel *kernel)
{
    string_list names = stub_param_names(emitter, &kernel->params), files = {0};
    json_t *view = signature_view(emitter, kernel->name, &kernel->params, &names);
    FOR_EACH (struct variant, variant, kernel->variants)
        LIST_ADD(files, variant->source->name);
    const struct variant *first = kernel->variants.items[0];
    view_set_size(view, "index", kernel->index);
    view_set_flag(view, "is_bare", !has_steps(kernel));
    view_set_string(view, "qualified", c_comment_text(first->qualified));
    view_set_string(view, "files", c_comment_text(string_join(&files, ", ")));
    view_set_string(view, "symbol", c_string(first->symbol));
    view_set_string(
        view, "doc",
        stub_comment(kernel->doc.for_stub, stub_contract(kernel, &kernel->params, &names)));
    json_object_set_new(view, "vulkan", vulkan_view(emitter, kernel, &names));
    json_object_set_new(view, "steps", steps_view(emitter, kernel, &kernel->params, &names));
    return view;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const struct kernel *const *)a)->name,
                  (*(const struct kernel *const *)b)->name);
}

static void add_lookup_tables(json_t *view, const struct family *family)
{
    size_t count = family->members.count;
    const struct kernel **sorted = NEW_ARRAY(const struct kernel *, count);
    memcpy(sorted, family->members.items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_name);
    string_list names = {0}, indices = {0};
    for (size_t i = 0; i < count; i++) {
        LIST_ADD(names, c_string(sorted[i]->name));
        LIST_ADD(indices, string_format("%zu", sorted[i]->index));
    }
    view_set_size(view, "member_count", count);
    view_set_string(view, "member_names", c_list(&names));
    view_set_string(view, "member_indices", c_list(&indices));
}

static const char *family_comment(const struct family *family, const string_list *names)
{
    const char *contract = stub_contract(family->members.items[0], &family->params, names);
    FOR_EACH (struct kernel, kernel, family->members)
        if (!string_equal(stub_contract(kernel, &family->params, names), contract))
            return "Launches a member. Their annotations differ, and each one's are checked.";
    return stub_comment("Launches a member.", contract);
}

/* A view of steps that has only one of their members. */
static json_t *only_phase(json_t *steps, const char *phase)
{
    json_t *part = json_object(), *value;
    const char *key;
    json_object_foreach (steps, key, value)
        json_object_set(part, key, string_equal(key, phase) ? value : json_null());
    return part;
}

/* Members that agree in one kind of step share one copy of it. The first group needs no case
 * labels, so there is a switch only where they differ. */
static void add_phase(json_t *view, const struct family *family, const json_t *steps,
                      const char *phase)
{
    json_t *others = view_add_array(view, "other_groups");
    struct map groups = {0};
    for (size_t i = 0; i < family->members.count; i++) {
        json_t *own = json_array_get(steps, i);
        const char *key = json_dumps(json_object_get(own, phase), JSON_COMPACT | JSON_ENCODE_ANY);
        json_t *group = map_get(&groups, key);
        if (!group) {
            group = groups.count ? view_add_object(others) : view;
            json_object_set_new(group, "steps", only_phase(own, phase));
            view_add_array(group, "ids");
            map_put(&groups, key, group);
        }
        json_array_append_new(json_object_get(group, "ids"),
                              json_integer((json_int_t)family->members.items[i]->index + 1));
    }
    view_set_flag(view, "has_groups", groups.count > 1);
}

json_t *family_view(const struct emitter *emitter, const struct family *family)
{
    string_list names = stub_param_names(emitter, &family->params);
    json_t *view = signature_view(emitter, family->name, &family->params, &names);
    add_lookup_tables(view, family);
    view_set_string(view, "doc", family_comment(family, &names));

    json_t *steps = json_array(), *phases = view_add_array(view, "phases"), *value;
    FOR_EACH (struct kernel, kernel, family->members)
        json_array_append_new(steps, steps_view(emitter, kernel, &family->params, &names));
    const char *phase;
    json_object_foreach (json_array_get(steps, 0), phase, value)
        add_phase(view_add_object(phases), family, steps, phase);
    return view;
}
