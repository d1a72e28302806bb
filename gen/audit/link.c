/* Makes one program of the callers. */
#include "audit/program.h"
#include "audit/wrappers.h"
#include "support/arena.h"

const char *node_name(const struct node *node)
{
    while (node->kind == NODE_ADDRESS || node->kind == NODE_ERASE ||
           (node->kind == NODE_ELEMENT && !node->right))
        node = node->left;
    return node->kind == NODE_VARIABLE || node->kind == NODE_FIELD ? node->variable->name : NULL;
}

/* Several programs may share a compilation database, so a name that has several definitions means
 * its own unit's. */
struct definitions {
    void *first;
    size_t count;
};

static void define(struct map *names, const char *key, void *definition)
{
    struct definitions *known = key ? MAP_GET_OR_NEW(struct definitions, names, key) : NULL;
    if (known && !known->count++)
        known->first = definition;
}

static void link_functions(struct program *program, const struct config *config)
{
    struct map names = {0};
    FOR_EACH (struct unit, unit, program->units)
        FOR_EACH (struct function, function, unit->functions)
            if (function->has_body)
                define(&names, function->key, function);
    FOR_EACH (struct unit, unit, program->units) {
        FOR_EACH (struct function, function, unit->functions) {
            const struct definitions *known =
                function->key && !function->has_body ? map_get(&names, function->key) : NULL;
            function->same = known && known->count == 1 ? known->first : function;
            function->same->is_overridden |= function->is_overridden;
            function->wrapper = wrapper_named(config, function->name, false);
            if (function->has_body && !function->wrapper)
                LIST_ADD(program->functions, function);
        }
    }
}

static void link_variables(struct program *program)
{
    struct map names = {0};
    FOR_EACH (struct unit, unit, program->units)
        FOR_EACH (struct variable, variable, unit->variables)
            if (variable->is_defined)
                define(&names, variable->key, variable);
    FOR_EACH (struct unit, unit, program->units) {
        FOR_EACH (struct variable, variable, unit->variables) {
            if (!variable->key || variable->is_defined)
                continue;
            struct definitions *known = MAP_GET_OR_NEW(struct definitions, &names, variable->key);
            known->first = known->first ? known->first : variable;
            struct variable *same = variable->same = known->first;
            same->is_assigned |= variable->is_assigned;
            same->is_escaped |= variable->is_escaped;
        }
    }
}

static struct variable *variable_in(const struct node *node)
{
    while (node->kind == NODE_ELEMENT && !node->right)
        node = node->left;
    return node->kind == NODE_VARIABLE || node->kind == NODE_FIELD ? node->variable->same : NULL;
}

static void note_target(const struct instruction *instruction)
{
    const struct node *value = instruction->value;
    while (value->kind == NODE_ERASE)
        value = value->left;
    struct variable *pointer =
        value->kind == NODE_FUNCTION ? variable_in(instruction->target) : NULL;
    if (!pointer)
        return;
    pointer->has_several_targets |= pointer->target && pointer->target != value->function->same;
    pointer->target = value->function->same;
}

static void settle_call(struct invocation *call, const struct config *config)
{
    if (call->function) {
        call->function = call->function->same;
        call->wrapper = call->function->wrapper;
        return;
    }
    call->wrapper = call->name ? wrapper_named(config, call->name, true) : NULL;
    if (call->wrapper && call->wrapper->arity <= call->arguments.count)
        return;
    const struct variable *pointer = variable_in(call->pointer);
    call->function = pointer && !pointer->has_several_targets ? pointer->target : NULL;
    call->wrapper = call->function ? call->function->wrapper : NULL;
    if (!call->function && !(call->name && is_driver_name(call->name)))
        call->wrapper = wrapper_typed(call->signature);
}

static void check_positions(const struct invocation *call, struct diagnostics *diagnostics)
{
    const struct wrapper *wrapper = call->wrapper;
    const size_t positions[] = {wrapper->name,
                                wrapper->handle,
                                wrapper->kernel,
                                wrapper->index,
                                wrapper->arguments,
                                wrapper->group ? 0 : wrapper->size,
                                wrapper->group ? 0 : wrapper->value};
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        if (positions[i] > call->arguments.count)
            report(diagnostics, RULE_AUDIT_CONFIG, call->span.where,
                   "the config names argument %zu of '%s', but this call has only %zu",
                   positions[i], wrapper->function, call->arguments.count);
}

/* What the config says holds a kernel does so whatever its type, so the call may set arguments. */
static void note_named_handles(const struct invocation *call, const struct config *config)
{
    FOR_EACH (struct argument, argument, call->arguments) {
        const char *name = node_name(argument->value);
        FOR_EACH (struct name_rule, rule, config->names)
            argument->is_kernel |= name && string_equal(name, rule->handle);
    }
}

void program_link(struct program *program, const struct config *config,
                  struct diagnostics *diagnostics)
{
    link_functions(program, config);
    link_variables(program);
    FOR_EACH (struct function, function, program->functions)
        FOR_EACH (struct instruction, instruction, function->code)
            if (instruction->kind == INSTRUCTION_ASSIGN)
                note_target(instruction);
    FOR_EACH (struct function, function, program->functions) {
        FOR_EACH (struct instruction, instruction, function->code) {
            struct invocation *call = instruction->invocation;
            if (!call)
                continue;
            settle_call(call, config);
            note_named_handles(call, config);
            if (call->wrapper && !call->wrapper->arity)
                check_positions(call, diagnostics);
            program->registers_memory |= call->name && strstr(call->name, "HostRegister");
        }
    }
}
