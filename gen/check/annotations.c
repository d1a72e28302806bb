/* Binds the names in a variant's annotations to its parameters. */
#include "annotations/expression.h"
#include "check/check.h"
#include "support/arena.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct binder {
    const struct variant *variant;
    struct diagnostics *diagnostics;
};

static const struct {
    const char *name, *advice;
} foreign_names[] = {
    {"block", "write 'block.x', 'block.y' or 'block.z'"},
    {"grid", "write 'grid.x', 'grid.y' or 'grid.z'"},
    {"blockDim", "did you mean 'block'?"},
    {"gridDim", "did you mean 'grid'?"},
};

static const char *suggest_param(const struct binder *binder, const char *name,
                                 enum param_kind kind)
{
    string_list names = {0};
    FOR_EACH (struct param, param, binder->variant->params)
        if (param->kind == kind && *param->name)
            LIST_ADD(names, param->name);
    return string_suggestion(name, &names, "");
}

static void note_kernel(const struct binder *binder, struct diagnostic *error)
{
    report_note(error, binder->variant->where, "'%s' is declared here", binder->variant->name);
}

static bool bind_name(const struct binder *binder, struct expression *name)
{
    name->param = param_find(&binder->variant->params, name->name);
    if (name->param) {
        name->is_constant = false;
        name->value = 0;
        name->type = name->param->kind == PARAM_SCALAR ? name->param->type : NULL;
    }
    if (name->param || name->is_constant)
        return true;
    const char *hint = suggest_param(binder, name->name, PARAM_SCALAR);
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++)
        if (string_equal(name->name, foreign_names[i].name))
            hint = string_format("; %s", foreign_names[i].advice);
    note_kernel(binder,
                report(binder->diagnostics, RULE_ANNOTATION_NAME, name->where,
                       "'%s' is neither a parameter of kernel '%s' nor an integer constant that "
                       "fits in int64_t%s",
                       name->name, binder->variant->name, hint));
    return false;
}

/* x, y, z and w, or OpenCL's s0 to sF. SIZE_MAX for any other name. */
static size_t lane_of(const char *name)
{
    static const char letters[] = "xyzw";
    if (!name[1] && strchr(letters, name[0]))
        return (size_t)(strchr(letters, name[0]) - letters);
    if (tolower((unsigned char)name[0]) == 's' && isxdigit((unsigned char)name[1]) && !name[2])
        return strtoul(name + 1, NULL, 16);
    return SIZE_MAX;
}

static bool bind_lane(const struct binder *binder, struct expression *lane)
{
    const struct type *vector = lane->operands[0]->type;
    size_t index = lane_of(lane->name);
    if (index >= vector->count) {
        report(binder->diagnostics, RULE_ANNOTATION_NAME, lane->where,
               "'%s' is %s, which has no lane '%s'", expression_text(lane->operands[0]),
               type_name(vector), lane->name);
        return false;
    }
    lane->kind = EXPRESSION_LANE;
    lane->value = (int64_t)index;
    lane->type = type_of_number(vector->number);
    return true;
}

static void add_field_names(string_list *names, const struct type *record)
{
    FOR_EACH (struct field, field, record->fields) {
        if (*field->name)
            LIST_ADD(*names, field->name);
        else
            add_field_names(names, field->type);
    }
}

static void refuse_type(const struct binder *binder, const struct expression *expression,
                        const char *need)
{
    const struct param *param = expression->param;
    const char *actual = "an integer";
    if (param || expression->type)
        actual = param ? param_describe(param) : type_name(expression->type);
    struct diagnostic *error = report(binder->diagnostics, RULE_ANNOTATION_TYPE, expression->where,
                                      "'%s' is %s, %s", expression_text(expression), actual, need);
    if (param)
        report_note(error, param->where, "'%s' is declared here", param->name);
}

static bool bind_field(const struct binder *binder, struct expression *access)
{
    const struct expression *object = access->operands[0];
    if (object->type && object->type->kind == TYPE_VECTOR)
        return bind_lane(binder, access);
    if (!object->type || object->type->kind != TYPE_RECORD) {
        refuse_type(binder, object, "and only a struct or vector passed by value has fields here");
        return false;
    }
    const struct field *field = type_field(object->type, access->name);
    if (field) {
        access->type = field->type;
        return true;
    }
    string_list names = {0};
    add_field_names(&names, object->type);
    report_note(report(binder->diagnostics, RULE_ANNOTATION_NAME, access->where,
                       "'%s' has no field '%s'%s", expression_text(object), access->name,
                       string_suggestion(access->name, &names, "")),
                object->type->where, "its type is declared here");
    return false;
}

/* A struct or vector parameter named block or grid hides the launch's, as an inner name does in C.
 */
static void prefer_param(const struct binder *binder, struct expression *axis)
{
    const char *name = axis->kind == EXPRESSION_BLOCK ? "block" : "grid";
    const struct param *param = param_find(&binder->variant->params, name);
    if (!param || param->kind != PARAM_SCALAR ||
        (param->type->kind != TYPE_RECORD && param->type->kind != TYPE_VECTOR))
        return;
    axis->kind = EXPRESSION_FIELD;
    axis->value = 0;
    axis->operands[0] = NEW_WITH(struct expression, EXPRESSION_NAME, axis->where, .name = name);
}

static bool bind_integer(const struct binder *binder, struct expression *expression);

static bool bind_any(const struct binder *binder, struct expression *expression)
{
    if (expression->kind == EXPRESSION_BLOCK || expression->kind == EXPRESSION_GRID)
        prefer_param(binder, expression);
    if (expression->kind == EXPRESSION_NAME)
        return bind_name(binder, expression);
    if (expression->kind == EXPRESSION_FIELD || expression->kind == EXPRESSION_LANE)
        return bind_any(binder, expression->operands[0]) && bind_field(binder, expression);
    bool bound = true;
    for (size_t i = 0; i < COUNT_OF(expression->operands); i++)
        bound &= bind_integer(binder, expression->operands[i]);
    return bound;
}

/* `expression` may be NULL. */
static bool bind_integer(const struct binder *binder, struct expression *expression)
{
    if (!expression)
        return true;
    if (!bind_any(binder, expression))
        return false;
    if (expression->type ? type_is_integer(expression->type) : !expression->param)
        return true;
    refuse_type(binder, expression, "but annotations compute with integers");
    return false;
}

/* The pointer that an annotation gives `property` to, or NULL after an error. */
static struct param *bind_pointer(const struct binder *binder, const char *name,
                                  struct location where, const char *property)
{
    struct param *param = param_find(&binder->variant->params, name);
    if (!param)
        note_kernel(binder, report(binder->diagnostics, RULE_ANNOTATION_NAME, where,
                                   "kernel '%s' has no parameter '%s'%s", binder->variant->name,
                                   name, suggest_param(binder, name, PARAM_MEMORY)));
    else if (param->kind != PARAM_MEMORY && param->kind != PARAM_SHARED)
        report_note(report(binder->diagnostics, RULE_ANNOTATION_TYPE, where,
                           "'%s' is %s, but only device memory has %s", name, param_describe(param),
                           property),
                    param->where, "'%s' is declared here", param->name);
    else
        return param;
    return NULL;
}

static void bind_extent(const struct binder *binder, struct extent *extent)
{
    struct param *param = bind_pointer(binder, extent->name, extent->where, "an extent");
    extent->param = param;
    if (param && param->type->size_doubt)
        report_note(report(binder->diagnostics, RULE_INEXACT_EXTENT, extent->where,
                           "the extent of '%s' counts %s, because '%s' %s", extent->name,
                           param->type->size
                               ? string_format("units of %zu bytes", param->type->size)
                               : "bytes",
                           param->type->spelling, param->type->size_doubt),
                    param->where, "'%s' is declared here", param->name);
    bind_integer(binder, extent->count);
}

/* The block comes first, then the items, then the grid. */
static void bind_dimensions(const struct binder *binder, const struct dimensions *dimensions,
                            bool is_block)
{
    for (size_t i = 0; i < COUNT_OF(dimensions->axes) && dimensions->axes[i]; i++) {
        struct expression *axis = dimensions->axes[i];
        if (!bind_integer(binder, axis))
            continue;
        if (expression_uses(axis, EXPRESSION_GRID))
            report(binder->diagnostics, RULE_ANNOTATION_VALUE, axis->where,
                   "'%s' cannot use 'grid', which is worked out from it",
                   is_block ? "block" : "items");
        else if (is_block && expression_uses(axis, EXPRESSION_BLOCK))
            report(binder->diagnostics, RULE_ANNOTATION_VALUE, axis->where,
                   "'block' cannot use its own size");
    }
}

void check_annotations(struct variant *variant, struct diagnostics *diagnostics)
{
    const struct binder binder = {variant, diagnostics};
    const struct annotations *annotations = &variant->annotations;
    bind_dimensions(&binder, &annotations->items, false);
    bind_dimensions(&binder, &annotations->block, true);
    FOR_EACH (struct extent, extent, annotations->extents)
        bind_extent(&binder, extent);
    FOR_EACH (struct alignment, alignment, annotations->alignments) {
        alignment->param =
            bind_pointer(&binder, alignment->name, alignment->where, "an address to align");
        bind_integer(&binder, alignment->bytes);
    }
    FOR_EACH (struct expression, requirement, annotations->requirements)
        bind_integer(&binder, requirement);
    FOR_EACH (struct shared_annotation, shared, annotations->shared)
        bind_integer(&binder, shared->count);
    check_annotation_values(variant, diagnostics);
}
