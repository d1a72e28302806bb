/* The kernels that use `extern __shared__` memory, whose size each launch must give. */
#include "scan/cuda/bodies.h"

#include "clang/cursors.h"
#include "clang/spelling.h"
#include "support/arena.h"

/* Whether the words are there at all, so that most sources need no parse of their bodies. */
static bool may_declare_shared(struct reading *reading)
{
    file_list files = reading_user_files(reading);
    bool has_shared = false;
    FOR_EACH (struct source_file, file, files)
        has_shared |= source_file_mentions(file, "__shared__");
    for (size_t i = 0; has_shared && i < files.count; i++) {
        const struct tokens *tokens = reading_tokens(reading, files.items[i]);
        for (size_t at = 0; at + 1 < tokens->count; at++)
            if (token_is(tokens, at, "extern") && tokens->items[at + 1].kind != TOKEN_LITERAL)
                return true;
    }
    return false;
}

/* Under -rdc, one that has a length is another source's static memory. */
static bool is_dynamic_shared(CXCursor cursor)
{
    return cursor.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclExternalStorage(cursor) == 1 &&
           cursor_type(cursor).kind == CXType_IncompleteArray &&
           cursor_has_child(cursor, CXCursor_CUDASharedAttr);
}

struct search {
    cursor_list functions; /* that the kernel calls, however indirectly */
    struct cursor_map seen;
};

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct search *search = data;
    CXCursor named = clang_getCursorReferenced(cursor);
    /* A template's call of a name that has only one meaning. */
    if (named.kind == CXCursor_OverloadedDeclRef && clang_getNumOverloadedDecls(named) == 1)
        named = clang_getOverloadedDecl(named, 0);
    if (is_dynamic_shared(named))
        return CXChildVisit_Break;
    if (!cursor_is_function(named) || cursor_has_child(named, CXCursor_CUDAGlobalAttr))
        return CXChildVisit_Recurse;
    CXCursor definition = clang_getCursorDefinition(named);
    if (cursor_is_function(definition) && !cursor_map_get(&search->seen, definition)) {
        cursor_map_add(&search->seen, definition, search);
        LIST_ADD(search->functions, NEW_COPY(CXCursor, &definition));
    }
    return CXChildVisit_Recurse;
}

static bool reaches_dynamic_shared(CXCursor kernel)
{
    struct search search = {0};
    LIST_ADD(search.functions, &kernel);
    for (size_t i = 0; i < search.functions.count; i++)
        if (clang_visitChildren(*search.functions.items[i], visit, &search))
            return true;
    return false;
}

/* The same in both parses. An instance that only this one makes is known by its template. */
static const char *key_of(CXCursor function)
{
    return cursor_usr(function);
}

struct map cuda_shared_users(const struct setup *setup, CXTranslationUnit unit)
{
    struct map users = {0};
    cursor_list functions = cursor_functions(unit);
    FOR_EACH (CXCursor, function, functions)
        if (setup->scanner->is_kernel(setup, *function) && reaches_dynamic_shared(*function))
            map_put(&users, key_of(*function), function);
    return users;
}

static struct map users_in(struct attempt *attempt)
{
    const struct setup *setup = &attempt->setup;
    if (setup->launches)
        return setup->launches->shared_users;
    struct parsed parsed;
    if (!may_declare_shared(&attempt->reading) ||
        !setup_parse_bodies(&parsed, setup, &(struct diagnostics){0}))
        return (struct map){0};
    struct map users = cuda_shared_users(setup, parsed.unit);
    libclang_dispose(&parsed);
    return users;
}

void cuda_find_shared(struct attempt *attempt, struct diagnostics *diagnostics)
{
    bool all_sized = true;
    FOR_EACH (struct found_kernel, kernel, attempt->found) {
        kernel->variant->declares_shared = kernel->variant->annotations.shared.count > 0;
        all_sized &= kernel->variant->declares_shared;
    }
    if (all_sized)
        return;
    struct map users = users_in(attempt), noted = {0};
    FOR_EACH (struct found_kernel, kernel, attempt->found) {
        CXCursor definition = kernel->function->definition->cursor;
        if (kernel->variant->declares_shared ||
            (!map_get(&users, key_of(kernel->cursor)) && !map_get(&users, key_of(definition))))
            continue;
        kernel->variant->declares_shared = true;
        if (!map_add(&noted, key_of(definition), kernel))
            report(diagnostics, RULE_UNSIZED_SHARED, kernel->variant->where,
                   "kernel '%s' uses 'extern __shared__' memory, which its stub doesn't size; "
                   "annotate it with '@kstub shared(T name[count])', or give every launch's shape "
                   "the bytes",
                   spell_declaration(definition));
    }
}
