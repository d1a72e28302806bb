/* The host's types, as far as their bytes go to a kernel. */
#include "audit/read/reader.h"

#include "clang/types.h"
#include "model/language.h"
#include "support/file.h"

enum {
    MAX_READ_FIELDS = 512, /* libclang takes quadratic time over their offsets */
    MAX_BASES = 8,
};

static bool is_named(CXCursor declaration, const char *words)
{
    CXString name = clang_getCursorSpelling(declaration);
    bool is_among = *clang_getCString(name) && string_is_among(clang_getCString(name), words);
    clang_disposeString(name);
    return is_among;
}

bool type_is_aggregate(CXType type)
{
    if (type.kind != CXType_Record)
        return false;
    CXCursor record = clang_getTypeDeclaration(type);
    const char *library = library_of(record);
    return !library ||
           (!string_equal(library, "cl") &&
            is_named(record, " array vector map "
                             "unordered_map deque list initializer_list tuple span pair "));
}

static enum host_role role_of_class(CXCursor record)
{
    if (string_equal(library_of(record), "std") &&
        is_named(record, " vector basic_string map unordered_map deque list "))
        return HOST_FOREIGN;
    for (int depth = 0; depth < MAX_BASES && string_equal(library_of(record), "cl"); depth++) {
        if (is_named(record, " Kernel KernelFunctor make_kernel "))
            return HOST_KERNEL;
        if (is_named(record, " Memory Sampler "))
            return is_named(record, " Memory ") ? HOST_BUFFER : HOST_SAMPLER;
        if (is_named(record, " LocalSpaceArg "))
            return HOST_LOCAL_SPACE;
        record = type_definition(cursor_type(cursor_child(record, CXCursor_CXXBaseSpecifier)));
    }
    return HOST_PLAIN;
}

enum host_role host_role_of(CXType type)
{
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Record)
        return role_of_class(type_definition(type));
    CXType pointee = clang_getPointeeType(type);
    if (type.kind != CXType_Pointer || pointee.kind != CXType_Record ||
        clang_Type_getSizeOf(pointee) > 0)
        return HOST_PLAIN;
    CXCursor tag = clang_getTypeDeclaration(pointee);
    if (is_named(tag, " _cl_kernel CUfunc_st CUkern_st "))
        return HOST_KERNEL;
    if (is_named(tag, " _cl_event _cl_program _cl_context _cl_device_id _cl_platform_id "))
        return HOST_FOREIGN;
    return is_named(tag, " _cl_mem ")       ? HOST_BUFFER
           : is_named(tag, " _cl_sampler ") ? HOST_SAMPLER
                                            : HOST_PLAIN;
}

static void read_fields(struct reader *reader, struct host_type *read, CXType record)
{
    read->is_opaque = true;
    /* No driver takes more than CUDA's, so the fields of a larger type can't matter. */
    if (!read->size || read->size > languages[LANGUAGE_CUDA].most_bytes || read->role != HOST_PLAIN)
        return;
    cursor_list fields = type_fields(record);
    long long end = 0;
    FOR_EACH (CXCursor, field, fields) {
        long long bits =
            fields.count > MAX_READ_FIELDS ? -1 : clang_Cursor_getOffsetOfField(*field);
        /* libclang doesn't say where a base class lies. */
        if (bits < 0 || (!end && bits > 0))
            return;
        end = bits + 1;
        const char *name = libclang_spelling(*field);
        name = string_is_identifier(name) ? name : "";
        LIST_ADD(read->fields,
                 NEW_WITH(struct host_field, name, (size_t)bits / CHAR_BIT,
                          host_type_of(reader, clang_getCursorType(*field)),
                          clang_Cursor_isBitField(*field), location_of(reader, *field, name)));
    }
    read->is_opaque = !fields.count;
}

const struct host_type *host_type_of(struct reader *reader, CXType type)
{
    struct host_type *read = map_get_at(&reader->types, type.data[0]);
    if (read)
        return read;
    read = NEW_WITH(struct host_type, call_type_of(type), .role = host_role_of(type));
    map_put(&reader->types, address_key(type.data[0]), read);
    CXType canonical = clang_getCanonicalType(type);
    long long size = clang_Type_getSizeOf(canonical);
    read->size = size > 0 ? (size_t)size : 0;
    read->points_to_anything = canonical.kind == CXType_Pointer &&
                               clang_Type_getSizeOf(clang_getPointeeType(canonical)) <= 1;
    FOR_EACH (const char, alias, read->named.aliases)
        if (string_starts_with(alias, "CUdeviceptr"))
            read->role = HOST_DEVICE_ADDRESS;
    if (type_is_array(canonical) || canonical.kind == CXType_Vector ||
        canonical.kind == CXType_ExtVector) {
        CXType element = clang_getElementType(type);
        read->element = host_type_of(
            reader, element.kind == CXType_Invalid ? clang_getElementType(canonical) : element);
    } else if (canonical.kind == CXType_Record) {
        read_fields(reader, read, canonical);
    }
    return read;
}

/* The string that follows `before` in the text, or NULL. */
static const char *quoted_after(const char *text, const char *before)
{
    const char *at = strstr(text, before);
    at = at ? at + strlen(before) : NULL;
    return at && *at == '"' ? string_copy_bytes(at + 1, strcspn(at + 1, "\"")) : NULL;
}

static void add_packed(struct pack *pack, const char *header, const char *module, const char *stub)
{
    const char *symbol = quoted_after(header, string_format("#define %s_symbol_%s ", module, stub));
    if (symbol) {
        LIST_ADD(pack->names, stub);
        LIST_ADD(pack->names, symbol);
    }
}

/* Only the generated header knows the kernel's symbol, or a family's members. */
const struct pack *pack_of(struct reader *reader, CXCursor field)
{
    struct location where = location_of(reader, field, NULL);
    if (!where.file || !path_is_generated_header(where.file))
        return NULL;
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(field);
    size_t size;
    const char *header = clang_getFileContents(unit, clang_getFile(unit, where.file), &size);
    const char *type = libclang_spelling(clang_getCursorSemanticParent(field));
    struct pack *pack = NEW_WITH(struct pack, .type = type);
    for (const char *at = type; header && (at = strstr(at, "_args_")); at++) {
        const char *module = string_copy_bytes(type, (size_t)(at - type));
        const char *stub = at + strlen("_args_");
        add_packed(pack, header, module, stub);
        const char *finder = strstr(header, string_format(" %s_find_%s(", module, stub));
        const char *list = finder ? strchr(finder, '"') : NULL;
        string_list members =
            string_split(list ? string_copy_bytes(list, strcspn(list, "}")) : "", "\", \r\n");
        FOR_EACH (const char, member, members)
            add_packed(pack, header, module, member);
    }
    return pack->names.count ? pack : NULL;
}
