#include "clang/spelling.h"

#include "clang/cursors.h"
#include "clang/function_arguments.h"
#include "clang/types.h"
#include "support/arena.h"

#include <string.h>

const char *spell_tidy(const char *text)
{
    text = string_replace(text, "(anonymous namespace)::", "");
    return string_replace(string_replace(text, "> >", ">>"), "> >", ">>");
}

const char *spell_for_compiler(CXType type)
{
    return spell_tidy(libclang_type_text(clang_getCanonicalType(type)));
}

string_list split_arguments(const char *text, bool with_angles)
{
    string_list arguments = {0};
    size_t depth = 0;
    size_t angles = 0; /* only outside other brackets, where they can't be operators */
    for (const char *at = text;; at++) {
        if (*at == '\'' && at[1] && at[2] == '\'') {
            at += 2;
            continue;
        }
        bool closes = *at == ')' || *at == ']' || *at == '}';
        bool closes_angle = with_angles && !depth && *at == '>';
        bool is_last = !*at || (closes && !depth) || (closes_angle && !angles);
        if (is_last || (*at == ',' && !depth && !angles)) {
            const char *argument = string_trimmed(text, (size_t)(at - text));
            if (*argument)
                LIST_ADD(arguments, argument);
            text = at + 1;
        }
        if (is_last)
            return arguments;
        depth = depth + (*at == '(' || *at == '[' || *at == '{') - closes;
        angles = angles + (with_angles && !depth && *at == '<') - closes_angle;
    }
}

static void add_arguments(string_list *all, const char *text)
{
    string_list arguments = split_arguments(text, true);
    FOR_EACH (const char, argument, arguments) {
        if (argument[0] == '<')
            add_arguments(all, argument + 1);
        else
            LIST_ADD(*all, argument);
    }
}

static string_list printed_arguments(CXCursor instance, const char *text)
{
    string_list arguments = {0};
    const char *opening = string_format("%s<", libclang_spelling(instance));
    for (const char *at = text; (at = strstr(at, opening)); at++) {
        if (at == text || at[-1] == ' ' || at[-1] == ':') {
            add_arguments(&arguments, spell_tidy(at + strlen(opening)));
            break;
        }
    }
    return arguments;
}

/* NULL where the parameter's type depends on another, so that only clang's text tells. */
static const char *spell_value(CXCursor instance, unsigned index, CXCursor parameter)
{
    CXType type = cursor_type(parameter);
    long long value = clang_Cursor_getTemplateArgumentValue(instance, index);
    unsigned long long bits = clang_Cursor_getTemplateArgumentUnsignedValue(instance, index);
    if (type.kind == CXType_Bool)
        return bits ? "true" : "false";
    if (type.kind >= CXType_Char_U && type.kind <= CXType_Int128)
        return type.kind <= CXType_UInt128 ? string_format("%llu", bits)
                                           : string_format("%lld", value);
    if (type.kind != CXType_Enum)
        return NULL;
    cursor_list enumerators = cursor_children(type_definition(type), CXCursor_EnumConstantDecl);
    FOR_EACH (CXCursor, enumerator, enumerators) {
        if (clang_getEnumConstantDeclValue(*enumerator) == value)
            return spell_declaration(*enumerator);
    }
    return string_format("(%s)%lld", spell_type(type), value);
}

static void complete_addresses(const string_list *arguments, CXCursor instance)
{
    string_list demangled = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *text = arguments->items[i];
        if (*text != '&' || strchr(text, '<'))
            continue;
        if (!demangled.count)
            demangled = printed_arguments(instance, function_demangled(instance));
        if (demangled.count != arguments->count)
            return;
        CXCursor function = function_argument_find(clang_Cursor_getTranslationUnit(instance), text,
                                                   demangled.items[i]);
        if (!clang_Cursor_isNull(function))
            arguments->items[i] = string_format("&%s", spell_instance(function));
    }
}

/* clang may print arguments as they were written: unevaluated, and without defaults. */
static string_list function_arguments(CXCursor instance, CXCursor template)
{
    string_list printed = printed_arguments(instance, cursor_print(instance, false));
    cursor_list parameters = cursor_template_parameters(template);
    string_list arguments = {0};
    for (unsigned i = 0; i < parameters.count; i++) {
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(instance, i);
        const char *text = NULL;
        if (kind == CXTemplateArgumentKind_Pack)
            break;
        if (kind == CXTemplateArgumentKind_Type)
            text = spell_type(
                clang_getCanonicalType(clang_Cursor_getTemplateArgumentType(instance, i)));
        else if (kind == CXTemplateArgumentKind_Integral)
            text = spell_value(instance, i, *parameters.items[i]);
        if (!text && i >= printed.count)
            break;
        LIST_ADD(arguments, text ? text : printed.items[i]);
    }
    for (size_t i = arguments.count; i < printed.count; i++)
        LIST_ADD(arguments, printed.items[i]);
    complete_addresses(&arguments, instance);
    return arguments;
}

/* Newer versions leave the defaults out of a class's name, but not out of its declaration. */
static string_list class_arguments(CXCursor instance)
{
    string_list arguments =
        printed_arguments(instance, libclang_string(clang_getCursorDisplayName(instance)));
    string_list declared = printed_arguments(instance, cursor_print(instance, false));
    for (size_t i = arguments.count; i < declared.count; i++)
        LIST_ADD(arguments, declared.items[i]);
    for (unsigned i = 0; i < arguments.count; i++) {
        CXType type = cursor_template_type(instance, i);
        if (type.kind != CXType_Invalid)
            arguments.items[i] = spell_type(clang_getCanonicalType(type));
    }
    return arguments;
}

string_list spell_template_arguments(CXCursor instance)
{
    CXCursor template = clang_getSpecializedCursorTemplate(instance);
    if (clang_Cursor_isNull(template))
        return (string_list){0};
    return instance.kind == CXCursor_FunctionDecl ? function_arguments(instance, template)
                                                  : class_arguments(instance);
}

const char *spell_name(CXCursor cursor)
{
    bool is_tag = cursor_is_tag(cursor);
    if (is_tag && clang_Cursor_isAnonymous(cursor))
        return "";
    const char *name = libclang_spelling(cursor);
    if (is_tag && !*name) {
        name = libclang_type_text(clang_getCursorType(cursor));
        const char *colon = strrchr(name, ':');
        name = colon ? colon + 1 : name;
    }
    return strchr(name, '(') && cursor.kind != CXCursor_FunctionDecl ? "" : name;
}

const char *spell_declaration(CXCursor cursor)
{
    if (!clang_isDeclaration(cursor.kind))
        return "";
    const char *outer = spell_declaration(clang_getCursorSemanticParent(cursor));
    const char *name = spell_name(cursor);
    if (!*name || (cursor.kind == CXCursor_Namespace && clang_Cursor_isInlineNamespace(cursor)))
        return outer;
    if (cursor_is_record(cursor)) {
        string_list arguments = spell_template_arguments(cursor);
        if (arguments.count)
            name = string_format("%s<%s>", name, string_join(&arguments, ", "));
    }
    return *outer ? string_format("%s::%s", outer, name) : name;
}

const char *spell_instance(CXCursor function)
{
    if (!cursor_is_instance(function))
        return spell_declaration(function);
    string_list arguments = spell_template_arguments(function);
    return string_format("%s<%s>", spell_declaration(function), string_join(&arguments, ", "));
}

const char *spell_keyword(CXCursor tag)
{
    if (tag.kind == CXCursor_EnumDecl)
        return "enum";
    return tag.kind == CXCursor_UnionDecl ? "union" : "struct";
}

static const char *spell_tag(CXCursor tag)
{
    return *spell_name(tag) ? spell_declaration(tag)
                            : string_format("unnamed %s", spell_keyword(tag));
}

const char *spell_unqualified(CXType type)
{
    if (type.kind == CXType_Elaborated)
        type = type_desugar(type);
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (type.kind == CXType_Typedef)
        return spell_declaration(declaration);
    type = clang_getCanonicalType(type);
    if (type_is_tagged(type))
        return spell_tag(clang_getTypeDeclaration(type));
    static const char *const qualifiers[] = {"const ",   "volatile ",   "__private ", "__global ",
                                             "__local ", "__constant ", "__generic "};
    const char *text = spell_for_compiler(type);
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++) {
        if (string_starts_with(text, qualifiers[i]))
            text += strlen(qualifiers[i]);
    }
    return string_equal(text, "_Bool") ? "bool" : text;
}

const char *spell_address_space(CXType type)
{
    static const char *const spaces[] = {"", "__global ", "__local ", "__constant "};
    unsigned space = type_address_space(type);
    return space < COUNT_OF(spaces) ? spaces[space] : "";
}

const char *spell_qualifiers(CXType type)
{
    return string_format("%s%s%s", spell_address_space(type),
                         clang_isConstQualifiedType(type) ? "const " : "",
                         clang_isVolatileQualifiedType(type) ? "volatile " : "");
}

static const char *spell_array(CXType type)
{
    struct text bounds = {0};
    for (; type_is_array(type); type = clang_getArrayElementType(type)) {
        long long count = clang_getArraySize(type);
        text_add(&bounds, count < 0 ? "[]" : string_format("[%lld]", count));
    }
    return string_format("%s%s", spell_type(type), text_string(&bounds));
}

const char *spell_type(CXType type)
{
    CXType named = type.kind == CXType_Elaborated ? type_desugar(type) : type;
    CXCursor owner = clang_getCursorSemanticParent(clang_getTypeDeclaration(named));
    /* A member's typedef, such as Traits<T>::type, says less than what it stands for. */
    if (named.kind == CXType_Unexposed || named.kind == CXType_Auto ||
        (named.kind == CXType_Typedef && cursor_is_record(owner)))
        type = clang_getCanonicalType(type);
    if (type_is_array(type))
        return spell_array(type);
    if (type.kind == CXType_Pointer || type.kind == CXType_LValueReference) {
        CXType pointee = clang_getPointeeType(type);
        if (pointee.kind == CXType_FunctionProto || type_is_array(pointee))
            return string_replace(spell_for_compiler(type), "__private", "");
        const char *inner = spell_type(pointee);
        return string_format("%s%s%c%s", inner, string_ends_with(inner, "*") ? "" : " ",
                             type.kind == CXType_Pointer ? '*' : '&',
                             clang_isConstQualifiedType(type) ? "const" : "");
    }
    return string_format("%s%s", spell_qualifiers(type), spell_unqualified(type));
}
