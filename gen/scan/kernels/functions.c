#include "scan/kernels/functions.h"

#include "scan/scanner.h"
#include "support/arena.h"

struct finder {
    struct reading *reading;
    struct functions functions;
    cursor_list written; /* the reading's declarations, less the instances */
    struct cursor_map definitions;
    bool has_definitions;
    const struct declaration *latest; /* whose preamble was read last */
    struct offset latest_start;
};

struct function *functions_get(const struct functions *functions, CXCursor cursor)
{
    if (cursor.kind != CXCursor_FunctionDecl && cursor.kind != CXCursor_FunctionTemplate)
        return NULL;
    return cursor_map_get(&functions->by_cursor, clang_getCanonicalCursor(cursor));
}

/* An instance has the place of its template, and a specialisation its own. */
static bool is_instance_of(const struct function *template, CXCursor cursor)
{
    FOR_EACH (struct declaration, declaration, template->declarations) {
        if (clang_equalLocations(clang_getCursorLocation(declaration->cursor),
                                 clang_getCursorLocation(cursor)))
            return true;
    }
    return false;
}

static struct declaration *add_declaration(struct finder *finder, CXCursor cursor)
{
    struct function *function = functions_get(&finder->functions, cursor);
    if (!function) {
        function = NEW(struct function);
        function->is_template = cursor.kind == CXCursor_FunctionTemplate;
        cursor_map_add(&finder->functions.by_cursor, clang_getCanonicalCursor(cursor), function);
    }
    struct declaration *declaration = NEW_WITH(struct declaration, .cursor = cursor);
    LIST_ADD(function->declarations, declaration);
    return declaration;
}

static void note_definition(CXClientData data, const CXIdxDeclInfo *info)
{
    struct finder *finder = data;
    if (info->isDefinition && info->cursor.kind == CXCursor_FunctionDecl &&
        !cursor_map_get(&finder->definitions, info->cursor))
        cursor_map_add(&finder->definitions, info->cursor, finder);
}

/* With bodies skipped, only the indexer tells a definition from a prototype. */
static bool indexer_saw_definition(struct finder *finder, CXCursor cursor)
{
    if (!finder->has_definitions) {
        finder->has_definitions = true;
        IndexerCallbacks callbacks = {.indexDeclaration = note_definition};
        libclang_index(&finder->reading->parsed, callbacks, finder,
                       CXIndexOpt_SuppressRedundantRefs);
    }
    return cursor_map_get(&finder->definitions, cursor) != NULL;
}

/* The indexer walks every header, so first look for a brace after a declaration that is written
 * out, which no macro makes. */
static bool brace_follows(const struct declaration *declaration)
{
    const struct source_file *file = declaration->preamble.file;
    struct offset name = offset_of(clang_getCursorLocation(declaration->cursor));
    struct offset end = cursor_end(declaration->cursor);
    if (!file || !clang_File_isEqual(name.file, file->file) ||
        !clang_File_isEqual(end.file, file->file) ||
        !token_is(&file->tokens, tokens_find(&file->tokens, name.offset),
                  libclang_spelling(declaration->cursor)))
        return false;
    size_t at = tokens_find(&file->tokens, end.offset);
    while (at < file->tokens.count && file->tokens.items[at].kind == TOKEN_COMMENT)
        at++;
    return token_is(&file->tokens, at, "{");
}

static struct declaration *find_definition(struct finder *finder, const struct function *function)
{
    FOR_EACH (struct declaration, declaration, function->declarations) {
        if (brace_follows(declaration))
            return declaration;
    }
    if (function->is_template)
        return function->declarations.items[function->declarations.count - 1];
    FOR_EACH (struct declaration, declaration, function->declarations) {
        if (indexer_saw_definition(finder, declaration->cursor))
            return declaration;
    }
    return NULL;
}

/* All that one use of a macro declares have the same. */
static void read_preamble(struct finder *finder, struct declaration *declaration)
{
    struct offset start = cursor_start(declaration->cursor);
    if (!finder->latest || start.file != finder->latest_start.file ||
        start.offset != finder->latest_start.offset ||
        cursor_inclusion(declaration->cursor) != cursor_inclusion(finder->latest->cursor)) {
        finder->latest = declaration;
        finder->latest_start = start;
        declaration->preamble =
            comments_before(finder->reading, &finder->written, finder->written.count - 1);
    }
    declaration->preamble = finder->latest->preamble;
}

static bool take_instance(struct finder *finder, CXCursor cursor)
{
    if (cursor.kind != CXCursor_FunctionDecl)
        return false;
    struct function *template =
        functions_get(&finder->functions, clang_getSpecializedCursorTemplate(cursor));
    if (!template || !is_instance_of(template, cursor))
        return false;
    LIST_ADD(template->instances, NEW_COPY(CXCursor, &cursor));
    return true;
}

struct functions functions_find(struct reading *reading)
{
    struct finder finder = {.reading = reading};
    const struct scanner *scanner = reading->setup->scanner;
    const cursor_list *all = &reading->declarations;
    /* Templates first, since an instance may be listed before the namespace that it is in. */
    struct declaration **declared = NEW_ARRAY(struct declaration *, all->count);
    for (size_t i = 0; i < all->count; i++) {
        CXCursor cursor = *all->items[i];
        if (cursor.kind == CXCursor_FunctionTemplate && scanner->is_kernel(reading->setup, cursor))
            declared[i] = add_declaration(&finder, cursor);
    }
    for (size_t i = 0; i < all->count; i++) {
        CXCursor cursor = *all->items[i];
        if (take_instance(&finder, cursor))
            continue;
        LIST_ADD(finder.written, all->items[i]);
        if (cursor.kind == CXCursor_FunctionDecl && scanner->is_kernel(reading->setup, cursor))
            declared[i] = add_declaration(&finder, cursor);
        if (declared[i])
            read_preamble(&finder, declared[i]);
    }
    for (size_t i = 0; i < all->count; i++) {
        if (!declared[i])
            continue;
        struct function *function = functions_get(&finder.functions, declared[i]->cursor);
        bool is_first = declared[i] == function->declarations.items[0];
        if (is_first)
            function->definition = find_definition(&finder, function);
        if (function->definition ? declared[i] == function->definition : is_first)
            LIST_ADD(finder.functions.all, function);
    }
    return finder.functions;
}
