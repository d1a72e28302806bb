/* family(f): kernels that are chosen at run time, and share one stub. */
#include "link/link.h"
#include "link/variant_params.h"
#include "support/arena.h"
#include "support/map.h"

/* Untyped shared memory must still be aligned for every member. */
static struct type *untyped(const struct type *a, const struct type *b)
{
    return NEW_WITH(struct type, TYPE_VOID, .align = a->align > b->align ? a->align : b->align,
                    .spelling = "void");
}

static const char *describe(const struct param *param)
{
    return string_format("%s%s", param_describe(param),
                         param->count ? ", sized by its annotation," : "");
}

static void join_param(const struct family *family, const struct kernel *kernel, size_t index,
                       struct diagnostics *diagnostics)
{
    struct param *common = family->params.items[index];
    const struct param *own = kernel->params.items[index];
    const struct param *first = family->members.items[0]->params.items[index];
    bool types_differ = type_compare(common->type, own->type) != NULL;
    if (common->kind != own->kind || (own->kind == PARAM_SCALAR && types_differ) ||
        !common->count != !own->count) {
        struct diagnostic *error =
            report(diagnostics, RULE_FAMILY_MISMATCH, own->where,
                   "parameter '%s' is %s in kernel '%s', but %s in '%s', of the same family '%s'",
                   own->name, describe(own), kernel->name, describe(first),
                   family->members.items[0]->name, family->name);
        report_note(error, first->where, "the other is declared here");
        return;
    }
    if (types_differ)
        common->type = untyped(common->type, own->type);
    common->is_const = common->is_const && own->is_const;
    common->qualifiers = qualifiers_of_both(common->qualifiers, own->qualifiers);
}

static void warn_if_swapped(const struct family *family, const struct kernel *kernel,
                            struct diagnostics *diagnostics)
{
    const struct kernel *first = family->members.items[0];
    size_t earlier = 0, later = 0;
    if (!find_swapped_params(&first->params, &kernel->params, &earlier, &later))
        return;
    struct param *const *params = kernel->params.items;
    report_note(report(diagnostics, RULE_SWAPPED_PARAMETERS, params[earlier]->where,
                       "kernel '%s' takes '%s' before '%s', but '%s', of the same family '%s', "
                       "takes it after",
                       kernel->name, params[earlier]->name, params[later]->name, first->name,
                       family->name),
                first->variants.items[0]->where, "'%s' is declared here", first->name);
}

static void join(struct family *family, struct kernel *kernel, struct diagnostics *diagnostics)
{
    kernel->family = family;
    LIST_ADD(family->members, kernel);
    const struct kernel *first = family->members.items[0];
    if (kernel == first) {
        FOR_EACH (struct param, param, kernel->params)
            LIST_ADD(family->params, NEW_COPY(struct param, param));
    } else if (kernel->params.count != first->params.count) {
        struct diagnostic *error = report(
            diagnostics, RULE_FAMILY_MISMATCH, kernel->variants.items[0]->where,
            "kernel '%s' takes %zu parameters, but '%s', of the same family '%s', takes %zu",
            kernel->name, kernel->params.count, first->name, family->name, first->params.count);
        report_note(error, first->variants.items[0]->where, "'%s' is declared here", first->name);
    } else {
        for (size_t i = 0; i < kernel->params.count; i++)
            join_param(family, kernel, i, diagnostics);
        warn_if_swapped(family, kernel, diagnostics);
    }
}

void collect_families(struct module *module, struct diagnostics *diagnostics)
{
    struct map families = {0};
    FOR_EACH (struct kernel, kernel, module->kernels) {
        /* A kernel whose variants disagree has been reported, and has no annotations. */
        if (!kernel->with_family)
            continue;
        struct family *family =
            MAP_GET_OR_NEW(struct family, &families, kernel->with_family->family);
        if (!family->name) {
            family->name = kernel->with_family->family;
            LIST_ADD(module->families, family);
        }
        join(family, kernel, diagnostics);
    }
    FOR_EACH (struct kernel, kernel, module->kernels) {
        const struct family *family = map_get(&families, kernel->name);
        if (!family)
            continue;
        struct diagnostic *error = report(
            diagnostics, RULE_NAME_CLASH, family->members.items[0]->with_family->family_where,
            "family '%s' would get the stubs of the kernel of that name; rename the family, or the "
            "kernel with '@kstub name(id)'",
            family->name);
        report_note(error, kernel->variants.items[0]->where, "the kernel is declared here");
    }
}
