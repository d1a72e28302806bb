/* A kernel's annotations, as the steps of its launch stub. */
#include "annotations/expression.h"
#include "emit/view.h"
#include "link/c_names.h"

struct stub {
    const struct emitter *emitter;
    const param_list *params;
    const string_list *names;
};

/* A parameter, or a field or lane of one, as C names it. */
struct access {
    const char *text;
    const struct type *type;
    bool is_in_host_type;
};

static struct access access_of(const struct stub *stub, const struct expression *expression)
{
    if (expression->kind == EXPRESSION_NAME) {
        size_t index = expression->param->merged->index;
        return (struct access){stub->names->items[index], stub->params->items[index]->type, false};
    }
    struct access outer = access_of(stub, expression->operands[0]);
    if (expression->kind == EXPRESSION_LANE) {
        /* The user's struct may hold a vector as an array, or as members of any name. */
        const char *lanes = outer.is_in_host_type
                                ? string_format("((const %s *)(const void *)&%s)",
                                                outer.type->number->c_type, outer.text)
                                : string_format("%s.s", outer.text);
        return (struct access){string_format("%s[%d]", lanes, (int)expression->value),
                               expression->type, false};
    }
    const struct field *field = type_field(outer.type, expression->name);
    bool is_in_host_type = outer.is_in_host_type || outer.type->host_spelling;
    const char *name = is_in_host_type || outer.type->is_runtime_type ? field->name : field->c_name;
    view_use_name(stub->emitter, name);
    return (struct access){string_format("%s.%s", outer.text, name), field->type, is_in_host_type};
}

static const char *c_expression(const struct stub *stub, const struct expression *expression)
{
    if (!expression)
        return "kstub_int_of(1)";
    if (expression->kind == EXPRESSION_LITERAL || expression->is_constant)
        return string_format("kstub_int_of(%s)", c_integer(expression->value, false));
    if (expression->kind == EXPRESSION_BLOCK || expression->kind == EXPRESSION_GRID)
        return string_format("kstub_int_%s(&launch, %d)",
                             expression->kind == EXPRESSION_BLOCK ? "block" : "grid",
                             (int)expression->value);
    if (expression->kind == EXPRESSION_OPERATION) {
        string_list operands = {0};
        for (size_t i = 0; i < expression->operation->arity; i++)
            LIST_ADD(operands, c_expression(stub, expression->operands[i]));
        return string_format("kstub_int_%s(%s)", expression->operation->name,
                             string_join(&operands, ", "));
    }
    struct access access = access_of(stub, expression);
    bool may_not_fit = access.type->number == number_of(NUMBER_UNSIGNED, sizeof(uint64_t));
    return string_format("kstub_int_of%s(%s)", may_not_fit ? "_unsigned" : "", access.text);
}

static void set_expression(json_t *step, const struct stub *stub,
                           const struct expression *expression)
{
    view_set_string(step, "value", c_expression(stub, expression));
    view_set_string(step, "text", c_string(expression_text(expression)));
}

static json_t *dimensions_view(const struct stub *stub, const struct dimensions *dimensions)
{
    if (!dimensions->axes[0])
        return json_null();
    string_list values = {0}, texts = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        LIST_ADD(values, c_expression(stub, dimensions->axes[axis]));
        if (dimensions->axes[axis])
            LIST_ADD(texts, expression_text(dimensions->axes[axis]));
    }
    json_t *step = json_object();
    view_set_string(step, "dimensions",
                    texts.count > 1 ? string_format("%zuD", texts.count) : NULL);
    view_set_string(step, "values", c_list(&values));
    view_set_string(step, "text", c_string(string_join(&texts, ", ")));
    return step;
}

static json_t *add_param_step(json_t *steps, const struct stub *stub, const struct param *param)
{
    json_t *step = view_add_object(steps);
    view_set_size(step, "param", param->index);
    view_set_string(step, "name", stub->names->items[param->index]);
    return step;
}

size_t param_counted_size(const struct param *param)
{
    if (param->foreign_type)
        return param->foreign_type->size;
    return param->type->kind == TYPE_VOID ? 1 : param->type->size;
}

static void add_extent_step(json_t *steps, const struct stub *stub, const struct extent *extent)
{
    const struct param *param = extent->param->merged;
    if (!param_counted_size(param)) /* any memory holds any number of empty structs */
        return;
    json_t *step = add_param_step(steps, stub, param);
    view_set_string(
        step, "element_size",
        param->type->kind == TYPE_VOID
            ? string_format("%zu", param_counted_size(param))
            : string_format("sizeof(%s)", c_value_type(stub->emitter->module, param->type)));
    set_expression(step, stub, extent->count);
}

static void add_shared_step(json_t *steps, const struct stub *stub, const struct param *param)
{
    json_t *step = add_param_step(steps, stub, param);
    view_set_flag(step, "is_sized", param->count != NULL);
    if (!param->count)
        return;
    set_expression(step, stub, param->count);
    /* The stub counts bytes if C lacks the element type, or a family's members differ in it. */
    if (stub->params->items[param->index]->type->kind == TYPE_VOID &&
        param_counted_size(param) != 1)
        view_set_string(step, "value",
                        string_format("kstub_int_mul(%s, kstub_int_of(%zu))",
                                      c_expression(stub, param->count), param_counted_size(param)));
}

static void add_alignments(json_t *view, const struct stub *stub, const struct kernel *kernel)
{
    json_t *steps = view_add_array(view, "alignments");
    FOR_EACH (struct alignment, alignment, kernel->alignments)
        set_expression(add_param_step(steps, stub, alignment->param->merged), stub,
                       alignment->bytes);
}

json_t *steps_view(const struct emitter *emitter, const struct kernel *kernel,
                   const param_list *params, const string_list *names)
{
    struct stub stub = {emitter, params, names};
    json_t *view = json_object();
    /* A precondition may guard the other expressions, so it comes as early as it can. */
    json_t *early = view_add_array(view, "early_requirements");
    json_t *late = json_array();
    FOR_EACH (struct expression, requirement, kernel->requirements) {
        bool needs_shape = expression_uses(requirement, EXPRESSION_BLOCK) ||
                           expression_uses(requirement, EXPRESSION_GRID);
        set_expression(view_add_object(needs_shape ? late : early), &stub, requirement);
    }
    json_object_set_new(view, "block", dimensions_view(&stub, &kernel->block));
    json_object_set_new(view, "items", dimensions_view(&stub, &kernel->items));
    view_set_string(view, "exact", kernel->exact ? "true" : "false");
    json_object_set_new(view, "late_requirements", late);
    json_t *extents = view_add_array(view, "extents");
    FOR_EACH (struct extent, extent, kernel->extents)
        add_extent_step(extents, &stub, extent);
    add_alignments(view, &stub, kernel);
    json_t *shared = view_add_array(view, "shared");
    FOR_EACH (struct param, param, kernel->params)
        if (param->kind == PARAM_SHARED)
            add_shared_step(shared, &stub, param);
    return view;
}

json_t *extents_view(const struct emitter *emitter, const struct kernel *kernel)
{
    if (!kernel->extents.count && !kernel->alignments.count)
        return json_null();
    string_list values = {0}, fields = {0};
    size_t slot = 0;
    FOR_EACH (struct param, param, kernel->params) {
        LIST_ADD(values, string_format("(*(const %s *)args[%zu])",
                                       c_param_type(emitter->module, param), slot));
        slot += param->kind != PARAM_SHARED;
    }
    if (!values.count) /* it has no parameter that could have an extent */
        return json_null();
    struct emitter own = *emitter;
    own.plain_names = &fields;
    struct stub stub = {&own, &kernel->params, &values};
    json_t *view = json_object(), *steps = view_add_array(view, "steps");
    FOR_EACH (struct extent, extent, kernel->extents)
        add_extent_step(steps, &stub, extent);
    add_alignments(view, &stub, kernel);
    view_set_strings(view, "fields", &fields);
    return json_array_size(steps) || kernel->alignments.count ? view : json_null();
}
