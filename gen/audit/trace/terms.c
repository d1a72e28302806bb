#include "audit/trace/terms.h"

#include "support/arena.h"

enum {
    MAX_STEPS = 64 /* pointers that are kept in what they point to make a circle */
};

static void **slot_of(const struct interned *table, const void *wanted, size_t key_size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < key_size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)wanted + at, sizeof word);
        hash = hash_with(hash, word);
    }
    size_t mask = table->capacity - 1, index = hash & mask;
    while (table->items[index] && memcmp(table->items[index], wanted, key_size) != 0)
        index = (index + 1) & mask;
    return &table->items[index];
}

void *intern(struct interned *table, const void *wanted, size_t key_size, size_t size, bool *is_new)
{
    if (table->count * 2 >= table->capacity) {
        struct interned old = *table;
        table->capacity = old.capacity ? 2 * old.capacity : 1024;
        table->items = NEW_ARRAY(void *, table->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.items[i])
                *slot_of(table, old.items[i], key_size) = old.items[i];
    }
    void **slot = slot_of(table, wanted, key_size);
    *is_new = !*slot;
    if (*is_new) {
        *slot = memcpy(arena_allocate(size), wanted, size);
        table->count++;
        memcpy((char *)*slot + key_size, &table->count, sizeof table->count);
    }
    return *slot;
}

struct frame *frame_of(struct terms *terms, struct frame *parent,
                       const struct invocation *invocation, struct function *function)
{
    bool is_new;
    struct frame wanted = {parent, invocation, .function = function};
    return INTERN(&terms->frames, struct frame, &is_new, &wanted);
}

const struct frame *outermost_call(const struct frame *frame)
{
    while (frame->parent->parent)
        frame = frame->parent;
    return frame;
}

const struct place *place_of(struct terms *terms, struct place wanted)
{
    bool is_new;
    struct place *place = INTERN(&terms->places, struct place, &is_new, &wanted);
    if (!is_new)
        return place;
    place->root = place->parent ? place->parent->root : place;
    place->is_rooted =
        (place->parent && place->parent->is_rooted) || (place->value && place->value->is_rooted);
    if (place->kind == PLACE_VARIABLE && place->variable->kind != VARIABLE_GLOBAL)
        place->is_rooted =
            !place->frame || (place->variable->kind == VARIABLE_PARAMETER && !place->frame->parent);
    return place;
}

const struct place *element_of(struct terms *terms, const struct place *array,
                               const struct value *index)
{
    return place_of(terms, (struct place){PLACE_ELEMENT, array, .value = index});
}

const struct place *place_at(struct terms *terms, const struct value *pointer,
                             const struct value *index)
{
    bool is_first = index->kind == TERM_INTEGER && !index->number;
    if (pointer->kind != TERM_ADDRESS)
        return element_of(terms, place_of(terms, (struct place){PLACE_POINTEE, .value = pointer}),
                          index);
    const struct place *place = pointer->place;
    if (is_first)
        return place;
    if (place->kind != PLACE_ELEMENT)
        return place_at(terms, fresh_value(terms, FRESH_UNKNOWN, place->is_rooted), index);
    const struct value *start = place->value;
    if (start->kind == TERM_INTEGER && index->kind == TERM_INTEGER)
        index = integer_value(terms, (int64_t)((uint64_t)start->number + (uint64_t)index->number));
    else if (start->kind != TERM_INTEGER || start->number)
        index =
            value_of(terms, (struct value){TERM_OPERATION, OPERATOR_ADD, start, .right = index});
    return element_of(terms, place->parent, index);
}

const struct place *pointee_of(struct terms *terms, const struct value *pointer)
{
    return place_at(terms, pointer, integer_value(terms, 0));
}

const struct place *rebased(struct terms *terms, const struct place *place,
                            const struct place *from, const struct place *to)
{
    if (place == from)
        return to;
    return place_of(terms, (struct place){place->kind, rebased(terms, place->parent, from, to),
                                          place->variable, .value = place->value});
}

bool place_is_within(const struct place *place, const struct place *whole)
{
    if (place->root != whole->root)
        return false;
    while (place && place != whole)
        place = place->parent;
    return place;
}

bool place_is_local(const struct place *place)
{
    return place->root->kind == PLACE_VARIABLE && place->root->variable->kind != VARIABLE_GLOBAL;
}

const struct place *place_above(const struct place *place)
{
    if (place->kind != PLACE_POINTEE)
        return place->parent;
    return place->value->kind == TERM_CONTENT ? place->value->place : place->value->home;
}

struct variable *anchor_of(const struct place *place)
{
    for (int step = 0; place && !place->variable && step < MAX_STEPS; step++)
        place = place_above(place);
    return place ? place->variable : NULL;
}

const struct value *value_of(struct terms *terms, struct value wanted)
{
    bool is_new;
    wanted.is_rooted = (wanted.left && wanted.left->is_rooted) ||
                       (wanted.right && wanted.right->is_rooted) ||
                       (wanted.place && wanted.place->is_rooted);
    return INTERN(&terms->values, struct value, &is_new, &wanted);
}

const struct value *integer_value(struct terms *terms, int64_t number)
{
    return value_of(terms, (struct value){TERM_INTEGER, .number = number});
}

const struct value *string_value(struct terms *terms, const char *text, bool is_formatted)
{
    const char *known = map_add(&terms->strings, text, text);
    return value_of(terms,
                    (struct value){TERM_STRING, is_formatted, .entity = known ? known : text});
}

const struct value *content_value(struct terms *terms, const struct place *place)
{
    return value_of(terms, (struct value){TERM_CONTENT, .place = place});
}

struct value *fresh_value(struct terms *terms, enum freshness freshness, bool is_rooted)
{
    return NEW_WITH(struct value, TERM_FRESH, freshness, .id = SIZE_MAX - terms->fresh_count++,
                    .is_rooted = is_rooted);
}

bool may_be_in_name(const struct value *value)
{
    return value->kind != TERM_STRING || !strpbrk(value->entity, " \\:,/");
}

bool value_is_constant(const struct value *value)
{
    return value->kind == TERM_INTEGER || value->kind == TERM_STRING;
}

bool value_is_parameter(const struct value *value)
{
    const struct variable *anchor = loaded_from(value);
    return anchor && anchor->kind != VARIABLE_FIELD && anchor->kind != VARIABLE_GLOBAL &&
           value->is_rooted;
}
