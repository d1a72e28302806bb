#include "scan/types/types.h"

#include "clang/cursors.h"
#include "clang/naming.h"
#include "clang/spelling.h"
#include "clang/types.h"
#include "scan/scanner.h"
#include "support/arena.h"
#include "support/input_limits.h"

#include <string.h>

struct type *types_new(enum type_kind kind, CXType from)
{
    struct type *type = NEW(struct type);
    CXType canonical = clang_getCanonicalType(from);
    long long size = kind == TYPE_VOID ? 0 : clang_Type_getSizeOf(canonical);
    long long align = kind == TYPE_VOID ? 1 : clang_Type_getAlignOf(canonical);
    type->kind = kind;
    type->size = size > 0 ? (size_t)size : 0;
    type->align = align > 0 ? (size_t)align : 1;
    type->spelling = spell_type(from);
    return type;
}

static struct type *unsupported(CXType from, const char *problem)
{
    struct type *type = types_new(TYPE_UNSUPPORTED, from);
    type->problem = problem;
    return type;
}

static const struct number *number_for(CXType canonical)
{
    /* Plain char is signed whatever the host, so that output is the same on all. */
    static const struct {
        enum CXTypeKind first, last;
        enum number_class class;
    } classes[] = {
        {CXType_Bool, CXType_Bool, NUMBER_BOOL},
        {CXType_Char_U, CXType_Char_U, NUMBER_SIGNED},
        {CXType_UChar, CXType_UInt128, NUMBER_UNSIGNED},
        {CXType_Char_S, CXType_Int128, NUMBER_SIGNED},
        {CXType_Float, CXType_Double, NUMBER_FLOAT},
        {CXType_Half, CXType_Float16, NUMBER_FLOAT},
    };
    if (canonical.kind == CXType_BFloat16)
        return number_named("bf16");
    if (canonical.kind == CXType_WChar && clang_Type_getSizeOf(canonical) == 2)
        return number_named("u16");
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (canonical.kind >= classes[i].first && canonical.kind <= classes[i].last)
            return number_of(classes[i].class, (size_t)clang_Type_getSizeOf(canonical));
    }
    /* libclang has no kind for these two. */
    if (canonical.kind != CXType_Unexposed)
        return NULL;
    const char *spelling = spell_for_compiler(canonical);
    if (string_ends_with(spelling, "char8_t"))
        return number_named("u8");
    return string_ends_with(spelling, "__bf16") ? number_named("bf16") : NULL;
}

static struct type *read_vector(CXType from, CXType canonical)
{
    struct type *type = types_new(TYPE_VECTOR, from);
    type->number = number_for(clang_getCanonicalType(clang_getElementType(canonical)));
    type->count = (size_t)clang_getNumElements(canonical);
    type->first_lane = "[0]";
    bool has_usual_count = type->count <= 4 || type->count == 8 || type->count == 16;
    if (!type->number || type->number->class == NUMBER_BOOL || !has_usual_count)
        return unsupported(from, "is a vector that has no equivalent in C");
    return type;
}

static bool states_type(CXCursor enumeration)
{
    const char *text = cursor_print(enumeration, false);
    return clang_EnumDecl_isScoped(enumeration) ||
           strstr(string_copy_bytes(text, strcspn(text, "{")), " : ");
}

static struct type *read_enum(struct type_reader *reader, CXType from, CXType canonical)
{
    CXCursor declaration = type_definition(canonical);
    CXType integer = clang_getEnumDeclIntegerType(declaration);
    struct type *type = cursor_map_get(&reader->records, declaration);
    if (type)
        return type;
    type = types_new(TYPE_ENUM, canonical);
    type->number = number_for(clang_getCanonicalType(integer));
    if (!type->number)
        return unsupported(from, "is an enum whose underlying type has no equivalent in C");
    /* To MSVC an enum that states no type is an int. libclang forgets that on the device. */
    if (reader->reading->setup->target.abi == HOST_ABI_MSVC && !states_type(declaration)) {
        if (type->size != 4)
            return unsupported(from, "is an enum that MSVC cuts to 32 bits; state its type");
        type->number = number_named("i32");
    }
    type->spelling = spell_type(clang_getCursorType(declaration));
    type->name = types_name_tag(reader, declaration);
    type->where = libclang_cursor_location(declaration);
    cursor_list children = cursor_children(declaration, CXCursor_EnumConstantDecl);
    FOR_EACH (CXCursor, child, children) {
        struct enumerator *enumerator = NEW(struct enumerator);
        enumerator->name = libclang_spelling(*child);
        enumerator->value = type->number->class == NUMBER_SIGNED
                                ? clang_getEnumConstantDeclValue(*child)
                                : (int64_t)clang_getEnumConstantDeclUnsignedValue(*child);
        if (type->number == number_named("i32"))
            enumerator->value = (int32_t)enumerator->value;
        LIST_ADD(type->enumerators, enumerator);
    }
    cursor_map_add(&reader->records, declaration, type);
    return type;
}

/* Removes sugar, and no more of it than it must: the pointee's typedefs matter. */
static CXType desugar_to(CXType type, enum CXTypeKind kind)
{
    while (type.kind != kind) {
        CXType next = type_desugar(type);
        if (clang_equalTypes(next, type))
            break;
        type = next;
    }
    return type;
}

static CXType element_of(CXType array)
{
    return clang_getArrayElementType(desugar_to(array, clang_getCanonicalType(array).kind));
}

static struct type *read_array(struct type_reader *reader, CXType from, CXType canonical)
{
    if (clang_getArraySize(canonical) <= 0)
        return unsupported(from, "is an array of no fixed length");
    struct type *type = types_new(TYPE_ARRAY, from);
    type->count = (size_t)clang_getArraySize(canonical);
    type->element = types_read(reader, element_of(from));
    return type;
}

static struct type *read_pointer(struct type_reader *reader, CXType from)
{
    struct type *address = types_new(TYPE_ADDRESS, from);
    CXType pointer = desugar_to(from, CXType_Pointer);
    if (pointer.kind != CXType_Pointer)
        pointer = clang_getCanonicalType(from);
    CXType pointee = clang_getPointeeType(pointer);
    if (!reader->reading->setup->options->read_pointees || reader->is_for_pointees ||
        reader->wants_names_only || clang_Type_getSizeOf(pointee) <= 0)
        return address;
    if (!reader->pointees)
        reader->pointees = NEW_WITH(struct type_reader, reader->reading, NEW(struct diagnostics),
                                    .is_for_pointees = true);
    struct type *read = types_read_pointee(reader->pointees, pointee);
    bool is_known = read->kind != TYPE_UNSUPPORTED && !reader->pointees->diagnostics->errors;
    address->pointee = is_known ? read : NULL;
    return address;
}

static bool is_image(CXType canonical)
{
    return canonical.kind >= CXType_OCLImage1dRO && canonical.kind <= CXType_OCLImage3dRW;
}

static struct type *read_canonical(struct type_reader *reader, CXType from)
{
    CXType canonical = clang_getCanonicalType(from);
    const struct number *number = number_for(canonical);
    if (number) {
        struct type *type = types_new(TYPE_NUMBER, from);
        type->number = number;
        return type;
    }
    if (type_is_array(canonical))
        return read_array(reader, from, canonical);
    if (is_image(canonical) || canonical.kind == CXType_OCLSampler)
        return types_new(is_image(canonical) ? TYPE_IMAGE : TYPE_SAMPLER, from);
    switch (canonical.kind) {
    case CXType_Void:
        return types_new(TYPE_VOID, from);
    case CXType_Pointer:
        return read_pointer(reader, from);
    case CXType_NullPtr:
        return types_new(TYPE_ADDRESS, from);
    case CXType_Vector:
    case CXType_ExtVector:
        return read_vector(from, canonical);
    case CXType_Atomic:
        return types_read(reader, clang_Type_getValueType(canonical));
    case CXType_Enum:
        return read_enum(reader, from, canonical);
    case CXType_Record:
        return types_read_record(reader, canonical);
    case CXType_LValueReference:
    case CXType_RValueReference:
        return unsupported(from, "is a reference");
    case CXType_LongDouble:
        return unsupported(from, "has one layout on the host and another on the device");
    case CXType_MemberPointer:
        return unsupported(from, "is a pointer to a member");
    default:
        return unsupported(from, "has no equivalent in C");
    }
}

/* libclang can't see through `using ns::Texture;`, which would turn a texture into a number. */
static CXType through_using(const struct type_reader *reader, CXType type)
{
    if (type.kind != CXType_Unexposed || clang_getCanonicalType(type).kind != CXType_ULongLong)
        return type;
    const char *spelling = libclang_type_text(type);
    const char *name = spelling + strlen(spelling);
    while (name > spelling && !strchr(": ", name[-1]))
        name--;
    if (string_equal(name, "long"))
        return type;
    FOR_EACH (CXCursor, cursor, reader->reading->declarations) {
        if ((cursor->kind == CXCursor_TypedefDecl || cursor->kind == CXCursor_TypeAliasDecl) &&
            string_equal(libclang_spelling(*cursor), name))
            return clang_getCursorType(*cursor);
    }
    return type;
}

static struct type *known_by_typedef(struct type_reader *reader, CXType type)
{
    CXType step = type;
    for (unsigned i = 0; i < MAX_TYPE_DEPTH; i++, step = type_desugar(step)) {
        step = through_using(reader, step);
        if (step.kind == CXType_Elaborated)
            continue;
        if (step.kind != CXType_Typedef)
            break;
        struct type *known = reader->reading->setup->scanner->known_typedef(
            libclang_spelling(clang_getTypeDeclaration(step)), type);
        if (known)
            return known;
    }
    return NULL;
}

struct type *types_read(struct type_reader *reader, CXType type)
{
    if (reader->depth > MAX_TYPE_DEPTH)
        return types_refuse_depth(reader, type);
    struct type *result = known_by_typedef(reader, type);
    if (!result) {
        reader->depth++;
        result = read_canonical(reader, type);
        reader->depth--;
    }
    CXType canonical = clang_getCanonicalType(type);
    if (!result->source_name.text && canonical.kind != CXType_Pointer && !type_is_array(canonical))
        result->source_name = name_of_type(canonical, reader->reading->setup->scanner->is_cxx);
    return result;
}

struct type *types_read_pointee(struct type_reader *reader, CXType type)
{
    while (type_is_array(clang_getCanonicalType(type)))
        type = element_of(type);
    CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind == CXType_LongDouble) {
        struct type *pointee = types_read(reader, type);
        pointee->size_doubt = reader->reading->setup->scanner->long_double_doubt;
        return pointee;
    }
    if (canonical.kind != CXType_Record || clang_Type_getSizeOf(canonical) >= 0)
        return types_read(reader, type);
    /* Only a use makes an instance of a class template, and the bodies that use it were skipped. */
    CXCursor declaration = clang_getTypeDeclaration(canonical);
    if (cursor_is_instance(declaration)) {
        if (reader->wants_names_only)
            return types_read(reader, type);
        probe_integer(&reader->reading->probes, NULL,
                      string_format("sizeof(%s)", spell_for_compiler(canonical)));
    }
    struct type *incomplete = types_new(TYPE_VOID, type);
    incomplete->size_doubt = "is incomplete";
    return incomplete;
}

static enum param_kind kind_of_value(const struct type *type)
{
    static const enum param_kind kinds[TYPE_UNSUPPORTED + 1] = {
        [TYPE_TEXTURE] = PARAM_TEXTURE,
        [TYPE_SURFACE] = PARAM_SURFACE,
        [TYPE_IMAGE] = PARAM_IMAGE,
        [TYPE_SAMPLER] = PARAM_SAMPLER,
    };
    return kinds[type->kind];
}

static struct qualifiers image_qualifiers(CXType canonical)
{
    enum {
        KINDS = IMAGE_KIND_COUNT - IMAGE_1D
    };
    _Static_assert(CXType_OCLImage1dWO - CXType_OCLImage1dRO == KINDS &&
                       CXType_OCLImage3dRW - CXType_OCLImage1dRO == 3 * KINDS - 1,
                   "libclang lists every kind of image once for each access");
    int index = (int)canonical.kind - CXType_OCLImage1dRO;
    return (struct qualifiers){.image_kind = IMAGE_1D + index % KINDS,
                               .image_access = IMAGE_READ_ONLY + index / KINDS};
}

/* libclang gives `float p[restrict]` an array's type, which lacks the qualifier. Only code
 * completion shows the pointer that it stands for: "float *restrict", or "float (*restrict)[4]". */
static bool is_restrict_array(CXCursor declaration)
{
    CXCompletionString completion = clang_getCursorCompletionString(declaration);
    if (clang_getCompletionChunkKind(completion, 0) != CXCompletionChunk_ResultType)
        return false;
    const char *type = libclang_string(clang_getCompletionChunkText(completion, 0));
    const char *star = strrchr(string_copy_bytes(type, strcspn(type, ")")), '*');
    return star && strstr(star, "restrict");
}

struct param *types_read_param(struct type_reader *reader, CXCursor declaration, CXType type)
{
    struct param *param = NEW(struct param);
    CXType written = clang_getCursorType(declaration);
    param->name = libclang_spelling(declaration);
    param->spelling = spell_type(written);
    reader->param = param->where = libclang_cursor_location(declaration);
    CXType pointee = clang_getPointeeType(type);
    if (type.kind != CXType_Pointer || type_is_function(pointee)) {
        param->type = type.kind == CXType_Pointer ? types_new(TYPE_ADDRESS, type)
                                                  : types_read(reader, written);
        param->kind = kind_of_value(param->type);
        if (is_image(clang_getCanonicalType(written)))
            param->qualifiers = image_qualifiers(clang_getCanonicalType(written));
        return param;
    }
    bool is_array = type_is_array(clang_getCanonicalType(written));
    param->type = types_read_pointee(
        reader, is_array ? written : clang_getPointeeType(desugar_to(written, CXType_Pointer)));
    unsigned space = type_address_space(pointee);
    param->kind = space == ADDRESS_SPACE_LOCAL ? PARAM_SHARED : PARAM_MEMORY;
    param->is_const = param->kind == PARAM_MEMORY &&
                      (space == ADDRESS_SPACE_CONSTANT || clang_isConstQualifiedType(pointee));
    param->qualifiers.is_restrict =
        is_array ? is_restrict_array(declaration)
                 : clang_isRestrictQualifiedType(clang_getCanonicalType(written));
    param->qualifiers.space = space < ADDRESS_SPACE_COUNT ? space : ADDRESS_SPACE_NONE;
    return param;
}
