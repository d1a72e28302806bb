#include "scan/host/twin.h"

#include "clang/naming.h"
#include "clang/spelling.h"
#include "clang/types.h"
#include "model/module.h"

enum {
    MOST_IN_REGISTERS = 64 /* bytes; only the size and alignment of a larger struct matter */
};

/* `members` counts the names given so far. */
static const char *declare(CXType type, const char *name, const char *indent, size_t *members);

static CXType without_atomic(CXType type)
{
    type = clang_getCanonicalType(type);
    return type.kind == CXType_Atomic ? clang_getCanonicalType(clang_Type_getValueType(type))
                                      : type;
}

/* The attribute, if any, that puts a field at `offset` when the one before it ends at `end`. */
static const char *placement(size_t natural, size_t most, size_t end, size_t offset)
{
    size_t align = natural < most ? natural : most;
    while (offset % align)
        align /= 2;
    while (align < most && align_up(end, align) < offset)
        align *= 2;
    if (align == natural)
        return "";
    return string_format(" __attribute__((%s__aligned__(%zu)))",
                         align < natural ? "__packed__, " : "", align);
}

static void add_fields(struct text *text, CXType record, const char *indent, size_t *members)
{
    bool is_union = type_definition(record).kind == CXCursor_UnionDecl;
    size_t end = 0, most = (size_t)clang_Type_getAlignOf(record);
    cursor_list fields = type_fields(record);
    FOR_EACH (CXCursor, field, fields) {
        CXType type = without_atomic(clang_getCursorType(*field));
        size_t offset = (size_t)clang_Cursor_getOffsetOfField(*field), bits;
        const char *name = string_format("kstub_%zu", (*members)++), *line;
        if (clang_Cursor_isBitField(*field)) {
            bits = (size_t)clang_getFieldDeclBitWidth(*field);
            line = string_format("%s : %zu%s",
                                 declare(type, *libclang_spelling(*field) ? name : "", "", members),
                                 bits, bits && offset == end ? " __attribute__((__packed__))" : "");
        } else {
            bits = (size_t)clang_Type_getSizeOf(type) * CHAR_BIT;
            line = string_format("%s%s", declare(type, name, indent, members),
                                 placement((size_t)clang_Type_getAlignOf(type), most,
                                           align_up(end, CHAR_BIT) / CHAR_BIT, offset / CHAR_BIT));
        }
        text_add_format(text, "%s%s;\n", indent, line);
        end = is_union ? 0 : offset + bits;
    }
}

static const char *record_twin(CXType record, const char *indent, size_t *members)
{
    struct text text = {0};
    const char *inner = string_format("%s    ", indent);
    text_add_format(&text, "%s KSTUB_ALIGNED(%lld) {\n", spell_keyword(type_definition(record)),
                    clang_Type_getAlignOf(record));
    if (clang_Type_getSizeOf(record) > MOST_IN_REGISTERS)
        text_add_format(&text, "%sKSTUB_ALIGNAS(%lld) unsigned char kstub_bytes[%lld];\n", inner,
                        clang_Type_getAlignOf(record), clang_Type_getSizeOf(record));
    else
        add_fields(&text, record, inner, members);
    text_add_format(&text, "%s}", indent);
    return text_string(&text);
}

static const char *declare(CXType type, const char *name, const char *indent, size_t *members)
{
    type = without_atomic(type);
    if (type_is_array(type))
        return declare(clang_getArrayElementType(type),
                       string_format("%s[%lld]", name, clang_getArraySize(type)), indent, members);
    if (type.kind == CXType_Enum)
        return declare(clang_getEnumDeclIntegerType(type_definition(type)), name, indent, members);
    const char *base = type.kind == CXType_Record    ? record_twin(type, indent, members)
                       : type.kind == CXType_Pointer ? "void *"
                                                     : name_of_type(type, false).text;
    return string_format("%s%s%s", base, *name ? " " : "", name);
}

const char *twin_of(CXType type)
{
    enum CXTypeKind kind = without_atomic(type).kind;
    if ((kind >= CXType_Bool && kind <= CXType_Double) || kind == CXType_Enum)
        return NULL;
    /* A parameter that is declared as a function is a pointer to one. */
    if (type_is_function(without_atomic(type)))
        return "void *";
    return declare(type, "", "", &(size_t){0});
}
