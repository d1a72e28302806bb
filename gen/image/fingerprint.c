#include "image/fingerprint.h"

#include "annotations/annotations.h"
#include "support/arena.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>

#define PRIME UINT64_C(4294967291) /* the largest of 32 bits */

enum {
    KEY_SIZE = sizeof(uint64_t),
    PAIR_SIZE = 2 * sizeof(uint64_t)
};

/* All that a stub takes from the type. The names of records and enums are no part of that. */
static const char *digest(const struct type *type, struct map *cache)
{
    if (type->kind == TYPE_ARRAY)
        return string_format("%s[%zu]", digest(type->element, cache), type->count);
    if (type->kind != TYPE_RECORD && type->kind != TYPE_ENUM)
        return type_name(type);
    const char *key = address_key(type), *known = map_get(cache, key);
    if (known)
        return known;
    struct text text = {0};
    text_add_format(&text, "%zu %zu", type->size, type->align);
    /* Only its name tells what those bytes mean. */
    if (type->has_unknown_base)
        text_add_format(&text, " %s", type->spelling);
    FOR_EACH (struct field, field, type->fields)
        text_add_format(&text, ", %s %s %zu %zu", field->name, digest(field->type, cache),
                        field->bit_offset, field->bit_width);
    FOR_EACH (struct enumerator, enumerator, type->enumerators)
        text_add_format(&text, ", %s = %" PRId64, enumerator->name, enumerator->value);
    known = string_format("%" PRIx64, string_hash(text_string(&text)));
    map_put(cache, key, known);
    return known;
}

/* Two sums of the parameters' hashes: a plain one, and one weighted by position. If one parameter
 * changes, the ratio of the changes in the sums is its position. */
static uint64_t params_value(const struct variant *variant, struct map *cache)
{
    uint64_t plain = 0, weighted = 0;
    for (size_t i = 0; i < variant->params.count; i++) {
        const struct param *param = variant->params.items[i];
        /* With the name, since only that shows that two parameters of one type changed places. */
        const char *text =
            string_format("%zu %s %s %d %s", i, param->name, param_kind_name(param->kind),
                          param->is_const, digest(param->type, cache));
        uint64_t hash = string_hash(text) % PRIME;
        plain = (plain + hash) % PRIME;
        weighted = (weighted + hash * (i + 1)) % PRIME;
    }
    return weighted << 32 | plain;
}

static uint64_t change_in_sum(uint32_t before, uint32_t after)
{
    return (after + PRIME - before % PRIME) % PRIME;
}

size_t fingerprint_changed_param(const struct mark *mark, uint64_t other)
{
    uint64_t plain = change_in_sum((uint32_t)other, (uint32_t)mark->value);
    uint64_t weighted = change_in_sum((uint32_t)(other >> 32), (uint32_t)(mark->value >> 32));
    for (size_t i = 0; plain && i < mark->variant->params.count; i++)
        if (plain * (i + 1) % PRIME == weighted)
            return i;
    return SIZE_MAX;
}

static void add_mark(mark_list *marks, const char *part, struct mark mark)
{
    mark.key = string_hash(string_format("%s %s", mark.variant->symbol, part));
    mark.subject = string_format("%s of kernel '%s'", part, mark.variant->qualified);
    LIST_ADD(*marks, NEW_COPY(struct mark, &mark));
}

/* `cache` starts zeroed, and remembers types. */
static void add_marks(mark_list *marks, const struct variant *variant, struct map *cache)
{
    add_mark(
        marks, "the parameters",
        (struct mark){.value = params_value(variant, cache), variant, .where = variant->where});
    struct map seen = {0};
    expression_list names = annotations_names(&variant->annotations);
    FOR_EACH (struct expression, name, names)
        if (name->is_constant && !param_find(&variant->params, name->name) &&
            !map_add(&seen, name->name, name))
            add_mark(marks, string_format("the constant '%s'", name->name),
                     (struct mark){.value = (uint64_t)name->value,
                                   variant,
                                   .expected = string_format("%" PRId64, name->value),
                                   name->where,
                                   .is_constant = true});
    /* The key has the type as written: an annotation that names another type leaves the image
     * right. */
    FOR_EACH (struct shared_annotation, shared, variant->annotations.shared)
        if (shared->type)
            add_mark(marks, string_format("the shared type '%s'", shared->type_spelling),
                     (struct mark){.value = string_hash(digest(shared->type, cache)),
                                   variant,
                                   .expected = type_name(shared->type),
                                   shared->where});
}

mark_list image_marks(const struct source *source)
{
    mark_list marks = {0};
    struct map cache = {0};
    FOR_EACH (struct variant, variant, source->variants)
        add_marks(&marks, variant, &cache);
    return marks;
}

const char *fingerprint_witness(const struct global *global, struct map *cache)
{
    const char *type = string_format("%d %s", global->is_const, digest(global->type, cache));
    return string_format("kstub_witness_%016" PRIx64 "_%016" PRIx64, string_hash(global->qualified),
                         string_hash(type));
}

struct text fingerprint_bytes(const mark_list *marks)
{
    struct text bytes = {0};
    FOR_EACH (struct mark, mark, *marks) {
        uint64_t pair[] = {htole64(mark->key), htole64(mark->value)};
        text_add_bytes(&bytes, pair, sizeof pair);
    }
    text_add_char(&bytes, FINGERPRINT_VERSION);
    return bytes;
}

void fingerprint_read(struct fingerprint *fingerprint, const char *bytes, size_t size)
{
    if (size % PAIR_SIZE != 1 || bytes[size - 1] != FINGERPRINT_VERSION)
        return;
    text_add_bytes(&fingerprint->pairs, bytes, size - 1);
    fingerprint->is_present = true;
    fingerprint->is_sorted = false;
}

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, KEY_SIZE);
}

struct mark_finding fingerprint_find(struct fingerprint *fingerprint, const struct mark *mark)
{
    struct mark_finding finding = {0};
    char *first = fingerprint->pairs.bytes;
    size_t count = fingerprint->pairs.size / PAIR_SIZE;
    if (!count)
        return finding;
    if (!fingerprint->is_sorted)
        qsort(first, count, PAIR_SIZE, compare_keys);
    fingerprint->is_sorted = true;
    uint64_t key = htole64(mark->key), value;
    const char *at = bsearch(&key, first, count, PAIR_SIZE, compare_keys);
    while (at && at > first && !compare_keys(at - PAIR_SIZE, &key))
        at -= PAIR_SIZE;
    for (; at && at < first + count * PAIR_SIZE && !compare_keys(at, &key); at += PAIR_SIZE) {
        memcpy(&value, at + KEY_SIZE, sizeof value);
        if (le64toh(value) == mark->value) {
            finding.has_same = true;
        } else {
            finding.has_other = true;
            finding.other = le64toh(value);
        }
    }
    return finding;
}

const char *failed_claim_stem(const struct type *owner, const struct field *field)
{
    const char *part = field ? string_format("field %s of ", field->name) : "";
    return string_as_identifier(
        string_format(FAILED_CLAIM_PREFIX "%s%s", part, type_identifier(owner)));
}

const char *claim_subject(const struct type *owner, const struct field *field)
{
    return field ? string_format("field '%s' of '%s'", field->name, owner->spelling)
                 : string_format("'%s'", owner->spelling);
}
