#include "proof/opencl_names.h"

#include "clang/cursors.h"
#include "clang/spelling.h"
#include "clang/types.h"
#include "support/arena.h"

#include <string.h>

/* How the name of a vector starts. */
static const char lane_names[] = " char uchar short ushort int uint long ulong half float double ";

const char *opencl_type_key(CXType type)
{
    CXCursor declaration = clang_getTypeDeclaration(type);
    return address_key(declaration.data[0]);
}

/* "struct Light" or "Ray"; NULL if the end of the source has no name for it. */
static const char *tagged_name(const struct opencl_names *names, CXType type)
{
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (clang_getCursorSemanticParent(declaration).kind == CXCursor_FunctionDecl)
        return NULL;
    const char *name = libclang_type_text(clang_getCursorType(declaration));
    if (!strchr(name, '('))
        return name;
    const CXCursor *first = map_get(&names->typedefs, opencl_type_key(type));
    return first ? libclang_spelling(*first) : NULL;
}

/* As the names of vectors and atomics have it: "uint". */
static const char *short_name(const char *name)
{
    return string_replace(name, "unsigned ", "u");
}

const char *opencl_base_name(const struct opencl_names *names, CXType type)
{
    if (type_is_tagged(type))
        return tagged_name(names, type);
    if (type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLSampler)
        return libclang_type_text(type);
    if (type.kind == CXType_Atomic) {
        const char *value =
            opencl_base_name(names, clang_getCanonicalType(clang_Type_getValueType(type)));
        return value ? string_format("atomic_%s", short_name(value)) : NULL;
    }
    bool is_vector = type.kind == CXType_ExtVector;
    const char *name = spell_unqualified(is_vector ? clang_getElementType(type) : type);
    if (string_is_among(short_name(name), lane_names))
        return is_vector ? string_format("%s%lld", short_name(name), clang_getNumElements(type))
                         : name;
    bool is_plain =
        type.kind == CXType_Void || type.kind == CXType_Bool || type.kind == CXType_SChar;
    return is_plain ? name : NULL;
}

const char *opencl_declare(const struct opencl_names *names, CXType type, const char *declarator)
{
    const char *qualifiers = "";
    while (type.kind == CXType_Pointer || type.kind == CXType_ConstantArray) {
        if (type.kind == CXType_Pointer) {
            declarator = string_format("*%s%s", qualifiers, declarator);
            type = clang_getCanonicalType(clang_getPointeeType(type));
            qualifiers = spell_qualifiers(type);
        } else {
            declarator = string_format(*declarator == '*' ? "(%s)[%lld]" : "%s[%lld]", declarator,
                                       clang_getArraySize(type));
            type = clang_getCanonicalType(clang_getArrayElementType(type));
        }
    }
    const char *base = opencl_base_name(names, type);
    return base ? string_format("%s%s%s%s", qualifiers, base, *declarator ? " " : "", declarator)
                : NULL;
}

void opencl_names_note_typedef(struct opencl_names *names, const CXCursor *declaration)
{
    CXType type = clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(*declaration));
    if (!type_is_tagged(type))
        return;
    map_add(&names->typedefs, opencl_type_key(type), declaration);
    map_add(&names->by_name, libclang_spelling(*declaration), declaration);
}

long long opencl_alignment(const struct opencl_names *names, CXType type)
{
    const CXCursor *declaration = map_get(&names->by_name, opencl_base_name(names, type));
    return clang_Type_getAlignOf(declaration ? clang_getCursorType(*declaration) : type);
}

bool opencl_is_type_word(const char *word)
{
    return string_is_among(string_copy_bytes(word, strcspn(word, "0123456789")), lane_names) ||
           string_is_among(word, " void bool signed unsigned ");
}

static const char *reported_name(CXType type)
{
    if (type.kind == CXType_Atomic)
        type = clang_getCanonicalType(clang_Type_getValueType(type));
    const char *name = opencl_base_name(&(struct opencl_names){0}, type);
    if (type_is_tagged(type)) {
        /* A name of one word is a typedef's, which another text may give to any type. */
        return name && strchr(name, ' ') ? name : spell_keyword(clang_getTypeDeclaration(type));
    }
    if (!name)
        return "?";
    /* Without an image's access, and the "signed" of a char. */
    const char *space = strrchr(short_name(name), ' ');
    return space ? space + 1 : short_name(name);
}

const char *opencl_reported_types(CXType function)
{
    string_list all = {0};
    for (unsigned i = 0; (int)i < clang_getNumArgTypes(function); i++) {
        CXType type = clang_getCanonicalType(clang_getArgType(function, i));
        bool is_pointer = type.kind == CXType_Pointer;
        if (is_pointer)
            type = clang_getCanonicalType(clang_getPointeeType(type));
        type = type_without_arrays(type);
        LIST_ADD(all, string_format("%s%s", reported_name(type), is_pointer ? "*" : ""));
    }
    return all.count ? string_join(&all, ", ") : NULL;
}
