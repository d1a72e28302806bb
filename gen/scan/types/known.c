/* The structs and typedefs that stand for vectors, 16-bit floats and handles. Each is taken for
 * what its name says only if its layout agrees. */
#include "scan/types/types.h"

#include "clang/spelling.h"
#include "clang/types.h"
#include "support/arena.h"
#include "support/file.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    enum type_kind kind;
    const char *number;
    size_t count, size;
} records[] = {
    {"dim3", TYPE_VECTOR, "u32", 3, 12},           {"__half", TYPE_NUMBER, "f16", 0, 2},
    {"__half2", TYPE_VECTOR, "f16", 2, 4},         {"__nv_bfloat16", TYPE_NUMBER, "bf16", 0, 2},
    {"__nv_bfloat162", TYPE_VECTOR, "bf16", 2, 4}, {"kstub_f16", TYPE_NUMBER, "f16", 0, 2},
    {"kstub_bf16", TYPE_NUMBER, "bf16", 0, 2},     {"kstub_address", TYPE_ADDRESS, NULL, 0, 8},
    {"kstub_texture", TYPE_TEXTURE, NULL, 0, 8},   {"kstub_surface", TYPE_SURFACE, NULL, 0, 8},
    {"kstub_image", TYPE_IMAGE, NULL, 0, 8},       {"kstub_sampler", TYPE_SAMPLER, NULL, 0, 8},
};

/* How C spells each number, and how CUDA and OpenCL name a vector's lanes of it. */
static const struct {
    const char *number, *in_c, *as_lane;
} spellings[] = {
    {"i8", "char", "char"},
    {"u8", "unsigned char", "uchar"},
    {"i16", "short", "short"},
    {"u16", "unsigned short", "ushort"},
    {"i32", "int", "int"},
    {"u32", "unsigned int", "uint"},
    {"i64", "long", "long"},
    {"u64", "unsigned long", "ulong"},
    {"i64", "long long", "longlong"},
    {"u64", "unsigned long long", "ulonglong"},
    {"f32", "float", "float"},
    {"f64", "double", "double"},
    {"f16", "__half", "half"},
    {"bf16", "__nv_bfloat16", NULL},
    {"i8", "signed char", NULL},
};

const char *types_number_spelled(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (string_equal(text, spellings[i].in_c))
            return spellings[i].number;
    return NULL;
}

static struct type *sized(enum type_kind kind, CXType from, const struct number *number,
                          size_t count, size_t size)
{
    struct type *type = types_new(kind, from);
    type->number = number;
    type->count = count;
    return type->size == size ? type : NULL;
}

static struct type *vector(CXType from, const struct number *number, size_t count, size_t room,
                           const char *first_lane)
{
    struct type *type = sized(TYPE_VECTOR, from, number, count, room * number->size);
    if (type)
        type->first_lane = first_lane;
    return type;
}

/* Reads "float4", and leaves `name` after it. */
static const struct number *read_lanes(const char **name, size_t *count)
{
    size_t length = strcspn(*name, "0123456789");
    const char *lane = string_copy_bytes(*name, length);
    *count = strtoul(*name + length, (char **)name, 10);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (string_equal(lane, spellings[i].as_lane))
            return number_named(spellings[i].number);
    return NULL;
}

static struct type *cuda_vector(struct type_reader *reader, const char *name, CXType type)
{
    static const char *const names[] = {"x", "y", "z", "w"};
    size_t count;
    bool is_long = string_is_among(string_copy_bytes(name, strcspn(name, "1234")), " long ulong ");
    const struct number *number = read_lanes(&name, &count);
    if (!number || (*name && !string_is_among(name, " _16a _32a ")))
        return NULL;
    if (is_long && reader->reading->setup->target.abi != HOST_ABI_UNIX)
        number = number_of(number->class, 4);
    cursor_list fields = type_fields(type);
    if (!count || count > COUNT_OF(names) || fields.count != count)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        CXType lane = cursor_type(*fields.items[i]);
        if (lane.kind > CXType_LastBuiltin ||
            !string_equal(libclang_spelling(*fields.items[i]), names[i]) ||
            types_read(reader, lane)->number != number)
            return NULL;
    }
    return vector(type, number, count, count, ".x");
}

/* kstub_f32x4 or kstub_f32x3a. */
static struct type *runtime_vector(const char *name, CXType type)
{
    const char *times = strchr(name, 'x');
    const struct number *number =
        times ? number_named(string_copy_bytes(name, (size_t)(times - name))) : NULL;
    if (!number)
        return NULL;
    char *end;
    size_t count = strtoul(times + 1, &end, 10);
    return vector(type, number, count, count + (*end == 'a'), ".s[0]");
}

bool types_is_runtime(CXCursor declaration)
{
    if (!string_starts_with(spell_name(declaration), "kstub_"))
        return false;
    const char *file = libclang_cursor_location(declaration).file;
    return file && string_equal(path_base_name(path_folder(file)), "kstub");
}

struct type *types_known_record(struct type_reader *reader, CXType type)
{
    CXCursor declaration = type_definition(type);
    const char *name = spell_declaration(declaration);
    bool is_runtime = types_is_runtime(declaration);
    if (string_starts_with(name, "kstub_") && !is_runtime)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        if (string_equal(name, records[i].name))
            return sized(records[i].kind, type, number_named(records[i].number), records[i].count,
                         records[i].size);
    }
    return is_runtime ? runtime_vector(name + strlen("kstub_"), type)
                      : cuda_vector(reader, name, type);
}

/* cl_float4 and cl_half, from the OpenCL headers of a host program. */
static struct type *opencl_host_type(const char *name, CXType type)
{
    size_t count;
    const struct number *number = read_lanes(&name, &count);
    if (!number || *name)
        return NULL;
    if (!count)
        return sized(TYPE_NUMBER, type, number, 0, number->size);
    return vector(type, number, count, count + (count == 3), ".s[0]");
}

struct type *types_api_typedef(const char *name, CXType type)
{
    if (string_equal(name, "cudaTextureObject_t") || string_equal(name, "CUtexObject"))
        return sized(TYPE_TEXTURE, type, NULL, 0, 8);
    if (string_equal(name, "cudaSurfaceObject_t") || string_equal(name, "CUsurfObject"))
        return sized(TYPE_SURFACE, type, NULL, 0, 8);
    return string_starts_with(name, "cl_") ? opencl_host_type(name + strlen("cl_"), type) : NULL;
}
