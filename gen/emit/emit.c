#include "emit/emit.h"

#include "emit/mustache.h"
#include "emit/view.h"
#include "support/arena.h"
#include "support/file.h"

#include <inttypes.h>
#include <kstub/base.h>
#include <stdlib.h>
#include <string.h>

extern const struct embedded_file template_files[];

/* Of everything that the header and the tables must agree on. It is part of the tables' symbol, so
 * a header from one run doesn't link with tables from another. */
static const char *fingerprint(const struct module *module)
{
    struct text text = {.frees_old = true};
    text_add_format(&text, "ABI %d", KSTUB_ABI);
    FOR_EACH (struct type, type, module->types) {
        text_add_format(&text, "\n%s %zu", type->name, type->size);
        FOR_EACH (struct field, field, type->fields)
            text_add_format(&text, " %s %s %zu", field->name, type_name(field->type),
                            field->bit_offset);
    }
    FOR_EACH (struct kernel, kernel, module->kernels) {
        text_add_format(&text, "\n%s", kernel->name);
        FOR_EACH (struct param, param, kernel->params)
            text_add_format(&text, " %s %s", param->name, param_describe(param));
    }
    FOR_EACH (struct global, global, module->globals)
        text_add_format(&text, "\nglobal %s %s", global->name, type_name(global->type));
    return string_format("%08" PRIx32, (uint32_t)string_hash(text_string(&text)));
}

void emit_prepare(struct module *module)
{
    struct reserved_names reserved = c_reserved_names(module);
    FOR_EACH (struct type, type, module->types)
        name_fields(&reserved, type);
    module->fingerprint = fingerprint(module);
}

static const char *backends(const struct module *module)
{
    bool has_code[LANGUAGE_COUNT] = {false};
    FOR_EACH (struct source, source, module->sources)
        if (source->variants.count && (source->code.size || source_is_linked(source)))
            has_code[source->language] = true;
    string_list names = {0};
    for (enum language language = 0; language < LANGUAGE_COUNT; language++)
        if (has_code[language])
            LIST_ADD(names, languages[language].backends);
    FOR_EACH (struct source, source, module->sources)
        if (source->translation && !strings_have(&names, languages[source->language].emulator))
            LIST_ADD(names, languages[source->language].emulator);
    return string_join(&names, ",");
}

static bool uses_runtime_type(const struct module *module)
{
    FOR_EACH (struct type, type, module->types)
        FOR_EACH (struct field, field, type->fields)
            if (type_innermost(field->type)->is_runtime_type)
                return true;
    FOR_EACH (struct kernel, kernel, module->kernels)
        FOR_EACH (struct param, param, kernel->params)
            if (param->type->is_runtime_type)
                return true;
    FOR_EACH (struct global, global, module->globals)
        if (type_innermost(global->type)->is_runtime_type)
            return true;
    return false;
}

static void add_runtime_element(json_t *types, const struct emitter *emitter, struct map *seen,
                                struct type *type)
{
    if (!type->is_runtime_type || map_add(seen, type->name, type))
        return;
    name_fields(&emitter->reserved, type);
    json_array_append_new(types, type_view(emitter, type));
}

/* The runtime's types that memory holds, which need handle types like the user's own. */
static void add_runtime_elements(json_t *types, const struct emitter *emitter)
{
    struct map seen = {0};
    FOR_EACH (struct kernel, kernel, emitter->module->kernels)
        FOR_EACH (struct param, param, kernel->params)
            if (param->kind != PARAM_SCALAR)
                add_runtime_element(types, emitter, &seen, param->type);
    FOR_EACH (struct global, global, emitter->module->globals)
        add_runtime_element(types, emitter, &seen, type_innermost(global->type));
}

static bool uses_vulkan(const struct module *module)
{
    FOR_EACH (struct kernel, kernel, module->kernels)
        if (kernel->vulkan)
            return true;
    return false;
}

static json_t *module_view(const struct module *module)
{
    json_t *view = json_object();
    view_set_string(view, "module", module->name);
    view_set_size(view, "abi", KSTUB_ABI);
    view_set_string(view, "fingerprint", module->fingerprint);
    return view;
}

static void add_plain_names(json_t *view, string_list *names)
{
    strings_sort(names);
    string_list distinct = {0};
    for (size_t i = 0; i < names->count; i++)
        if (!i || !string_equal(names->items[i], names->items[i - 1]))
            LIST_ADD(distinct, names->items[i]);
    view_set_strings(view, "plain_names", &distinct);
}

struct header {
    const struct emitter *emitter;
    LIST(struct kernel) kernels; /* those that have stubs of their own */
};

/* The emitter stays as it is, since it outlives the scratch that this runs in. */
static json_t *kernel_item(const void *context, size_t index)
{
    const struct header *header = context;
    struct emitter emitter = *header->emitter;
    emitter.diagnostics = &(struct diagnostics){0};
    emitter.plain_names = &(string_list){0};
    return kernel_view(&emitter, header->kernels.items[index]);
}

/* The header lists its plain names before any kernel, so each view is first made just for what it
 * adds to the emitter. */
static void survey_kernels(const struct header *header)
{
    const struct emitter *emitter = header->emitter;
    struct map seen = {0};
    FOR_EACH (struct kernel, kernel, header->kernels) {
        struct emitter trial = *emitter;
        trial.diagnostics = &(struct diagnostics){0};
        trial.plain_names = &(string_list){0};
        struct scratch scratch = {0}, *outer = scratch_use(&scratch);
        kernel_view(&trial, kernel);
        scratch_use(outer);
        diagnostics_append(emitter->diagnostics, trial.diagnostics);
        FOR_EACH (const char, name, *trial.plain_names) {
            if (map_get(&seen, name))
                continue;
            const char *kept = string_copy(name);
            map_put(&seen, kept, kept);
            LIST_ADD(*emitter->plain_names, kept);
        }
        (trial.diagnostics->all.count ? scratch_keep : scratch_free)(&scratch);
    }
}

const char *emit_header(const struct module *module, struct diagnostics *diagnostics)
{
    struct emitter emitter = {module, c_reserved_names(module), diagnostics, &(string_list){0}};
    json_t *view = module_view(module);
    view_set_string(view, "backends", backends(module));
    view_set_flag(view, "uses_tiling", uses_runtime_type(module));
    view_set_flag(view, "uses_vulkan", uses_vulkan(module));
    view_set_flag(view, "has_host_headers", module->host_headers.count > 0);
    view_set_strings(view, "host_headers", &module->host_headers);
    json_t *types = view_add_array(view, "types");
    add_runtime_elements(types, &emitter);
    FOR_EACH (struct type, type, module->types)
        json_array_append_new(types, type_view(&emitter, type));
    struct header header = {.emitter = &emitter};
    FOR_EACH (struct kernel, kernel, module->kernels)
        if (!kernel->family || !module->omits_member_stubs)
            LIST_ADD(header.kernels, kernel);
    survey_kernels(&header);
    json_t *families = view_add_array(view, "families");
    FOR_EACH (struct family, family, module->families)
        json_array_append_new(families, family_view(&emitter, family));
    view_add_globals(view, module);
    add_plain_names(view, emitter.plain_names);
    struct mustache_list kernels = {"kernels", header.kernels.count, kernel_item, &header};
    return mustache_render_with(template_files, "header", view, &kernels, diagnostics);
}

struct tables {
    struct emitter emitter;
    const struct kernel **params_owners;
};

static json_t *descriptor_item(const void *context, size_t index)
{
    const struct tables *tables = context;
    return descriptor_view(&tables->emitter, tables->emitter.module->kernels.items[index],
                           tables->params_owners[index]);
}

const char *emit_source(const struct module *module, struct diagnostics *diagnostics)
{
    json_t *view = module_view(module);
    view_set_flag(view, "has_kernels", module->kernels.count > 0);
    const string_list *words = &(string_list){0};
    FOR_EACH (struct source, source, module->sources)
        words = source->translation ? &source->emulator_words : words;
    view_set_flag(view, "has_emulated", words->count > 0);
    view_set_strings(view, "emulator_words", words);
    view_add_sources(view, module);
    /* A descriptor's view is made in a scratch, so it has nowhere to report or to add names. */
    struct tables tables = {{module, c_reserved_names(module), NULL, NULL}, params_owners(module)};
    view_add_globals(view, module);
    struct mustache_list descriptors = {"descriptors", module->kernels.count, descriptor_item,
                                        &tables};
    return mustache_render_with(template_files, "source", view, &descriptors, diagnostics);
}

const char *emit_unit(const struct module *module, const struct source *source,
                      struct diagnostics *diagnostics)
{
    json_t *view = module_view(module), *thunks = view_add_array(view, "thunks");
    view_set_string(view, "file", c_comment_text(source->name));
    view_set_string(view, "path", path_in_real_folder(source->path));
    view_set_string(view, "claims", source->claims);
    view_set_string(view, "after_claims", text_string(&source->after_claims));
    FOR_EACH (struct kernel, kernel, module->kernels)
        FOR_EACH (struct variant, variant, kernel->variants)
            if (variant->source == source)
                json_array_append_new(thunks, thunk_view(module, kernel, variant, true));
    return mustache_render(template_files, "unit", view, diagnostics);
}
