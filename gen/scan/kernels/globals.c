/* A source's variables in device memory. No kernel's stub depends on them, so what is wrong with
 * one costs only that variable its stub. */
#include "clang/spelling.h"
#include "image/fingerprint.h"
#include "scan/kernels/kernels.h"
#include "scan/scanner.h"
#include "support/arena.h"

/* The type in it whose bytes can't be copied, or NULL. */
static const struct type *find_uncopyable(const struct type *type)
{
    type_part_list parts = type_parts(type, "");
    FOR_EACH (struct type_part, part, parts)
        if (part->type->problem)
            return part->type;
    return NULL;
}

/* Returns NULL, and says why, if the variable can't be copied. */
static struct type *read_type(struct type_reader *types, CXCursor cursor,
                              struct diagnostics *diagnostics)
{
    struct type *type =
        clang_isInvalidDeclaration(cursor) ? NULL : types_read(types, clang_getCursorType(cursor));
    const char *why = NULL;
    if (!type || types->diagnostics->errors) {
        why = type ? types->diagnostics->all.items[0]->message : GLOBAL_IS_INVALID;
        /* A reader reports a type once, and reads nothing more after it has passed a limit. */
        *types = (struct type_reader){types->reading, NEW(struct diagnostics), .depth = 0};
    } else {
        const struct type *fault = find_uncopyable(type);
        why = fault ? string_format("'%s' %s", fault->spelling, fault->problem) : NULL;
    }
    if (!why)
        return type;
    report(diagnostics, RULE_UNCOPYABLE_GLOBAL, libclang_cursor_location(cursor),
           "variable '%s' gets no stub, because %s", spell_declaration(cursor), why);
    return NULL;
}

/* Libraries have such variables as tags and function objects. */
static bool holds_nothing(struct type *type)
{
    const struct type *element = type_innermost(type);
    return !type->size || (element->kind == TYPE_RECORD && !element->fields.count);
}

found_global_list globals_read(struct reading *reading, struct diagnostics *diagnostics)
{
    const struct scanner *scanner = reading->setup->scanner;
    struct type_reader types = {reading, NEW(struct diagnostics), .depth = 0};
    struct map digests = {0};
    found_global_list found = {0};
    if (!scanner->is_global)
        return found;
    FOR_EACH (CXCursor, cursor, reading->declarations) {
        if (cursor->kind != CXCursor_VarDecl || !clang_isCursorDefinition(*cursor) ||
            !scanner->is_global(reading->setup, *cursor))
            continue;
        struct type *type = read_type(&types, *cursor, diagnostics);
        if (!type || holds_nothing(type))
            continue;
        struct global *global =
            NEW_WITH(struct global, reading->setup->source, .qualified = spell_declaration(*cursor),
                     .type = type, .is_const = clang_isConstQualifiedType(cursor_type(*cursor)),
                     .where = libclang_cursor_location(*cursor));
        global->name = string_as_identifier(string_replace(global->qualified, "::", "_"));
        global->witness = fingerprint_witness(global, &digests);
        scanner->read_global(global, *cursor);
        global->symbol = global->scanned_symbol;
        LIST_ADD(found, NEW_WITH(struct found_global, global, *cursor));
    }
    return found;
}
