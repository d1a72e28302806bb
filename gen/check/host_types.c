/* --host-header: the user's own types are used once their layouts are proved equal. */
#include "check/check.h"
#include "support/arena.h"
#include "support/map.h"

#include <string.h>

/* Whether the host's type is how C holds a device type that it has no word for. */
static bool stands_for(const struct type *host, const struct type *device)
{
    bool is_handle = device->kind == TYPE_ADDRESS || device->kind == TYPE_TEXTURE ||
                     device->kind == TYPE_SURFACE;
    bool is_half =
        device->kind == TYPE_NUMBER && device->number->class == NUMBER_FLOAT && device->size == 2;
    if ((!is_handle && !is_half) || host->size != device->size)
        return false;
    if (host->is_runtime_type)
        return string_equal(host->name, string_format("kstub_%s", type_identifier(device)));
    return host->kind == TYPE_NUMBER && host->number->class == NUMBER_UNSIGNED;
}

/* How many lanes the host's type holds side by side from its start; 0 if it holds anything else.
 * One such member will do for a union, as in cl_float4. */
static size_t count_lanes(const struct type *host, const struct type *lane)
{
    if ((host->kind == TYPE_NUMBER || host->kind == TYPE_VECTOR) && host->number == lane->number)
        return host->kind == TYPE_VECTOR ? host->count : 1;
    if (stands_for(host, lane))
        return 1;
    if (host->kind == TYPE_ARRAY) {
        size_t each = count_lanes(host->element, lane);
        return each * lane->size == host->element->size ? each * host->count : 0;
    }
    size_t lanes = 0;
    FOR_EACH (struct field, field, host->fields) {
        size_t inner = field->is_bit_field ? 0 : count_lanes(field->type, lane);
        if (host->is_union)
            lanes = inner > lanes ? inner : lanes;
        else if (inner && field->bit_offset == lanes * lane->size * 8)
            lanes += inner;
        else
            return 0;
    }
    return lanes;
}

static bool holds_vector(const struct type *host, const struct type *vector)
{
    return host->size == vector->size &&
           count_lanes(host, type_of_number(vector->number)) >= vector->count;
}

/* The host's type, with the device's own in the place of each part that stands for it. */
static struct type *in_device_terms(struct type *host, struct type *device)
{
    if (stands_for(host, device) || (device->kind == TYPE_VECTOR && holds_vector(host, device)))
        return device;
    if (host->kind != device->kind || (host->kind != TYPE_ARRAY && host->kind != TYPE_RECORD))
        return host;
    struct type *copy = NEW_COPY(struct type, host);
    if (host->kind == TYPE_ARRAY) {
        copy->element = in_device_terms(host->element, device->element);
        return copy;
    }
    copy->fields.items = NULL;
    copy->fields.count = 0;
    for (size_t i = 0; i < host->fields.count; i++) {
        struct field *field = NEW_COPY(struct field, host->fields.items[i]);
        if (i < device->fields.count)
            field->type = in_device_terms(field->type, device->fields.items[i]->type);
        LIST_ADD(copy->fields, field);
    }
    return copy;
}

static const char *advice_for(const struct type_difference *difference)
{
    struct type *type = difference->a ? type_innermost(difference->a->type) : NULL;
    if (string_equal(difference->aspect, "alignment"))
        return "'alignas' on a struct's first field raises the alignment of the whole";
    if (type && type->kind == TYPE_VECTOR && !string_starts_with(difference->aspect, "field"))
        return string_format("%s takes %zu bytes and is aligned to %zu; on the host it can be "
                             "'kstub_%s'",
                             type_name(type), type->size, type->align, type_name(type));
    return NULL;
}

static void report_difference(const struct type *device, const struct type *host,
                              const struct type_difference *difference,
                              struct diagnostics *diagnostics)
{
    const char *aspect = difference->aspect, *path = difference->path, *subject;
    if (string_starts_with(aspect, "field") || string_starts_with(aspect, "enumerator"))
        subject = *path ? string_format("%s of '%s'", aspect, path + 1) : aspect;
    else
        subject = *path ? string_format("the %s of field '%s'", aspect, path + 1)
                        : string_format("its %s", aspect);
    struct diagnostic *error = report(
        diagnostics, device->is_only_in_globals ? RULE_GLOBAL_MISMATCH : RULE_HOST_LAYOUT,
        difference->b ? difference->b->where : host->where,
        "the host's '%s' differs from the kernels': %s is %s on the host, but %s on the device",
        host->host_spelling, subject, difference->in_b, difference->in_a);
    const char *advice = advice_for(difference);
    if (difference->a)
        report_note(error, difference->a->where, "the kernels' field is declared here");
    else
        report_note(error, device->where, "the kernels' type is declared here");
    if (advice)
        report_note(error, (struct location){0}, "%s", advice);
    if (device->is_only_in_globals)
        report_note(error, (struct location){0},
                    "only variables have this type, and their stubs use a mirror of it instead");
}

static bool same_pointee(struct type *host, struct type *device)
{
    if (!type_compare(device, in_device_terms(host, device)))
        return true;
    /* A pointer to an array has lost its dimensions, so the lanes stand for the vector. */
    return device->kind == TYPE_VECTOR && host->kind == TYPE_NUMBER &&
           host->number == device->number;
}

/* The layouts are equal. `seen` has the host's records that have been compared. */
static void compare_pointees(struct type *host, struct type *device, struct map *seen,
                             struct diagnostics *diagnostics)
{
    if (host->kind != TYPE_RECORD || host->fields.count != device->fields.count ||
        map_add(seen, address_key(host), host))
        return;
    for (size_t i = 0; i < host->fields.count; i++) {
        const struct field *own = host->fields.items[i], *kernels = device->fields.items[i];
        struct type *a = type_innermost(own->type), *b = type_innermost(kernels->type);
        compare_pointees(a, b, seen, diagnostics);
        if (!a->pointee || !b->pointee || same_pointee(a->pointee, b->pointee) ||
            map_add(seen,
                    string_format("%s:%u:%u", own->where.file, own->where.line, own->where.column),
                    own))
            continue;
        const char *here = type_name(a->pointee), *there = type_name(b->pointee);
        report_note(report(diagnostics, RULE_POINTEE_MISMATCH, own->where,
                           "field '%s' points to %s on the host, but to %s%s on the device",
                           own->name, here, string_equal(here, there) ? "a different " : "", there),
                    kernels->where, "the kernels' field is declared here");
    }
}

void check_variant_pointees(const struct module *module, struct diagnostics *diagnostics)
{
    struct map seen = {0};
    FOR_EACH (struct kernel, kernel, module->kernels)
        FOR_EACH (struct variant, variant, kernel->variants)
            FOR_EACH (struct param, param, variant->params)
                if (source_is_linked(variant->source) && param->merged)
                    compare_pointees(param->type, param->merged->type, &seen, diagnostics);
}

/* What lies in a user's struct is the user's too, even under another name. */
static void adopt_nested(struct type *device, struct type *host, const struct map *by_name)
{
    if (device->kind != TYPE_RECORD || host->kind != TYPE_RECORD)
        return;
    for (size_t i = 0; i < device->fields.count; i++) {
        struct type *inner = type_innermost(device->fields.items[i]->type);
        struct type *own = type_innermost(host->fields.items[i]->type);
        if (!type_is_users(inner) || inner->host_spelling ||
            inner->is_only_in_globals != device->is_only_in_globals)
            continue;
        const struct type *named = own->name ? map_get(by_name, own->name) : NULL;
        if (named && *device->fields.items[i]->name && !type_compare(named, own))
            inner->host_spelling = named->host_spelling;
        adopt_nested(inner, own, by_name);
    }
}

/* Types of one name in several sources have been renamed apart, and keep it in their spelling. */
static struct type *find_namesake(const struct map *by_name, const struct type *device)
{
    static const char *const keywords[] = {"const ", "struct ", "union ", "enum "};
    struct type *host = map_get(by_name, device->name);
    const char *name = device->spelling ? device->spelling : "";
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        name += string_starts_with(name, keywords[i]) ? strlen(keywords[i]) : 0;
    return host ? host : map_get(by_name, name);
}

void check_host_types(struct module *module, const type_list *host_types,
                      struct diagnostics *diagnostics)
{
    struct map by_name = {0}, reported = {0}, compared = {0};
    FOR_EACH (struct type, host, *host_types)
        map_add(&by_name, host->name, host);
    type_list proved = {0};
    FOR_EACH (struct type, device, module->types) {
        struct type *host = find_namesake(&by_name, device);
        if (!host)
            continue;
        const struct type_difference *difference =
            type_compare(device, in_device_terms(host, device));
        if (!difference) {
            device->host_spelling = host->host_spelling;
            device->host_claims = host->host_claims;
            device->claimed_fields = host->claimed_fields;
            compare_pointees(host, device, &compared, diagnostics);
            LIST_ADD(proved, device);
            continue;
        }
        /* A field at fault would be found again in each struct around its own. */
        const char *field = address_key(difference->a);
        if (!difference->a || !map_add(&reported, field, device))
            report_difference(device, host, difference, diagnostics);
    }
    FOR_EACH (struct type, device, proved)
        adopt_nested(device, find_namesake(&by_name, device), &by_name);
}
