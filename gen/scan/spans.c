#include "scan/spans.h"

#include "clang/types.h"
#include "support/arena.h"

#include <stdlib.h>
#include <string.h>

static int compare_places(struct offset a, struct offset b)
{
    if (a.file != b.file)
        return (uintptr_t)a.file < (uintptr_t)b.file ? -1 : 1;
    return (a.offset > b.offset) - (a.offset < b.offset);
}

static int compare_spans(const void *a, const void *b)
{
    return compare_places((*(struct span *const *)a)->start, (*(struct span *const *)b)->start);
}

static void add_name(struct spans *spans, CXCursor named, struct span *span)
{
    const char *name = libclang_spelling(named);
    span_list *namesakes = MAP_GET_OR_NEW(span_list, &spans->by_name, name);
    LIST_ADD(*namesakes, span);
}

static void index_declarations(struct spans *spans)
{
    FOR_EACH (CXCursor, cursor, spans->reading->declarations) {
        if (cursor_is_scope(*cursor))
            continue;
        struct span *span = NEW(struct span);
        *span = (struct span){*cursor, cursor_start(*cursor), cursor_end(*cursor).offset, false};
        LIST_ADD(spans->all, span);
        add_name(spans, *cursor, span);
        /* A member that is defined outside its class is part of that. */
        CXCursor parent = clang_getCursorSemanticParent(*cursor);
        if (cursor_is_record(*cursor) && cursor_is_record(parent))
            add_name(spans, parent, span);
        if (cursor->kind != CXCursor_EnumDecl)
            continue;
        cursor_list enumerators = libclang_children(*cursor);
        FOR_EACH (CXCursor, enumerator, enumerators)
            add_name(spans, *enumerator, span);
    }
    if (spans->all.count)
        qsort((void *)spans->all.items, spans->all.count, sizeof(struct span *), compare_spans);
}

bool cursor_is_run_time_value(CXCursor cursor)
{
    if (cursor_is_function(cursor))
        return !strstr(cursor_print(cursor, false), "constexpr");
    CXType type = cursor_type(cursor);
    return cursor.kind == CXCursor_VarDecl && !clang_isConstQualifiedType(type) &&
           type_address_space(type) != ADDRESS_SPACE_CONSTANT;
}

static void reach_name(struct spans *spans, const char *name, bool with_values)
{
    const span_list *named = map_get(&spans->by_name, name);
    for (size_t i = 0; named && i < named->count; i++) {
        struct span *span = named->items[i];
        if (!span->is_reached && (with_values || !cursor_is_run_time_value(span->cursor))) {
            span->is_reached = true;
            LIST_ADD(spans->reached, span);
        }
    }
}

/* An error in such a body makes the function invalid, though its type is right. */
static bool has_plain_body(CXCursor cursor)
{
    return cursor_is_function(cursor) && clang_getCursorResultType(cursor).kind != CXType_Auto &&
           cursor_has_child(cursor, CXCursor_CompoundStmt);
}

/* Follows names and not references, since a reference to a broken declaration is dropped. The text
 * as written has the names that clang dropped, and as printed it has those that macros made. */
static void reach_from(struct spans *spans, const struct span *span)
{
    bool is_opaque = cursor_is_function(span->cursor) && cursor_is_run_time_value(span->cursor);
    const char *printed = cursor_print(span->cursor, !is_opaque);
    const struct source_file *file = reading_file(spans->reading, span->start.file);
    const char *text = printed;
    if (file && file->text && span->start.offset < span->end && span->end <= file->size)
        text = string_format("%s\n%.*s", printed, (int)(span->end - span->start.offset),
                             file->text + span->start.offset);
    bool with_values = strstr(text, "sizeof") || strstr(text, "decltype") ||
                       strstr(text, "typeof") || strcasestr(text, "alignof");
    string_list names = identifiers_in(text);
    FOR_EACH (const char, name, names)
        reach_name(spans, name, with_values);
    if (cursor_is_function(span->cursor) && cursor_in_system_header(span->cursor))
        return;
    spans->reached_invalid |=
        clang_isInvalidDeclaration(span->cursor) && !has_plain_body(span->cursor);
    for (int i = 0; i < clang_Cursor_getNumArguments(span->cursor); i++)
        spans->reached_invalid |=
            clang_isInvalidDeclaration(clang_Cursor_getArgument(span->cursor, (unsigned)i)) != 0;
}

struct spans spans_find(struct reading *reading, const cursor_list *roots)
{
    struct spans spans = {.reading = reading};
    index_declarations(&spans);
    FOR_EACH (CXCursor, root, *roots) {
        if (cursor_is_function(*root))
            reach_name(&spans, libclang_spelling(*root), true);
        else
            reach_from(&spans,
                       &(struct span){*root, cursor_start(*root), cursor_end(*root).offset, true});
    }
    for (size_t i = 0; i < spans.reached.count; i++)
        reach_from(&spans, spans.reached.items[i]);
    return spans;
}

size_t spans_up_to(const struct spans *spans, struct offset place)
{
    size_t low = 0;
    for (size_t high = spans->all.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_places(spans->all.items[middle]->start, place) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
