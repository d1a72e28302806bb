/* Loads and stores on one path. A store to a field, a global or an array is also kept as a flow,
 * for loads on any other. */
#include "audit/trace/tracer.h"

enum {
    WORK_OF_A_SEARCH = 8 /* cells for each unit */
};

static bool is_plain(const struct function *initialiser)
{
    FOR_EACH (struct instruction, instruction, initialiser->code)
        if (instruction->label)
            return false;
    return true;
}

/* NULL unless the place is in a global that nothing but its initialiser writes. */
static const struct cell *initial_cell(struct tracer *tracer, const struct place *place)
{
    struct variable *global = place->root->kind == PLACE_VARIABLE ? place->root->variable : NULL;
    if (!global || !global->initialiser || (global->is_assigned && !global->is_const))
        return NULL;
    if (!place->root->is_initialised && is_plain(global->initialiser)) {
        ((struct place *)place->root)->is_initialised = true;
        struct frame *frame = frame_of(tracer->terms, NULL, NULL, global->initialiser);
        FOR_EACH (struct instruction, instruction, global->initialiser->code)
            if (instruction->kind == INSTRUCTION_ASSIGN)
                assign(tracer, &tracer->initial, frame, instruction);
    }
    const struct cell *cell = state_find(&tracer->initial, place);
    /* A pointer may fill in what is zero, or replace the whole. */
    bool may_change = cell && global->is_escaped && !global->is_const &&
                      (place == place->root || cell->held.value == tracer->zero);
    return may_change ? NULL : cell;
}

struct held load(struct tracer *tracer, const struct state *state, const struct place *place)
{
    const struct cell *cell = state_find(state, place);
    if (cell)
        return cell->held;
    const struct variable *table = place->kind == PLACE_ELEMENT ? anchor_of(place) : NULL;
    if (table && table->is_registry)
        return (struct held){.value = place->value};
    for (const struct place *whole = place->parent; whole; whole = whole->parent) {
        cell = state_find(state, whole);
        const struct value *value = cell ? cell->held.value : NULL;
        if (value && value_is_fresh(value, FRESH_PACKED))
            return cell->held;
        if (value && value->kind == TERM_CONTENT) {
            place = rebased(tracer->terms, place, whole, value->place);
            break;
        }
    }
    cell = initial_cell(tracer, place);
    return cell ? cell->held : (struct held){.value = content_value(tracer->terms, place)};
}

static void publish(struct tracer *tracer, const struct place *place, const struct value *value)
{
    struct variable *anchor = anchor_of(place);
    struct function *root = tracer->root->function;
    bool is_handle = value_is_handle(value);
    if (value->kind == TERM_FRESH && !value->home && value->number != FRESH_CROWDED)
        ((struct value *)value)->home = place;
    /* Only the caller knows where it goes. */
    if (place->root->kind == PLACE_POINTEE && place->is_rooted && anchor &&
        anchor->kind == VARIABLE_PARAMETER && is_handle)
        root->needs_context = true;
    bool is_open = value_is_parameter(value) || (value->kind == TERM_HANDLE && value->is_rooted);
    if (is_open && root->has_callers) {
        bool matters = is_handle || (anchor && (anchor->is_kernel || anchor->is_holder));
        root->needs_context |= matters;
        if (matters && anchor && anchor->kind == VARIABLE_FIELD)
            anchor->is_generic = true;
        return;
    }
    bool is_new;
    struct flow *flow =
        INTERN(&tracer->flows, struct flow, &is_new, &(struct flow){place, .value = value});
    if (is_new)
        LIST_ADD(tracer->trace->flows, flow);
}

void store(struct tracer *tracer, struct state *state, const struct place *place, struct held held)
{
    const struct value *value = held.value;
    bool is_variable = place->kind == PLACE_VARIABLE && place_is_local(place);
    if (!is_variable && held_is_decisive(held))
        note_event(tracer, state, place, NULL);
    const struct cell *text =
        place->kind == PLACE_ELEMENT ? state_find(state, place->parent) : NULL;
    if (text && (text->held.value->kind == TERM_STRING || text->held.value->kind == TERM_OPERATION))
        state_put(tracer, state, place->parent,
                  (struct held){.value = unknown_value(tracer->terms)});
    if ((!is_variable || place->variable->is_captured) && value->kind != TERM_INTEGER &&
        value->kind != TERM_ADDRESS)
        publish(tracer, place, value);
    const struct variable *anchor = is_variable ? NULL : anchor_of(place);
    /* A handle that is cleared here may be made by a call that isn't followed. */
    if (value->kind == TERM_INTEGER && anchor && !place_is_local(place) &&
        (anchor->is_kernel || anchor->handle_count))
        STATE_REMOVE(state, cell, cell->place == place);
    else
        state_put(tracer, state, place, held);
}

static void clear(struct tracer *tracer, struct state *state, const struct place *place)
{
    tracer->work += state->count / WORK_OF_A_SEARCH;
    STATE_REMOVE(state, cell, place_is_within(cell->place, place));
}

void store_whole(struct tracer *tracer, struct state *state, const struct place *place,
                 struct held held)
{
    const struct place *source = held.value->kind == TERM_CONTENT ? held.value->place : NULL;
    if (source == place)
        return;
    struct state *parts = state_copy(tracer, source ? state : &(struct state){0});
    STATE_REMOVE(parts, cell, !place_is_within(cell->place, source));
    clear(tracer, state, place);
    if (source)
        state_put(tracer, state, place,
                  state_find(parts, source) ? load(tracer, parts, source) : held);
    else
        store(tracer, state, place, held);
    FOR_EACH_CELL(cell, parts)
    if (cell->place != source)
        store(tracer, state, rebased(tracer->terms, cell->place, source, place), cell->held);
    state_free(tracer, parts);
}

/* A function that puts a new handle in a table may return the index as the program's own handle. */
static void note_table(struct tracer *tracer, const struct place *place, const struct node *target,
                       const struct value *handle)
{
    struct variable *table = anchor_of(place);
    if (handle->kind != TERM_HANDLE || place->kind != PLACE_ELEMENT || !table ||
        table->kind < VARIABLE_GLOBAL || !value_is_parameter(handle->left) ||
        value_is_parameter(place->value))
        return;
    tracer->table = table;
    tracer->stored_index = place->value;
    tracer->stored_handle = handle;
    const struct node *index = target->kind == NODE_ELEMENT ? target->right : NULL;
    tracer->index_variable = index && index->kind == NODE_VARIABLE ? index->variable : NULL;
}

void assign(struct tracer *tracer, struct state *state, struct frame *frame,
            const struct instruction *instruction)
{
    const struct node *target = instruction->target, *value = instruction->value;
    const struct place *place = locate(tracer, state, frame, target);
    bool is_whole = target->is_record || target->is_array || value->is_record;
    if (is_whole && value->kind == NODE_UNKNOWN) {
        clear(tracer, state, place);
        return;
    }
    struct held held = evaluate(tracer, state, frame, value);
    note_table(tracer, place, target, held.value);
    (is_whole ? store_whole : store)(tracer, state, place, held);
}

void forget(struct tracer *tracer, struct state *state, const struct value *pointer,
            bool keeps_handles)
{
    if (pointer->kind == TERM_INTEGER || pointer->kind == TERM_STRING)
        return;
    tracer->work += state->count / WORK_OF_A_SEARCH;
    if (pointer->kind != TERM_ADDRESS) {
        STATE_REMOVE(state, cell,
                     cell->place->root->kind == PLACE_POINTEE &&
                         cell->place->root->value == pointer && !held_is_decisive(cell->held));
        return;
    }
    const struct place *place = pointer->place;
    place = place->kind == PLACE_ELEMENT ? place->parent : place;
    STATE_REMOVE(state, cell,
                 place_is_within(cell->place, place) &&
                     !(keeps_handles && value_is_handle(cell->held.value)));
    const struct variable *anchor = anchor_of(place);
    if (place_is_local(place) && !state_find(state, place) &&
        !(anchor && anchor->kind == VARIABLE_FIELD && anchor->is_holder))
        state_put(tracer, state, place, (struct held){.value = unknown_value(tracer->terms)});
}
