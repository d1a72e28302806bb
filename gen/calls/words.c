/* How messages speak of arguments and parameters. */
#include "calls/judge.h"
#include "link/vendor_types.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* "f64" for the tag kstub_mem_f64 and the infix "_mem_"; NULL for a record that is no handle. */
static const char *element_of(const struct call_type *type, const char *infix)
{
    const char *found = type->tag ? strstr(type->tag, infix) : NULL;
    return found && type->is_handle ? found + strlen(infix) : NULL;
}

static bool is_untyped_memory(const struct call_type *type)
{
    return string_equal(type->tag, "kstub_mem");
}

static const char *describe_memory(const struct call_type *type)
{
    const char *qualifier = type->points_to_const ? "const " : "";
    if (is_untyped_memory(type))
        return string_format("%suntyped device memory", qualifier);
    const char *element = element_of(type, "_mem_");
    return element ? string_format("device memory of %s%s", qualifier, element) : NULL;
}

const char *type_spelling(const struct call_type *type)
{
    return string_equal(type->spelling, "_Bool") ? "bool" : type->spelling;
}

static const char *describe_number(const struct call_value *value, const struct expected *expected)
{
    const struct call_type *type = &value->type;
    if (value->enumerator)
        return string_format("the enumerator '%s' (%s%" PRIu64 ")", value->enumerator,
                             value->is_negative ? "-" : "", value->magnitude);
    if (value->is_constant && type->class == VALUE_FLOAT)
        return string_format("the '%s' constant %g", type_spelling(type), value->real);
    if (value->is_constant)
        return string_format("the '%s' constant %s%" PRIu64, type_spelling(type),
                             value->is_negative ? "-" : "", value->magnitude);
    bool is_wider = expected->type->class == type->class && value->width > expected->type->bits;
    return is_wider ? string_format("'%s' (%u bits)", type_spelling(type), value->width)
                    : string_format("'%s'", type_spelling(type));
}

const char *describe_value(const struct call_value *value, const struct expected *expected)
{
    const struct call_type *type = &value->type;
    if (type->bits)
        return describe_number(value, expected);
    if (type->class == VALUE_NULL)
        return "a null pointer";
    if (type->class == VALUE_POINTER && describe_memory(type))
        return describe_memory(type);
    if (type->class == VALUE_POINTER && takes(expected, PARAM_MEMORY))
        return string_format("the raw pointer '%s'", type->spelling);
    if (type->class == VALUE_RECORD && element_of(type, "_shared_"))
        return string_format("shared memory of %s", element_of(type, "_shared_"));
    if (type->class != VALUE_RECORD && !type->identity &&
        !string_equal(type->spelling, type->canonical))
        return string_format("'%s' (aka '%s')", type->spelling, type->canonical);
    return string_format("'%s'", type->spelling);
}

const char *describe_expected(const struct call_value *value, const struct expected *expected)
{
    const struct param *param = expected->param;
    if (!param)
        return string_format("'%s'", expected->type->spelling);
    if (param->kind == PARAM_MEMORY) {
        bool is_memory = value->type.class == VALUE_POINTER && describe_memory(&value->type);
        if (is_untyped_memory(expected->type))
            return param->is_const ? "const untyped device memory" : "untyped device memory";
        const char *qualifier = is_memory && value->type.points_to_const ? "non-const " : "";
        return string_format("%s%s%s", is_memory ? "" : "device memory of ",
                             param->is_const ? "const " : qualifier, type_name(param->type));
    }
    if (param->kind == PARAM_SHARED)
        return param_describe(param);
    if (expected->type->class == VALUE_RECORD || takes_enum(expected))
        return string_format("%s, as '%s'", type_name(param->type), expected->type->spelling);
    return type_name(param->type);
}

/* Whether it is the runtime's handle to the parameter's number, or to a vector of that. */
static bool can_be_viewed_as(const struct call_type *memory, const struct type *type)
{
    if (type->kind != TYPE_NUMBER && type->kind != TYPE_VECTOR)
        return false;
    const char *scalar = string_format("kstub_mem_%s", type->number->name);
    return string_starts_with(memory->tag, scalar) &&
           string_is_among(string_format("_%s", memory->tag + strlen(scalar)),
                           " _ _x1 _x2 _x3 _x3a _x4 _x8 _x16 ");
}

static const char *memory_remedy(const struct call_type *type, const struct expected *expected)
{
    const char *handle = expected->type->tag;
    if (!describe_memory(type))
        return string_format("pass a '%s *', or kstub_borrow(%s, ...) of a CUdeviceptr or cl_mem%s",
                             handle, handle,
                             type->class == VALUE_POINTER
                                 ? "; kstub_borrow_pointer() takes a pointer to device memory"
                                 : "");
    if (type->class == VALUE_RECORD)
        return "pass the handle's address";
    if (can_be_viewed_as(type, expected->param->type))
        return string_format("declare '%s%s *view', and set it with kstub_view(&view, ...)",
                             expected->param->is_const ? "const " : "", handle);
    if (vendor_type_of(expected->param->type))
        return string_format("declare the memory as '%s', or view it as that with "
                             "kstub_slice_bytes()",
                             handle);
    return is_untyped_memory(expected->type) ? "pass the address of the handle's 'raw'" : NULL;
}

static bool tag_starts_with(const struct call_type *type, const char *prefix)
{
    return type->tag && string_starts_with(type->tag, prefix);
}

static const char *vendor_remedy(const struct vendor_type *vendors, const struct call_type *given,
                                 const char *c_type)
{
    if (vendors->alias && given->class == VALUE_RECORD &&
        tag_starts_with(given, string_format("kstub_%s_", vendors->alias)))
        return string_format("this module's toolkit aligns it differently, so declare a '%s'",
                             c_type);
    return vendors->advice;
}

/* cl_half is uint16_t. */
static bool is_lane_of(const struct call_type *lane, const struct type *vector)
{
    if (!lane->bits || lane->class == VALUE_BOOL || lane->is_enum)
        return false;
    enum number_class class = lane->class == VALUE_FLOAT ? NUMBER_FLOAT
                              : lane->is_signed          ? NUMBER_SIGNED
                                                         : NUMBER_UNSIGNED;
    const struct number *number = number_of(class, lane->bits / CHAR_BIT);
    return number == vector->number ||
           (number == number_named("u16") && vector->number == number_named("f16"));
}

/* For one of OpenCL's vectors, in which three lanes have the room of four. */
static const char *vector_remedy(const struct call_type *given, const struct type *vector,
                                 const char *c_type)
{
    if (!is_lane_of(given->lane, vector))
        return NULL;
    if (given->lane_count * vector->number->size == vector->size)
        return string_format("convert it with kstub_vector(%s, ...)", c_type);
    if (given->lane_count == 4 && vector->count == 3)
        return string_format("CUDA's vector has no room for a fourth lane, so make a '%s' from "
                             "'s[0]', 's[1]' and 's[2]'",
                             c_type);
    return NULL;
}

const char *suggest_remedy(enum rule fault, const struct call_value *value,
                           const struct expected *expected)
{
    if (!expected->param)
        return NULL;
    const char *c_type = type_spelling(expected->type);
    if (fault == RULE_MEMORY_TYPE)
        return memory_remedy(&value->type, expected);
    if (fault == RULE_MEMORY_CONST)
        return "if the kernel only reads it, make the kernel's pointer const";
    if (takes(expected, PARAM_SHARED))
        return string_format("pass %s_of(count)", c_type);
    if (value->type.lane && takes(expected, PARAM_SCALAR) &&
        expected->param->type->kind == TYPE_VECTOR)
        return vector_remedy(&value->type, expected->param->type, c_type);
    const struct vendor_type *vendors = vendor_type_of(expected->param->type);
    if (vendors && tag_starts_with(expected->type, "kstub_"))
        return vendor_remedy(vendors, &value->type, c_type);
    if (fault == RULE_NARROWING && expected->type->class == VALUE_BOOL)
        return "compare it with 0";
    if (fault == RULE_NARROWING)
        return string_format("if the value fits, cast it to '%s'", c_type);
    if (fault == RULE_ENUM_TYPE)
        return string_format("pass one of its enumerators, or cast to '%s'", c_type);
    return fault == RULE_INEXACT_TYPE ? string_format("--strict asks for exactly '%s'", c_type)
                                      : NULL;
}
