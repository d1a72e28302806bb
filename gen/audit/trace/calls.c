/* A call: it is modelled, followed into its function, or passed over. */
#include "audit/trace/tracer.h"

enum {
    WORK_OF_A_FRAME = 2000, /* so that the limit on work limits memory too */
    MAX_DEPTH = 32,
    MAX_HELPER_DEPTH = 3,
    MAX_HELPER_INSTRUCTIONS = 1000,
    MAX_HELPER_WORK = 1 << 20,
    MAX_TRIVIAL_INSTRUCTIONS = 24,
};

static bool is_lead(const struct node *value)
{
    if (value->kind == NODE_VARIABLE)
        return value->variable->kind == VARIABLE_PARAMETER;
    return value->kind == NODE_ERASE || value->kind == NODE_ADDRESS || value->kind == NODE_STRING ||
           value->kind == NODE_FUNCTION ||
           (value->kind == NODE_OPERATION && value->operation == OPERATOR_JOIN);
}

/* Whether the node is reached through one of the function's parameters. */
static bool is_callers(const struct node *node)
{
    while (node->left)
        node = node->left;
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER;
}

bool is_helper(const struct function *function)
{
    bool helps = function->returns_lead,
         is_trivial = function->code.count <= MAX_TRIVIAL_INSTRUCTIONS;
    FOR_EACH (struct instruction, instruction, function->code) {
        const struct invocation *call = instruction->invocation;
        if (instruction->kind == INSTRUCTION_ASSIGN && instruction->target->kind != NODE_VARIABLE)
            helps |= is_lead(instruction->value) &&
                     (is_callers(instruction->target) || function->extras);
        is_trivial &= !call;
        if (call && call->arguments.count && is_callers(call->arguments.items[0]->value))
            helps |= !call->arguments.items[0]->is_read_only &&
                     (writes_text(call->name) || (call->function && call->function->is_helper &&
                                                  !call->function->returns_lead));
    }
    return (helps || is_trivial) && function->code.count <= MAX_HELPER_INSTRUCTIONS;
}

static bool is_worth_following(const struct function *function, const struct call_site *call)
{
    size_t depth = 0, helpers = 0;
    for (const struct frame *frame = call->frame->parent; frame->parent; frame = frame->parent) {
        depth++;
        helpers += !frame->function->needs_context;
    }
    if (function->is_active || function->is_overridden || function->is_too_large ||
        depth >= MAX_DEPTH)
        return false;
    bool helps = function->is_helper;
    for (size_t i = 0; i < call->count; i++)
        helps |= call->arguments[i].value->kind == TERM_FUNCTION &&
                 function->code.count <= MAX_HELPER_INSTRUCTIONS &&
                 ((const struct function *)call->arguments[i].value->entity)->needs_context;
    return function->needs_context || (helps && helpers < MAX_HELPER_DEPTH);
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
            place = element_of(terms, place,
                               integer_value(terms, (int64_t)(i - function->params.count)));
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
    bool has_body = function && function->has_body && !function->is_overridden;
    bool is_drivers = invocation->name && is_driver_name(invocation->name) && !has_body;
    if (has_body && function->has_open_launch && !function->is_active)
        observe_unresolved(tracer, call->frame,
                           function->is_too_large ? TOO_MANY_PATHS
                                                  : "the launch lies too many calls deep");
    else if ((!has_body || function->needs_context) && !(function && function->is_system) &&
             !is_drivers)
        call_outside(tracer, state, call);
    for (size_t i = 0; i < call->count; i++)
        if (!invocation->arguments.items[i]->is_read_only)
            forget(tracer, state, call->arguments[i].value, !is_drivers);
    if (!function || !function->is_system)
        STATE_REMOVE(state, cell,
                     cell->place->root->kind == PLACE_VARIABLE && !place_is_local(cell->place) &&
                         !held_is_decisive(cell->held));
    /* It may call a lambda that it was given. */
    FOR_EACH_CELL(cell, state)
    if (!is_drivers && cell->place->kind == PLACE_VARIABLE &&
        cell->place->variable->is_changed_by_lambda && !value_is_handle(cell->held.value))
        cell->held = (struct held){.value = unknown_value(tracer->terms)};
    struct value *result = unknown_value(tracer->terms);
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

    struct call_site call = {frame_of(tracer->terms, frame, invocation, wrapper ? NULL : function),
                             .count = invocation->arguments.count,
                             .result = locate(tracer, state, frame, instruction->target)};
    if (!call.frame->arguments) {
        call.frame->arguments = NEW_ARRAY(struct held, call.count + 1);
        tracer->work += WORK_OF_A_FRAME;
    }
    call.arguments = call.frame->arguments;
    call.frame->was_reached = true;
    for (size_t i = 0; i < call.count; i++)
        call.frame->arguments[i] =
            evaluate(tracer, state, frame, invocation->arguments.items[i]->value);

    if (wrapper) {
        call_wrapper(tracer, state, &call, wrapper);
    } else if (function && function->has_body && is_worth_following(function, &call)) {
        pass_arguments(tracer, state, &call, function);
        size_t before = tracer->work;
        state = run_function(tracer, state, call.frame, call.result);
        function->is_helper &= tracer->work - before < MAX_HELPER_WORK;
    } else if (!call_library(tracer, state, &call)) {
        pass_over(tracer, state, &call, function);
    }
    return state;
}
