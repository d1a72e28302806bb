/* Functions of one name, in different languages, become one kernel. */
#include "link/link.h"
#include "link/variant_params.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"
#include "support/map.h"

/* Variants may name a parameter differently, so names are compared by what they stand for. */
static bool same_expression(const struct expression *a, const struct expression *b)
{
    if (!a || !b)
        return a == b;
    bool a_is_number = a->kind == EXPRESSION_LITERAL || a->is_constant;
    bool b_is_number = b->kind == EXPRESSION_LITERAL || b->is_constant;
    if (a_is_number || b_is_number)
        return a_is_number && b_is_number && a->value == b->value;
    if (a->kind != b->kind || a->value != b->value || a->operation != b->operation)
        return false;
    if (a->kind == EXPRESSION_NAME)
        return !a->param || !b->param || a->param->merged == b->param->merged;
    if (a->kind == EXPRESSION_FIELD && !string_equal(a->name, b->name))
        return false;
    for (size_t i = 0; i < COUNT_OF(a->operands); i++)
        if (!same_expression(a->operands[i], b->operands[i]))
            return false;
    return true;
}

static void report_conflict(const struct kernel *kernel, const char *what, struct location here,
                            struct location there, struct diagnostics *diagnostics)
{
    struct diagnostic *error =
        report(diagnostics, RULE_ANNOTATION_CONFLICT, here,
               "the variants of kernel '%s' disagree about %s; annotate one, or make them equal",
               kernel->name, what);
    report_note(error, there, "the other annotation is here");
}

static void merge_dimensions(const struct kernel *kernel, const char *word, struct dimensions *into,
                             const struct dimensions *from, struct diagnostics *diagnostics)
{
    static const struct expression one = {.kind = EXPRESSION_LITERAL, .value = 1};
    if (!into->axes[0])
        *into = *from;
    for (size_t axis = 0; from->axes[0] && axis < COUNT_OF(from->axes); axis++)
        if (!same_expression(into->axes[axis] ? into->axes[axis] : &one,
                             from->axes[axis] ? from->axes[axis] : &one)) {
            report_conflict(kernel, word, from->where, into->where, diagnostics);
            return;
        }
}

static void merge_extent(struct kernel *kernel, struct extent *extent,
                         struct diagnostics *diagnostics)
{
    if (!extent->param)
        return;
    if (extent->param->kind == PARAM_SHARED) {
        report(diagnostics, RULE_SHARED_MISMATCH, extent->where,
               "'%s' is shared memory, which has no extent; size it with shared(T %s[count])",
               extent->name, extent->name);
        return;
    }
    FOR_EACH (struct extent, known, kernel->extents)
        if (known->param->merged == extent->param->merged &&
            same_expression(known->count, extent->count))
            return;
    LIST_ADD(kernel->extents, extent);
}

static void merge_alignment(struct kernel *kernel, struct alignment *alignment,
                            struct diagnostics *diagnostics)
{
    if (!alignment->param)
        return;
    if (alignment->param->kind == PARAM_SHARED) {
        report(diagnostics, RULE_SHARED_MISMATCH, alignment->where,
               "'%s' is shared memory, which is aligned for its element type; give it a wider one",
               alignment->name);
        return;
    }
    FOR_EACH (struct alignment, known, kernel->alignments)
        if (known->param->merged == alignment->param->merged &&
            same_expression(known->bytes, alignment->bytes))
            return;
    LIST_ADD(kernel->alignments, alignment);
}

static void merge_requirement(struct kernel *kernel, struct expression *requirement)
{
    FOR_EACH (struct expression, known, kernel->requirements)
        if (same_expression(known, requirement))
            return;
    LIST_ADD(kernel->requirements, requirement);
}

static void merge_shared_count(struct kernel *kernel, const struct shared_annotation *shared,
                               struct diagnostics *diagnostics)
{
    FOR_EACH (struct param, param, kernel->params) {
        if (!shared->count || param->kind != PARAM_SHARED ||
            !string_equal(param->name, shared->name))
            continue;
        if (!param->count)
            param->count = shared->count;
        else if (!same_expression(param->count, shared->count))
            report_conflict(kernel, string_format("the size of '%s'", shared->name),
                            shared->count->where, param->count->where, diagnostics);
    }
}

static void merge_annotations(struct kernel *kernel, struct diagnostics *diagnostics)
{
    FOR_EACH (struct variant, variant, kernel->variants) {
        const struct annotations *annotations = &variant->annotations;
        kernel->doc.text = kernel->doc.text ? kernel->doc.text : variant->doc.text;
        kernel->doc.for_stub = kernel->doc.for_stub ? kernel->doc.for_stub : variant->doc.for_stub;
        kernel->exact = kernel->exact || annotations->exact;
        merge_dimensions(kernel, "items()", &kernel->items, &annotations->items, diagnostics);
        merge_dimensions(kernel, "block()", &kernel->block, &annotations->block, diagnostics);
        FOR_EACH (struct extent, extent, annotations->extents)
            merge_extent(kernel, extent, diagnostics);
        FOR_EACH (struct alignment, alignment, annotations->alignments)
            merge_alignment(kernel, alignment, diagnostics);
        FOR_EACH (struct expression, requirement, annotations->requirements)
            merge_requirement(kernel, requirement);
        FOR_EACH (struct shared_annotation, shared, annotations->shared)
            merge_shared_count(kernel, shared, diagnostics);
        const struct annotations *first = kernel->with_family;
        if (annotations->family && !first)
            kernel->with_family = annotations;
        else if (annotations->family && !string_equal(annotations->family, first->family))
            report_conflict(kernel, "family()", annotations->family_where, first->family_where,
                            diagnostics);
    }
}

static void add_variant(struct module *module, struct map *kernels, struct variant *variant,
                        struct diagnostics *diagnostics)
{
    if (!string_equal(variant->name, string_as_identifier(variant->name)))
        report(diagnostics, RULE_NAME_CLASH, variant->where,
               "'%s' can't be part of a portable C name; rename its stubs with '@kstub name(id)'",
               variant->name);
    struct kernel *kernel = MAP_GET_OR_NEW(struct kernel, kernels, variant->name);
    if (!kernel->name) {
        kernel->name = variant->name;
        kernel->index = module->kernels.count;
        LIST_ADD(module->kernels, kernel);
    }
    const struct variant *first = kernel_add_variant(kernel, variant);
    if (!first)
        return;
    struct diagnostic *error =
        report(diagnostics, RULE_NAME_CLASH, variant->where,
               "a second %s kernel would get the stubs of '%s'; rename one with '@kstub name(id)', "
               "or leave it out with '@kstub skip'",
               languages[variant->source->language].title, kernel->name);
    report_note(error, first->where, "the first is '%s', from %s", first->qualified,
                first->source->path);
}

/* Enough to tell nearly all definitions apart without asking the file system. */
static const char *definition_key(const struct variant *variant)
{
    return string_format("%d %s %u %u", variant->source->language, variant->name,
                         variant->where.line, variant->where.column);
}

/* Each source is a program of its own, so a definition that several of them include is several
 * kernels, and no annotation on it could tell them apart. The includers' names do. */
static void name_included_copies(struct module *module, struct diagnostics *diagnostics)
{
    struct map seen = {0}, repeated = {0};
    FOR_EACH (struct source, source, module->sources)
        FOR_EACH (struct variant, variant, source->variants) {
            const char *key = definition_key(variant);
            const struct variant *first = map_get(&seen, key);
            bool is_copy = first && first->source != source &&
                           path_same(first->where.file, variant->where.file);
            map_put(is_copy ? &repeated : &seen, key, variant);
        }
    FOR_EACH (struct source, source, module->sources)
        FOR_EACH (struct variant, variant, source->variants) {
            if (!repeated.count || !map_get(&repeated, definition_key(variant)) ||
                path_same(variant->where.file, source->path))
                continue;
            const char *name = string_format("%s_%s", path_identifier(source->name), variant->name);
            report(diagnostics, RULE_INCLUDED_KERNEL, variant->where,
                   "several sources hold kernel '%s'; the copy that %s includes is named '%s'",
                   variant->name, source->name, name);
            variant->name = name;
        }
}

void merge_variants(struct module *module, struct diagnostics *diagnostics)
{
    name_included_copies(module, diagnostics);
    struct map kernels = {0};
    FOR_EACH (struct source, source, module->sources)
        FOR_EACH (struct variant, variant, source->variants) {
            add_variant(module, &kernels, variant, diagnostics);
            if (module->kernels.count > MAX_KERNELS) {
                report(diagnostics, RULE_INPUT_LIMIT, variant->where,
                       "this module has more than the limit of %d kernels", MAX_KERNELS);
                module->kernels.items = NULL;
                module->kernels.count = 0;
                return;
            }
        }
    FOR_EACH (struct kernel, kernel, module->kernels)
        if (merge_params(kernel, diagnostics))
            merge_annotations(kernel, diagnostics);
}
