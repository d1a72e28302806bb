/* What creating a kernel, setting an argument and launching do to a path. */
#include "audit/trace/tracer.h"

#include "support/input_limits.h"

static struct held argument_at(const struct tracer *tracer, const struct call_site *call,
                               size_t position)
{
    if (position && position <= call->count)
        return call->arguments[position - 1];
    return (struct held){.value = fresh_value(tracer->terms, FRESH_UNKNOWN, false)};
}

/* Whether only the root's callers can say which kernel it is. */
static bool is_open_handle(const struct value *handle)
{
    if (handle->kind != TERM_CONTENT || value_is_parameter(handle))
        return handle->is_rooted;
    const struct variable *anchor = anchor_of(handle->place);
    if (anchor && anchor->is_generic && anchor->handle_count > 1)
        return handle->is_rooted;
    for (const struct place *place = handle->place; place; place = place->parent)
        if (place->kind == PLACE_ELEMENT && value_is_parameter(place->value))
            return true;
    return false;
}

/* On this path the program has no kernel, and the driver would refuse the call. */
static bool is_unset(const struct value *handle)
{
    const struct place *place = handle->kind == TERM_CONTENT ? handle->place : NULL;
    return handle->kind == TERM_INTEGER ||
           (place && place->kind == PLACE_VARIABLE && place->variable->kind == VARIABLE_LOCAL &&
            !place->is_rooted);
}

static const char *holder_of(const struct frame *site, const struct value *handle)
{
    const char *name = NULL;
    for (; site->parent; site = site->parent)
        for (size_t i = 0; i < site->invocation->arguments.count; i++)
            if (site->arguments[i].value == handle &&
                node_name(site->invocation->arguments.items[i]->value))
                name = node_name(site->invocation->arguments.items[i]->value);
    const struct variable *anchor = handle->kind == TERM_CONTENT ? anchor_of(handle->place) : NULL;
    return name || !anchor ? name : anchor->name;
}

static const struct place *arguments_of(struct tracer *tracer, const struct value *handle)
{
    return place_of(tracer->terms, (struct place){PLACE_ARGUMENTS, .value = handle});
}

static void give_result(struct tracer *tracer, struct state *state, const struct call_site *call,
                        const struct wrapper *wrapper, const struct value *handle)
{
    const struct place *place = call->result;
    if (wrapper->handle) {
        place =
            place_at(tracer->terms, argument_at(tracer, call, wrapper->handle).value, tracer->zero);
        state_put(tracer, state, call->result, argument_at(tracer, call, 0));
    }
    store(tracer, state, place, (struct held){.value = handle});
}

static void create(struct tracer *tracer, struct state *state, const struct call_site *call,
                   const struct wrapper *wrapper)
{
    struct held name = argument_at(tracer, call, wrapper->name);
    const struct value *handle = value_of(
        tracer->terms,
        (struct value){TERM_HANDLE, wrapper->language, text_of(tracer, state, name.value),
                       .entity = call->frame,
                       .left_origin =
                           name.origin && name.origin->form == ORIGIN_TEXT ? name.origin : NULL});
    struct function *root = tracer->root->function;
    bool is_new;
    intern(&tracer->seen, &(struct event){.what = handle}, offsetof(struct event, id),
           sizeof(struct event), &is_new);
    if (handle->is_rooted && root->has_callers)
        root->needs_context = true;
    else if (is_new)
        LIST_ADD(tracer->trace->handles, handle);
    note_event(tracer, state, handle, NULL);
    const struct place *arguments = arguments_of(tracer, handle);
    STATE_REMOVE(state, cell, cell->place->root == arguments);
    for (size_t i = 0; i < call->count; i++)
        if (call->arguments[i].value->kind == TERM_ADDRESS && i + 1 != wrapper->handle &&
            i + 1 != wrapper->name)
            forget(tracer, state, call->arguments[i].value);
    give_result(tracer, state, call, wrapper, handle);
}

static bool holds_host_pointer(struct tracer *tracer, const struct state *state,
                               const struct value *address)
{
    if (address->kind != TERM_ADDRESS || tracer->program->registers_memory)
        return false;
    const struct value *value = load(tracer, state, address->place).value;
    return (value->kind == TERM_FRESH && value->number == FRESH_ALLOCATION) ||
           (value->kind == TERM_ADDRESS && value->place->root->kind == PLACE_VARIABLE);
}

static struct given *given_of(struct tracer *tracer, const struct state *state, struct given wanted,
                              struct held pointer)
{
    const struct value *value = pointer.value;
    wanted.origin = pointer.origin && pointer.origin->type ? pointer.origin : NULL;
    if (wanted.kind == GIVEN_OBJECT && value == tracer->zero)
        wanted.kind = GIVEN_NULL;
    if (wanted.kind == GIVEN_OBJECT && wanted.origin && holds_host_pointer(tracer, state, value))
        wanted.kind = GIVEN_HOST;
    bool is_new;
    struct given *given =
        intern(&tracer->givens, &wanted, offsetof(struct given, id), sizeof wanted, &is_new);
    given->is_open |=
        wanted.is_open || (wanted.kind == GIVEN_OBJECT && !wanted.origin && value->is_rooted);
    return given;
}

static void put_given(struct tracer *tracer, struct state *state, struct given *given)
{
    if (!given->is_listed) {
        given->is_listed = true;
        given->holder = holder_of(given->site, given->handle);
        LIST_ADD(tracer->settings, given);
    }
    const struct place *place = element_of(tracer->terms, arguments_of(tracer, given->handle),
                                           integer_value(tracer->terms, given->index));
    if (!given->is_open || given->origin || given->kind == GIVEN_BLIND)
        note_event(tracer, state, given->site, place);
    state_put(tracer, state, place,
              (struct held){
                  .value = value_of(tracer->terms, (struct value){TERM_GIVEN, .entity = given})});
}

static void set_blindly(struct tracer *tracer, struct state *state, const struct frame *site,
                        const struct value *handle, const char *reason, bool is_open)
{
    struct given wanted = {
        GIVEN_BLIND, site,    handle,           NULL,
        -1,          NO_SIZE, .reason = reason, .is_open = is_open || is_open_handle(handle)};
    put_given(tracer, state, given_of(tracer, state, wanted, (struct held){.value = handle}));
}

static void set(struct tracer *tracer, struct state *state, const struct call_site *call,
                const struct wrapper *wrapper, const struct value *index, size_t skipped)
{
    const struct value *handle = argument_at(tracer, call, wrapper->kernel).value;
    const struct value *size =
        argument_at(tracer, call, wrapper->size ? skipped + wrapper->size : 0).value;
    struct held pointer = argument_at(tracer, call, skipped + wrapper->value);
    if (is_unset(handle))
        return;
    if (pointer.origin && pointer.origin->pack)
        index = size = tracer->zero;
    if (index->kind != TERM_INTEGER || index->number < 0) {
        bool is_crowded = index->kind == TERM_FRESH && index->number == FRESH_CROWDED;
        set_blindly(tracer, state, call->frame, handle,
                    is_crowded ? TOO_MANY_PATHS : "the index of an argument isn't known",
                    index->is_rooted);
        return;
    }
    struct given wanted = {wrapper->takes_pointer ? GIVEN_POINTER : GIVEN_OBJECT,
                           call->frame,
                           handle,
                           NULL,
                           index->number < MAX_PARAMS ? index->number : MAX_PARAMS,
                           size->kind == TERM_INTEGER && size->number >= 0 ? size->number : NO_SIZE,
                           .is_open = is_open_handle(handle) ||
                                      (value_is_parameter(size) && pointer.value != tracer->zero)};
    put_given(tracer, state, given_of(tracer, state, wanted, pointer));
}

static void set_groups(struct tracer *tracer, struct state *state, const struct call_site *call,
                       const struct wrapper *wrapper)
{
    const struct value *index =
        wrapper->index ? argument_at(tracer, call, wrapper->index).value : tracer->zero;
    for (size_t start = wrapper->from - 1; start + wrapper->group <= call->count;
         start += wrapper->group) {
        /* What ends the list has no address, and no size that an argument could have. */
        const struct value *size =
            wrapper->size ? call->arguments[start + wrapper->size - 1].value : tracer->zero;
        if (start + 2 * wrapper->group > call->count && size->kind == TERM_INTEGER &&
            size->number <= 0 &&
            call->arguments[start + wrapper->value - 1].value->kind == TERM_INTEGER)
            break;
        set(tracer, state, call, wrapper, index, start);
        index = operate(tracer, state, OPERATOR_ADD, index, integer_value(tracer->terms, 1));
    }
}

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
    if (given->kind == GIVEN_BLIND) {
        launch->seen.reason = given->reason;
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
    } else if (value->kind == TERM_FRESH && value->number == FRESH_CROWDED) {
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
    const struct place *first = place_at(tracer->terms, array.value, tracer->zero);
    if (first->kind != PLACE_ELEMENT) {
        add_held(launch, load(tracer, launch->state, first), 0, false);
        return;
    }
    const struct place *whole = first->parent;
    bool is_own = (place_is_local(whole) && !whole->is_rooted) ||
                  (whole->kind == PLACE_POINTEE && whole->value->kind == TERM_FRESH &&
                   whole->value->number == FRESH_ALLOCATION);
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
    for (int64_t i = 0; !is_own && !launch->hash == !i && i < MAX_PARAMS; i++) {
        struct held entry =
            load(tracer, launch->state,
                 place_at(tracer->terms, array.value, integer_value(tracer->terms, i)));
        is_own = i && !entry.origin;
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
    intern(&tracer->seen,
           &(struct event){seen->site, .with = integer_value(tracer->terms, (int64_t)hash)},
           offsetof(struct event, id), sizeof(struct event), &is_new);
    if (!is_new)
        return;
    tracer->work += MAX_PARAMS;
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

static void launch_kernel(struct tracer *tracer, struct state *state, const struct call_site *call,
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
        const struct place *record = place_at(
            tracer->terms, argument_at(tracer, call, wrapper->description).value, tracer->zero);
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
    if (array.value == tracer->zero && extra.value && extra.value != tracer->zero)
        launch.seen.reason = "the arguments are packed into one buffer, through 'extra'";
    else if (array.value)
        read_array(&launch, array);
    else if (!wrapper->description)
        read_settings(&launch);
    observe(&launch);
}

void call_wrapper(struct tracer *tracer, struct state *state, const struct call_site *call,
                  const struct wrapper *wrapper)
{
    struct held result = {.value =
                              wrapper->arity ? tracer->zero : argument_at(tracer, call, 0).value};
    state->acted = ++tracer->clock;
    if (wrapper->role == WRAPPER_FACTORY) {
        create(tracer, state, call, wrapper);
        return;
    }
    if (wrapper->role == WRAPPER_COPIER) {
        give_result(tracer, state, call, wrapper, argument_at(tracer, call, wrapper->kernel).value);
        return;
    }
    if (wrapper->role == WRAPPER_SETTER)
        set(tracer, state, call, wrapper, argument_at(tracer, call, wrapper->index).value, 0);
    if (wrapper->role == WRAPPER_VARARGS)
        set_groups(tracer, state, call, wrapper);
    if (wrapper_launches(wrapper))
        launch_kernel(tracer, state, call, wrapper);
    if (wrapper->role == WRAPPER_PACK_BEGIN)
        result = (struct held){fresh_value(tracer->terms, FRESH_PACKED, false),
                               argument_at(tracer, call, wrapper->value).origin};
    if (wrapper->role == WRAPPER_PACK_NEXT) {
        /* One round stands for all the arguments. */
        const struct place *iterator =
            place_at(tracer->terms, argument_at(tracer, call, wrapper->handle).value, tracer->zero);
        struct held packed = load(tracer, state, iterator);
        store_whole(
            tracer, state,
            place_at(tracer->terms, argument_at(tracer, call, wrapper->value).value, tracer->zero),
            packed);
        state_put(tracer, state, iterator, (struct held){.value = tracer->zero});
        result.value = integer_value(tracer->terms, packed.value != tracer->zero);
    }
    state_put(tracer, state, call->result, result);
}

static bool names_kernel(const struct tracer *tracer, const struct call_site *call)
{
    for (size_t i = 0; i < call->count; i++)
        if (call->arguments[i].value->kind == TERM_STRING &&
            map_get(tracer->kernel_names, call->arguments[i].value->entity))
            return true;
    return false;
}

void call_outside(struct tracer *tracer, struct state *state, const struct call_site *call)
{
    const struct invocation *invocation = call->frame->invocation;
    const struct value *handle = NULL;
    size_t position = 0, array = 0;
    bool has_address = false, has_settings = false;
    for (size_t i = 0; i < call->count; i++) {
        const struct origin *origin = call->arguments[i].origin;
        if (!handle && (invocation->arguments.items[i]->is_kernel ||
                        value_is_handle(call->arguments[i].value))) {
            handle = call->arguments[i].value;
            position = i + 1;
        } else {
            has_address |= origin && origin->type && origin->form <= ORIGIN_ARRAY;
            if (origin && origin->form == ORIGIN_ARRAY &&
                origin->type->element->named.points_to_void)
                array = i + 1;
        }
    }
    const char *name = invocation->name ? invocation->name : "FUNCTION";
    if (!handle && array && names_kernel(tracer, call))
        observe_unresolved(tracer, call->frame,
                           string_format("a kernel's name is given to '%s', whose code isn't among "
                                         "the callers; add its file",
                                         name));
    if (!handle || is_unset(handle))
        return;
    const struct place *arguments = arguments_of(tracer, handle);
    FOR_EACH_CELL(cell, state)
    has_settings |= cell->place->root == arguments && !cell->is_launched;
    if (!has_address && !has_settings)
        return;
    const char *rest = array         ? string_format(", \"arguments\": %zu", array)
                       : has_address ? ", \"index\": N, \"size\": N, \"value\": N"
                                     : "";
    const char *reason =
        string_format("the kernel is given to '%s', whose code isn't among the callers; add its "
                      "file, or describe "
                      "it in the config, as in \"%s\": [{\"function\": \"%s\", \"kernel\": %zu%s}]",
                      name, has_address && !array ? "setters" : "launchers", name, position, rest);
    if (has_address && !array)
        set_blindly(tracer, state, call->frame, handle, reason, false);
    struct launch launch;
    start_launch(&launch, tracer, state,
                 (struct observation){call->frame, handle, .language = ANY_LANGUAGE,
                                      .reason = reason, .is_escape = true});
    observe(&launch);
}
