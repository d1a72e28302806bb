/* The tables and host thunks of NAME.kstub.c. */
#include "emit/pieces.h"
#include "emit/view.h"
#include "link/c_names.h"
#include "support/arena.h"

#include <inttypes.h>
#include <string.h>

static const char *piece_names(const piece_list *pieces)
{
    string_list names = {0};
    FOR_EACH (const struct piece, piece, *pieces)
        LIST_ADD(names, piece->name);
    return c_list(&names);
}

static void add_pieces(json_t *view, const struct source_pieces *pieces)
{
    json_t *defined = view_add_array(view, "defined");
    FOR_EACH (const struct piece, piece, pieces->defined) {
        json_t *entry = view_add_object(defined);
        view_set_string(entry, "name", piece->name);
        view_set_string(entry, "literal", c_string_lines(piece->bytes, piece->size));
        view_set_flag(entry, "is_text", piece->is_text);
    }
    bool is_whole = pieces->code.count == 1;
    view_set_string(view, "code", is_whole ? piece_names(&pieces->code) : NULL);
    view_set_string(view, "pieces", is_whole ? NULL : piece_names(&pieces->code));
    view_set_string(view, "proof_pieces", piece_names(&pieces->proof));
}

static void add_source(json_t *view, const struct source *source)
{
    view_set_size(view, "index", source->index);
    view_set_string(view, "file", c_comment_text(source->name));
    view_set_string(view, "name", c_string(source->name));
    view_set_string(view, "format", languages[source->language].format);
    view_set_flag(view, "is_checked", source->is_checked);
    view_set_string(view, "emulated", source->translation_name);
    view_set_string(view, "translation", source->translation);
    view_set_string(view, "build_options",
                    source->build_options ? c_string(source->build_options) : NULL);
}

void view_add_sources(json_t *view, const struct module *module)
{
    const struct source_pieces *pieces = pieces_of_sources(module);
    json_t *sources = view_add_array(view, "sources");
    for (size_t i = 0; i < module->sources.count; i++) {
        json_t *entry = view_add_object(sources);
        add_source(entry, module->sources.items[i]);
        add_pieces(entry, &pieces[i]);
    }
}

void view_add_globals(json_t *view, const struct module *module)
{
    json_t *globals = view_add_array(view, "globals");
    view_set_flag(view, "has_globals", module->globals.count > 0);
    for (size_t i = 0; i < module->globals.count; i++) {
        const struct global *global = module->globals.items[i];
        json_t *entry = view_add_object(globals);
        view_set_size(entry, "index", i);
        view_set_string(entry, "stub", global->name);
        view_set_string(entry, "qualified", c_comment_text(global->qualified));
        view_set_string(entry, "file", c_comment_text(global->source->name));
        view_set_string(entry, "model_name", type_name(global->type));
        view_set_string(entry, "memory_type",
                        c_handle_type(module, PARAM_MEMORY, type_innermost(global->type)));
        view_set_string(entry, "symbol", c_string(global->symbol));
        view_set_string(entry, "witness", global->witness);
        view_set_size(entry, "size", global->type->size);
        view_set_size(entry, "source", global->source->index);
        view_set_flag(entry, "is_const", global->is_const);
    }
}

static const char *triple(const uint32_t *values)
{
    return values[0] ? string_format("%u, %u, %u", values[0], values[1], values[2]) : NULL;
}

static void add_variant(json_t *view, const struct variant *variant)
{
    view_set_string(view, "symbol", c_string(variant->symbol));
    view_set_string(view, "demangled", c_string(variant->demangled));
    view_set_string(view, "param_types",
                    variant->param_types ? c_string(variant->param_types) : NULL);
    view_set_size(view, "source", variant->source->index);
    view_set_string(view, "max_threads",
                    variant->max_threads ? string_format("%u", variant->max_threads) : NULL);
    view_set_string(view, "required_block", triple(variant->required_block));
    view_set_string(view, "cluster", triple(variant->cluster));
    view_set_flag(view, "needs_cluster", variant->needs_cluster);
    view_set_flag(view, "declares_shared", variant->declares_shared);
    view_set_flag(view, "is_linked", source_is_linked(variant->source));
}

/* One in a unit is named after its claims, so that a stale unit doesn't link. It isn't named after
 * the module, so that modules in two static libraries can share a source. */
static const char *thunk_name(const struct module *module, const struct kernel *kernel,
                              const struct variant *linked)
{
    if (!linked->source->unit)
        return string_format("%s_thunk_%s", module->name, kernel->name);
    struct text identity = {0};
    text_add_format(&identity, "%" PRIx64, linked->source->claims_hash);
    FOR_EACH (struct param, param, linked->params)
        text_add_format(&identity, " %d %zu", (int)param->kind, param->merged->index);
    return string_format("kstub_thunk_%s_%08" PRIx32, linked->symbol,
                         (uint32_t)string_hash(text_string(&identity)));
}

/* The type of a value, or the pointee. In a unit the prototype converts each pointer. */
static const char *argument_type(const struct module *module, const struct kernel *kernel,
                                 const struct param *param, bool is_in_unit)
{
    if (is_in_unit)
        return param->own_type ? param->own_type : "void";
    if (param->twin)
        return string_format("kstub_twin_%s_%zu", kernel->name, param->merged->index);
    bool is_const = param->is_const && param->kind == PARAM_MEMORY;
    return string_format("%s%s", is_const ? "const " : "",
                         c_value_type(module, param->merged->type));
}

json_t *thunk_view(const struct module *module, const struct kernel *kernel,
                   const struct variant *linked, bool is_in_unit)
{
    json_t *view = json_object(), *arguments = view_add_array(view, "arguments");
    const json_t *params = view_add_params(view, &kernel->params);
    view_set_string(view, "function", linked->symbol);
    view_set_string(view, "thunk_name", thunk_name(module, kernel, linked));
    view_set_flag(view, "has_unit", linked->source->unit);
    FOR_EACH (struct param, param, linked->params) {
        json_t *argument = json_array_get(params, param->merged->index);
        view_set_string(argument, "type", argument_type(module, kernel, param, is_in_unit));
        view_set_string(argument, "twin", param->twin);
        json_array_append(arguments, argument);
    }
    return view;
}

static const char *memory_row(const struct kernel *kernel, const struct param *param)
{
    size_t align = SIZE_MAX; /* the least that any variant needs */
    uint32_t restrict_variants = 0, bit = 1;
    FOR_EACH (struct variant, variant, kernel->variants) {
        FOR_EACH (struct param, own, variant->params) {
            if (own->merged != param)
                continue;
            size_t own_align = (own->foreign_type ? own->foreign_type : own->type)->align;
            align = own_align < align ? own_align : align;
            restrict_variants |= own->qualifiers.is_restrict ? bit : 0;
        }
        bit <<= 1;
    }
    return string_format(
        "KSTUB_MEMORY(%s, %s, %zu%s%s)", c_string(param->name),
        param->is_const ? "READ" : "READ_WRITE", align,
        restrict_variants ? string_format(", .restrict_variants = %#" PRIx32, restrict_variants)
                          : "",
        param->qualifiers.space == ADDRESS_SPACE_CONSTANT ? ", .is_constant = true" : "");
}

static const char *param_row(const struct kernel *kernel, const struct param *param)
{
    static const char *const accesses[IMAGE_ACCESS_COUNT] = {[IMAGE_READ_ONLY] = "READ",
                                                             [IMAGE_WRITE_ONLY] = "WRITE",
                                                             [IMAGE_READ_WRITE] = "READ_WRITE"};
    const struct qualifiers *qualifiers = &param->qualifiers;
    const char *name = c_string(param->name);
    if (param->kind == PARAM_MEMORY)
        return memory_row(kernel, param);
    if (qualifiers->image_kind && qualifiers->image_access)
        return string_format("KSTUB_IMAGE(%s, %s, %s)", name, accesses[qualifiers->image_access],
                             string_in_upper_case(image_kind_names[qualifiers->image_kind]));
    const char *sizes = string_format("%zu, %zu", param_unit_size(param), param_unit_align(param));
    if (param->kind == PARAM_SCALAR)
        return string_format("KSTUB_SCALAR(%s, %s)", name, sizes);
    return string_format("KSTUB_PARAM(%s, KSTUB_PARAM_%s, %s)", name,
                         string_in_upper_case(param_kind_name(param->kind)), sizes);
}

/* A line for each parameter. */
static const char *param_rows(const struct kernel *kernel)
{
    string_list rows = {0};
    FOR_EACH (struct param, param, kernel->params)
        LIST_ADD(rows, param_row(kernel, param));
    return string_join(&rows, ",\n");
}

const struct kernel **params_owners(const struct module *module)
{
    const struct kernel **owners = NEW_ARRAY(const struct kernel *, module->kernels.count);
    struct map by_rows = {0};
    for (size_t i = 0; i < module->kernels.count; i++) {
        struct scratch scratch = {0}, *outer = scratch_use(&scratch);
        const char *rows = param_rows(module->kernels.items[i]);
        scratch_use(outer);
        owners[i] = map_get(&by_rows, rows);
        if (!owners[i]) {
            owners[i] = module->kernels.items[i];
            map_put(&by_rows, string_copy(rows), owners[i]);
        }
        scratch_free(&scratch);
    }
    return owners;
}

json_t *descriptor_view(const struct emitter *emitter, const struct kernel *kernel,
                        const struct kernel *params_owner)
{
    const struct module *module = emitter->module;
    json_t *view = json_object();
    view_set_string(view, "stub", kernel->name);
    view_set_string(view, "params_owner", kernel->params.count ? params_owner->name : NULL);
    view_set_string(view, "param_rows", params_owner == kernel ? param_rows(kernel) : NULL);
    json_object_set_new(view, "extents", extents_view(emitter, kernel));
    json_t *variants = view_add_array(view, "variants");
    json_object_set_new(view, "thunk", json_null());
    FOR_EACH (struct variant, variant, kernel->variants) {
        add_variant(view_add_object(variants), variant);
        if (!source_is_linked(variant->source))
            continue;
        view_set_string(view, "thunk_name", thunk_name(module, kernel, variant));
        json_object_set_new(view, "thunk", thunk_view(module, kernel, variant, false));
    }
    return view;
}
