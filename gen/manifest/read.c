#include "manifest/read.h"

#include "annotations/reader.h"
#include "link/c_names.h"
#include "manifest/node.h"
#include "manifest/write.h"
#include "model/vulkan_plan.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static struct expression *read_expression(const struct node *object, const char *key)
{
    struct annotation_line line = {.text = node_string(object, key)};
    struct annotation_line *lines[] = {&line, NULL};
    struct diagnostics ignored = {0};
    struct annotation_reader tokens = reader_start(lines, 0, &ignored);
    struct expression *expression = expression_parse(&tokens);
    if (!expression || tokens.token.kind != ANNOTATION_END)
        node_refuse(object, key, "is no expression");
    return expression;
}

/* The text is never NULL, or messages would quote whatever file has that name here. */
static struct location read_declared(const struct node *owner)
{
    struct node node = node_member(owner, "declared", JSON_OBJECT);
    struct location where = {.file = node_string(&node, "file")};
    where.line = node_unsigned(&node, "line");
    where.column = node_unsigned(&node, "column");
    where.length = node_unsigned(&node, "length");
    where.line_text = node_has(&node, "text") ? node_string(&node, "text") : "";
    return where;
}

/* The inverse of type_name(), for all but arrays. Any other text gives a type of another name. */
static struct type *type_named(const char *name)
{
    struct type *type = NEW(struct type);
    type->spelling = name;
    const char *space = strchr(name, ' '), *lanes = name + strcspn(name, "x");
    type->number = number_named(string_copy_bytes(name, (size_t)(lanes - name)));
    if (space) {
        type->kind = string_starts_with(name, "enum ") ? TYPE_ENUM : TYPE_RECORD;
        type->name = space + 1;
        type->is_union = string_starts_with(name, "union ");
        type->is_runtime_type = string_starts_with(name, "struct kstub_");
    } else if (type->number && *lanes) {
        char *end;
        type->kind = TYPE_VECTOR;
        type->count = strtoull(lanes + 1, &end, 10);
        type->size = (type->count + (*end == 'a')) * type->number->size;
    } else if (type->number) {
        type->kind = TYPE_NUMBER;
        type->size = type->align = type->number->size;
    } else if (!string_equal(name, "void")) {
        type->kind = TYPE_ADDRESS;
        while (type->kind < TYPE_UNSUPPORTED && !string_equal(type_identifier(type), name))
            type->kind++;
    }
    return type;
}

/* A listed record or enum, or else a new type of that name whose size, if not 0, is `size`. */
static struct type *find_type(const struct manifest_reader *reader, const char *name, size_t size,
                              unsigned depth)
{
    struct type *type = map_get(&reader->types, name);
    if (type)
        return type;
    const char *open = strchr(name, '['), *close = open ? strchr(open, ']') : NULL;
    size_t count = close ? strtoull(open + 1, NULL, 10) : 0;
    type = type_named(name);
    type->size = size ? size : type->size;
    if (count && depth <= MAX_TYPE_DEPTH) {
        const char *rest = string_format("%.*s%s", (int)(open - name), name, close + 1);
        struct type *element = find_type(reader, rest, size / count, depth + 1);
        *type = (struct type){TYPE_ARRAY, size, element->align, .count = count, .element = element};
    }
    return type;
}

static struct type *read_type(const struct node *owner, size_t size)
{
    const char *name = node_word(owner, "type");
    struct type *type = find_type(owner->reader, name, size, 0);
    if (!string_equal(type_name(type), name))
        node_refuse(owner, "type", "is no type");
    return type;
}

static void read_fields(struct type *record, const struct node *node)
{
    record->is_union = node_flag(node, "union");
    FOR_EACH_ELEMENT (item, node, "fields") {
        struct field *field = NEW(struct field);
        field->name = node_string(&item, "name");
        field->type = read_type(&item, node_size(&item, "size"));
        field->is_bit_field = node_has(&item, "bit_width");
        field->bit_width = field->is_bit_field ? node_size(&item, "bit_width") : 0;
        field->bit_offset =
            field->is_bit_field ? node_size(&item, "bit_offset") : 8 * node_size(&item, "offset");
        LIST_ADD(record->fields, field);
    }
}

static void read_enumerators(struct type *type, const struct node *node)
{
    type->number = number_named(node_word(node, "underlying"));
    if (!type->number || type->number->class == NUMBER_FLOAT)
        node_refuse(node, "underlying", "is no integer type");
    FOR_EACH_ELEMENT (item, node, "enumerators") {
        struct enumerator *enumerator = NEW(struct enumerator);
        enumerator->name = node_word(&item, "name");
        const char *digits = json_string_value(node_child(&item, "value").value);
        uint64_t bits = 0;
        if (digits && !string_read_decimal(&bits, digits))
            node_refuse(&item, "value", "is no number of 64 bits");
        enumerator->value =
            digits ? (int64_t)bits
                   : json_integer_value(node_member(&item, "value", JSON_INTEGER).value);
        LIST_ADD(type->enumerators, enumerator);
    }
}

static void read_types(const struct node *root, const char *key, enum type_kind kind)
{
    struct module *module = root->reader->module;
    FOR_EACH_ELEMENT (item, root, key) {
        struct type *type = NEW(struct type);
        type->kind = kind;
        type->spelling = type->name = node_word(&item, "name");
        type->size = node_size(&item, "size");
        type->align = node_size(&item, "align");
        (kind == TYPE_ENUM ? read_enumerators : read_fields)(type, &item);
        const char *c_type = node_word(&item, "c_type");
        type->host_spelling = string_equal(c_type, c_value_type(module, type)) ? NULL : c_type;
        map_put(&item.reader->types, type_name(type), type);
        LIST_ADD(module->types, type);
    }
}

/* The index of an optional member's value among the names, of which the first is NULL; or 0. */
static unsigned read_choice(const struct node *object, const char *key, const char *const *names,
                            unsigned count)
{
    if (!node_has(object, key))
        return 0;
    const char *name = node_string(object, key);
    for (unsigned i = 1; i < count; i++)
        if (string_equal(names[i], name))
            return i;
    node_refuse(object, key, "is unknown");
    return 0;
}

static void read_qualifiers(struct qualifiers *qualifiers, const struct node *node)
{
    qualifiers->is_restrict = node_optional_flag(node, "restrict");
    qualifiers->space =
        read_choice(node, "address_space", address_space_names, ADDRESS_SPACE_COUNT);
    qualifiers->image_kind = read_choice(node, "image_kind", image_kind_names, IMAGE_KIND_COUNT);
    qualifiers->image_access =
        read_choice(node, "image_access", image_access_names, IMAGE_ACCESS_COUNT);
}

static void read_param(struct param *param, const struct node *node)
{
    param->name = node_string(node, "name");
    const char *kind = node_string(node, "kind");
    while (param->kind < PARAM_KIND_COUNT && !string_equal(param_kind_name(param->kind), kind))
        param->kind++;
    if (param->kind == PARAM_KIND_COUNT) {
        node_refuse(node, "kind", "is no kind of parameter");
        param->kind = PARAM_SCALAR;
    }
    bool is_scalar = param->kind == PARAM_SCALAR;
    struct type *type = param->type = read_type(node, is_scalar ? node_size(node, "size") : 0);
    bool is_listed = map_get(&node->reader->types, type_name(type));
    if (type->name && !is_listed && !type->is_runtime_type)
        node_refuse(node, "type", "is in neither 'structs' nor 'enums'");
    if (is_scalar && !is_listed)
        type->align = node_size(node, "align");
    param->is_const = param->kind == PARAM_MEMORY && node_flag(node, "const");
    read_qualifiers(&param->qualifiers, node);
    if (!string_equal(node_word(node, "c_type"), c_param_type(node->reader->module, param)))
        node_refuse(node, "c_type", "doesn't agree with the kind and the type");
    if (param->kind == PARAM_SHARED && node_has(node, "count"))
        param->count = read_expression(node, "count");
    param->spelling = param_describe(param);
    param->where = read_declared(node);
}

static void read_params(param_list *params, const struct node *owner)
{
    if (json_array_size(node_child(owner, "params").value) > MAX_PARAMS)
        node_refuse(owner, "params", "is too long");
    FOR_EACH_ELEMENT (item, owner, "params") {
        struct param *param = NEW(struct param);
        *param = (struct param){.merged = param, .index = item.index};
        read_param(param, &item);
        LIST_ADD(*params, param);
    }
}

/* Whether the member is there, and has a value for at most each of the three axes. */
static bool has_axes(const struct node *object, const char *key)
{
    if (json_array_size(node_child(object, key).value) > 3)
        node_refuse(object, key, "is too long");
    return node_has(object, key);
}

static void read_axes(uint32_t axes[3], const struct node *object, const char *key)
{
    if (has_axes(object, key))
        FOR_EACH_ELEMENT (item, object, key)
            axes[item.index] = node_unsigned(&item, NULL);
}

static void read_dimensions(struct dimensions *given, const struct node *object, const char *key)
{
    if (has_axes(object, key))
        FOR_EACH_ELEMENT (item, object, key)
            given->axes[item.index] = read_expression(&item, NULL);
}

static void read_annotations(struct kernel *kernel, const struct node *owner)
{
    struct node node = node_member(owner, "annotations", JSON_OBJECT);
    read_dimensions(&kernel->items, &node, "items");
    read_dimensions(&kernel->block, &node, "block");
    kernel->exact = node_optional_flag(&node, "exact");
    if (node_has(&node, "extents"))
        FOR_EACH_ELEMENT (item, &node, "extents") {
            struct extent *extent = NEW(struct extent);
            extent->name = node_word(&item, "param");
            extent->param = param_find(&kernel->params, extent->name);
            extent->count = read_expression(&item, "count");
            LIST_ADD(kernel->extents, extent);
        }
    if (node_has(&node, "aligned"))
        FOR_EACH_ELEMENT (item, &node, "aligned") {
            struct alignment *alignment = NEW(struct alignment);
            alignment->name = node_word(&item, "param");
            alignment->param = param_find(&kernel->params, alignment->name);
            alignment->bytes = read_expression(&item, "bytes");
            LIST_ADD(kernel->alignments, alignment);
        }
    if (node_has(&node, "require"))
        FOR_EACH_ELEMENT (item, &node, "require")
            LIST_ADD(kernel->requirements, read_expression(&item, NULL));
}

static struct source *find_source(struct manifest_reader *reader, const char *name,
                                  enum language language)
{
    const char *key = string_format("%d %s", language, name);
    struct source *source = MAP_GET_OR_NEW(struct source, &reader->sources, key);
    if (!source->name) {
        *source = (struct source){name, name, language, .index = reader->module->sources.count};
        LIST_ADD(reader->module->sources, source);
    }
    return source;
}

static void read_variant(struct kernel *kernel, const struct node *node)
{
    enum language language = language_named(node_string(node, "language"));
    struct variant *variant = NEW(struct variant);
    variant->source = find_source(node->reader, node_word(node, "source"), language);
    if (language == LANGUAGE_COUNT || kernel_add_variant(kernel, variant)) {
        node_refuse(node, "language", "is unknown or repeated");
        return;
    }
    LIST_ADD(variant->source->variants, variant);
    variant->name = kernel->name;
    variant->symbol = node_word(node, "symbol");
    variant->demangled = node_has(node, "demangled") ? node_string(node, "demangled") : NULL;
    variant->where = (struct location){node_string(node, "file"), .line_text = ""};
    variant->where.line = node_unsigned(node, "line");
    variant->recorded_bytes = node_size(node, "param_bytes");
    variant->is_internal = node_optional_flag(node, "internal");
    variant->max_threads = node_has(node, "max_threads") ? node_unsigned(node, "max_threads") : 0;
    read_axes(variant->required_block, node, "required_block");
    read_axes(variant->cluster, node, "cluster");
    variant->needs_cluster = node_optional_flag(node, "needs_cluster");
    variant->declares_shared = node_optional_flag(node, "declares_shared");
    FOR_EACH (struct param, param, kernel->params)
        if (param->kind != PARAM_SHARED || languages[language].shared != SHARED_IN_BLOCK)
            LIST_ADD(variant->params, param);
}

static void read_vulkan(struct kernel *kernel, const struct node *owner)
{
    struct node node = node_member(owner, "vulkan", JSON_OBJECT);
    struct vulkan_plan *plan = kernel->vulkan = NEW(struct vulkan_plan);
    const char *route = node_string(&node, "route");
    while (plan->route < ROUTE_COUNT && !string_equal(vulkan_route_name(plan->route), route))
        plan->route++;
    if (plan->route == ROUTE_COUNT)
        node_refuse(&node, "route", "is no route");
    plan->bytes = node_size(&node, "bytes");
    plan->base = node_size(&node, "base");
    plan->is_clustered = node_flag(&node, "clustered");
    plan->is_conditional = node_flag(&node, "conditional");
    plan->reason = node_string(&node, "reason");
    struct node offsets = node_member(&node, "offsets", JSON_ARRAY);
    FOR_EACH (struct param, param, kernel->params) {
        if (param->kind != PARAM_SCALAR)
            continue;
        size_t index = plan->members.count;
        struct node item = {node.reader, json_array_get(offsets.value, index), &offsets, NULL,
                            index};
        struct vulkan_member *placed = NEW(struct vulkan_member);
        *placed = (struct vulkan_member){param, node_size(&item, NULL)};
        LIST_ADD(plan->members, placed);
    }
}

static void read_kernel(struct module *module, const struct node *node)
{
    struct kernel *kernel = NEW(struct kernel);
    kernel->name = node_word(node, "name");
    kernel->index = node->index;
    kernel->doc.text = node_has(node, "doc") ? node_string(node, "doc") : NULL;
    read_params(&kernel->params, node);
    read_annotations(kernel, node);
    FOR_EACH_ELEMENT (item, node, "variants")
        read_variant(kernel, &item);
    if (kernel->variants.count)
        kernel->variants.items[0]->where = read_declared(node);
    else
        node_refuse(node, "variants", "is empty");
    if (node_has(node, "vulkan"))
        read_vulkan(kernel, node);
    map_put(&node->reader->kernels, kernel->name, kernel);
    LIST_ADD(module->kernels, kernel);
}

static void read_family(struct module *module, const struct node *node)
{
    struct family *family = NEW(struct family);
    family->name = node_word(node, "name");
    FOR_EACH_ELEMENT (item, node, "members") {
        struct kernel *kernel = map_get(&node->reader->kernels, node_word(&item, NULL));
        if (!kernel) {
            node_refuse(&item, NULL, "is no kernel");
            return;
        }
        kernel->family = family;
        LIST_ADD(family->members, kernel);
    }
    if (!family->members.count)
        node_refuse(node, "members", "is empty");
    read_params(&family->params, node);
    LIST_ADD(module->families, family);
}

static struct global *read_global(const struct node *node)
{
    return NEW_WITH(struct global, NEW_WITH(struct source, .name = node_word(node, "source")),
                    node_word(node, "name"), node_string(node, "demangled"),
                    node_word(node, "symbol"), .type = read_type(node, node_size(node, "size")),
                    .is_const = node_flag(node, "const"));
}

static void read_module(struct module *module, const struct node *root)
{
    json_int_t format = json_integer_value(node_member(root, "format", JSON_INTEGER).value);
    if (format > MANIFEST_FORMAT)
        report(&root->reader->faults, RULE_BAD_MANIFEST,
               (struct location){.file = root->reader->path},
               "this manifest has format %" JSON_INTEGER_FORMAT ", and this kstubgen reads "
               "format %d; use the kstubgen that wrote it, or generate it again",
               format, MANIFEST_FORMAT);
    if (format < 1)
        node_refuse(root, "format", "must be at least 1");
    if (!json_is_null(node_child(root, "module").value))
        module->name = node_word(root, "module");
    read_types(root, "enums", TYPE_ENUM);
    read_types(root, "structs", TYPE_RECORD);
    FOR_EACH_ELEMENT (item, root, "kernels")
        read_kernel(module, &item);
    FOR_EACH_ELEMENT (item, root, "families")
        read_family(module, &item);
    if (node_has(root, "globals"))
        FOR_EACH_ELEMENT (item, root, "globals")
            LIST_ADD(module->globals, read_global(&item));
}

struct module *manifest_read_bytes(const char *path, const char *bytes, size_t size,
                                   struct diagnostics *diagnostics)
{
    json_error_t error;
    struct manifest_reader reader = {.path = path, .module = NEW(struct module)};
    struct node root = {&reader, .value = json_loadb(bytes, size, 0, &error)};
    if (!root.value) {
        struct location where = {.file = path, .line = error.line > 0 ? (unsigned)error.line : 0};
        report(diagnostics, RULE_BAD_MANIFEST, where, "this manifest isn't valid JSON: %s",
               error.text);
        return NULL;
    }
    read_module(reader.module, &root);
    diagnostics_append(diagnostics, &reader.faults);
    return reader.faults.errors ? NULL : reader.module;
}

struct module *manifest_read(const char *path, struct diagnostics *diagnostics)
{
    struct text content;
    if (!file_read(&content, path, MAX_IMAGE_BYTES, "manifest", diagnostics))
        return NULL;
    return manifest_read_bytes(path, text_string(&content), content.size, diagnostics);
}
