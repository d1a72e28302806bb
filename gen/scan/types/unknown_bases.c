/* Records with a base that libclang doesn't show, such as a pack: bytes stand for its fields. */
#include "scan/types/types.h"

#include "clang/naming.h"
#include "support/arena.h"

#include <limits.h>

/* Real members, since a C compiler needn't copy padding. */
static void add_filler(struct type *record, size_t start, size_t end)
{
    struct type *bytes = NEW_WITH(struct type, TYPE_ARRAY, end - start, 1, .count = end - start,
                                  .element = type_of_number(number_named("u8")));
    bytes->spelling = string_format("unsigned char[%zu]", bytes->count);
    const char *name = start ? string_format("bytes_%zu", start) : "bytes";
    while (type_field(record, name))
        name = string_format("%s_", name);
    LIST_ADD(record->fields,
             NEW_WITH(struct field, name, bytes, start * CHAR_BIT, .where = record->where,
                      .is_shadowed = true, .is_filler = true));
}

static void fill_gaps(struct type *record)
{
    size_t filled = 0;
    for (size_t i = 0, count = record->fields.count; i < count; i++) {
        const struct field *field = record->fields.items[i];
        size_t bits = field->is_bit_field ? field->bit_width : field->type->size * CHAR_BIT;
        size_t start = field->bit_offset / CHAR_BIT;
        size_t end = align_up(field->bit_offset + bits, CHAR_BIT) / CHAR_BIT;
        if (start > filled)
            add_filler(record, filled, start);
        filled = end > filled ? end : filled;
    }
    if (filled < record->size)
        add_filler(record, filled, record->size);
}

void types_fill_unknown(struct type_reader *reader, struct type *record, CXType type)
{
    struct probes *probes = &reader->reading->probes;
    const char *name = name_of_type(type, true).text;
    int64_t is_empty = 0, is_copyable = 0;
    bool is_known = name;
    if (name) {
        const char *copies = string_format("__is_trivially_constructible(%s, const %s &) || "
                                           "__is_trivially_constructible(%s, %s &&)",
                                           name, name, name, name);
        is_known &= probe_integer_value(&is_copyable, probe_integer(probes, NULL, copies));
        is_known &= probe_integer_value(
            &is_empty, probe_integer(probes, NULL, string_format("__is_empty(%s)", name)));
    }
    record->has_bases = true;
    if (!record->problem && !is_copyable)
        record->problem = is_known ? "has a base or a member whose bytes can't be copied"
                                   : "has a base class whose layout libclang doesn't show";
    if (!is_empty)
        fill_gaps(record);
}
