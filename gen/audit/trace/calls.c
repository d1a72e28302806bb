/* A call: it is modelled, followed into its function, or passed over. */
#include "audit/trace/tracer.h"

enum {
    MAX_DEPTH = 32,
    /* A function that has nothing to do with kernels may still pick a name or fill in a table. */
    MAX_HELPER_DEPTH = 3,
    MAX_HELPER_INSTRUCTIONS = 300,
};

static bool is_worth_following(const struct function *function, const struct call_site *call)
{
    size_t depth = 0, helpers = 0;
    for (const struct frame *frame = call->frame->parent; frame->parent; frame = frame->parent) {
        depth++;
        helpers += !frame->function->needs_context;
    }
    if (function->is_active || depth >= MAX_DEPTH)
        return false;
    return function->needs_context ||
           (helpers < MAX_HELPER_DEPTH && function->code.count <= MAX_HELPER_INSTRUCTIONS);
}

static void pass_arguments(struct tracer *tracer, struct state *state, const struct call_site *call,
                           const struct function *function)
{
    struct terms *terms = tracer->terms;
    for (size_t i = 0; i < call->count && (i < function->params.count || function->extras); i++) {
        bool is_named = i < function->params.count;
        struct variable *variable = is_named ? function->params.items[i] : function->extras;
        const struct place *place = place_of(
            terms, (struct place){PLACE_VARIABLE, .variable = variable, .frame = call->frame});
        if (!is_named)
            place = element_of(terms, place, integer_value(terms, (int64_t)(i - function->params.count)));
        if (call->frame->invocation->arguments.items[i]->value->is_record)
            store_whole(tracer, state, place, call->arguments[i]);
        else
            state_put(tracer, state, place, call->arguments[i]);
    }
}

static void pass_over(struct tracer *tracer, struct state *state, const struct call_site *call,
                      const struct function *function)
{
    const struct invocation *invocation = call->frame->invocation;
    bool has_body = function && function->has_body;
    if (has_body && function->has_open_launch && !function->is_active)
        observe_unresolved(tracer, call->frame, "the launch lies too many calls deep");
    else if (!has_body && !(function && function->is_system) &&
             !(invocation->name && is_driver_name(invocation->name)))
        call_outside(tracer, state, call);
    for (size_t i = 0; i < call->count; i++)
        if (!invocation->arguments.items[i]->is_read_only)
            forget(tracer, state, call->arguments[i].value);
    if (!function || !function->is_system)
        STATE_REMOVE(state, cell,
                     cell->place->root->kind == PLACE_VARIABLE && !place_is_local(cell->place) &&
                         !held_is_decisive(cell->held));
    struct value *result = fresh_value(tracer->terms, FRESH_UNKNOWN, false);
    result->entity = invocation;
    state_put(tracer, state, call->result, (struct held){.value = result});
}

struct state *run_call(struct tracer *tracer, struct state *state, struct frame *frame,
                       const struct instruction *instruction)
{
    const struct invocation *invocation = instruction->invocation;
    struct function *function = invocation->function;
    const struct wrapper *wrapper = invocation->wrapper;
    if (invocation->pointer && !wrapper) {
        const struct value *pointer = evaluate(tracer, state, frame, invocation->pointer).value;
        function = pointer->kind == TERM_FUNCTION ? (struct function *)pointer->entity : function;
    }
    wrapper = wrapper || !function ? wrapper : function->wrapper;

    struct call_site call = {
        frame_of(tracer->terms, frame, invocation, wrapper ? NULL : function),
        .count = invocation->arguments.count,
        .result = locate(tracer, state, frame, instruction->target)};
    if (!call.frame->arguments)
        call.frame->arguments = NEW_ARRAY(struct held, call.count + 1);
    call.arguments = call.frame->arguments;
    call.frame->was_reached = true;
    for (size_t i = 0; i < call.count; i++)
        call.frame->arguments[i] = evaluate(tracer, state, frame, invocation->arguments.items[i]->value);

    if (wrapper) {
        call_wrapper(tracer, state, &call, wrapper);
    } else if (function && function->has_body && is_worth_following(function, &call)) {
        pass_arguments(tracer, state, &call, function);
        return run_function(tracer, state, call.frame, call.result);
    } else if (!call_library(tracer, state, &call)) {
        pass_over(tracer, state, &call, function);
    }
    return state;
}
