/* Whether each by-value parameter can be copied to a kernel as bytes. */
#include "check/check.h"
#include "support/map.h"

struct walk {
    const struct variant *variant;
    const struct param *param;
    const char *label;  /* of the parameter */
    struct map visited; /* records, by address: one that is used twice is at fault once */
    struct diagnostics *diagnostics;
};

static const char *portability_problem(const struct type *type, const char *title)
{
    if (type->kind == TYPE_ADDRESS)
        return string_format("is a pointer, and %s memory has no address that the host could "
                             "store; pass it as a parameter of its own",
                             title);
    if (type->is_pointer_sized)
        return string_format("has a size that depends on the %s device; use 'uint' or 'ulong'",
                             title);
    if (type->kind == TYPE_NUMBER && type->number->class == NUMBER_BOOL)
        return string_format("has a size that depends on the %s device; use 'uchar' or 'int'",
                             title);
    return NULL;
}

/* As it reads after the type's name; or NULL. */
static const char *own_problem(const struct walk *walk, const struct type *type, bool is_field)
{
    if (type->problem)
        return type->problem;
    if (type->kind == TYPE_UNSUPPORTED || type->kind == TYPE_VOID)
        return "has no equivalent in C";
    if (type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLER)
        return "is a handle that only the driver can pass; pass it as a parameter of its own";
    if (!is_field && type->size == 0)
        return "is empty, and an argument needs at least one byte";
    const struct language_facts *language = &languages[walk->variant->source->language];
    return language->has_portable_params ? portability_problem(type, language->title) : NULL;
}

static void refuse(const struct walk *walk, const struct type *type, const struct field *field,
                   const char *path, const char *problem)
{
    const char *spelling = type->spelling ? type->spelling : type_name(type);
    struct diagnostic *error =
        report(walk->diagnostics, RULE_UNLAUNCHABLE_TYPE, walk->param->where,
               "parameter %s of kernel '%s' cannot be launched: %s '%s'%s %s", walk->label,
               walk->variant->name,
               field ? string_format("its field '%s' has the type", path) : "its type", spelling,
               field ? ", which" : "", problem);
    if (field && field->where.file)
        report_note(error, field->where, "the field is declared here");
    if (type->kind == TYPE_RECORD && type->where.file)
        report_note(error, type->where, "'%s' is declared here", spelling);
}

static void walk_type(struct walk *walk, struct type *type, const struct field *field,
                      const char *path)
{
    for (; type->kind == TYPE_ARRAY && !type->problem; type = type->element)
        path = string_format("%s[0]", path);
    const char *problem = own_problem(walk, type, field);
    if (problem)
        refuse(walk, type, field, path, problem);
    if (problem || type->kind != TYPE_RECORD || map_add(&walk->visited, address_key(type), type))
        return;
    FOR_EACH (struct field, inner, type->fields)
        walk_type(walk, inner->type, inner,
                  string_format("%s%s%s", path, *path && *inner->name ? "." : "", inner->name));
}

void check_launchable(const struct variant *variant, struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < variant->params.count; i++) {
        const struct param *param = variant->params.items[i];
        if (param->kind != PARAM_SCALAR)
            continue;
        struct walk walk = {variant, param, param_label(param, i), .diagnostics = diagnostics};
        walk_type(&walk, param->type, NULL, param->name);
    }
}

void drop_unlaunchable_instances(struct source *source, struct diagnostics *diagnostics)
{
    LIST(struct variant) all = {0};
    LIST_ADD_ALL(all, source->variants);
    source->variants.items = NULL;
    source->variants.count = 0;
    FOR_EACH (struct variant, variant, all) {
        struct diagnostics problems = {0};
        if (variant->is_only_launched)
            check_launchable(variant, &problems);
        if (!problems.errors) {
            LIST_ADD(source->variants, variant);
            continue;
        }
        const struct diagnostic *first = problems.all.items[0];
        report_note(report(diagnostics, RULE_UNSTUBBED_INSTANCE, variant->where,
                           "the launched instance '%s' gets no stub", variant->qualified),
                    first->where, "%s", first->message);
    }
}
