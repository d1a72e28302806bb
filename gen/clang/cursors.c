#include "clang/cursors.h"

#include "support/arena.h"

#include <string.h>

struct cursor_entry {
    CXCursor key;
    void *value;
    struct cursor_entry *next;
};

struct hash_key {
    char digits[2 * sizeof(unsigned) + 1];
};

static struct hash_key hash_key(CXCursor cursor)
{
    struct hash_key key;
    (void)snprintf(key.digits, sizeof key.digits, "%x", clang_hashCursor(cursor));
    return key;
}

void *cursor_map_get(const struct cursor_map *map, CXCursor key)
{
    struct hash_key hash = hash_key(key);
    const struct cursor_entry *entry = map_get(&map->by_hash, hash.digits);
    while (entry && !clang_equalCursors(entry->key, key))
        entry = entry->next;
    return entry ? entry->value : NULL;
}

void cursor_map_add(struct cursor_map *map, CXCursor key, void *value)
{
    struct hash_key hash = hash_key(key);
    struct cursor_entry *entry =
        NEW_WITH(struct cursor_entry, key, value, map_get(&map->by_hash, hash.digits));
    map_put(&map->by_hash, string_copy(hash.digits), entry);
}

struct offset offset_of(CXSourceLocation location)
{
    struct offset place;
    clang_getExpansionLocation(location, &place.file, NULL, NULL, &place.offset);
    return place;
}

struct offset cursor_start(CXCursor cursor)
{
    return offset_of(clang_getRangeStart(clang_getCursorExtent(cursor)));
}

struct offset cursor_end(CXCursor cursor)
{
    return offset_of(clang_getRangeEnd(clang_getCursorExtent(cursor)));
}

bool cursor_covers(CXCursor cursor, struct offset place)
{
    return cursor_start(cursor).offset <= place.offset && place.offset < cursor_end(cursor).offset;
}

/* clang numbers the bytes of each inclusion in a row, and sets the top bit inside macros. */
unsigned inclusion_of(CXSourceLocation location)
{
    return location.int_data > INT_MAX ? FIRST_INCLUSION
                                       : location.int_data - offset_of(location).offset;
}

unsigned cursor_inclusion(CXCursor cursor)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    unsigned inclusion = inclusion_of(clang_getRangeStart(extent));
    bool ends_there = clang_File_isEqual(cursor_start(cursor).file, cursor_end(cursor).file);
    return inclusion || !ends_there ? inclusion : inclusion_of(clang_getRangeEnd(extent));
}

CXType cursor_type(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

const char *cursor_usr(CXCursor cursor)
{
    return libclang_string(clang_getCursorUSR(cursor));
}

const char *cursor_symbol(CXCursor cursor)
{
    return libclang_string(clang_Cursor_getMangling(cursor));
}

bool cursor_is_record(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl;
}

bool cursor_is_tag(CXCursor cursor)
{
    return cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
}

bool cursor_is_instance(CXCursor cursor)
{
    return !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor));
}

bool cursor_is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
           (cursor.kind >= CXCursor_Constructor && cursor.kind <= CXCursor_ConversionFunction) ||
           cursor.kind == CXCursor_CXXMethod;
}

bool cursor_is_scope(CXCursor cursor)
{
    /* Before libclang 17, extern "C" is an unexposed declaration. */
    return cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
           (cursor.kind == CXCursor_UnexposedDecl && !*libclang_spelling(cursor));
}

bool cursor_in_system_header(CXCursor cursor)
{
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
}

struct cursor_search {
    enum CXCursorKind first, last;
    enum CXChildVisitResult onward;
    cursor_list found;
};

static enum CXChildVisitResult add_match(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct cursor_search *search = data;
    if (cursor.kind >= search->first && cursor.kind <= search->last)
        LIST_ADD(search->found, NEW_COPY(CXCursor, &cursor));
    return search->onward;
}

static cursor_list find(CXCursor parent, enum CXCursorKind first, enum CXCursorKind last,
                        bool is_deep)
{
    struct cursor_search search = {
        first, last, is_deep ? CXChildVisit_Recurse : CXChildVisit_Continue, {0}};
    clang_visitChildren(parent, add_match, &search);
    return search.found;
}

static enum CXChildVisitResult keep_first(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    CXCursor *wanted = data;
    if (cursor.kind != wanted->kind && wanted->kind != ANY_KIND)
        return CXChildVisit_Continue;
    *wanted = cursor;
    return CXChildVisit_Break;
}

CXCursor cursor_child(CXCursor parent, enum CXCursorKind kind)
{
    CXCursor wanted = {.kind = kind};
    return clang_visitChildren(parent, keep_first, &wanted) ? wanted : clang_getNullCursor();
}

bool cursor_has_child(CXCursor parent, enum CXCursorKind kind)
{
    return !clang_Cursor_isNull(cursor_child(parent, kind));
}

cursor_list cursor_children(CXCursor parent, enum CXCursorKind kind)
{
    return find(parent, kind, kind, false);
}

cursor_list cursor_descendants(CXCursor parent, enum CXCursorKind kind)
{
    return find(parent, kind, kind, true);
}

cursor_list cursor_template_parameters(CXCursor template)
{
    return find(template, CXCursor_TemplateTypeParameter, CXCursor_TemplateTemplateParameter,
                false);
}

CXType cursor_template_type(CXCursor instance, unsigned index)
{
    if (instance.kind != CXCursor_FunctionDecl)
        return clang_Type_getTemplateArgumentAsType(cursor_type(instance), index);
    for (unsigned i = 0; i <= index; i++)
        if (clang_Cursor_getTemplateArgumentKind(instance, i) == CXTemplateArgumentKind_Pack)
            return (CXType){.kind = CXType_Invalid};
    return clang_Cursor_getTemplateArgumentType(instance, index);
}

static enum CXChildVisitResult add_function(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    cursor_list *functions = data;
    if (cursor_is_function(cursor))
        LIST_ADD(*functions, NEW_COPY(CXCursor, &cursor));
    bool is_class = cursor_is_record(cursor) || cursor.kind == CXCursor_ClassTemplate;
    return cursor_is_scope(cursor) || (is_class && !cursor_in_system_header(cursor))
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

cursor_list cursor_functions(CXTranslationUnit unit)
{
    cursor_list functions = {0};
    clang_visitChildren(clang_getTranslationUnitCursor(unit), add_function, &functions);
    return functions;
}

const char *cursor_print(CXCursor cursor, bool with_body)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, !with_body);
    const char *text = libclang_string(clang_getCursorPrettyPrinted(cursor, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

const char *cursor_annotation(CXCursor cursor, const char *prefix)
{
    cursor_list annotations = cursor_children(cursor, CXCursor_AnnotateAttr);
    FOR_EACH (CXCursor, annotation, annotations) {
        const char *text = libclang_spelling(*annotation);
        if (string_starts_with(text, prefix))
            return text + strlen(prefix);
    }
    return NULL;
}

bool cursor_has_attribute(CXCursor cursor, const char *name)
{
    cursor_list attributes = find(cursor, CXCursor_FirstAttr, CXCursor_LastAttr, false);
    FOR_EACH (CXCursor, attribute, attributes) {
        CXSourceLocation location = clang_getCursorLocation(*attribute);
        const char *word = libclang_token(clang_Cursor_getTranslationUnit(cursor), &location);
        /* Each may also be spelled with underscores around it. */
        word += strspn(word, "_");
        if (string_starts_with(word, name) &&
            !word[strlen(name) + strspn(word + strlen(name), "_")])
            return true;
    }
    return false;
}

struct scope_text cursor_scope_text(CXCursor scope)
{
    struct scope_text text = {"", ""};
    for (; clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind != CXCursor_Namespace)
            continue;
        text.open = string_format("%snamespace %s { %s",
                                  clang_Cursor_isInlineNamespace(scope) ? "inline " : "",
                                  libclang_spelling(scope), text.open);
        text.close = string_format("%s }", text.close);
    }
    return text;
}
