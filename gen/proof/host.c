#include "proof/host.h"

#include "clang/naming.h"
#include "clang/types.h"
#include "proof/claims.h"
#include "proof/constants.h"

#include <string.h>

struct walk {
    const char *owner; /* the outermost type's name */
    string_list *lines, *fields;
    struct map enums; /* those that have been claimed */
};

/* NULL for what is no number to C's type system. A 16-bit float has too many forms. */
static const char *kind_of(const struct type *type)
{
    static const char *const kinds[] = {[NUMBER_SIGNED] = "SIGNED",
                                        [NUMBER_UNSIGNED] = "UNSIGNED",
                                        [NUMBER_FLOAT] = "FLOAT",
                                        [NUMBER_BOOL] = "BOOL"};
    if ((type->kind != TYPE_NUMBER && !type->first_lane) ||
        (type->number->class == NUMBER_FLOAT && type->number->size == 2))
        return NULL;
    return kinds[type->number->class];
}

static void claim_parts(struct walk *walk, const struct type *type, const char *path, size_t bits);

static void claim_field(struct walk *walk, const struct field *field, const char *path, size_t bits)
{
    const struct type *type = field->type;
    LIST_ADD(*walk->fields, field->name);
    if (field->is_bit_field && !field->is_hidden)
        LIST_ADD(*walk->lines, string_format("KSTUB_CLAIM_BITS(%s, %s, %zu, %zu);", walk->owner,
                                             path, bits, bits + field->bit_width - 1));
    if (!field->is_bit_field && type->size)
        LIST_ADD(*walk->lines, string_format("KSTUB_CLAIM_FIELD(%s, %s, %zu, %zu);", walk->owner,
                                             path, bits / CHAR_BIT, type->size));
    if (!field->is_bit_field || type->kind == TYPE_ENUM)
        claim_parts(walk, type, path, bits);
}

/* `path` leads from the owner to the type, which starts at `bits`. */
static void claim_parts(struct walk *walk, const struct type *type, const char *path, size_t bits)
{
    if (type->kind == TYPE_ARRAY)
        claim_parts(walk, type->element, string_format("%s[0]", path), bits);
    if (*path && kind_of(type))
        LIST_ADD(*walk->lines, string_format("KSTUB_CLAIM_NUMBER(%s, %s%s, %s, %zu);", walk->owner,
                                             path, type->first_lane ? type->first_lane : "",
                                             kind_of(type), type->number->size));
    if (!type_is_users(type))
        return;
    if (type->kind == TYPE_ENUM && !map_add(&walk->enums, address_key(type), type))
        FOR_EACH (struct enumerator, enumerator, type->enumerators) {
            LIST_ADD(*walk->fields, enumerator->name);
            LIST_ADD(*walk->lines,
                     string_format("KSTUB_CLAIM_ENUMERATOR(%s, %s);", enumerator->name,
                                   claims_number(enumerator->value)));
        }
    FOR_EACH (struct field, field, type->fields) {
        if (*field->name)
            claim_field(walk, field, string_format("%s%s%s", path, *path ? "." : "", field->name),
                        bits + field->bit_offset);
        else if (!field->is_bit_field)
            claim_parts(walk, field->type, path, bits + field->bit_offset);
    }
}

void host_claim_members(string_list *lines, string_list *fields, const struct type *type,
                        const char *name)
{
    claim_parts(&(struct walk){name, lines, fields, {0}}, type, "", 0);
}

/* What a pointer parameter's memory holds, by the typedefs that the source wrote. */
static const char *name_element(CXType written)
{
    bool is_past_pointer = written.kind == CXType_Pointer || type_is_array(written);
    if (written.kind == CXType_Pointer)
        written = clang_getPointeeType(written);
    written = type_without_arrays(written);
    struct text stars = {0};
    CXType rest = clang_getCanonicalType(written);
    if (!is_past_pointer && rest.kind == CXType_Pointer) {
        text_add_char(&stars, '*');
        rest = clang_getPointeeType(rest);
    }
    for (; type_is_array(rest); rest = clang_getArrayElementType(rest))
        text_add_char(&stars, '*');
    return stars.size ? string_format("__typeof__(%s*(%s *)0)", text_string(&stars),
                                      name_as_written(written))
                      : name_as_written(written);
}

CXType host_param_type(CXCursor function, unsigned index)
{
    CXType type = clang_getCursorType(clang_Cursor_getArgument(function, index));
    string_list words = identifiers_in(libclang_type_text(type));
    if (!strings_have(&words, "typeof"))
        return type;
    for (unsigned i = 0; i < index; i++)
        if (strings_have(&words, libclang_spelling(clang_Cursor_getArgument(function, i))))
            return clang_getCanonicalType(type);
    return type;
}

/* A struct that is first named among the parameters is another one everywhere else. */
static bool is_declared_in_prototype(CXType type)
{
    if (strstr(libclang_type_text(type), "(unnamed "))
        return true;
    type = clang_getCanonicalType(type);
    while (type.kind == CXType_Pointer || type_is_array(type))
        type = type_is_array(type) ? clang_getArrayElementType(type) : clang_getPointeeType(type);
    return cursor_is_function(clang_getCursorSemanticParent(clang_getTypeDeclaration(type)));
}

/* `claimed` has the names of the types that need no more claims. */
static void claim_param(string_list *lines, struct map *claimed, const struct param *param,
                        const char *subject, CXType written)
{
    const struct type *type = param->type;
    if (!type->size || type->kind == TYPE_ADDRESS || type->kind == TYPE_UNSUPPORTED)
        return;
    const char *name = param->own_type ? param->own_type : name_element(written);
    if (map_add(claimed, name, name))
        return;
    if (kind_of(type))
        LIST_ADD(*lines,
                 string_format(
                     "KSTUB_CLAIM(%s, KSTUB_IS_NUMBER_((*(%s *)0)%s, KSTUB_%s_, %zu));",
                     string_quoted(string_format("%s to be %s", subject, param_describe(param))),
                     name, type->first_lane ? type->first_lane : "", kind_of(type),
                     type->number->size));
    if (type->kind != TYPE_NUMBER || !kind_of(type))
        LIST_ADD(*lines, string_format("KSTUB_CLAIM_SIZE(%s, %zu);", name, type->size));
    host_claim_members(lines, &(string_list){0}, type, name);
}

/* The signature is claimed as the source wrote it, and then what each of its typedefs means. */
static void claim_variant(string_list *lines, struct map *claimed,
                          const struct found_kernel *kernel, struct diagnostics *diagnostics)
{
    const struct variant *variant = kernel->variant;
    string_list declarations = {0};
    bool is_nameable = true;
    for (unsigned i = 0; i <= variant->params.count; i++) {
        CXCursor cursor = clang_Cursor_getArgument(kernel->cursor, i);
        LIST_ADD(declarations, cursor_print(cursor, false));
        if (is_declared_in_prototype(clang_getCursorType(cursor))) {
            report(diagnostics, RULE_UNPROVED_SIGNATURE, libclang_cursor_location(cursor),
                   "this type is first declared among the parameters of '%s', so the compiler "
                   "can't prove that signature; declare it before",
                   variant->qualified);
            is_nameable = false;
        } else if (i) {
            const struct param *param = variant->params.items[i - 1];
            claim_param(lines, claimed, param,
                        string_format("parameter %s of kernel '%s'", param_label(param, i - 1),
                                      variant->qualified),
                        host_param_type(kernel->cursor, i));
        }
    }
    if (is_nameable)
        LIST_ADD(*lines,
                 string_format("KSTUB_CLAIM(%s,\n    __builtin_types_compatible_p(__typeof__(%s), "
                               "void(%s)));",
                               string_quoted(string_format("the kernel '%s'", variant->demangled)),
                               variant->symbol, string_join(&declarations, ", ")));
}

/* Leaves out the claims that use the word. */
static string_list without_word(const string_list *lines, const struct poisoned_word *poisoned,
                                struct diagnostics *diagnostics)
{
    const char *word = poisoned->text;
    string_list kept = {0};
    FOR_EACH (const char, line, *lines) {
        string_list words = strstr(line, word) ? identifiers_in(line) : (string_list){0};
        if (!strings_have(&words, word))
            LIST_ADD(kept, line);
    }
    if (kept.count < lines->count)
        report(diagnostics, RULE_UNPROVED_SIGNATURE, poisoned->where,
               "'%s' is poisoned, so the compiler can't prove the part of a signature that has "
               "this name",
               word);
    return kept;
}

/* The claims follow the source, and nothing undoes its #pragma GCC poison. */
static void drop_poisoned(string_list *lines, struct reading *reading,
                          struct diagnostics *diagnostics)
{
    poisoned_list words = reading_poisoned_words(reading);
    FOR_EACH (struct poisoned_word, word, words)
        *lines = without_word(lines, word, diagnostics);
}

const char *host_claims(struct text *restore, struct attempt *attempt,
                        struct diagnostics *diagnostics)
{
    struct text text = {0};
    placed_list constants = constants_place(attempt);
    FOR_EACH (struct placed_constant, placed, constants)
        if (placed->holds_at_end)
            text_add_format(&text, "%s\n", constant_claim(placed, "KSTUB_CLAIM"));
        else
            constant_report_unproved(placed, diagnostics);
    string_list lines = {0};
    struct map claimed = {0};
    FOR_EACH (struct found_kernel, kernel, attempt->found)
        claim_variant(&lines, &claimed, kernel, diagnostics);
    drop_poisoned(&lines, &attempt->reading, diagnostics);
    /* The claims about constants need the source's macros, which those about types undefine. */
    const char *types = string_join(&lines, "\n");
    string_list words = claims_words(types);
    FOR_EACH (const char, word, words)
        text_add_format(&text, "#pragma push_macro(\"%s\")\n#undef %s\n", word, word);
    /* Another module's unit may follow. */
    FOR_EACH (const char, word, words)
        text_add_format(restore, "#pragma pop_macro(\"%s\")\n", word);
    text_add(&text, types);
    return text_string(&text);
}
