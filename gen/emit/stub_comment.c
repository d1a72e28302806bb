/* The comment on a launch stub, which editors show at each call. */
#include "annotations/expression.h"
#include "emit/view.h"
#include "support/arena.h"

/* A copy in the caller's terms: the stub's names for parameters, and numbers for the constants of
 * the kernel's source. */
static struct expression *for_caller(const struct expression *expression, const string_list *names)
{
    if (!expression)
        return NULL;
    struct expression *copy = NEW_COPY(struct expression, expression);
    if (copy->is_constant)
        copy->kind = EXPRESSION_LITERAL;
    else if (copy->kind == EXPRESSION_NAME)
        copy->name = names->items[copy->param->merged->index];
    for (size_t i = 0; i < COUNT_OF(copy->operands); i++)
        copy->operands[i] = for_caller(copy->operands[i], names);
    return copy;
}

static const char *quote(const struct expression *expression, const string_list *names)
{
    return string_format("`%s`", expression_text(for_caller(expression, names)));
}

static const char *quote_axes(const struct dimensions *dimensions, const string_list *names)
{
    string_list axes = {0};
    for (size_t i = 0; i < COUNT_OF(dimensions->axes) && dimensions->axes[i]; i++)
        LIST_ADD(axes, quote(dimensions->axes[i], names));
    return string_join(&axes, " by ");
}

/* What an extent counts. The size is worth saying only where the stub's type doesn't give it. */
static const char *extent_unit(const struct param *own, const struct param *in_stub)
{
    size_t size = param_counted_size(own);
    if (in_stub->type->kind != TYPE_VOID)
        return "elements";
    return size == 1 ? "bytes" : string_format("elements of %zu bytes", size);
}

const char *stub_contract(const struct kernel *kernel, const param_list *params,
                          const string_list *names)
{
    string_list lines = {0};
    if (kernel->items.axes[0])
        LIST_ADD(lines, string_format("- kstub_auto() launches %s items.",
                                      quote_axes(&kernel->items, names)));
    if (kernel->block.axes[0])
        LIST_ADD(lines, string_format("- The block is %s, unless the shape gives one.",
                                      quote_axes(&kernel->block, names)));
    if (kernel->exact)
        LIST_ADD(lines, "- The items are never rounded up to whole blocks.");
    FOR_EACH (struct extent, extent, kernel->extents) {
        const struct param *param = extent->param->merged;
        LIST_ADD(lines, string_format("- `%s` must hold at least %s %s.",
                                      names->items[param->index], quote(extent->count, names),
                                      extent_unit(param, params->items[param->index])));
    }
    FOR_EACH (struct alignment, alignment, kernel->alignments)
        LIST_ADD(lines, string_format("- `%s` must start at a multiple of %s bytes.",
                                      names->items[alignment->param->merged->index],
                                      quote(alignment->bytes, names)));
    FOR_EACH (struct expression, requirement, kernel->requirements)
        LIST_ADD(lines, string_format("- %s must be true.", quote(requirement, names)));
    return string_join(&lines, "\n");
}

const char *stub_comment(const char *doc, const char *contract)
{
    if (!*contract)
        return doc ? c_comment_text(doc) : NULL;
    return c_comment_text(string_format("%s\n\n%s", doc ? doc : "Launches the kernel.", contract));
}
