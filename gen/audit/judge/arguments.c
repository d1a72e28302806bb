/* One argument against one parameter. A driver copies bytes and converts nothing, so unlike a
 * stub's argument it must have the parameter's size and kind. */
#include "audit/judge/judge.h"

#include <inttypes.h>

#define FAULT(rule, ...) NEW_WITH(struct fault, rule, .message = string_format(__VA_ARGS__))

static struct fault *with_advice(struct fault *fault, const char *advice)
{
    fault->advice = advice;
    return fault;
}

static bool has_alias(const struct host_type *type, const char *names)
{
    FOR_EACH (const char, alias, type->named.aliases)
        if (string_is_among(alias, names))
            return true;
    return false;
}

static const char *spelt(const struct host_type *type)
{
    return type_spelling(&type->named);
}

static const char *wanted(const struct param *param, enum language language)
{
    return param->kind == PARAM_SHARED && languages[language].shared == SHARED_AS_PARAMETER
               ? string_format("local memory of %s", type_name(param->type))
               : param_describe(param);
}

static const char *bytes(int64_t count)
{
    return string_format("%" PRId64 " byte%s", count, count == 1 ? "" : "s");
}

/* A pointer to bytes, which may hold anything. */
static bool is_raw(const struct origin *origin, const struct param *param)
{
    const struct host_type *first = first_part(origin->type);
    if (origin->form == ORIGIN_VALUE)
        return has_alias(origin->type, " uintptr_t intptr_t ");
    if (origin->form == ORIGIN_POINTER && !origin->type->size)
        return true;
    bool is_bytes = first->size == 1 && !origin->type->fields.count &&
                    (origin->form != ORIGIN_OBJECT || origin->type->element);
    return is_bytes && (!param || param->kind == PARAM_SCALAR || !origin->name ||
                        string_ends_with(first->named.canonical, "const char"));
}

/* Whether more of its kind may follow the object, as a height follows a width. */
static bool may_run_on(const struct origin *origin, const struct param *param)
{
    return origin->form == ORIGIN_POINTER ||
           (origin->is_field && origin->type->named.bits && param->type->kind == TYPE_VECTOR);
}

bool given_is_known(const struct given *given)
{
    if (given->kind == GIVEN_OBJECT && given->size == UNKNOWN_SIZE)
        return false;
    return given->kind != GIVEN_OBJECT || given->size != NO_SIZE ||
           (given->origin && !is_raw(given->origin, NULL));
}

static bool is_untyped_pointer(const struct host_type *type)
{
    return type->points_to_anything && type->role == HOST_PLAIN;
}

static bool holds_handle(const struct host_type *type, const struct param *param,
                         enum language language)
{
    if (type->role == HOST_FOREIGN || (type->is_opaque && type->role == HOST_PLAIN))
        return type->role == HOST_PLAIN;
    if (languages[language].has_portable_params)
        return is_untyped_pointer(type) ||
               type->role == (param->kind == PARAM_SAMPLER ? HOST_SAMPLER : HOST_BUFFER);
    bool is_object =
        has_alias(type, " CUtexObject CUsurfObject cudaTextureObject_t cudaSurfaceObject_t ");
    bool is_address = type->named.class == VALUE_POINTER || type->role == HOST_DEVICE_ADDRESS;
    return type->size == param_size(param) && (is_address || type->named.class == VALUE_INTEGER) &&
           !(param->kind == PARAM_MEMORY ? is_object : is_address && !is_untyped_pointer(type));
}

static struct fault *judge_handle(const struct given *given, const struct param *param,
                                  enum language language)
{
    const struct origin *origin = given->origin;
    const struct host_type *first = first_part(origin->type);
    const char *takes = wanted(param, language);
    bool is_portable = languages[language].has_portable_params;
    const char *copy = is_portable ? "copy the data to a buffer, and pass the address of its cl_mem"
                                   : "copy the data to the device, and pass the address of the "
                                     "variable that holds the device's pointer";
    if (holds_handle(first, param, language) && given->kind != GIVEN_HOST)
        return NULL;
    if (param->kind != PARAM_MEMORY)
        return FAULT(RULE_ARGUMENT_TYPE, "is '%s'; the kernel takes %s", spelt(origin->type),
                     takes);
    if (first->named.class == VALUE_POINTER && first->role == HOST_PLAIN)
        return with_advice(FAULT(RULE_MEMORY_TYPE, "is the host pointer '%s'; the kernel takes %s",
                                 spelt(first), takes),
                           copy);
    if (origin->form == ORIGIN_POINTER && origin->name && !is_portable)
        return with_advice(FAULT(RULE_MISSING_ADDRESS,
                                 "is the pointer '%s' itself; the driver takes its address",
                                 origin->name),
                           string_format("pass '&%s'", origin->name));
    if (origin->form != ORIGIN_OBJECT || origin->type->element)
        return with_advice(FAULT(RULE_MEMORY_TYPE, "is host memory of '%s'; the kernel takes %s",
                                 spelt(first), takes),
                           copy);
    return FAULT(RULE_MEMORY_TYPE, "is '%s'; the kernel takes %s", spelt(origin->type), takes);
}

static struct fault *judge_field(const struct origin *origin, const struct param *param,
                                 const struct comparison *found)
{
    const char *there =
        !found->host ? "nothing"
        : found->field && *found->field->name
            ? string_format("'%s', which is '%s'", found->field->name, spelt(found->host))
            : string_format("'%s'", spelt(found->host));
    enum rule rule = found->fit == FIT_SIGN      ? RULE_HARMLESS_DIFFERENCE
                     : found->fit == FIT_AS_BOOL ? RULE_INT_AS_BOOL
                                                 : RULE_ARGUMENT_LAYOUT;
    struct fault *fault =
        FAULT(rule,
              "is '%s', which differs from the kernel's %s: its field '%s' is %s at offset %zu, "
              "where the host has %s",
              spelt(origin->type), type_name(param->type), found->path + 1,
              type_name(found->device), found->offset, there);
    fault->field = found->field ? found->field->where : (struct location){0};
    return fault;
}

static struct fault *judge_value(const struct given *given, const struct param *param)
{
    const struct origin *origin = given->origin;
    const struct host_type *type = origin->type, *first = first_part(type);
    const char *is = spelt(type), *takes = type_name(param->type);
    if (type->role == HOST_BUFFER || type->role == HOST_SAMPLER || type->role == HOST_FOREIGN ||
        (first->role == HOST_BUFFER && param->type->kind != TYPE_RECORD))
        return FAULT(RULE_ARGUMENT_TYPE, "is '%s'; the kernel takes %s by value", is, takes);
    bool repeats = may_run_on(origin, param);
    struct comparison found = compare_layouts(type, repeats, param->type);
    bool is_number = param->type->kind == TYPE_NUMBER || param->type->kind == TYPE_ENUM;
    if (*found.path && found.fit >= FIT_SIGN && (type->fields.count || type->element))
        return judge_field(origin, param, &found);
    if (found.fit == FIT_AS_BOOL)
        return with_advice(FAULT(RULE_INT_AS_BOOL,
                                 "is '%s', of which the kernel reads the first byte as a bool", is),
                           "any value but 0 and 1 makes an invalid bool; use a 'bool' variable");
    bool is_short = !repeats && type->size && type->size < param->type->size;
    bool has_same_kind =
        found.host && (found.host->named.class == VALUE_FLOAT) ==
                          (found.device->number && found.device->number->class == NUMBER_FLOAT);
    if (found.fit == FIT_TYPE && !has_same_kind)
        return FAULT(RULE_ARGUMENT_TYPE, "is '%s'; the kernel takes %s", is, takes);
    if (is_short || (found.fit >= FIT_WIDER && !(found.fit == FIT_WIDER && is_number)))
        return FAULT(type->size == param->type->size ? RULE_ARGUMENT_TYPE : RULE_ARGUMENT_SIZE,
                     "is '%s' (%s); the kernel takes %s (%s)", is, bytes((int64_t)type->size),
                     takes, bytes((int64_t)param->type->size));
    if (found.fit == FIT_WIDER ||
        (type->size > param->type->size && !type->element && param->type->size))
        return FAULT(RULE_HARMLESS_DIFFERENCE, "is '%s' (%s), of which the kernel reads %s as %s",
                     is, bytes((int64_t)type->size), bytes((int64_t)param->type->size), takes);
    if (found.fit == FIT_SIGN)
        return FAULT(RULE_HARMLESS_DIFFERENCE, "is '%s'; the kernel takes %s, whose sign differs",
                     is, takes);
    return NULL;
}

static struct fault *judge_null(const struct given *given, const struct param *param,
                                enum language language)
{
    if (param->kind == PARAM_SHARED)
        return given->size ? NULL : FAULT(RULE_ARGUMENT_SIZE, "is local memory of %s", bytes(0));
    if (param->kind == PARAM_MEMORY && given->size == (int64_t)param_size(param))
        return NULL;
    return FAULT(param->kind == PARAM_MEMORY ? RULE_MEMORY_TYPE : RULE_ARGUMENT_TYPE,
                 "has no address, which asks for local memory; the kernel takes %s",
                 wanted(param, language));
}

static struct fault *judge_size(const struct given *given, const struct param *param,
                                enum language language)
{
    const struct origin *origin = given->origin;
    int64_t size = (int64_t)param_size(param);
    bool is_bounded =
        origin && origin->form != ORIGIN_VALUE && !may_run_on(origin, param) && origin->type->size;
    if (given->size < 0 || !size)
        return NULL;
    if (given->size != size)
        return FAULT(RULE_ARGUMENT_SIZE, "is given as %s; the kernel takes %s (%s)",
                     bytes(given->size), wanted(param, language), bytes(size));
    if (is_bounded && (int64_t)origin->type->size < size)
        return FAULT(RULE_ARGUMENT_SIZE, "is given as %s, but %s is '%s' and holds only %zu",
                     bytes(size), origin->name ? string_format("'%s'", origin->name) : "the object",
                     spelt(origin->type), origin->type->size);
    return NULL;
}

struct fault *judge_given(const struct given *given, const struct param *param,
                          enum language language)
{
    const struct origin *origin = given->origin;
    if (param->kind == PARAM_SCALAR && param->type->kind == TYPE_UNSUPPORTED)
        return NULL;
    if (given->kind == GIVEN_NULL)
        return judge_null(given, param, language);
    if (given->kind == GIVEN_POINTER)
        return param->kind == PARAM_MEMORY
                   ? NULL
                   : FAULT(RULE_ARGUMENT_TYPE, "is a pointer; the kernel takes %s",
                           wanted(param, language));
    if (param->kind == PARAM_SHARED)
        return !origin ? NULL
                       : with_advice(FAULT(RULE_MEMORY_TYPE, "is '%s'; the kernel takes %s",
                                           spelt(origin->type), wanted(param, language)),
                                     "give the size in bytes, and NULL for the address");
    struct fault *sized = judge_size(given, param, language);
    if (!origin || is_raw(origin, param))
        return sized;
    if (origin->form == ORIGIN_VALUE)
        return with_advice(FAULT(RULE_MISSING_ADDRESS,
                                 "is the '%s' itself; the driver takes its address",
                                 spelt(origin->type)),
                           origin->name ? string_format("pass '&%s'", origin->name) : NULL);
    struct fault *typed = param->kind == PARAM_SCALAR ? judge_value(given, param)
                                                      : judge_handle(given, param, language);
    bool says_more =
        typed && rule_severity(typed->rule) == SEVERITY_ERROR && typed->rule != RULE_ARGUMENT_SIZE;
    return says_more || !sized ? typed : sized;
}
