#include "link/vendor_types.h"

#include "support/arena.h"

#include <string.h>

#define NARROW_FLOAT_PREFIX "__nv_"

/* The floats of 8, 6 and 4 bits, alone and in twos and fours, by their size. */
static const struct {
    const char *number, *names;
} narrow_floats[] = {
    {"u8", " fp8_e4m3 fp8_e5m2 fp8_e8m0 fp6_e2m3 fp6_e3m2 fp4_e2m1 fp4x2_e2m1 "},
    {"u16", " fp8x2_e4m3 fp8x2_e5m2 fp8x2_e8m0 fp6x2_e2m3 fp6x2_e3m2 fp4x4_e2m1 "},
    {"u32", " fp8x4_e4m3 fp8x4_e5m2 fp8x4_e8m0 fp6x4_e2m3 fp6x4_e3m2 "},
};

/* CUDA 13 doubled its alignment, and the layout of a struct that holds one depends on that. So each
 * alignment is a type of its own. */
static const struct vendor_type *tensor_map(size_t align)
{
    return NEW_WITH(struct vendor_type, string_format("tensor_map_%zu", align),
                    "declare a 'kstub_tensor_map', and give cuTensorMapEncodeTiled its address, "
                    "cast to 'CUtensorMap *'",
                    "tensor_map");
}

static bool holds_only(const struct type *record, const char *name, const char *type)
{
    const struct field *field = record->fields.count == 1 ? record->fields.items[0] : NULL;
    return field && !field->is_bit_field && string_equal(field->name, name) &&
           string_equal(type_name(field->type), type) && field->type->size == record->size;
}

const struct vendor_type *vendor_type_of(const struct type *type)
{
    if (type->kind != TYPE_RECORD || type->is_union || !type->name || type->host_spelling)
        return NULL;
    if (string_equal(type->name, "CUtensorMap"))
        return holds_only(type, "opaque", "u64[16]") ? tensor_map(type->align) : NULL;
    if (!string_starts_with(type->name, NARROW_FLOAT_PREFIX) || type->align != type->size)
        return NULL;
    const char *name = type->name + strlen(NARROW_FLOAT_PREFIX);
    for (size_t i = 0; i < COUNT_OF(narrow_floats); i++)
        if (string_is_among(name, narrow_floats[i].names) &&
            holds_only(type, "__x", narrow_floats[i].number))
            return NEW_WITH(struct vendor_type, name,
                            .advice =
                                string_format("C has no such numbers, so give the encoded bits, as "
                                              "'(kstub_%s){bits}'",
                                              name));
    return NULL;
}

const char *vendor_param_type(const struct param *param)
{
    const char *tag = vendor_type_of(param->type)->tag;
    if (param->kind == PARAM_MEMORY)
        return string_format("%skstub_mem_%s *", param->is_const ? "const " : "", tag);
    return string_format("kstub_%s%s", param->kind == PARAM_SHARED ? "shared_" : "", tag);
}
