/* What a launch is given on one path. */
#include "audit/trace/tracer.h"

#include "support/input_limits.h"

enum {
    WORK_OF_AN_OBSERVATION = 20000 /* so that the limit on work limits memory too */
};

/* One launch, as it is put together. */
struct launch {
    struct tracer *tracer;
    struct state *state;
    struct observation seen;
    struct slot slots[MAX_PARAMS + 1];
    uint64_t hash;
    bool is_open;
};

static void add_given(struct launch *launch, struct given *given, bool is_optional)
{
    launch->is_open |= given->is_open;
    launch->hash = hash_with(launch->hash, 2 * given->id + is_optional);
    given->is_launched = true;
    if (given->handle)
        ((struct frame *)given->site)->has_launched = true;
    if (given->kind == GIVEN_BLIND) {
        *(given->index == MAYBE_SET ? &launch->seen.doubt : &launch->seen.reason) = given->reason;
        return;
    }
    for (; launch->seen.count <= (size_t)given->index; launch->seen.count++)
        launch->slots[launch->seen.count] = (struct slot){0};
    launch->slots[given->index].is_optional = is_optional;
    LIST_ADD(launch->slots[given->index].choices, given);
}

/* `index` is for an array's entry; an argument that was set knows its own. */
static void add_held(struct launch *launch, struct held held, int64_t index, bool is_optional)
{
    const struct value *value = held.value;
    if (value->kind == TERM_CHOICE) {
        add_held(launch, (struct held){value->left, value->left_origin}, index, is_optional);
        add_held(launch, (struct held){value->right, value->right_origin}, index, is_optional);
    } else if (value->kind == TERM_GIVEN) {
        add_given(launch, (struct given *)value->entity, is_optional);
    } else if (value_is_fresh(value, FRESH_CROWDED)) {
        launch->seen.reason = TOO_MANY_PATHS;
    } else if (value != launch->tracer->zero) {
        /* One entry is one given, whichever launches share it. */
        struct given wanted = {GIVEN_OBJECT, .index = index, .size = NO_SIZE};
        wanted.site = held.origin ? NULL : launch->seen.site;
        add_given(launch, given_of(launch->tracer, launch->state, wanted, held), is_optional);
    }
}

static void read_settings(struct launch *launch)
{
    const struct place *arguments = arguments_of(launch->tracer, launch->seen.handle);
    FOR_EACH_CELL(cell, launch->state)
    {
        const struct value *value = cell->held.value;
        if (cell->place->root == arguments) {
            add_held(launch, cell->held, 0, cell->is_optional);
            cell->is_launched = true;
        } else if (value->kind == TERM_GIVEN && !cell->is_launched) {
            LIST_ADD(launch->seen.others, (struct given *)value->entity);
            launch->hash = hash_with(launch->hash, value->id);
        }
    }
}

static void read_array(struct launch *launch, struct held array)
{
    struct tracer *tracer = launch->tracer;
    launch->seen.has_array = true;
    if (array.value == tracer->zero)
        return;
    if (array.origin && array.origin->pack) {
        add_held(launch, array, 0, false);
        return;
    }
    const struct place *first = pointee_of(tracer->terms, array.value);
    if (first->kind != PLACE_ELEMENT) {
        if (array.origin && array.origin->type && array.origin->type->fields.count)
            launch->seen.reason =
                "the addresses of the arguments are in a struct, and not in an array";
        add_held(launch, load(tracer, launch->state, first), 0, false);
        return;
    }
    const struct place *whole = first->parent;
    bool is_own = (place_is_local(whole) && !whole->is_rooted) ||
                  (whole->kind == PLACE_POINTEE && value_is_fresh(whole->value, FRESH_ALLOCATION));
    bool is_mixed = first->value->kind != TERM_INTEGER;
    FOR_EACH_CELL(cell, launch->state)
    {
        is_own &= !place_is_within(whole, cell->place);
        if (cell->place->parent != whole || cell->place->kind != PLACE_ELEMENT)
            continue;
        const struct value *index = cell->place->value;
        launch->is_open |= index->is_rooted;
        is_mixed |= index->kind != TERM_INTEGER;
        if (!is_mixed && index->number >= first->value->number &&
            index->number - first->value->number <= MAX_PARAMS)
            add_held(launch, cell->held, index->number - first->value->number, cell->is_optional);
    }
    /* A global's initialiser may have filled it in. */
    bool is_untouched = !launch->seen.count;
    for (int64_t i = 0; is_untouched && !is_own && i < MAX_PARAMS; i++) {
        struct held entry =
            load(tracer, launch->state,
                 place_at(tracer->terms, array.value, integer_value(tracer->terms, i)));
        is_own = i && !entry.origin;
        is_untouched = entry.origin;
        if (entry.origin)
            add_held(launch, entry, i, false);
    }
    launch->is_open |= !is_own && whole->is_rooted;
    if (is_mixed)
        launch->seen.reason = "the array of arguments is filled at indexes that aren't known";
    else if (!is_own)
        launch->seen.doubt = "the array of arguments is filled where the audit doesn't see it";
}

static bool is_settled(struct tracer *tracer, const struct frame *site, const struct frame *from,
                       struct frame **rebuilt)
{
    if (site == from) {
        *rebuilt = frame_of(tracer->terms, NULL, NULL, from->function);
        return false;
    }
    is_settled(tracer, site->parent, from, rebuilt);
    *rebuilt = frame_of(tracer->terms, *rebuilt, site->invocation, site->function);
    return (*rebuilt)->is_settled;
}

/* A launch that a callee settles by itself was recorded when that was the root. */
static bool is_recorded(struct tracer *tracer, const struct frame *site)
{
    struct frame *rebuilt;
    for (const struct frame *from = site->parent; from; from = from->parent)
        if (is_settled(tracer, site, from, &rebuilt))
            return true;
    return false;
}

static void observe(struct launch *launch)
{
    struct tracer *tracer = launch->tracer;
    struct observation *seen = &launch->seen;
    if (launch->state)
        note_event(tracer, launch->state, seen->site, seen->handle);
    if (is_recorded(tracer, seen->site))
        return;
    seen->site->is_open |= launch->is_open || (seen->handle && is_open_handle(seen->handle));
    uint64_t hash = hash_with(hash_with(launch->hash, (uintptr_t)seen->handle),
                              string_hash(seen->reason  ? seen->reason
                                          : seen->doubt ? seen->doubt
                                                        : ""));
    bool is_new;
    INTERN(&tracer->seen, struct event, &is_new,
           &(struct event){seen->site, .with = integer_value(tracer->terms, (int64_t)hash)});
    if (!is_new)
        return;
    tracer->work += WORK_OF_AN_OBSERVATION;
    seen->holder = seen->handle ? holder_of(seen->site, seen->handle) : NULL;
    seen->slots = memcpy(NEW_ARRAY(struct slot, seen->count + 1), launch->slots,
                         seen->count * sizeof *seen->slots);
    LIST_ADD(tracer->observations, NEW_COPY(struct observation, seen));
}

static void start_launch(struct launch *launch, struct tracer *tracer, struct state *state,
                         struct observation seen)
{
    launch->tracer = tracer;
    launch->state = state;
    launch->seen = seen;
    launch->hash = 0;
    launch->is_open = false;
}

void observe_unresolved(struct tracer *tracer, struct frame *site, const char *reason)
{
    struct launch launch;
    start_launch(&launch, tracer, NULL,
                 (struct observation){site, .language = ANY_LANGUAGE, .reason = reason});
    observe(&launch);
}

/* The value of a field with one of these names, anywhere in the struct; or none. */
static struct held field_in(const struct launch *launch, const struct place *record,
                            const char *names)
{
    struct held found = {0};
    FOR_EACH_CELL(cell, launch->state)
    if (cell->place->kind == PLACE_FIELD && cell->place->variable->name &&
        place_is_within(cell->place, record) &&
        string_is_among(cell->place->variable->name, names) &&
        (!found.value || found.value == launch->tracer->zero))
        found = cell->held;
    return found;
}

void launch_kernel(struct tracer *tracer, struct state *state, const struct call_site *call,
                   const struct wrapper *wrapper)
{
    struct launch launch;
    start_launch(&launch, tracer, state,
                 (struct observation){call->frame, .language = wrapper->language});
    struct held handle = argument_at(tracer, call, wrapper->kernel);
    struct held array =
        wrapper->arguments ? argument_at(tracer, call, wrapper->arguments) : (struct held){0};
    struct held extra =
        wrapper->extra ? argument_at(tracer, call, wrapper->extra) : (struct held){0};
    if (wrapper->description) {
        const struct place *record = pointee_of(
            tracer->terms,
            argument_at(tracer, call, wrapper->is_any_node ? call->count : wrapper->description)
                .value);
        handle = field_in(&launch, record, " func kern function ");
        array = field_in(&launch, record, " kernelParams ");
        extra = field_in(&launch, record, " extra ");
        if (!handle.value && !array.value && wrapper->is_any_node)
            return;
        bool is_own = place_is_local(record) && !state_find(state, record);
        array.value = !array.value && is_own ? tracer->zero : array.value;
        launch.is_open = record->is_rooted && (!handle.value || !array.value);
        if (!handle.value || !array.value)
            launch.seen.reason = "the launch's struct is filled where the audit doesn't see it";
    }
    if (handle.value && is_unset(handle.value))
        return;
    launch.seen.handle = handle.value;
    if (wrapper->is_obsolete)
        launch.seen.reason = "its arguments are set by offset, with cuParamSetv() and its kin";
    else if (array.value == tracer->zero && extra.value && extra.value != tracer->zero)
        launch.seen.reason = "the arguments are packed into one buffer, through 'extra'";
    else if (array.value)
        read_array(&launch, array);
    else if (!wrapper->description)
        read_settings(&launch);
    observe(&launch);
}

void observe_escape(struct tracer *tracer, struct state *state, struct frame *site,
                    const struct value *handle, const char *reason)
{
    struct launch launch;
    start_launch(&launch, tracer, state,
                 (struct observation){site, handle, .language = ANY_LANGUAGE, .reason = reason,
                                      .is_escape = true});
    observe(&launch);
}
