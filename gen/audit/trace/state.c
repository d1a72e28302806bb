/* The state of one path, and how paths are merged where they meet. */
#include "audit/trace/tracer.h"

enum {
    /* With more paths than the first, only their handles keep them apart, and past the second
     * nothing does. */
    MAX_EXACT_PATHS = 64,
    MAX_PATHS = 1024,
    MAX_CHOICES = 64,
};

enum coarseness {
    BY_ALL,
    BY_HANDLES,
    BY_NOTHING,
};

static void reserve(struct state *state, size_t count)
{
    if (count <= state->capacity)
        return;
    state->capacity = 2 * count;
    state->cells = ENLARGED(state->cells, state->count, state->capacity);
}

struct state *state_copy(struct tracer *tracer, const struct state *state)
{
    struct state *copy = tracer->spare ? tracer->spare : NEW(struct state);
    tracer->spare = copy->next;
    *copy = (struct state){copy->cells, 0, copy->capacity, state->acted, .changed = state->changed};
    reserve(copy, state->count);
    copy->count = state->count;
    if (state->count)
        memcpy(copy->cells, state->cells, state->count * sizeof *state->cells);
    tracer->work += state->count / 4;
    return copy;
}

void state_free(struct tracer *tracer, struct state *state)
{
    state->next = tracer->spare;
    tracer->spare = state;
}

static size_t position_of(const struct state *state, const struct place *place)
{
    size_t low = 0, high = state->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (state->cells[middle].place->id < place->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct cell *state_find(const struct state *state, const struct place *place)
{
    size_t at = position_of(state, place);
    return at < state->count && state->cells[at].place == place ? &state->cells[at] : NULL;
}

void state_put(struct tracer *tracer, struct state *state, const struct place *place,
               struct held held)
{
    size_t at = position_of(state, place);
    if (at == state->count || state->cells[at].place != place) {
        reserve(state, state->count + 1);
        memmove(&state->cells[at + 1], &state->cells[at],
                (state->count++ - at) * sizeof *state->cells);
    }
    state->cells[at] = (struct cell){place, held, .stamp = ++tracer->clock};
}

static bool is_loaded_from(const struct value *value, bool or_name)
{
    const struct variable *anchor = loaded_from(value);
    return anchor && (anchor->is_kernel || anchor->handle_count || (or_name && anchor->is_holder));
}

bool value_is_handle(const struct value *value)
{
    return value->kind == TERM_HANDLE || is_loaded_from(value, false);
}

bool held_is_decisive(struct held held)
{
    const struct value *value = held.value;
    switch (value->kind) {
    case TERM_INTEGER:
        return false;
    case TERM_STRING:
        return may_be_in_name(value);
    case TERM_CONTENT:
        return held.origin || is_loaded_from(value, true);
    case TERM_OPERATION:
        return held.origin || value->number == OPERATOR_JOIN;
    case TERM_FRESH:
        return held.origin;
    default:
        return true;
    }
}

static bool keeps_apart(const struct cell *cell, enum coarseness coarseness)
{
    const struct place *place = cell->place;
    if (coarseness == BY_NOTHING || place->kind == PLACE_FACT || cell->is_launched)
        return false;
    const struct value *value = cell->held.value;
    /* A new handle in a field or a global is found again through its flow. */
    if (value->kind == TERM_HANDLE && !place_is_local(place))
        return false;
    if (place->kind != PLACE_VARIABLE)
        return coarseness == BY_ALL && held_is_decisive(cell->held);
    if (place->variable->is_kernel || value_is_handle(value))
        return coarseness == BY_ALL || place_is_local(place);
    return coarseness == BY_ALL && held_is_decisive((struct held){.value = value});
}

static bool includes(struct held choice, struct held item)
{
    const struct value *value = choice.value;
    if (value == item.value && choice.origin == item.origin)
        return true;
    return value->kind == TERM_CHOICE &&
           (includes((struct held){value->left, value->left_origin}, item) ||
            includes((struct held){value->right, value->right_origin}, item));
}

static struct held either(struct terms *terms, struct held a, struct held b)
{
    if (includes(a, b) || includes(b, a))
        return includes(a, b) ? a : b;
    int64_t count = (a.value->kind == TERM_CHOICE ? a.value->number : 1) +
                    (b.value->kind == TERM_CHOICE ? b.value->number : 1);
    if (count > MAX_CHOICES)
        return (struct held){.value = fresh_value(terms, FRESH_CROWDED, false)};
    return (struct held){.value = value_of(terms, (struct value){TERM_CHOICE, count, a.value,
                                                                 b.value, .left_origin = a.origin,
                                                                 .right_origin = b.origin})};
}

static bool is_argument(const struct cell *cell)
{
    const struct held held = cell->held;
    return cell->place->root->kind == PLACE_ARGUMENTS || held.value->kind == TERM_CHOICE ||
           (cell->place->kind != PLACE_VARIABLE && held.origin && held.origin->type);
}

/* Makes `a` stand for both; `b` may be NULL. False if nothing is known of the place any more. */
static bool merge_cells(struct tracer *tracer, struct cell *a, const struct cell *b, size_t since)
{
    const struct value *value = a->held.value, *other = b ? b->held.value : NULL;
    a->stamp = b && b->stamp > a->stamp ? b->stamp : a->stamp;
    a->is_optional |= b ? b->is_optional : !a->is_launched;
    if (b && value == other && a->held.origin == b->held.origin) {
        a->is_launched &= b->is_launched;
        return true;
    }
    if (a->place->kind == PLACE_FACT) {
        a->held.value = tracer->nonzero;
        return other && value != tracer->zero && other != tracer->zero;
    }
    if (is_argument(a) || (b && is_argument(b))) {
        if (b && !b->is_launched)
            a->held = a->is_launched ? b->held : either(tracer->terms, a->held, b->held);
        a->is_launched &= !b || b->is_launched;
        return true;
    }
    bool has_handle = value_is_handle(value) || (other && value_is_handle(other));
    /* What was stored in these is looked up later, whatever the path. */
    if (!place_is_local(a->place) || a->place->kind == PLACE_FIELD ||
        (a->place->kind == PLACE_ELEMENT && (has_handle || value->kind == TERM_STRING)))
        return false;
    bool is_rooted = value->is_rooted || (other ? other->is_rooted : a->place->is_rooted);
    bool is_crowded = held_is_decisive(a->held) || (b && held_is_decisive(b->held));
    if (value->kind != TERM_FRESH || SIZE_MAX - value->id < since || is_rooted != value->is_rooted)
        value = fresh_value(tracer->terms, is_crowded ? FRESH_CROWDED : FRESH_UNKNOWN, is_rooted);
    a->held = (struct held){.value = value};
    return true;
}

/* Frees both. */
static struct state *merge_pair(struct tracer *tracer, struct state *a, struct state *b,
                                size_t since)
{
    struct state *merged =
        state_copy(tracer, &(struct state){.acted = a->acted > b->acted ? a->acted : b->acted});
    merged->changed = a->changed > b->changed ? a->changed : b->changed;
    reserve(merged, a->count + b->count);
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        size_t in_a = i < a->count ? a->cells[i].place->id : SIZE_MAX;
        size_t in_b = j < b->count ? b->cells[j].place->id : SIZE_MAX;
        struct cell *cell = &merged->cells[merged->count];
        *cell = in_a <= in_b ? a->cells[i++] : b->cells[j++];
        merged->count += merge_cells(tracer, cell, in_a == in_b ? &b->cells[j++] : NULL, since);
    }
    merged->key = a->key;
    merged->next = a->next;
    tracer->work += a->count + b->count;
    state_free(tracer, a);
    state_free(tracer, b);
    return merged;
}

static size_t merge_alike(struct tracer *tracer, struct state **list, enum coarseness coarseness)
{
    size_t count = 0, since = tracer->terms->fresh_count;
    struct state *rest = *list;
    *list = NULL;
    while (rest) {
        struct state *state = rest, **at = list;
        rest = state->next;
        state->next = NULL;
        state->key = 0;
        /* A running index differs only where the number of arguments does. */
        size_t arguments = 0;
        FOR_EACH_CELL(cell, state)
        {
            arguments += coarseness == BY_HANDLES && is_argument(cell) && !cell->is_launched;
            if (keeps_apart(cell, coarseness))
                state->key = hash_with(
                    hash_with(hash_with(state->key, cell->place->id), (uintptr_t)cell->held.value),
                    (uintptr_t)cell->held.origin);
        }
        state->key += arguments;
        tracer->work += state->count + count / 4;
        while (*at && (*at)->key != state->key)
            at = &(*at)->next;
        count += !*at;
        *at = *at ? merge_pair(tracer, *at, state, since) : state;
    }
    return count;
}

struct state *states_merge(struct tracer *tracer, struct state *states)
{
    if (states && states->next && merge_alike(tracer, &states, BY_ALL) > MAX_EXACT_PATHS &&
        merge_alike(tracer, &states, BY_HANDLES) > MAX_PATHS)
        merge_alike(tracer, &states, BY_NOTHING);
    return states;
}
