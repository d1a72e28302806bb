/* Where clang keeps a broken expression, it remembers the error, and a constant that needs the
 * expression is an error too. But a statement that clang drops leaves no trace, and the function
 * then returns a wrong value. So we insert a mark, a call of an undeclared function, in each block
 * that may have lost a statement. A second parse with those marks must have no further errors. */
#include "scan/body_errors.h"

#include "scan/error_kinds.h"

#include <string.h>

#define MARK "kstub_dropped_statement"

struct damage {
    bool is_remembered; /* clang kept the broken expression, so it needs no mark */
    const char *mark;   /* the statement to insert, or NULL if there is no place for one */
    unsigned block; /* just inside the innermost braces that are sure to be entered at the top */
};

static CXCursor child_at(CXCursor parent, struct offset place)
{
    cursor_list children = libclang_children(parent);
    FOR_EACH (CXCursor, child, children)
        if (!clang_isReference(child->kind) && cursor_start(*child).file == place.file &&
            cursor_covers(*child, place))
            return *child;
    return clang_getNullCursor();
}

static bool is_constructor(CXCursor cursor)
{
    return cursor.kind == CXCursor_Constructor ||
           clang_getTemplateCursorKind(cursor) == CXCursor_Constructor;
}

/* A block that a macro opens can't be marked. */
static void mark_block(struct damage *damage, const struct source_file *file, CXCursor block,
                       const char *mark)
{
    struct offset start = cursor_start(block);
    if (start.file == file->file && file->text[start.offset] == '{')
        *damage = (struct damage){.mark = mark, .block = start.offset + 1};
}

static struct damage damage_of(const struct spans *spans, CXDiagnostic error)
{
    struct damage damage = {0};
    struct offset place = offset_of(clang_getDiagnosticLocation(error));
    const struct source_file *file = reading_file(spans->reading, place.file);
    size_t after = spans_up_to(spans, place);
    if (!file || !file->text || !after || spans->all.items[after - 1]->start.file != place.file)
        return damage;
    CXCursor cursor = spans->all.items[after - 1]->cursor;
    bool in_body = false;
    for (CXCursor inner = child_at(cursor, place); !clang_Cursor_isNull(inner);
         cursor = inner, inner = child_at(cursor, place)) {
        bool is_block = inner.kind == CXCursor_CompoundStmt;
        in_body |= is_block || (is_constructor(cursor) && clang_isExpression(inner.kind));
        if (is_block && cursor.kind != CXCursor_SwitchStmt)
            mark_block(&damage, file, inner, MARK "();");
    }
    /* Its only return was dropped. clang then drops each call too, unless the mark returns. */
    if (!in_body && string_starts_with(libclang_message(error), "no return statement in const"))
        mark_block(&damage, file, cursor_child(cursor, CXCursor_CompoundStmt),
                   "return " MARK "();");
    damage.is_remembered = in_body && error_is_of(error, ERROR_OF_MEANING) &&
                           (clang_isExpression(cursor.kind) || cursor.kind == CXCursor_VarDecl);
    return damage;
}

/* The marks move no line. */
static const char *error_key(CXDiagnostic error)
{
    struct location where = libclang_location(clang_getDiagnosticLocation(error));
    return string_format("%s:%u %s", where.file ? where.file : "", where.line,
                         libclang_message(error));
}

static bool has_further_errors(CXTranslationUnit marked, CXTranslationUnit plain)
{
    struct map known = {0};
    error_list before = libclang_errors(plain), after = libclang_errors(marked);
    FOR_EACH (void, error, before)
        map_put(&known, error_key(error), error);
    FOR_EACH (void, error, after)
        if (!map_get(&known, error_key(error)) && !strstr(libclang_message(error), MARK))
            return true;
    return false;
}

static bool marks_change_nothing(const struct reading *reading, struct editor *marks)
{
    const struct setup *setup = reading->setup;
    CXTranslationUnit unit = reading->parsed.unit;
    struct parse_request request = setup_request(setup);
    size_t size;
    const char *with_probes = clang_getFileContents(unit, clang_getFile(unit, setup->path), &size);
    unsaved_add(&request.files, setup->path, with_probes, size);
    editor_apply_all(marks, &request.files);
    struct parsed parsed;
    if (!compiler_parse(setup->compiler, &parsed, &request, &(struct diagnostics){0}))
        return false;
    bool is_same = !has_further_errors(parsed.unit, unit);
    libclang_dispose(&parsed);
    return is_same;
}

bool body_errors_are_harmless(const struct spans *spans, const error_list *errors)
{
    struct editor marks = {0};
    bool has_marks = false;
    FOR_EACH (void, error, *errors) {
        struct damage damage = damage_of(spans, error);
        if (damage.is_remembered)
            continue;
        /* A directive acts on all that follows it. */
        if (!damage.mark ||
            (!error_is_of(error, ERROR_OF_MEANING) && !error_is_of(error, ERROR_OF_SYNTAX)))
            return false;
        CXFile file = offset_of(clang_getDiagnosticLocation(error)).file;
        editor_insert(&marks, libclang_path(file), damage.block, damage.mark, NULL);
        has_marks = true;
    }
    return !has_marks || marks_change_nothing(spans->reading, &marks);
}
