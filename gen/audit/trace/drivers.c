/* What creating a kernel and setting its arguments do to a path. */
#include "audit/trace/tracer.h"

#include "support/input_limits.h"

struct held argument_at(const struct tracer *tracer, const struct call_site *call, size_t position)
{
    if (position && position <= call->count)
        return call->arguments[position - 1];
    return (struct held){.value = unknown_value(tracer->terms)};
}

bool is_open_handle(const struct value *handle)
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

bool is_unset(const struct value *handle)
{
    const struct place *place = handle->kind == TERM_CONTENT ? handle->place : NULL;
    return handle->kind == TERM_INTEGER ||
           (place && place->kind == PLACE_VARIABLE && place->variable->kind == VARIABLE_LOCAL &&
            !place->is_rooted);
}

const char *holder_of(const struct frame *site, const struct value *handle)
{
    const char *name = NULL;
    for (; site->parent; site = site->parent)
        for (size_t i = 0; i < site->invocation->arguments.count; i++)
            if (site->arguments[i].value == handle &&
                node_name(site->invocation->arguments.items[i]->value))
                name = node_name(site->invocation->arguments.items[i]->value);
    const struct variable *anchor = loaded_from(handle);
    return name || !anchor ? name : anchor->name;
}

const struct place *arguments_of(struct tracer *tracer, const struct value *handle)
{
    return place_of(tracer->terms, (struct place){PLACE_ARGUMENTS, .value = handle});
}

static void give_result(struct tracer *tracer, struct state *state, const struct call_site *call,
                        const struct wrapper *wrapper, const struct value *handle)
{
    const struct place *place = call->result;
    if (wrapper->handle) {
        place = pointee_of(tracer->terms, argument_at(tracer, call, wrapper->handle).value);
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
    INTERN(&tracer->seen, struct event, &is_new, &(struct event){.what = handle});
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
            forget(tracer, state, call->arguments[i].value, true);
    give_result(tracer, state, call, wrapper, handle);
}

static bool holds_host_pointer(struct tracer *tracer, const struct state *state,
                               const struct value *address)
{
    if (address->kind != TERM_ADDRESS || tracer->program->registers_memory)
        return false;
    const struct value *value = load(tracer, state, address->place).value;
    return (value_is_fresh(value, FRESH_ALLOCATION)) ||
           (value->kind == TERM_ADDRESS && value->place->root->kind == PLACE_VARIABLE);
}

struct given *given_of(struct tracer *tracer, const struct state *state, struct given wanted,
                       struct held pointer)
{
    const struct value *value = pointer.value;
    wanted.origin = pointer.origin && pointer.origin->type ? pointer.origin : NULL;
    if (wanted.kind == GIVEN_OBJECT && value == tracer->zero)
        wanted.kind = GIVEN_NULL;
    if (wanted.kind == GIVEN_OBJECT && wanted.origin && holds_host_pointer(tracer, state, value))
        wanted.kind = GIVEN_HOST;
    bool is_new;
    struct given *given = INTERN(&tracer->givens, struct given, &is_new, &wanted);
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
                        const struct value *handle, int64_t index, const char *reason, bool is_open)
{
    struct given wanted = {
        GIVEN_BLIND, site,    handle,           NULL,
        index,       NO_SIZE, .reason = reason, .is_open = is_open || is_open_handle(handle)};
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
        bool is_crowded = value_is_fresh(index, FRESH_CROWDED);
        set_blindly(tracer, state, call->frame, handle, SET_ANYWHERE,
                    is_crowded ? TOO_MANY_PATHS : "the index of an argument isn't known",
                    index->is_rooted);
        return;
    }
    struct given wanted = {wrapper->takes_pointer ? GIVEN_POINTER : GIVEN_OBJECT,
                           call->frame,
                           handle,
                           NULL,
                           index->number < MAX_PARAMS ? index->number : MAX_PARAMS,
                           size->kind == TERM_INTEGER && size->number >= 0 ? size->number
                           : wrapper->size                                 ? UNKNOWN_SIZE
                                                                           : NO_SIZE,
                           .is_open = is_open_handle(handle) ||
                                      (size->is_rooted && pointer.value != tracer->zero)};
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
            pointee_of(tracer->terms, argument_at(tracer, call, wrapper->handle).value);
        struct held packed = load(tracer, state, iterator);
        store_whole(tracer, state,
                    pointee_of(tracer->terms, argument_at(tracer, call, wrapper->value).value),
                    packed);
        state_put(tracer, state, iterator, (struct held){.value = tracer->zero});
        result.value = integer_value(tracer->terms, packed.value != tracer->zero);
    }
    state_put(tracer, state, call->result, result);
}

static bool names_kernel(const struct tracer *tracer, const struct call_site *call)
{
    for (size_t i = 0; i < call->count; i++)
        if (call->arguments[i].origin && call->arguments[i].origin->form == ORIGIN_TEXT &&
            call->arguments[i].value->kind == TERM_STRING &&
            map_get(tracer->kernel_names, call->arguments[i].value->entity))
            return true;
    return false;
}

/* The function may set arguments on any handle that it can reach. */
static void doubt_handles(struct tracer *tracer, struct state *state, const struct call_site *call)
{
    LIST(const struct value) handles = {0};
    for (size_t i = 0; i < call->count; i++) {
        const struct value *value = call->arguments[i].value;
        if (value->kind == TERM_HANDLE ||
            (call->frame->invocation->arguments.items[i]->is_kernel && !is_unset(value)))
            LIST_ADD(handles, value);
        FOR_EACH_CELL(cell, state)
        if (cell->held.value->kind == TERM_HANDLE &&
            (value->kind == TERM_ADDRESS ? place_is_within(cell->place, value->place)
                                         : cell->place->root->value == value))
            LIST_ADD(handles, cell->held.value);
    }
    const char *name = call->frame->invocation->name;
    FOR_EACH (const struct value, handle, handles)
        set_blindly(tracer, state, call->frame, handle, MAYBE_SET,
                    string_format("it lacks arguments, which the call of %s at line %u may set",
                                  name ? string_format("'%s'", name) : "a pointer",
                                  call->frame->invocation->span.where.line),
                    false);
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
            if (origin && origin->type && origin->form == ORIGIN_ARRAY && origin->type->element &&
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
    const struct place *arguments = handle ? arguments_of(tracer, handle) : NULL;
    FOR_EACH_CELL(cell, state)
    has_settings |= cell->place->root == arguments && !cell->is_launched &&
                    cell->place->value->number != MAYBE_SET;
    doubt_handles(tracer, state, call);
    if (!handle || is_unset(handle) || (!has_address && !has_settings))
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
        set_blindly(tracer, state, call->frame, handle, SET_ANYWHERE, reason, false);
    observe_escape(tracer, state, call->frame, handle, reason);
}
