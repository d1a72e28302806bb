/* Which functions are traced, in what order, and what is kept of each.
 *
 * There are two rounds. The first learns where handles and their names are kept, which the second
 * needs in order to know what keeps paths apart. */
#include "audit/trace/tracer.h"

enum {
    LEARNING = 1,
    RECORDING
};

/* The function gives out indexes into its table of handles, so the indexes are followed instead. */
static void note_registry(struct tracer *tracer, const struct node *result,
                          const struct value *value)
{
    struct function *root = tracer->root->function;
    bool is_index = (value == tracer->stored_index && value->kind != TERM_INTEGER) ||
                    (result->kind == NODE_VARIABLE && result->variable == tracer->index_variable);
    const struct place *name =
        tracer->table && is_index ? tracer->stored_handle->left->place : NULL;
    if (!name || name->kind != PLACE_VARIABLE || name->variable->kind != VARIABLE_PARAMETER)
        return;
    tracer->table->is_registry = true;
    root->wrapper = NEW_WITH(struct wrapper, root->name, WRAPPER_FACTORY,
                             (enum language)tracer->stored_handle->number,
                             .name = name->variable->position + 1);
}

void note_exit(struct tracer *tracer, struct state *state, const struct instruction *instruction)
{
    struct function *root = tracer->root->function;
    FOR_EACH_CELL(cell, state)
    if (cell->held.value->kind == TERM_GIVEN && !cell->is_launched)
        ((struct given *)cell->held.value->entity)->is_abandoned = true;
    if (!instruction->value)
        return;
    const struct value *value = evaluate(tracer, state, tracer->root, instruction->value).value;
    note_registry(tracer, instruction->value, value);
    root->needs_context |= value_is_handle(value);
    /* It may return a struct that holds a handle, or a pointer to one. */
    FOR_EACH_CELL(cell, state)
    root->needs_context |= cell->held.value->kind == TERM_HANDLE &&
                           (cell->held.value->is_rooted || value->place) &&
                           (cell->place->root->value == value ||
                            (value->place && place_is_within(cell->place, value->place)));
}

static bool may_launch(const struct invocation *call)
{
    return wrapper_launches(call->wrapper) || (call->function && call->function->has_open_launch);
}

static bool has_observation(const struct tracer *tracer, const struct invocation *call)
{
    FOR_EACH (struct observation, seen, tracer->observations)
        if (outermost_call(seen->site)->invocation == call)
            return true;
    return false;
}

static struct frame *frame_for(struct tracer *tracer, const struct invocation *call)
{
    return frame_of(tracer->terms, tracer->root, call, call->wrapper ? NULL : call->function);
}

static void keep_observations(struct tracer *tracer, size_t from)
{
    struct function *root = tracer->root->function;
    for (size_t i = from; i < tracer->observations.count; i++) {
        struct observation *seen = tracer->observations.items[i];
        bool is_explained = false;
        for (size_t j = 0; seen->is_escape && j < tracer->observations.count; j++)
            is_explained |= tracer->observations.items[j]->handle == seen->handle &&
                            !tracer->observations.items[j]->is_escape;
        seen->site->is_settled = !seen->site->is_open || !root->has_callers;
        if (!seen->site->is_settled)
            root->needs_context = root->has_open_launch = true;
        else if (!is_explained)
            LIST_ADD(tracer->trace->observations, seen);
    }
}

static void run_root(struct tracer *tracer, bool ignores_conditions)
{
    size_t before = tracer->observations.count;
    tracer->ignores_conditions = ignores_conditions;
    tracer->work = tracer->log_count = 0;
    tracer->paths = 1;
    run_function(tracer, state_copy(tracer, &(struct state){0}), tracer->root, NULL);
    FOR_EACH (struct instruction, instruction, tracer->root->function->code)
        if (is_exhausted(tracer) && instruction->invocation && may_launch(instruction->invocation))
            observe_unresolved(tracer, frame_for(tracer, instruction->invocation), TOO_MANY_PATHS);
    keep_observations(tracer, before);
}

/* What is known of a condition may be out of date, so no launch is given up because of that. */
static void run_unreached(struct tracer *tracer)
{
    const struct function *root = tracer->root->function;
    bool has_unreached = false;
    FOR_EACH (struct instruction, instruction, root->code)
        has_unreached |= instruction->invocation && may_launch(instruction->invocation) &&
                         !has_observation(tracer, instruction->invocation);
    if (has_unreached && !is_exhausted(tracer))
        run_root(tracer, true);
    size_t before = tracer->observations.count;
    FOR_EACH (struct instruction, instruction, root->code) {
        const struct invocation *call = instruction->invocation;
        if (!has_unreached || !call || !may_launch(call) || has_observation(tracer, call))
            continue;
        struct frame *site = frame_for(tracer, call);
        if (!site->was_reached || (call->wrapper && !call->wrapper->is_any_node))
            observe_unresolved(tracer, site,
                               site->was_reached ? "its kernel is null on every path"
                                                 : "no path leads to it");
    }
    keep_observations(tracer, before);
}

static void trace_function(struct tracer *tracer, struct function *function)
{
    tracer->root = frame_of(tracer->terms, NULL, NULL, function);
    tracer->observations = (observation_list){0};
    tracer->settings = (given_list){0};
    tracer->table = NULL;
    run_root(tracer, false);
    function->is_too_large = is_exhausted(tracer);
    run_unreached(tracer);
    FOR_EACH (struct given, given, tracer->settings) {
        if (given->index == MAYBE_SET)
            continue;
        function->needs_context |= !given->is_launched;
        if (!given->is_launched && !(given->is_open && function->has_callers))
            LIST_ADD(tracer->trace->loose, given);
    }
}

static bool matters(const struct function *function, const struct map *kernel_names, unsigned round)
{
    if (function->wrapper)
        return false;
    FOR_EACH (const char, text, function->strings)
        if (map_get(kernel_names, text))
            return true;
    bool names_holder = false;
    FOR_EACH (struct variable, variable, function->shared)
        names_holder |= variable->same->is_kernel || variable->same->is_holder;
    FOR_EACH (struct instruction, instruction, function->code) {
        const struct node *target =
            instruction->kind == INSTRUCTION_ASSIGN ? instruction->target : NULL;
        while (target && target->kind == NODE_ELEMENT)
            target = target->left;
        const struct variable *stored =
            target && node_is_place(target) ? target->variable->same : NULL;
        if (names_holder && stored && stored->kind >= VARIABLE_GLOBAL &&
            (stored->is_kernel || round == RECORDING))
            return true;
        if (names_holder && round == RECORDING && instruction->kind == INSTRUCTION_RETURN &&
            instruction->value && node_is_place(instruction->value))
            return true;
        const struct invocation *call = instruction->invocation;
        const struct wrapper *wrapper = !call ? NULL
                                        : call->wrapper || !call->function
                                            ? call->wrapper
                                            : call->function->wrapper;
        if (wrapper && (round == RECORDING || wrapper->role == WRAPPER_FACTORY))
            return true;
        if (call && call->function && call->function->needs_context)
            return true;
        FOR_EACH (struct argument, argument,
                  call && round == RECORDING ? call->arguments : (struct invocation){0}.arguments)
            if (argument->is_kernel)
                return true;
    }
    return false;
}

/* Callees first. The chain of callers is a list, since it may be longer than the stack allows. */
struct visit {
    struct function *function;
    size_t next;
    struct visit *caller;
};

static void add_in_order(function_list *order, struct function *function)
{
    struct visit *visit =
        function->is_ordered ? NULL : NEW_WITH(struct visit, .function = function);
    function->is_ordered = true;
    while (visit) {
        if (visit->next == visit->function->code.count) {
            LIST_ADD(*order, visit->function);
            visit = visit->caller;
            continue;
        }
        const struct invocation *call = visit->function->code.items[visit->next++]->invocation;
        struct function *callee = call ? call->function : NULL;
        if (callee && callee->has_body && !callee->is_ordered) {
            callee->is_ordered = true;
            visit = NEW_WITH(struct visit, callee, 0, visit);
        }
    }
}

/* Only callers that are traced later can settle what a function leaves open. */
static void find_callers(const function_list *order)
{
    FOR_EACH (struct function, function, *order)
        function->is_ordered = false;
    FOR_EACH (struct function, function, *order) {
        FOR_EACH (struct instruction, instruction, function->code)
            if (!function->wrapper && instruction->invocation &&
                instruction->invocation->function &&
                !instruction->invocation->function->is_overridden)
                instruction->invocation->function->has_callers |=
                    instruction->invocation->function->is_ordered;
        function->is_ordered = true;
    }
}

void trace_program(struct trace *trace, const struct program *program,
                   const struct map *kernel_names)
{
    function_list order = {0};
    FOR_EACH (struct function, function, program->functions)
        add_in_order(&order, function);
    find_callers(&order);
    for (unsigned round = LEARNING; round <= RECORDING; round++) {
        *trace = (struct trace){0};
        struct tracer tracer = {trace, &trace->terms, program, .kernel_names = kernel_names};
        tracer.zero = integer_value(tracer.terms, 0);
        tracer.nonzero = fresh_value(tracer.terms, FRESH_NONZERO, false);
        FOR_EACH (struct function, function, order) {
            function->needs_context = function->has_open_launch = false;
            function->is_helper = is_helper(function);
            if (matters(function, kernel_names, round))
                trace_function(&tracer, function);
        }
        flows_settle(trace);
    }
}
