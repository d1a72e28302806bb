#include "check/check.h"

#include "annotations/expression.h"
#include "support/arena.h"

#include <inttypes.h>

/* Reports a fault. `expression` may be NULL. */
static struct folded fold(const struct expression *expression, struct diagnostics *diagnostics)
{
    struct folded folded = expression ? expression_fold(expression) : (struct folded){0};
    if (folded.fault)
        report(diagnostics, RULE_ANNOTATION_VALUE, folded.at->where, "'%s' %s",
               expression_text(folded.at), folded.fault);
    return folded;
}

/* "0", or "'TILE - 16', which is 0". */
static const char *describe(const struct expression *expression, int64_t value)
{
    const char *text = expression_text(expression), *number = string_format("%" PRId64, value);
    return string_equal(text, number) ? number : string_format("'%s', which is %s", text, number);
}

static void check_count(const char *what, const struct expression *expression,
                        struct diagnostics *diagnostics)
{
    struct folded count = fold(expression, diagnostics);
    if (count.is_constant && count.value < 0)
        report(diagnostics, RULE_ANNOTATION_VALUE, expression->where,
               "%s cannot be negative, but is %s", what, describe(expression, count.value));
}

uint64_t annotated_least_threads(const struct variant *variant)
{
    const struct dimensions *block = &variant->annotations.block;
    uint64_t threads = 1;
    for (size_t i = 0; i < COUNT_OF(block->axes) && block->axes[i]; i++) {
        struct folded size = expression_fold(block->axes[i]);
        if (size.is_constant && size.value > 0 &&
            __builtin_mul_overflow(threads, (uint64_t)size.value, &threads))
            return UINT64_MAX;
    }
    return threads;
}

static void check_block(const struct variant *variant, struct diagnostics *diagnostics)
{
    const struct dimensions *block = &variant->annotations.block;
    for (size_t i = 0; block->axes[0] && i < COUNT_OF(block->axes); i++) {
        const struct expression *axis = block->axes[i];
        struct folded size = axis ? fold(axis, diagnostics) : (struct folded){true, 1, NULL, NULL};
        if (!size.is_constant)
            continue;
        const char *text = axis ? describe(axis, size.value) : "1";
        struct location where = axis ? axis->where : block->where;
        if (size.value < 1 || size.value > INT32_MAX) {
            report(diagnostics, RULE_ANNOTATION_VALUE, where,
                   "a block size must be from 1 to %d, not %s", INT32_MAX, text);
            continue;
        }
        if (variant->required_block[i] && size.value != variant->required_block[i])
            report_note(report(diagnostics, RULE_ANNOTATION_VALUE, where,
                               "kernel '%s' requires a block size of %" PRIu32 " in %c, not %s",
                               variant->name, variant->required_block[i], "xyz"[i], text),
                        variant->where, "'reqd_work_group_size' is on this declaration");
    }
    uint64_t least_threads = annotated_least_threads(variant);
    if (variant->max_threads && least_threads > variant->max_threads)
        report_note(report(diagnostics, RULE_ANNOTATION_VALUE, block->where,
                           "this block has %" PRIu64 " threads, but kernel '%s' allows at most "
                           "%" PRIu32,
                           least_threads, variant->name, variant->max_threads),
                    variant->where, "'__launch_bounds__' is on this declaration");
}

void check_annotation_values(const struct variant *variant, struct diagnostics *diagnostics)
{
    const struct annotations *annotations = &variant->annotations;
    for (size_t i = 0; i < COUNT_OF(annotations->items.axes); i++)
        check_count("a number of items", annotations->items.axes[i], diagnostics);
    check_block(variant, diagnostics);
    FOR_EACH (struct extent, extent, annotations->extents)
        check_count("an extent", extent->count, diagnostics);
    FOR_EACH (struct alignment, alignment, annotations->alignments) {
        struct folded bytes = fold(alignment->bytes, diagnostics);
        if (bytes.is_constant && (bytes.value < 1 || (bytes.value & (bytes.value - 1))))
            report(diagnostics, RULE_ANNOTATION_VALUE, alignment->bytes->where,
                   "an alignment must be a power of two, not %s",
                   describe(alignment->bytes, bytes.value));
    }
    FOR_EACH (struct shared_annotation, shared, annotations->shared)
        check_count("the size of shared memory", shared->count, diagnostics);
    FOR_EACH (struct expression, requirement, annotations->requirements) {
        struct folded holds = fold(requirement, diagnostics);
        if (holds.is_constant && !holds.value)
            report(diagnostics, RULE_ANNOTATION_VALUE, requirement->where,
                   "'%s' is always false, so kernel '%s' could never be launched",
                   expression_text(requirement), variant->name);
    }
}
