#include "manifest/write.h"

#include "annotations/expression.h"
#include "link/c_names.h"
#include "model/vulkan_plan.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/json.h"
#include "support/map.h"

#include <inttypes.h>
#include <string.h>

enum {
    /* Every parameter repeats its line, so a file of one long line would grow quadratically. */
    LONGEST_QUOTED_LINE = 400
};

struct manifest {
    const struct module *module;
    struct map lines;
};

/* A name that is the same from any working folder. */
static const char *file_name(const struct kernel *kernel, const char *path)
{
    FOR_EACH (struct variant, variant, kernel->variants)
        if (!path || string_equal(variant->source->path, path))
            return variant->source->name;
    return path ? path_base_name(path) : "";
}

/* A NULL value leaves the member out. */
static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static json_t *size_json(size_t size)
{
    return json_integer((json_int_t)size);
}

static json_t *expression_json(const struct expression *expression)
{
    return expression ? json_text(expression_text(expression)) : NULL;
}

static json_t *unless_empty(json_t *array)
{
    return json_array_size(array) ? array : NULL;
}

static json_t *declared_json(struct manifest *manifest, const struct kernel *kernel,
                             struct location where)
{
    struct scratch *scratch = scratch_use(NULL); /* the lines serve later kernels too */
    const char *line = location_line(&manifest->lines, where);
    scratch_use(scratch);
    json_t *object = json_pack("{so si si si}", "file", json_text(file_name(kernel, where.file)),
                               "line", where.line, "column", where.column, "length", where.length);
    /* json_string() is NULL for a line that isn't UTF-8. Recoding it would move its columns. */
    if (line && strnlen(line, LONGEST_QUOTED_LINE + 1) <= LONGEST_QUOTED_LINE)
        put(object, "text", json_string(line));
    return object;
}

static void put_qualifiers(json_t *object, const struct qualifiers *qualifiers)
{
    put(object, "restrict", qualifiers->is_restrict ? json_true() : NULL);
    put(object, "address_space", json_text(address_space_names[qualifiers->space]));
    put(object, "image_kind", json_text(image_kind_names[qualifiers->image_kind]));
    put(object, "image_access", json_text(image_access_names[qualifiers->image_access]));
}

static json_t *params_json(struct manifest *manifest, const struct kernel *kernel,
                           const param_list *params)
{
    json_t *array = json_array();
    FOR_EACH (struct param, param, *params) {
        json_t *object = json_object();
        put(object, "name", json_text(param->name));
        put(object, "kind", json_text(param_kind_name(param->kind)));
        put(object, "type", json_text(type_name(param->type)));
        put(object, "const", param->kind == PARAM_MEMORY ? json_boolean(param->is_const) : NULL);
        put_qualifiers(object, &param->qualifiers);
        put(object, "size", size_json(param_size(param)));
        put(object, "align", size_json(param_align(param)));
        put(object, "c_type", json_text(c_param_type(manifest->module, param)));
        if (param->kind == PARAM_SCALAR && param->type->kind == TYPE_ENUM)
            put(object, "underlying", json_text(param->type->number->name));
        put(object, "count", expression_json(param->count));
        put(object, "declared", declared_json(manifest, kernel, param->where));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *axes_json(const uint32_t axes[3])
{
    return axes[0] ? json_pack("[ooo]", size_json(axes[0]), size_json(axes[1]), size_json(axes[2]))
                   : NULL;
}

static json_t *variant_json(const struct kernel *kernel, const struct variant *variant)
{
    json_t *object = json_object();
    put(object, "language", json_text(languages[variant->source->language].name));
    put(object, "symbol", json_text(variant->symbol));
    put(object, "file", json_text(file_name(kernel, variant->where.file)));
    put(object, "line", size_json(variant->where.line));
    put(object, "source", json_text(variant->source->name));
    put(object, "demangled", json_text(variant->demangled));
    put(object, "param_bytes", size_json(variant_param_bytes(variant)));
    put(object, "internal", variant->is_internal ? json_true() : NULL);
    put(object, "max_threads", variant->max_threads ? size_json(variant->max_threads) : NULL);
    put(object, "required_block", axes_json(variant->required_block));
    put(object, "cluster", axes_json(variant->cluster));
    put(object, "needs_cluster", variant->needs_cluster ? json_true() : NULL);
    put(object, "declares_shared", variant->declares_shared ? json_true() : NULL);
    return object;
}

static json_t *dimensions_json(const struct dimensions *given)
{
    return unless_empty(json_pack("[o*o*o*]", expression_json(given->axes[0]),
                                  expression_json(given->axes[1]),
                                  expression_json(given->axes[2])));
}

/* An annotation about the parameter that the variant calls `name`. */
static json_t *about_param_json(const struct param *param, const char *name, const char *key,
                                const struct expression *value)
{
    name = param && param->merged ? param->merged->name : name;
    return json_pack("{so so}", "param", json_text(name), key, expression_json(value));
}

static json_t *annotations_json(const struct kernel *kernel)
{
    json_t *object = json_object();
    json_t *extents = json_array(), *alignments = json_array(), *requirements = json_array();
    FOR_EACH (struct extent, extent, kernel->extents)
        json_array_append_new(
            extents, about_param_json(extent->param, extent->name, "count", extent->count));
    FOR_EACH (struct alignment, alignment, kernel->alignments)
        json_array_append_new(alignments, about_param_json(alignment->param, alignment->name,
                                                           "bytes", alignment->bytes));
    FOR_EACH (struct expression, requirement, kernel->requirements)
        json_array_append_new(requirements, expression_json(requirement));
    put(object, "items", dimensions_json(&kernel->items));
    put(object, "block", dimensions_json(&kernel->block));
    put(object, "exact", kernel->exact ? json_true() : NULL);
    put(object, "extents", unless_empty(extents));
    put(object, "aligned", unless_empty(alignments));
    put(object, "require", unless_empty(requirements));
    return object;
}

static json_t *vulkan_json(const struct vulkan_plan *plan)
{
    json_t *offsets = json_array();
    FOR_EACH (struct vulkan_member, member, plan->members)
        json_array_append_new(offsets, size_json(member->offset));
    return json_pack("{ss so so so sb sb so*}", "route", vulkan_route_name(plan->route), "bytes",
                     size_json(plan->bytes), "offsets", offsets, "base", size_json(plan->base),
                     "clustered", plan->is_clustered, "conditional", plan->is_conditional, "reason",
                     json_text(plan->reason));
}

static json_t *kernel_json(struct manifest *manifest, const struct kernel *kernel)
{
    json_t *object = json_object(), *variants = json_array();
    FOR_EACH (struct variant, variant, kernel->variants)
        json_array_append_new(variants, variant_json(kernel, variant));
    put(object, "name", json_text(kernel->name));
    put(object, "doc", json_text(kernel->doc.text));
    put(object, "family", kernel->family ? json_text(kernel->family->name) : NULL);
    put(object, "pod_bytes", size_json(kernel_pod_bytes(kernel)));
    put(object, "param_bytes", size_json(kernel_param_bytes(kernel)));
    put(object, "declared", declared_json(manifest, kernel, kernel->variants.items[0]->where));
    put(object, "params", params_json(manifest, kernel, &kernel->params));
    put(object, "annotations", annotations_json(kernel));
    put(object, "variants", variants);
    put(object, "vulkan", kernel->vulkan ? vulkan_json(kernel->vulkan) : NULL);
    return object;
}

static json_t *family_json(struct manifest *manifest, const struct family *family)
{
    const struct kernel *first = family->members.items[0];
    json_t *members = json_array();
    FOR_EACH (struct kernel, member, family->members)
        json_array_append_new(members, json_text(member->name));
    return json_pack("{so so so so}", "name", json_text(family->name), "declared",
                     declared_json(manifest, first, first->variants.items[0]->where), "members",
                     members, "params", params_json(manifest, first, &family->params));
}

/* An anonymous struct's or union's fields are listed as its parent's, as C reads them. */
static void add_fields(json_t *fields, const struct type *record, size_t base_bits)
{
    FOR_EACH (struct field, field, record->fields) {
        size_t bits = base_bits + field->bit_offset;
        if (!*field->name && field->type->kind == TYPE_RECORD) {
            add_fields(fields, field->type, bits);
            continue;
        }
        json_t *object = json_pack("{so so so so}", "name", json_text(field->name), "type",
                                   json_text(type_name(field->type)), "offset", size_json(bits / 8),
                                   "size", size_json(field->type->size));
        if (field->is_bit_field) {
            put(object, "bit_offset", size_json(bits));
            put(object, "bit_width", size_json(field->bit_width));
        }
        json_array_append_new(fields, object);
    }
}

static json_t *type_json(const struct module *module, const struct type *type)
{
    json_t *members = json_array();
    add_fields(members, type, 0);
    FOR_EACH (struct enumerator, enumerator, type->enumerators) {
        /* Many JSON readers, Jansson among them, refuse an integer above INT64_MAX. */
        json_t *value = enumerator->value < 0 && type->number->class != NUMBER_SIGNED
                            ? json_sprintf("%" PRIu64, (uint64_t)enumerator->value)
                            : json_integer(enumerator->value);
        json_array_append_new(
            members, json_pack("{so so}", "name", json_text(enumerator->name), "value", value));
    }
    json_t *object = json_pack("{so so so so}", "name", json_text(type_identifier(type)), "c_type",
                               json_text(c_value_type(module, type)), "size", size_json(type->size),
                               "align", size_json(type->align));
    if (type->kind == TYPE_ENUM)
        put(object, "underlying", json_text(type->number->name));
    else
        put(object, "union", json_boolean(type->is_union));
    put(object, type->kind == TYPE_ENUM ? "enumerators" : "fields", members);
    return object;
}

static json_t *global_json(const struct module *module, const struct global *global)
{
    json_t *object = json_object();
    put(object, "name", json_text(global->name));
    put(object, "symbol", json_text(global->symbol));
    put(object, "demangled", json_text(global->qualified));
    put(object, "source", json_text(global->source->name));
    put(object, "type", json_text(type_name(global->type)));
    put(object, "size", size_json(global->type->size));
    put(object, "const", json_boolean(global->is_const));
    put(object, "c_type",
        json_text(c_handle_type(module, PARAM_MEMORY, type_innermost(global->type))));
    return object;
}

/* Adds the kernels as Jansson would print them two levels deep, but holds only one at a time. */
static void add_kernels(struct text *text, struct manifest *manifest)
{
    const char *separator = "";
    FOR_EACH (struct kernel, kernel, manifest->module->kernels) {
        struct scratch scratch = {0}, *outer = scratch_use(&scratch);
        const char *line = json_file_text(kernel_json(manifest, kernel));
        scratch_use(outer);
        text_add(text, separator);
        for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
            text_add(text, "\n    ");
            text_add_bytes(text, line, (size_t)(end - line));
        }
        scratch_free(&scratch);
        separator = ",";
    }
    text_add(text, *separator ? "\n  " : "");
}

const char *manifest_write(const struct module *module)
{
    struct manifest manifest = {.module = module};
    json_t *families = json_array(), *structs = json_array(), *enums = json_array();
    FOR_EACH (struct family, family, module->families)
        json_array_append_new(families, family_json(&manifest, family));
    FOR_EACH (struct type, type, module->types)
        json_array_append_new(type->kind == TYPE_ENUM ? enums : structs, type_json(module, type));
    json_t *globals = json_array();
    FOR_EACH (struct global, global, module->globals)
        json_array_append_new(globals, global_json(module, global));
    const char *frame = json_file_text(
        json_pack("{si so? s[] so so so so*}", "format", MANIFEST_FORMAT, "module",
                  json_text(module->name), "kernels", "families", families, "structs", structs,
                  "enums", enums, "globals", unless_empty(globals)));
    static const char opening[] = "\"kernels\": [";
    const char *rest = strstr(frame, opening) + strlen(opening);
    struct text text = {.frees_old = true};
    text_add_bytes(&text, frame, (size_t)(rest - frame));
    add_kernels(&text, &manifest);
    text_add(&text, rest);
    return text_string(&text);
}
