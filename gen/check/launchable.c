/* Whether each by-value parameter can be copied to a kernel as bytes. */
#include "check/check.h"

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
static const char *own_problem(const struct variant *variant, const struct type_part *part)
{
    const struct type *type = part->type;
    if (type->problem)
        return type->problem;
    if (type->kind == TYPE_UNSUPPORTED || type->kind == TYPE_VOID)
        return "has no equivalent in C";
    if (type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLER)
        return "is a handle that only the driver can pass; pass it as a parameter of its own";
    if (!part->field && type->size == 0)
        return "is empty, and an argument needs at least one byte";
    const struct language_facts *language = &languages[variant->source->language];
    return language->has_portable_params ? portability_problem(type, language->title) : NULL;
}

static void refuse(const struct variant *variant, size_t index, const struct type_part *part,
                   const char *problem, struct diagnostics *diagnostics)
{
    const struct param *param = variant->params.items[index];
    const struct type *type = part->type;
    const struct field *field = part->field;
    const char *spelling = type->spelling ? type->spelling : type_name(type);
    struct diagnostic *error =
        report(diagnostics, RULE_UNLAUNCHABLE_TYPE, param->where,
               "parameter %s of kernel '%s' cannot be launched: %s '%s'%s %s",
               param_label(param, index), variant->name,
               field ? string_format("its field '%s' has the type", part->path) : "its type",
               spelling, field ? ", which" : "", problem);
    if (field && field->where.file)
        report_note(error, field->where, "the field is declared here");
    if (type->kind == TYPE_RECORD && type->where.file)
        report_note(error, type->where, "'%s' is declared here", spelling);
}

void check_launchable(const struct variant *variant, struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < variant->params.count; i++) {
        const struct param *param = variant->params.items[i];
        if (param->kind != PARAM_SCALAR)
            continue;
        type_part_list parts = type_parts(param->type, param->name);
        FOR_EACH (struct type_part, part, parts) {
            const char *problem = own_problem(variant, part);
            if (problem)
                refuse(variant, i, part, problem, diagnostics);
        }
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
