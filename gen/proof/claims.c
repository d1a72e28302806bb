/* Types are reached from the kernel's own, field by field, and not by name: many have none. */
#include "proof/claims.h"

#include "clang/lexer.h"
#include "clang/libclang.h"
#include "image/fingerprint.h"
#include "support/arena.h"

#include <inttypes.h>
#include <limits.h>

/* The record whose fields are being claimed. */
struct owner {
    const struct type *type;
    struct source_name actual;
    bool may_be_packed;
};

void claims_line(struct claims *claims, const char *format, ...)
{
    bool is_new_file = !string_equal(claims->file, claims->where.file);
    claims->file = claims->where.file;
    text_add_format(&claims->text, "#line %u%s%s\n", claims->where.line ? claims->where.line : 1,
                    is_new_file ? " " : "", is_new_file ? string_quoted(claims->file) : "");
    va_list arguments;
    va_start(arguments, format);
    text_add_format(&claims->text, "%s\n", string_format_list(format, arguments));
    va_end(arguments);
}

/* nvcc takes each file that a #line names for a dependency, so it has to exist. */
static void move_to(struct claims *claims, struct location where)
{
    if (where.file && !libclang_is_built_in(where.file))
        claims->where = where;
}

void claims_add(struct claims *claims, bool is_hidden, const char *condition, const char *expected)
{
    if (claims->conditions) {
        if (!is_hidden)
            LIST_ADD(*claims->conditions, string_format("(%s)", condition));
        return;
    }
    const char *message = string_quoted(expected);
    if (!is_hidden) {
        claims_line(claims, "KSTUB_CLAIM_(%s, %s);", message, condition);
        return;
    }
    /* C++ checks no access in the arguments of an explicit instantiation. */
    size_t number = claims->names++;
    claims_line(claims,
                "template <bool holds> struct kstub_claim_%zu { KSTUB_CLAIM_(%s, holds); }; "
                "template struct kstub_claim_%zu<(%s)>;",
                number, message, number, condition);
}

struct source_name claims_name(struct claims *claims, struct source_name expression)
{
    if (claims->conditions || expression.is_hidden || string_is_identifier(expression.text))
        return expression;
    const char *name = string_format("kstub_type_%zu", claims->names++);
    claims_line(claims, "typedef %s %s;", expression.text, name);
    return (struct source_name){name, false};
}

const char *claims_number(int64_t value)
{
    return value == INT64_MIN ? string_format("(-%" PRId64 " - 1)", INT64_MAX)
                              : string_format("%" PRId64, value);
}

static struct source_name derive(const char *macro, struct source_name from)
{
    return (struct source_name){string_format("%s(%s)", macro, from.text), from.is_hidden};
}

static void claim_figure(struct claims *claims, struct source_name figure, size_t value,
                         const char *expected)
{
    claims_add(claims, figure.is_hidden, string_format("%s == %zu", figure.text, value), expected);
}

static void claim_same(struct claims *claims, struct source_name actual, struct source_name wanted,
                       const char *expected)
{
    claims_add(claims, actual.is_hidden || wanted.is_hidden,
               string_format("KSTUB_SAME_(%s, %s)", actual.text, wanted.text), expected);
}

static void claim_size(struct claims *claims, const struct type *type, struct source_name actual,
                       const char *subject)
{
    claim_figure(claims, derive("sizeof", actual), type->size,
                 string_format("%s to have %zu bytes", subject, type->size));
}

/* Adds a statement for the optimiser. `stem` is from failed_claim_stem(). */
static void add_check(struct claims *claims, const char *macro, const char *arguments,
                      const char *stem, const char *expected)
{
    const char *failure = string_as_identifier(string_format("%s %s", stem, expected));
    text_add_format(&claims->failures, "KSTUB_FAILURE_(%s);\n", failure);
    text_add_format(&claims->checks, "    %s(%s, %s);\n", macro, arguments, failure);
}

/* nvcc's code for a packed struct may disagree with its own sizeof. If it has bases, the packing
 * may show in no field. */
static bool may_be_packed(const struct type *record)
{
    FOR_EACH (struct field, field, record->fields)
        if (*field->name && !field->is_bit_field &&
            (field->type->align > record->align ||
             field->bit_offset / CHAR_BIT % field->type->align))
            return true;
    return record->has_bases;
}

static void check_bits(struct claims *claims, const struct owner *owner, const struct field *field,
                       size_t first)
{
    /* A field that is wider than its type has padding at the top. */
    bool is_bool = field->type->number->class == NUMBER_BOOL;
    size_t most = is_bool ? 1 : field->type->size * CHAR_BIT;
    size_t last = first + (field->bit_width < most ? field->bit_width : most) - 1;
    add_check(claims, "KSTUB_CHECK_BITS_",
              string_format("%s, %s, %zu, %zu", owner->actual.text, field->name, first, last),
              failed_claim_stem(owner->type, field),
              string_format("to be bits %zu to %zu", first, last));
}

static void claim_fields(struct claims *claims, const struct owner *owner,
                         const struct type *record, size_t base_bits)
{
    FOR_EACH (struct field, field, record->fields) {
        size_t bits = base_bits + field->bit_offset;
        bool is_hidden = owner->actual.is_hidden || field->is_hidden;
        if (!*field->name && !field->is_bit_field)
            claim_fields(
                claims,
                &(struct owner){owner->type, {owner->actual.text, is_hidden}, owner->may_be_packed},
                field->type, bits);
        if (!*field->name || field->is_shadowed || field->type->kind == TYPE_UNSUPPORTED)
            continue;
        move_to(claims, field->where);
        const char *subject = claim_subject(owner->type, field);
        struct source_name member = {string_format("%s, %s", field->name, owner->actual.text),
                                     is_hidden};
        if (!field->is_bit_field)
            claim_figure(claims, derive("KSTUB_OFFSET_", member), bits / CHAR_BIT,
                         string_format("%s at offset %zu", subject, bits / CHAR_BIT));
        else if (!member.is_hidden)
            check_bits(claims, owner, field, bits);
        if (owner->may_be_packed && !field->is_bit_field && !member.is_hidden)
            add_check(
                claims, "KSTUB_CHECK_OFFSET_",
                string_format("%s, %s, %zu", owner->actual.text, field->name, bits / CHAR_BIT),
                failed_claim_stem(owner->type, field),
                string_format("at offset %zu", bits / CHAR_BIT));
        claims_add_type(claims, field->type, derive("KSTUB_FIELD_", member), subject);
    }
}

/* A field that only the compiler sees may lie in what we take for padding, and move nothing. */
static void claim_no_other_fields(struct claims *claims, const struct owner *owner)
{
    const struct type *type = owner->type;
    size_t bits = 0;
    FOR_EACH (struct field, field, type->fields)
        bits += !field->is_bit_field ? field->type->size * CHAR_BIT
                : *field->name       ? field->bit_width
                                     : 0;
    if (type->is_union || !type->member_count || bits >= type->size * CHAR_BIT)
        return;
    const char *test = string_format("kstub_has_more_than_%zu", type->member_count);
    if (!map_add(&claims->member_counts, test, test)) {
        struct text braces = {0};
        for (size_t i = 0; i <= type->member_count; i++)
            text_add(&braces, i ? ", {}" : "{}");
        claims_line(claims, "KSTUB_COUNTER_(%s, %s);", test, text_string(&braces));
    }
    claims_add(claims, owner->actual.is_hidden,
               string_format("!KSTUB_HAS_MORE_(%s, %s)", test, owner->actual.text),
               string_format("'%s' to have no other fields", type->spelling));
}

static void claim_record(struct claims *claims, const struct type *type, struct source_name actual)
{
    struct owner owner = {type, actual, may_be_packed(type)};
    struct location where = claims->where;
    claim_fields(claims, &owner, type, 0);
    claims->where = where;
    claim_size(claims, type, actual, string_format("'%s'", type->spelling));
    claim_figure(claims, derive("KSTUB_ALIGNMENT_", actual), type->align,
                 string_format("'%s' to be aligned to %zu", type->spelling, type->align));
    if (owner.may_be_packed && !actual.is_hidden)
        add_check(claims, "KSTUB_CHECK_SIZE_", string_format("%s, %zu", actual.text, type->size),
                  failed_claim_stem(type, NULL), string_format("to have %zu bytes", type->size));
    /* No claim reaches the fields of an unknown base, and another instance may have this size.
     * A variable's test names no type, since one that the compiler lacks would stop it. */
    if (type->has_unknown_base && type->source_name.text && !claims->conditions)
        claim_same(claims, actual, type->source_name,
                   string_format("this type to be '%s'", type->spelling));
    if (!type->has_unknown_base)
        claim_no_other_fields(claims, &owner);
    FOR_EACH (struct type, base, type->shadowed_bases)
        if (base->source_name.text && !claims->conditions)
            claims_add_type(claims, base, base->source_name,
                            string_format("a base of '%s'", type->spelling));
}

static void claim_enum(struct claims *claims, const struct type *type, struct source_name actual)
{
    claim_size(claims, type, actual, string_format("'%s'", type->spelling));
    bool is_signed = type->number->class == NUMBER_SIGNED;
    FOR_EACH (struct enumerator, enumerator, type->enumerators) {
        const char *value = claims_number(enumerator->value);
        claims_add(
            claims, actual.is_hidden,
            string_format("KSTUB_ENUMERATOR_(%s, %s) == %s", enumerator->name, actual.text, value),
            string_format("'%s' of '%s' to be %s", enumerator->name, type->spelling,
                          is_signed ? value
                                    : string_format("%" PRIu64, (uint64_t)enumerator->value)));
    }
}

static void claim_tagged(struct claims *claims, const struct type *type, struct source_name actual,
                         const char *expected)
{
    const char *key = address_key(type);
    const struct source_name *proved = map_get(&claims->proved, key);
    if (proved) {
        claim_same(claims, actual, *proved, expected);
        return;
    }
    if (actual.is_hidden && type->source_name.text && !type->source_name.is_hidden) {
        claim_same(claims, actual, type->source_name, expected);
        actual = type->source_name;
    }
    actual = claims_name(claims, actual);
    map_put(&claims->proved, key, NEW_COPY(struct source_name, &actual));
    const char *test = type->kind == TYPE_ENUM ? "KSTUB_IS_ENUM_"
                       : type->is_union        ? "KSTUB_IS_UNION_"
                                               : "KSTUB_IS_STRUCT_";
    claims_add(claims, actual.is_hidden, derive(test, actual).text, expected);
    struct location where = claims->where;
    move_to(claims, type->where);
    (type->kind == TYPE_ENUM ? claim_enum : claim_record)(claims, type, actual);
    claims->where = where;
}

void claims_add_type(struct claims *claims, const struct type *type, struct source_name actual,
                     const char *subject)
{
    const char *expected = string_format("%s to be %s", subject, type_name(type));
    if (type->kind == TYPE_UNSUPPORTED || !type->size || (claims->conditions && actual.is_hidden))
        return;
    if (type->kind == TYPE_ARRAY) {
        claim_figure(claims, derive("KSTUB_LENGTH_", actual), type->count, expected);
        claims_add_type(claims, type->element, derive("KSTUB_ELEMENT_", actual),
                        string_format("each element of %s", subject));
    } else if (type->kind == TYPE_RECORD || type->kind == TYPE_ENUM) {
        claim_tagged(claims, type, actual, expected);
    } else if (type->source_name.text) {
        claim_same(claims, actual, type->source_name, expected);
        if (type->kind != TYPE_NUMBER)
            claim_size(claims, type, actual, subject);
    } else {
        claims_add(claims, actual.is_hidden, derive("KSTUB_IS_POINTER_", actual).text, expected);
    }
}

void claims_add_param(struct claims *claims, const struct param *param, struct source_name actual,
                      const char *subject)
{
    move_to(claims, param->where);
    if (param->kind != PARAM_MEMORY && param->kind != PARAM_SHARED) {
        claims_add_type(claims, param->type, actual, subject);
        return;
    }
    const char *test = param->type->kind == TYPE_VOID ? "KSTUB_IS_UNTYPED_" : "KSTUB_IS_POINTER_";
    const char *condition = derive(test, actual).text;
    if (param->is_const)
        condition = string_format("%s && KSTUB_IS_READ_ONLY_(%s)", condition, actual.text);
    claims_add(claims, actual.is_hidden, condition,
               string_format("%s to be %s", subject, param_describe(param)));
    claims_add_type(claims, param->type, derive("KSTUB_POINTEE_", actual),
                    string_format("each element of %s", subject));
}

string_list claims_words(const char *text)
{
    string_list kept = {0};
    struct map seen = {0};
    string_list words = identifiers_in(text);
    FOR_EACH (const char, word, words)
        if (!string_starts_with(word, "__") && !string_starts_with(word, "kstub_") &&
            !string_starts_with(word, "KSTUB_") &&
            !string_is_among(word, " defined _Pragma bool ") && !map_add(&seen, word, word))
            LIST_ADD(kept, word);
    return kept;
}
