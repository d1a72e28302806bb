/* The identifiers that types and template arguments lend to generated names. */
#include "scan/types/types.h"

#include "clang/spelling.h"
#include "support/arena.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_SUFFIX = 255 /* far more than anyone has typed in a call */
};

const char *types_name_hash(const char *text)
{
    return string_format("_%08" PRIx32, (uint32_t)(string_hash(text) >> 32));
}

static const char *shortened(const struct text *suffix)
{
    return suffix->size > LONGEST_SUFFIX ? types_name_hash(text_string(suffix))
                                         : text_string(suffix);
}

/* In `typedef struct ray_s {...} Ray;` the name that people use is Ray. */
static void find_typedef_names(struct type_reader *reader)
{
    reader->has_typedef_names = true;
    const cursor_list *all = &reader->reading->declarations;
    for (size_t i = 1; i < all->count; i++) {
        CXCursor tag = *all->items[i - 1];
        CXCursor name = *all->items[i];
        if (name.kind != CXCursor_TypedefDecl || !cursor_is_tag(tag))
            continue;
        CXType named = clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(name));
        CXCursor key = clang_getCanonicalCursor(tag);
        if (clang_equalTypes(named, cursor_type(tag)) &&
            cursor_start(name).offset <= cursor_start(tag).offset &&
            !cursor_map_get(&reader->typedef_names, key))
            cursor_map_add(&reader->typedef_names, key, (void *)libclang_spelling(name));
    }
}

/* For an argument that libclang gives only as text. */
static const char *name_text(const char *text)
{
    const char *number = types_number_spelled(text);
    if (number)
        return number;
    struct text name = {0};
    if (*text == '-') {
        text_add_char(&name, 'm');
        text++;
    }
    if (isdigit(*text & 127)) {
        text_add_bytes(&name, text, strspn(text, "0123456789"));
        return text_string(&name);
    }
    bool wants_underscore = false;
    for (; *text; text++) {
        bool is_kept = isalnum(*text & 127) || (*text & 128);
        if (is_kept && wants_underscore)
            text_add_char(&name, '_');
        if (is_kept)
            text_add_char(&name, *text);
        wants_underscore = !is_kept && name.size;
    }
    return text_string(&name);
}

static const char *name_type(struct type_reader *reader, CXType type)
{
    type = clang_getCanonicalType(type);
    const char *prefix = clang_isConstQualifiedType(type) ? "const_" : "";
    if (type.kind == CXType_Pointer)
        return string_format("%s_ptr", name_type(reader, clang_getPointeeType(type)));
    bool wanted_names_only = reader->wants_names_only;
    reader->wants_names_only = true;
    const struct type *read = types_read(reader, type);
    reader->wants_names_only = wanted_names_only;
    return string_format("%s%s", prefix,
                         read->kind == TYPE_UNSUPPORTED ? name_text(spell_for_compiler(type))
                                                        : type_identifier(read));
}

static const char *name_value(const char *text)
{
    const char *cast = text[0] == '(' ? strrchr(text, ')') : NULL;
    if (cast && cast[1])
        text = cast + 1;
    if (text[0] == '\'' && text[1] && text[2] == '\'')
        return string_format("%d", text[1]);
    const char *colon = strrchr(text, ':');
    return name_text(colon && !strchr(text, '<') ? colon + 1 : text);
}

/* What follows the '<' in "&f<float>", or NULL. "&Box<float>::f" has none of its own. */
static const char *inner_arguments(const char *text)
{
    const char *angle = strchr(text, '<');
    return *text == '&' && angle && string_ends_with(text, ">") ? angle + 1 : NULL;
}

const char *types_name_inner_arguments(CXCursor instance)
{
    string_list arguments = spell_template_arguments(instance);
    struct text name = {0};
    FOR_EACH (const char, argument, arguments) {
        const char *list = inner_arguments(argument);
        string_list inner = split_arguments(list ? list : "", true);
        FOR_EACH (const char, text, inner)
            text_add_format(&name, "_%s", name_value(text));
    }
    return shortened(&name);
}

const char *types_name_arguments(struct type_reader *reader, CXCursor instance)
{
    string_list arguments = spell_template_arguments(instance);
    struct text name = {0};
    for (unsigned i = 0; i < arguments.count; i++) {
        const char *text = arguments.items[i];
        CXType type = cursor_template_type(instance, i);
        if (type.kind != CXType_Invalid)
            text = name_type(reader, type);
        else if (inner_arguments(text))
            text = name_value(string_copy_bytes(text, strcspn(text, "<")));
        else
            text = name_value(text);
        text_add_format(&name, "_%s", text);
    }
    return shortened(&name);
}

const char *types_name_params(struct type_reader *reader, CXCursor function)
{
    CXType type = cursor_type(function);
    struct text name = {0};
    reader->wants_names_only = true;
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        const struct param *param =
            types_read_param(reader, clang_Cursor_getArgument(function, (unsigned)i),
                             clang_getArgType(type, (unsigned)i));
        text_add_format(&name, "_%s",
                        param->type->kind == TYPE_UNSUPPORTED ? name_text(param->type->spelling)
                                                              : type_identifier(param->type));
    }
    reader->wants_names_only = false;
    return shortened(&name);
}

static const char *name_declaration(struct type_reader *reader, CXCursor cursor)
{
    if (!clang_isDeclaration(cursor.kind))
        return "";
    const char *outer = name_declaration(reader, clang_getCursorSemanticParent(cursor));
    const char *name = cursor_map_get(&reader->typedef_names, clang_getCanonicalCursor(cursor));
    name = name ? name : spell_name(cursor);
    if (!*name || (cursor.kind == CXCursor_Namespace && clang_Cursor_isInlineNamespace(cursor)))
        return outer;
    return string_format("%s%s%s%s", outer, *outer ? "_" : "", name,
                         cursor_is_record(cursor) ? types_name_arguments(reader, cursor) : "");
}

const char *types_name_tag(struct type_reader *reader, CXCursor tag)
{
    if (!reader->has_typedef_names)
        find_typedef_names(reader);
    return *spell_name(tag) ? name_declaration(reader, tag) : NULL;
}
