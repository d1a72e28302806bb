#include "scan/reading.h"

#include "scan/scanner.h"
#include "support/arena.h"

#include <string.h>

static enum CXChildVisitResult add_declaration(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct reading *reading = data;
    if (!clang_isDeclaration(cursor.kind) || probes_take_declaration(&reading->probes, cursor))
        return CXChildVisit_Continue;
    LIST_ADD(reading->declarations, NEW_COPY(CXCursor, &cursor));
    return cursor_is_scope(cursor) ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static bool parse(struct reading *reading, struct diagnostics *diagnostics)
{
    reading_end(reading);
    *reading = (struct reading){.setup = reading->setup, .probes = reading->probes};
    struct parse_request request = setup_request(reading->setup);
    probes_write(&reading->probes, &request, reading->setup);
    if (!compiler_parse(reading->setup->compiler, &reading->parsed, &request, diagnostics))
        return false;
    CXTranslationUnit unit = reading->parsed.unit;
    clang_visitChildren(clang_getTranslationUnitCursor(unit), add_declaration, reading);
    error_list errors = libclang_errors(unit);
    FOR_EACH (void, error, errors)
        if (!probes_take_error(&reading->probes, error))
            LIST_ADD(reading->errors, error);
    return true;
}

struct reading reading_start(const struct setup *setup)
{
    return (struct reading){.setup = setup, .probes.is_cxx = setup->scanner->is_cxx};
}

void reading_run(struct reading *reading, reading_step *read, void *context,
                 struct diagnostics *diagnostics)
{
    /* Each further round learns one more level of some type, so the depth of types bounds them. */
    while (parse(reading, diagnostics)) {
        struct diagnostics found = {0};
        if (!read(reading, context, &found) ||
            reading->probes.parsed == reading->probes.all.count) {
            diagnostics_append(diagnostics, &found);
            return;
        }
    }
}

void reading_end(struct reading *reading)
{
    libclang_dispose(&reading->parsed);
}

struct source_file *reading_file(struct reading *reading, CXFile file)
{
    const char *path = libclang_path(file);
    struct source_file *known = map_get(&reading->files, path);
    if (known || !*path)
        return known;
    struct source_file *added = NEW_WITH(struct source_file, .file = file, .path = path);
    added->text = clang_getFileContents(reading->parsed.unit, file, &added->size);
    if (string_equal(path, reading->setup->path) && added->size > reading->setup->text.size)
        added->size = reading->setup->text.size;
    map_put(&reading->files, path, added);
    return added;
}

bool source_file_mentions(const struct source_file *file, const char *part)
{
    return file->text && memmem(file->text, file->size, part, strlen(part));
}

file_list reading_user_files(struct reading *reading)
{
    CXTranslationUnit unit = reading->parsed.unit;
    file_list files = {0};
    struct map seen = {0};
    inclusion_list inclusions = libclang_inclusions(unit);
    FOR_EACH (struct inclusion, read, inclusions) {
        if (read->depth &&
            (clang_Location_isInSystemHeader(read->stack[0]) ||
             clang_Location_isInSystemHeader(clang_getLocationForOffset(unit, read->file, 0))))
            continue;
        if (*read->path && !libclang_is_built_in(read->path) && !map_add(&seen, read->path, read))
            LIST_ADD(files, reading_file(reading, read->file));
    }
    return files;
}

/* clang_getSkippedRanges() knows only a file's first inclusion. */
static void mark_skipped(struct reading *reading, struct source_file *file, unsigned inclusion)
{
    struct tokens *tokens = &file->tokens;
    for (size_t at = 0; at < tokens->count; at++)
        tokens->items[at].is_inactive = false;
    CXSourceRangeList *skipped = clang_getAllSkippedRanges(reading->parsed.unit);
    for (unsigned i = 0; i < skipped->count; i++) {
        CXSourceLocation start = clang_getRangeStart(skipped->ranges[i]);
        if (inclusion_of(start) != inclusion)
            continue;
        unsigned end = offset_of(clang_getRangeEnd(skipped->ranges[i])).offset;
        size_t at = tokens_find(tokens, offset_of(start).offset);
        for (; at < tokens->count && tokens->items[at].start < end; at++)
            tokens->items[at].is_inactive = true;
    }
    clang_disposeSourceRangeList(skipped);
    file->marked_inclusion = inclusion;
}

struct tokens *reading_tokens(struct reading *reading, struct source_file *file)
{
    if (!file->tokens.text && file->text) {
        file->tokens = tokens_of(file->text, file->size);
        file->first_inclusion =
            inclusion_of(clang_getLocation(reading->parsed.unit, file->file, 1, 1));
        mark_skipped(reading, file, file->first_inclusion);
    }
    return &file->tokens;
}

void reading_mark_inactive(struct reading *reading, struct source_file *file, unsigned inclusion)
{
    inclusion = inclusion == FIRST_INCLUSION ? file->first_inclusion : inclusion;
    if (inclusion != file->marked_inclusion)
        mark_skipped(reading, file, inclusion);
}

bool reading_active_later(struct reading *reading, const struct source_file *file, unsigned offset)
{
    size_t entries = 0, skips = 0;
    inclusion_list inclusions = libclang_inclusions(reading->parsed.unit);
    FOR_EACH (struct inclusion, read, inclusions)
        entries += clang_File_isEqual(read->file, file->file) != 0;
    if (entries < 2)
        return false;
    CXSourceRangeList *skipped = clang_getAllSkippedRanges(reading->parsed.unit);
    for (unsigned i = 0; i < skipped->count; i++) {
        struct offset start = offset_of(clang_getRangeStart(skipped->ranges[i]));
        skips += clang_File_isEqual(start.file, file->file) && start.offset <= offset &&
                 offset < offset_of(clang_getRangeEnd(skipped->ranges[i])).offset;
    }
    clang_disposeSourceRangeList(skipped);
    return skips < entries;
}

poisoned_list reading_poisoned_words(struct reading *reading)
{
    poisoned_list words = {0};
    file_list files = reading_user_files(reading);
    FOR_EACH (struct source_file, file, files) {
        if (!source_file_mentions(file, "poison"))
            continue;
        const struct tokens *tokens = reading_tokens(reading, file);
        for (size_t hash = 0; hash < tokens->count; hash++) {
            if (!token_is_directive(tokens, hash, " pragma ") ||
                !token_is(tokens, hash + 3, "poison") || tokens->items[hash].is_inactive)
                continue;
            for (size_t at = hash + 4, end = tokens_directive_end(tokens, hash); at < end; at++) {
                struct location where = token_location(&tokens->items[at], file->path);
                LIST_ADD(words, NEW_WITH(struct poisoned_word, token_text(tokens, at), where));
            }
        }
    }
    return words;
}
