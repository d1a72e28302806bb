#include "emit/mirror.h"
#include "emit/view.h"
#include "link/c_names.h"
#include "link/vendor_types.h"
#include "support/arena.h"
#include "support/file.h"

struct placed_field {
    struct field *field;
    size_t offset; /* in bytes, from the start of the outermost record */
};

typedef LIST(struct placed_field) field_list;

static bool is_mirrored(const struct type *type)
{
    return !type->host_spelling && !type->is_runtime_type;
}

/* The named fields, with those of anonymous members, which share their scope. */
static void list_fields(field_list *fields, const struct type *record, size_t start)
{
    FOR_EACH (struct field, field, record->fields) {
        struct placed_field *placed = NEW(struct placed_field);
        *placed = (struct placed_field){field, start + field->bit_offset / 8};
        if (*field->name)
            LIST_ADD(*fields, placed);
        else
            list_fields(fields, field->type, placed->offset);
    }
}

void name_fields(const struct reserved_names *reserved, const struct type *record)
{
    field_list fields = {0};
    string_list wanted = {0};
    list_fields(&fields, record, 0);
    FOR_EACH (struct placed_field, placed, fields)
        LIST_ADD(wanted, placed->field->name);
    struct map taken = {0};
    string_list names = is_mirrored(record) ? c_identifiers(reserved, &taken, &wanted) : wanted;
    for (size_t i = 0; i < fields.count; i++)
        fields.items[i]->field->c_name = names.items[i];
}

static void add_record(json_t *view, const struct emitter *emitter, const struct type *record)
{
    field_list fields = {0};
    list_fields(&fields, record, 0);
    FOR_EACH (struct placed_field, placed, fields)
        view_use_name(emitter, placed->field->c_name);
    struct mirror mirror = {0};
    bool is_opaque = is_mirrored(record) && !mirror_record(&mirror, emitter->module, record);
    if (is_opaque && fields.count)
        report(emitter->diagnostics, RULE_OPAQUE_LAYOUT, record->where,
               "C can't declare the layout of '%s', so '%s' holds only its %zu bytes",
               record->spelling, c_value_type(emitter->module, record), record->size);
    view_set_string(view, "keyword", record->is_union ? "union" : "struct");
    view_set_flag(view, "is_opaque", is_opaque);
    view_set_strings(view, "members", &mirror.members);
    view_set_string(view, "pack", mirror.pack ? string_format("%zu", mirror.pack) : NULL);
    view_set_flag(view, "needs_attribute", mirror.aligned != 0);
    json_t *offsets = view_add_array(view, "offsets");
    FOR_EACH (struct placed_field, placed, fields) {
        if (is_opaque || record->host_claims.count || placed->field->is_bit_field ||
            placed->field->type->size == 0)
            continue;
        json_t *entry = view_add_object(offsets);
        view_set_string(entry, "field", placed->field->c_name);
        view_set_size(entry, "offset", placed->offset);
    }
}

static void add_enum(json_t *view, const struct type *type)
{
    view_set_string(view, "underlying", type->number->c_type);
    json_t *enumerators = view_add_array(view, "enumerators");
    FOR_EACH (struct enumerator, enumerator, type->enumerators) {
        if (!string_is_identifier(enumerator->name))
            continue;
        json_t *entry = view_add_object(enumerators);
        view_set_string(entry, "name", enumerator->name);
        view_set_string(entry, "value",
                        c_integer(enumerator->value, type->number->class == NUMBER_UNSIGNED));
    }
}

json_t *type_view(const struct emitter *emitter, struct type *type)
{
    json_t *view = json_object();
    const struct module *module = emitter->module;
    view_set_string(view, "type", c_value_type(module, type));
    view_set_string(view, "memory_type", c_handle_type(module, PARAM_MEMORY, type));
    view_set_string(view, "shared_type", c_handle_type(module, PARAM_SHARED, type));
    view_set_string(view, "name", type->name);
    view_set_string(view, "model_name", type_name(type));
    view_set_string(view, "file",
                    type->where.file ? c_comment_text(path_base_name(type->where.file)) : NULL);
    const struct vendor_type *vendors = vendor_type_of(type);
    view_set_string(view, "vendor_tag", vendors ? vendors->tag : NULL);
    view_set_string(view, "vendor_alias", vendors ? vendors->alias : NULL);
    view_set_flag(view, "is_mirrored", is_mirrored(type) && !vendors);
    view_set_flag(view, "is_declared", !is_mirrored(type));
    view_set_flag(view, "is_record", type->kind == TYPE_RECORD);
    view_set_size(view, "size", type->size);
    view_set_size(view, "align", type->align);
    view_set_flag(view, "has_claims", type->host_claims.count > 0);
    view_set_strings(view, "claims", &type->host_claims);
    FOR_EACH (const char, field, type->claimed_fields)
        view_use_name(emitter, field);
    if (type->kind == TYPE_RECORD)
        add_record(view, emitter, type);
    else
        add_enum(view, type);
    return view;
}
