/* Questions about declarations that libclang has no single call for. */
#ifndef CLANG_CURSORS_H
#define CLANG_CURSORS_H

#include "clang/libclang.h"
#include "support/map.h"

/* From cursors to pointers. A zeroed one is empty. */
struct cursor_map {
    struct map by_hash;
};

void *cursor_map_get(const struct cursor_map *map, CXCursor key);

/* The key must be absent. */
void cursor_map_add(struct cursor_map *map, CXCursor key, void *value);

/* A place in a file's text. Inside a macro, that of the outermost use. */
struct offset {
    CXFile file;
    unsigned offset;
};

struct offset offset_of(CXSourceLocation location);
struct offset cursor_start(CXCursor cursor);
struct offset cursor_end(CXCursor cursor);

/* Whether the place, which must be in the cursor's file, lies between those two. */
bool cursor_covers(CXCursor cursor, struct offset place);

/* Tells apart the times that the preprocessor entered one file. It is FIRST_INCLUSION for a place
 * inside a macro, and for a declaration that ends in a macro's argument, where libclang hides it.
 */
#define FIRST_INCLUSION 0U
unsigned inclusion_of(CXSourceLocation location);
unsigned cursor_inclusion(CXCursor cursor);

/* The canonical one. */
CXType cursor_type(CXCursor cursor);

/* What libclang calls the declaration in every parse, and what the linker calls it. */
const char *cursor_usr(CXCursor cursor);
const char *cursor_symbol(CXCursor cursor);

bool cursor_is_record(CXCursor cursor);
/* A record or an enum. */
bool cursor_is_tag(CXCursor cursor);
/* Of a template, or a member of such an instance. Explicit specialisations count. */
bool cursor_is_instance(CXCursor cursor);

/* Methods and function templates too. */
bool cursor_is_function(CXCursor cursor);

/* A namespace or extern "C". */
bool cursor_is_scope(CXCursor cursor);
bool cursor_in_system_header(CXCursor cursor);

/* Those of that kind, in order. */
cursor_list cursor_children(CXCursor parent, enum CXCursorKind kind);
cursor_list cursor_descendants(CXCursor parent, enum CXCursorKind kind);
/* The first child of that kind, or a null cursor. */
#define ANY_KIND CXCursor_InvalidCode /* which no child has */
CXCursor cursor_child(CXCursor parent, enum CXCursorKind kind);
bool cursor_has_child(CXCursor parent, enum CXCursorKind kind);
cursor_list cursor_template_parameters(CXCursor template);

/* The type that is an instance's argument, with packs spread out. It is invalid if the argument is
 * no type, and from a function's pack onwards, where libclang gives only text. */
CXType cursor_template_type(CXCursor instance, unsigned index);

/* The functions in all namespaces, and the methods of classes outside system headers. */
cursor_list cursor_functions(CXTranslationUnit unit);

/* The declaration as clang prints it, with macros expanded. */
const char *cursor_print(CXCursor cursor, bool with_body);

/* What follows `prefix` in one of the declaration's annotate attributes, or NULL. */
const char *cursor_annotation(CXCursor cursor, const char *prefix);

/* Whether one of the declaration's attributes starts with this token. */
bool cursor_has_attribute(CXCursor cursor, const char *name);

/* Text that enters the namespaces from the outermost down to `scope`, and that leaves them. */
struct scope_text {
    const char *open, *close;
};

struct scope_text cursor_scope_text(CXCursor scope);

#endif
