#include "clang/naming.h"

#include "clang/cursors.h"
#include "clang/spelling.h"
#include "clang/types.h"

#include <string.h>

struct namer {
    bool is_cxx, is_hidden, has_no_name;
};

static const char *name_type(struct namer *namer, CXType type, const char *declarator);

bool is_hidden_member(CXCursor member)
{
    enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(member);
    return access == CX_CXXPrivate || access == CX_CXXProtected;
}

bool is_in_unnamed_namespace(CXCursor declaration)
{
    CXCursor scope = clang_getCursorSemanticParent(declaration);
    while (cursor_is_scope(scope) && scope.kind != CXCursor_Namespace)
        scope = clang_getCursorSemanticParent(scope);
    return scope.kind == CXCursor_Namespace && !*spell_name(scope);
}

/* The declaration's own name, with any template arguments. */
static const char *name_itself(struct namer *namer, CXCursor cursor)
{
    if (!cursor_is_instance(cursor))
        return spell_name(cursor);
    /* A member of a class template is an instance too, but has no arguments of its own. */
    if (cursor.kind != CXCursor_FunctionDecl &&
        clang_Type_getNumTemplateArguments(cursor_type(cursor)) < 0)
        return spell_name(cursor);
    string_list arguments = spell_template_arguments(cursor);
    for (unsigned i = 0; i < arguments.count; i++) {
        CXType type = cursor_template_type(cursor, i);
        if (type.kind != CXType_Invalid) {
            arguments.items[i] = name_type(namer, type, "");
            continue;
        }
        /* libclang gives this one only as text, which may name something private. */
        namer->is_hidden |= strstr(arguments.items[i], "::") != NULL;
        namer->has_no_name |=
            strstr(arguments.items[i], "(lambda ") || strstr(arguments.items[i], "unnamed ");
    }
    return string_format("%s<%s>", spell_name(cursor), string_join(&arguments, ", "));
}

static const char *name_declaration(struct namer *namer, CXCursor cursor)
{
    if (!clang_isDeclaration(cursor.kind))
        return "";
    CXCursor parent = clang_getCursorSemanticParent(cursor);
    namer->has_no_name |= cursor_is_function(parent);
    const char *outer = namer->is_cxx ? name_declaration(namer, parent) : "";
    if (cursor_is_scope(cursor) && (cursor.kind != CXCursor_Namespace || !*spell_name(cursor) ||
                                    clang_Cursor_isInlineNamespace(cursor)))
        return outer;
    namer->has_no_name |= !*spell_name(cursor);
    namer->is_hidden |= is_hidden_member(cursor);
    return string_format("%s%s%s", outer, namer->is_cxx ? "::" : "", name_itself(namer, cursor));
}

/* The keyword finds a tag that a function or variable of the same name hides. A struct that only a
 * typedef names mustn't have one. */
static const char *keyword_of(CXCursor tag)
{
    const char *usr = cursor_usr(tag);
    const char *name = spell_name(tag);
    if (string_ends_with(usr, string_format("A@%s", name)))
        return "";
    return tag.kind == CXCursor_ClassDecl ? "class " : string_format("%s ", spell_keyword(tag));
}

static const char *name_params(struct namer *namer, CXType function)
{
    string_list params = {0};
    for (int i = 0; i < clang_getNumArgTypes(function); i++)
        LIST_ADD(params, name_type(namer, clang_getArgType(function, (unsigned)i), ""));
    if (clang_isFunctionTypeVariadic(function) && function.kind == CXType_FunctionProto)
        LIST_ADD(params, "...");
    return string_join(&params, ", ");
}

static const char *qualifiers_of(CXType type)
{
    return string_format("%s%s", clang_isConstQualifiedType(type) ? "const " : "",
                         clang_isVolatileQualifiedType(type) ? "volatile " : "");
}

/* A canonical type that is built from no other, without its qualifiers. */
static const char *name_leaf(struct namer *namer, CXType type)
{
    if (type_is_tagged(type)) {
        CXCursor tag = type_definition(type);
        return string_format("%s%s", keyword_of(tag), name_declaration(namer, tag));
    }
    if (type.kind == CXType_NullPtr)
        return "decltype(nullptr)";
    namer->has_no_name |= type.kind == CXType_MemberPointer;
    const char *text = spell_for_compiler(type), *qualifiers = qualifiers_of(type);
    return string_starts_with(text, qualifiers) ? text + strlen(qualifiers) : text;
}

static const char *name_type(struct namer *namer, CXType type, const char *declarator)
{
    type = clang_getCanonicalType(type);
    bool is_reference = type_is_reference(type);
    if (type.kind == CXType_Pointer || is_reference) {
        const char *mark = !is_reference ? "*" : type.kind == CXType_LValueReference ? "&" : "&&";
        const char *restricted = clang_isRestrictQualifiedType(type) ? "__restrict__ " : "";
        return name_type(
            namer, clang_getPointeeType(type),
            string_format("%s%s%s%s", mark, qualifiers_of(type), restricted, declarator));
    }
    bool is_function = type_is_function(type);
    if ((is_function || type_is_array(type)) && (*declarator == '*' || *declarator == '&'))
        declarator = string_format("(%s)", declarator);
    if (is_function) {
        bool never_throws = clang_getExceptionSpecificationType(type) ==
                            CXCursor_ExceptionSpecificationKind_BasicNoexcept;
        return name_type(namer, clang_getResultType(type),
                         string_format("%s(%s)%s", declarator, name_params(namer, type),
                                       never_throws ? " noexcept" : ""));
    }
    if (!type_is_array(type))
        return string_format("%s%s%s%s", qualifiers_of(type), name_leaf(namer, type),
                             *declarator ? " " : "", declarator);
    /* clang keeps the qualifiers of the elements on the array. */
    long long count = clang_getArraySize(type);
    declarator = string_format(count < 0 ? "%s[]" : "%s[%lld]", declarator, count);
    CXType element = clang_getArrayElementType(type);
    namer->has_no_name |=
        type_without_arrays(element).kind == CXType_Pointer && *qualifiers_of(type);
    return string_format("%s%s", qualifiers_of(type), name_type(namer, element, declarator));
}

static struct source_name result(const struct namer *namer, const char *text)
{
    return (struct source_name){namer->has_no_name ? NULL : text, namer->is_hidden};
}

struct source_name name_of_type(CXType type, bool is_cxx)
{
    struct namer namer = {.is_cxx = is_cxx};
    return result(&namer, name_leaf(&namer, clang_getCanonicalType(type)));
}

const char *name_as_written(CXType type)
{
    const char *text = libclang_type_text(type);
    return strpbrk(text, "(*[") ? string_format("__typeof__(%s)", text) : text;
}

struct source_name name_of_signature(CXType function)
{
    struct namer namer = {.is_cxx = true};
    return result(&namer, string_format("void(%s)", name_params(&namer, function)));
}

struct source_name name_of_function(CXCursor function)
{
    struct namer namer = {.is_cxx = true};
    return result(&namer, is_in_unnamed_namespace(function) ? name_itself(&namer, function)
                                                            : name_declaration(&namer, function));
}

const char *name_template_arguments(CXCursor instance)
{
    struct namer namer = {.is_cxx = true};
    const char *text = name_itself(&namer, instance) + strlen(spell_name(instance)) + 1;
    string_list spelled = spell_template_arguments(instance);
    return namer.has_no_name ? string_join(&spelled, ", ")
                             : string_copy_bytes(text, strlen(text) - 1);
}

const char *name_parameter_type(CXType type)
{
    struct namer namer = {.is_cxx = true};
    const char *text = name_type(&namer, type, "");
    return namer.has_no_name ? spell_for_compiler(type) : text;
}

struct exported_name name_export(CXCursor scope, const char *name)
{
    struct text declarations = {0};
    const char *path = "";
    for (; clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind != CXCursor_Namespace)
            continue;
        if (*spell_name(scope)) {
            path = string_format("%s::%s", spell_name(scope), path);
        } else if (*path) {
            struct scope_text text = cursor_scope_text(scope);
            text_add_format(&declarations, " %susing %s%s;%s", text.open, path, name, text.close);
            path = "";
        }
    }
    return (struct exported_name){text_string(&declarations), string_format("::%s", path)};
}
