#include "link/variant_params.h"

#include "support/arena.h"
#include "support/map.h"

/* One variant's parameters. Shared ones are matched by name, and the others by position. */
struct signature {
    const struct variant *variant;
    const char *language; /* its title */
    enum shared_style style;
    param_list all, shared, others;
};

struct merge {
    struct kernel *kernel;
    LIST(struct shared_annotation) shared; /* of all the variants, each name once */
    struct diagnostics *diagnostics;
};

static void add_shared_annotation(struct merge *merge, struct shared_annotation *shared)
{
    FOR_EACH (struct shared_annotation, known, merge->shared) {
        if (!string_equal(known->name, shared->name))
            continue;
        if (type_compare(known->type, shared->type))
            report_note(report(merge->diagnostics, RULE_SHARED_MISMATCH, shared->where,
                               "shared memory '%s' of kernel '%s' holds %s here, but %s in another "
                               "variant",
                               shared->name, merge->kernel->name, type_name(shared->type),
                               type_name(known->type)),
                        known->where, "the other annotation is here");
        return;
    }
    LIST_ADD(merge->shared, shared);
}

/* Why the parameter can't be what shared() describes, or NULL. */
static const char *shared_problem(const struct language_facts *language, const struct param *param,
                                  const struct shared_annotation *shared)
{
    if (language->shared == SHARED_IN_BLOCK)
        return param ? "already has a parameter of that name" : NULL;
    const char *needed = language->shared_parameter;
    if (!param)
        return string_format("has no such parameter; it needs %s of that name", needed);
    if (param->kind != (language->shared == SHARED_AS_PARAMETER ? PARAM_SHARED : PARAM_MEMORY))
        return string_format("declares it as '%s', not as %s", param->spelling, needed);
    if (param->type->kind != TYPE_VOID && type_compare(param->type, shared->type))
        return string_format("declares it to hold %s", type_name(param->type));
    return NULL;
}

static void apply_shared(struct merge *merge, struct signature *signature,
                         const struct shared_annotation *shared)
{
    const struct variant *variant = signature->variant;
    struct param *param = param_find(&variant->params, shared->name);
    const char *problem = shared_problem(&languages[variant->source->language], param, shared);
    if (problem) {
        struct diagnostic *error = report(
            merge->diagnostics, RULE_SHARED_MISMATCH, shared->where,
            "'%s' is annotated as shared memory of %s, but the %s kernel '%s' %s", shared->name,
            type_name(shared->type), signature->language, variant->name, problem);
        report_note(error, param ? param->where : variant->where, "declared here");
        return;
    }
    if (!param) {
        param = NEW_WITH(struct param, shared->name, .spelling = shared->type_spelling,
                         .where = shared->where);
        LIST_ADD(signature->all, param);
    }
    param->kind = PARAM_SHARED;
    param->type = shared->type;
}

static struct signature *read_signature(struct merge *merge, const struct variant *variant)
{
    const struct language_facts *language = &languages[variant->source->language];
    struct signature *signature =
        NEW_WITH(struct signature, variant, language->title, .style = language->shared);
    LIST_ADD_ALL(signature->all, variant->params);
    FOR_EACH (struct shared_annotation, shared, merge->shared)
        apply_shared(merge, signature, shared);
    FOR_EACH (struct param, param, signature->all)
        LIST_ADD(*(param->kind == PARAM_SHARED ? &signature->shared : &signature->others), param);
    return signature;
}

static void compare_param(struct merge *merge, const struct signature *first,
                          const struct signature *second, const struct param *a,
                          const struct param *b, const char *name)
{
    const char *subject = string_format("parameter %s of kernel '%s'", name, merge->kernel->name);
    struct type_difference *difference = type_compare(a->type, b->type);
    struct diagnostic *error;
    if (a->kind != b->kind ||
        (difference && !*difference->path && string_equal(difference->aspect, "type")))
        error = report(merge->diagnostics, RULE_VARIANT_MISMATCH, b->where,
                       "%s is %s in %s, but %s in %s", subject, param_describe(b), second->language,
                       param_describe(a), first->language);
    else if (difference)
        error = report(merge->diagnostics, RULE_VARIANT_MISMATCH, b->where,
                       "%s differs between variants: the %s of '%s%s' is %s in %s, but %s in %s",
                       subject, difference->aspect, type_identifier(b->type), difference->path,
                       difference->in_b, second->language, difference->in_a, first->language);
    else
        return;
    report_note(error, a->where, "the %s variant declares it here", first->language);
    if (difference && difference->b)
        report_note(error, difference->b->where, "the field in %s", second->language);
    if (difference && difference->a)
        report_note(error, difference->a->where, "the field in %s", first->language);
    if (difference && (string_equal(string_format("%sa", difference->in_a), difference->in_b) ||
                       string_equal(string_format("%sa", difference->in_b), difference->in_a)))
        report_note(error, (struct location){0},
                    "a vector of three takes the room of four in OpenCL, but not in CUDA; a vector "
                    "of four is the same in both");
}

/* Returns whether `has` has a shared parameter that `lacks` doesn't. */
static bool report_missing_shared(struct merge *merge, const struct signature *has,
                                  const struct signature *lacks)
{
    bool missing = false;
    FOR_EACH (struct param, param, has->shared) {
        if (param_find(&lacks->shared, param->name))
            continue;
        missing = true;
        if (!*param->name) {
            report(merge->diagnostics, RULE_VARIANT_MISMATCH, param->where,
                   "this __local parameter needs a name, by which the %s variant of kernel '%s' "
                   "can match it",
                   lacks->language, merge->kernel->name);
            continue;
        }
        struct diagnostic *error =
            report(merge->diagnostics, RULE_VARIANT_MISMATCH, lacks->variant->where,
                   "the %s variant of kernel '%s' lacks the shared memory '%s'; annotate it with "
                   "'@kstub shared(T %s)', where T is the element type",
                   lacks->language, merge->kernel->name, param->name, param->name);
        report_note(error, param->where, "the %s variant declares it here", has->language);
    }
    return missing;
}

/* A kernel finds its parts of one block by counting in the order of the annotations, and the
 * stub adds up that block in the order of its parameters. */
static void compare_shared(struct merge *merge, const struct signature *first,
                           const struct signature *second)
{
    bool order_matters = first->style == SHARED_IN_BLOCK && second->style == SHARED_AS_PARAMETER;
    for (size_t i = 0; i < first->shared.count; i++) {
        const struct param *a = first->shared.items[i], *b = param_find(&second->shared, a->name);
        if (!b)
            continue;
        compare_param(merge, first, second, a, b, param_label(a, i));
        if (order_matters && b != second->shared.items[i]) {
            report_note(report(merge->diagnostics, RULE_SHARED_MISMATCH, a->where,
                               "the shared() annotations of kernel '%s' must be in the order of "
                               "its __local parameters, where '%s' comes before '%s'",
                               merge->kernel->name, second->shared.items[i]->name, a->name),
                        second->shared.items[i]->where, "declared here");
            order_matters = false;
        }
    }
}

static size_t position_of(const param_list *params, const struct param *param)
{
    size_t position = 0;
    while (position < params->count && !string_equal(params->items[position]->name, param->name))
        position++;
    return position;
}

bool find_swapped_params(const param_list *first, const param_list *second, size_t *earlier,
                         size_t *later)
{
    size_t furthest = 0;
    for (size_t i = 0; i < second->count; i++) {
        size_t there = position_of(first, second->items[i]);
        if (!*second->items[i]->name || there == first->count)
            continue;
        *later = i;
        if (there < furthest)
            return true;
        furthest = there;
        *earlier = i;
    }
    return false;
}

static void warn_if_swapped(struct merge *merge, const struct signature *first,
                            const struct signature *second)
{
    size_t earlier = 0, later = 0;
    if (!find_swapped_params(&first->others, &second->others, &earlier, &later))
        return;
    struct param *const *params = second->others.items;
    report_note(report(merge->diagnostics, RULE_SWAPPED_PARAMETERS, params[earlier]->where,
                       "kernel '%s' takes '%s' before '%s' in %s, but after it in %s",
                       merge->kernel->name, params[earlier]->name, params[later]->name,
                       second->language, first->language),
                first->variant->where, "the %s variant is declared here", first->language);
}

static void compare_signatures(struct merge *merge, const struct signature *first,
                               const struct signature *second)
{
    if (report_missing_shared(merge, first, second) || report_missing_shared(merge, second, first))
        return;
    compare_shared(merge, first, second);
    if (first->others.count != second->others.count) {
        struct diagnostic *error =
            report(merge->diagnostics, RULE_VARIANT_MISMATCH, second->variant->where,
                   "kernel '%s' takes %zu parameter%s in %s, but %zu in %s%s", merge->kernel->name,
                   second->others.count, second->others.count == 1 ? "" : "s", second->language,
                   first->others.count, first->language,
                   first->shared.count ? ", shared memory aside" : "");
        report_note(error, first->variant->where, "the %s variant is declared here",
                    first->language);
        return;
    }
    for (size_t i = 0; i < first->others.count; i++) {
        const struct param *a = first->others.items[i], *b = second->others.items[i];
        compare_param(merge, first, second, a, b, param_label(b, i));
    }
    warn_if_swapped(merge, first, second);
}

/* Points the signature's parameters at the kernel's, which take what they lack from them. The one
 * that gave the kernel its order needs no names, which a __local parameter may lack. */
static void link_signature(struct kernel *kernel, const struct signature *signature,
                           bool gave_order)
{
    size_t position = 0;
    FOR_EACH (struct param, merged, kernel->params) {
        struct param *own;
        if (gave_order)
            own = signature->all.items[merged->index];
        else if (merged->kind == PARAM_SHARED)
            own = param_find(&signature->shared, merged->name);
        else
            own = signature->others.items[position++];
        if (!own)
            continue;
        if (!merged->type) {
            size_t index = merged->index;
            *merged = *own;
            merged->index = index;
        }
        merged->name = *merged->name ? merged->name : own->name;
        merged->is_const = merged->is_const && own->is_const;
        merged->qualifiers = qualifiers_of_either(merged->qualifiers, own->qualifiers);
        own->merged = merged;
    }
}

/* Shared parameters keep their names, by which annotations find them. */
static void make_names_distinct(struct kernel *kernel)
{
    struct map owners = {0};
    FOR_EACH (struct param, param, kernel->params)
        if (param->kind == PARAM_SHARED || !map_get(&owners, param->name))
            map_put(&owners, param->name, param);
    FOR_EACH (struct param, param, kernel->params) {
        if (*param->name && map_get(&owners, param->name) == param)
            continue;
        param->name = *param->name ? param->name : string_format("arg%zu", param->index);
        while (map_get(&owners, param->name))
            param->name = string_format("%s_", param->name);
        map_put(&owners, param->name, param);
    }
}

bool merge_params(struct kernel *kernel, struct diagnostics *diagnostics)
{
    struct merge merge = {.kernel = kernel, .diagnostics = diagnostics};
    size_t errors_before = diagnostics->errors;
    FOR_EACH (struct variant, variant, kernel->variants)
        FOR_EACH (struct shared_annotation, shared, variant->annotations.shared) {
            if (!shared->type) /* which the scanner has reported */
                return false;
            add_shared_annotation(&merge, shared);
        }

    LIST(struct signature) signatures = {0};
    FOR_EACH (struct variant, variant, kernel->variants)
        LIST_ADD(signatures, read_signature(&merge, variant));
    if (diagnostics->errors != errors_before || !signatures.items)
        return false;
    const struct signature *order = signatures.items[0];
    for (size_t i = 1; i < signatures.count; i++) {
        compare_signatures(&merge, signatures.items[0], signatures.items[i]);
        if (signatures.items[i]->style == SHARED_AS_PARAMETER)
            order = signatures.items[i];
    }
    if (diagnostics->errors != errors_before)
        return false;

    FOR_EACH (struct param, param, order->all)
        LIST_ADD(kernel->params,
                 NEW_WITH(struct param, param->name, param->kind, .index = kernel->params.count));
    FOR_EACH (struct signature, signature, signatures)
        link_signature(kernel, signature, signature == order);
    make_names_distinct(kernel);
    return true;
}
