/* The records and enums that a module declares: each once, under a name that nothing else has. */
#include "link/link.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/map.h"

#include <string.h>

/* What follows the module's prefix in generated names that aren't types'. */
static const char *const module_names[] = {"module",   "load",    "unload", "kernel",
                                           "backends", "sources", "kernels"};
static const char *const kernel_prefixes[] = {
    "launch_",       "pack_",        "args_",        "symbol_",      "params_", "thunk_",
    "vulkan_route_", "vulkan_base_", "vulkan_args_", "vulkan_pack_", "find_",   "member_"};

struct collector {
    struct module *module;
    struct map visited;   /* by address: the one object for that type */
    struct map namesakes; /* by name: a type_list of the different types that have it */
    struct map taken;     /* generated names, without the module's prefix */
    struct map stubs;     /* by kernel or family name: a kernel */
};

static struct type *collect(struct collector *collector, struct type *type, const char *fallback);

static void collect_fields(struct collector *collector, struct type *record, const char *name)
{
    FOR_EACH (struct field, field, record->fields) {
        if (*field->name)
            field->type =
                collect(collector, field->type, string_format("%s_%s", name, field->name));
        else
            collect_fields(collector, field->type, name);
    }
}

static struct type *find_or_add(struct collector *collector, struct type *type)
{
    type_list *namesakes = MAP_GET_OR_NEW(type_list, &collector->namesakes, type->name);
    FOR_EACH (struct type, known, *namesakes)
        if (!type_compare(known, type))
            return known;
    LIST_ADD(*namesakes, type);
    LIST_ADD(collector->module->types, type);
    return type;
}

/* A type that has no name of its own is called `fallback`, after its first use. */
static struct type *collect(struct collector *collector, struct type *type, const char *fallback)
{
    if (type->kind == TYPE_ARRAY)
        type->element = collect(collector, type->element, fallback);
    if (!type_is_users(type))
        return type;
    const char *address = address_key(type);
    struct type *known = map_get(&collector->visited, address);
    if (known)
        return known;
    type->name = type->name ? type->name : fallback;
    collect_fields(collector, type, type->name);
    known = find_or_add(collector, type);
    map_put(&collector->visited, address, known);
    return known;
}

static void collect_params(struct collector *collector, const param_list *params, const char *owner)
{
    FOR_EACH (struct param, param, *params) {
        /* C can point at neither of these, and a kernel can. */
        bool has_no_c_form = param->type->kind == TYPE_UNSUPPORTED ||
                             (param->type->kind == TYPE_RECORD && param->type->size == 0);
        if (param->kind != PARAM_SCALAR && has_no_c_form) {
            param->foreign_type = param->type;
            param->type =
                NEW_WITH(struct type, TYPE_VOID, .align = param->type->align, .spelling = "void");
        }
        param->type = collect(collector, param->type, string_format("%s_%s", owner, param->name));
    }
}

static string_list generated_names(const struct type *type)
{
    string_list names = {0};
    LIST_ADD(names, type->name);
    LIST_ADD(names, string_format("mem_%s", type->name));
    LIST_ADD(names, string_format("shared_%s", type->name));
    LIST_ADD(names, string_format("shared_%s_of", type->name));
    FOR_EACH (struct enumerator, enumerator, type->enumerators)
        LIST_ADD(names, string_format("%s_%s", type->name, enumerator->name));
    return names;
}

/* The kernel whose stubs need the name, or NULL. */
static const struct kernel *find_stub(const struct collector *collector, const char *name)
{
    const struct kernel *kernel = NULL;
    for (size_t i = 0; !kernel && i < COUNT_OF(kernel_prefixes); i++)
        if (string_starts_with(name, kernel_prefixes[i]))
            kernel = map_get(&collector->stubs, name + strlen(kernel_prefixes[i]));
    return kernel;
}

static bool is_taken(const struct collector *collector, const struct type *type,
                     const string_list *names)
{
    FOR_EACH (const char, name, *names)
        if (map_get(&collector->taken, name) ||
            (type->is_only_in_globals && find_stub(collector, name)))
            return true;
    return false;
}

static void check_against_stubs(const struct collector *collector, const struct type *type,
                                const char *name, struct diagnostics *diagnostics)
{
    const struct kernel *kernel = find_stub(collector, name);
    if (kernel)
        report_note(report(diagnostics, RULE_NAME_CLASH, kernel->variants.items[0]->where,
                           "kernel '%s' and the type '%s' both need the generated name "
                           "'NAME_%s'; rename the kernel's stubs with '@kstub name(id)'",
                           kernel->name, type->spelling, name),
                    type->where, "the type is declared here");
}

/* No annotation renames a type, so a clash between types is settled here and not reported. */
static void settle_name(struct collector *collector, struct type *type,
                        struct diagnostics *diagnostics)
{
    const type_list *namesakes = map_get(&collector->namesakes, type->name);
    if (namesakes->count > 1 && type->where.file)
        type->name = string_format("%s_%s", path_identifier(type->where.file), type->name);
    type->name = string_as_identifier(type->name);
    string_list names = generated_names(type);
    while (is_taken(collector, type, &names)) {
        type->name = string_format("%s_", type->name);
        names = generated_names(type);
    }
    FOR_EACH (const char, name, names) {
        map_put(&collector->taken, name, type);
        check_against_stubs(collector, type, name, diagnostics);
    }
}

/* Each source is a program of its own, so namesakes in several are different variables. */
static void name_globals(struct collector *collector)
{
    struct map first = {0}, repeated = {0};
    FOR_EACH (struct global, global, collector->module->globals) {
        const struct source *earlier = map_add(&first, global->name, global->source);
        if (earlier && earlier != global->source)
            map_put(&repeated, global->name, global);
    }
    /* The variable ns_g has a better claim to that name than ns::g, whichever comes first. */
    LIST(struct global) ordered = {0}, qualified = {0};
    FOR_EACH (struct global, global, collector->module->globals) {
        if (string_equal(global->name, global->qualified))
            LIST_ADD(ordered, global);
        else
            LIST_ADD(qualified, global);
    }
    LIST_ADD_ALL(ordered, qualified);
    FOR_EACH (struct global, global, ordered) {
        if (map_get(&repeated, global->name))
            global->name =
                string_format("%s_%s", path_identifier(global->source->name), global->name);
        while (map_add(&collector->taken, string_format("global_%s", global->name), global))
            global->name = string_format("%s_", global->name);
    }
}

/* These come last, so that no global changes or claims a name that a kernel's stubs use. */
static void collect_globals(struct collector *collector, struct diagnostics *diagnostics)
{
    struct module *module = collector->module;
    size_t settled = module->types.count;
    FOR_EACH (struct source, source, module->sources)
        FOR_EACH (struct global, global, source->globals)
            if (!global->is_refuted)
                LIST_ADD(module->globals, global);
    name_globals(collector);
    FOR_EACH (struct global, global, module->globals)
        global->type = collect(collector, global->type, global->name);
    for (size_t i = settled; i < module->types.count; i++) {
        module->types.items[i]->is_only_in_globals = true;
        settle_name(collector, module->types.items[i], diagnostics);
    }
}

void collect_types(struct module *module, struct diagnostics *diagnostics)
{
    struct collector collector = {.module = module};
    for (size_t i = 0; i < COUNT_OF(module_names); i++)
        map_put(&collector.taken, module_names[i], module);
    FOR_EACH (struct kernel, kernel, module->kernels) {
        map_put(&collector.stubs, kernel->name, kernel);
        collect_params(&collector, &kernel->params, kernel->name);
    }
    FOR_EACH (struct family, family, module->families) {
        map_put(&collector.stubs, family->name, family->members.items[0]);
        collect_params(&collector, &family->params, family->name);
    }
    FOR_EACH (struct type, type, module->types)
        settle_name(&collector, type, diagnostics);
    collect_globals(&collector, diagnostics);
}
