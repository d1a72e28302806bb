/* The values of expressions on one path, and what a branch tells of them. */
#include "audit/trace/tracer.h"

#include <inttypes.h>

enum {
    MAX_TEXT_BYTES = 1 << 16
};

static const struct value *fact_about(const struct state *state, const struct value *value)
{
    const struct cell *cell = value->fact ? state_find(state, value->fact) : NULL;
    return cell ? cell->held.value : NULL;
}

static const struct value *narrowed(const struct state *state, const struct value *value)
{
    const struct value *fact = fact_about(state, value);
    return fact && fact->kind == TERM_INTEGER ? fact : value;
}

int decide(const struct state *state, const struct value *value)
{
    value = narrowed(state, value);
    if (value->kind == TERM_INTEGER)
        return value->number != 0;
    bool is_pointer = value->kind == TERM_STRING || value->kind == TERM_FUNCTION ||
                      value->kind == TERM_HANDLE ||
                      (value->kind == TERM_ADDRESS && value->place->root->kind == PLACE_VARIABLE);
    return is_pointer || fact_about(state, value) ? 1 : -1;
}

static void put_fact(struct tracer *tracer, struct state *state, const struct value *value,
                     const struct value *fact)
{
    ((struct value *)value)->fact =
        place_of(tracer->terms, (struct place){PLACE_FACT, .value = value});
    state_put(tracer, state, value->fact, (struct held){.value = fact});
}

void learn(struct tracer *tracer, struct state *state, const struct value *value, bool truth)
{
    bool is_test = value->kind == TERM_OPERATION && value->number == OPERATOR_EQUAL &&
                   value->right->kind == TERM_INTEGER;
    if (is_test && !value->right->number)
        learn(tracer, state, value->left, !truth);
    else if (is_test && truth)
        put_fact(tracer, state, value->left, value->right);
    else
        put_fact(tracer, state, value, truth ? tracer->nonzero : tracer->zero);
}

static bool fold(int64_t *result, enum operator_kind operation, int64_t a, int64_t b)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    bool divides = b > 0 || (b < 0 && a != INT64_MIN), shifts = y < 64;
    const uint64_t results[] = {
        [OPERATOR_ADD] = x + y,
        [OPERATOR_SUBTRACT] = x - y,
        [OPERATOR_MULTIPLY] = x * y,
        [OPERATOR_DIVIDE] = divides ? (uint64_t)(a / b) : 0,
        [OPERATOR_REMAINDER] = divides ? (uint64_t)(a % b) : 0,
        [OPERATOR_SHIFT_LEFT] = shifts ? x << y : 0,
        [OPERATOR_SHIFT_RIGHT] = shifts ? (uint64_t)(a >> y) : 0,
        [OPERATOR_AND] = x & y,
        [OPERATOR_OR] = x | y,
        [OPERATOR_XOR] = x ^ y,
        [OPERATOR_EQUAL] = a == b,
        [OPERATOR_LESS] = a < b,
    };
    *result = (int64_t)results[operation];
    return divides || (operation != OPERATOR_DIVIDE && operation != OPERATOR_REMAINDER);
}

static const char *spelt(const struct value *constant)
{
    return constant->kind == TERM_STRING ? constant->entity
                                         : string_format("%" PRId64, constant->number);
}

static const struct value *join(struct tracer *tracer, const struct value *left,
                                const struct value *right)
{
    if (!may_be_in_name(left) || !may_be_in_name(right))
        return string_value(tracer->terms, NO_NAME, false);
    if (!value_is_constant(left) || !value_is_constant(right))
        return value_of(tracer->terms,
                        (struct value){TERM_OPERATION, OPERATOR_JOIN, left, .right = right});
    const char *start = spelt(left), *end = spelt(right);
    size_t length = strlen(start) + strlen(end);
    tracer->work += length;
    if (length > MAX_TEXT_BYTES)
        return unknown_value(tracer->terms);
    return string_value(tracer->terms, string_format("%s%s", start, end), tracer->paths > 1);
}

/* NULL unless both point into one array, or one is a pointer and the other a distance. */
static const struct value *operate_on_address(struct tracer *tracer, const struct state *state,
                                              enum operator_kind operation,
                                              const struct value *left, const struct value *right)
{
    struct terms *terms = tracer->terms;
    const struct place *place = left->place, *other = right->place;
    if (right->kind == TERM_ADDRESS)
        return place->kind == PLACE_ELEMENT && other->kind == PLACE_ELEMENT &&
                       place->parent == other->parent
                   ? operate(tracer, state, operation, place->value, other->value)
                   : NULL;
    if (operation == OPERATOR_SUBTRACT)
        right = operate(tracer, state, OPERATOR_SUBTRACT, tracer->zero, right);
    else if (operation != OPERATOR_ADD)
        return NULL;
    return value_of(terms, (struct value){TERM_ADDRESS, .place = place_at(terms, left, right)});
}

const struct value *operate(struct tracer *tracer, const struct state *state,
                            enum operator_kind operation, const struct value *left,
                            const struct value *right)
{
    if (operation == OPERATOR_JOIN)
        return join(tracer, text_of(tracer, state, left), text_of(tracer, state, right));
    int64_t number;
    if (left->kind == TERM_INTEGER && right->kind == TERM_INTEGER &&
        fold(&number, operation, left->number, right->number))
        return integer_value(tracer->terms, number);
    if (operation == OPERATOR_EQUAL && left->kind == TERM_INTEGER)
        return operate(tracer, state, operation, right, left);
    if (operation == OPERATOR_EQUAL && right == tracer->zero && decide(state, left) >= 0)
        return integer_value(tracer->terms, !decide(state, left));
    if (operation == OPERATOR_EQUAL && left == right)
        return integer_value(tracer->terms, 1);
    /* A handle that is an index into a table is never negative. */
    if (left->kind == TERM_HANDLE && right->kind == TERM_INTEGER && right->number <= 0 &&
        (operation == OPERATOR_EQUAL || operation == OPERATOR_LESS))
        return tracer->zero;
    if (right == tracer->zero && (operation == OPERATOR_ADD || operation == OPERATOR_OR))
        return left;
    const struct value *moved = left->kind == TERM_ADDRESS
                                    ? operate_on_address(tracer, state, operation, left, right)
                                    : NULL;
    return moved ? moved
                 : narrowed(state, value_of(tracer->terms, (struct value){TERM_OPERATION, operation,
                                                                          left, .right = right}));
}

const struct place *locate(struct tracer *tracer, struct state *state, struct frame *frame,
                           const struct node *node)
{
    struct terms *terms = tracer->terms;
    if (node->kind == NODE_VARIABLE) {
        struct variable *variable = node->variable->same;
        while (frame && frame->function != variable->owner)
            frame = frame->parent;
        return place_of(terms,
                        (struct place){PLACE_VARIABLE, .variable = variable, .frame = frame});
    }
    if (node->kind == NODE_FIELD)
        return place_of(terms, (struct place){PLACE_FIELD, locate(tracer, state, frame, node->left),
                                              .variable = node->variable->same});
    const struct value *index =
        node->right ? evaluate(tracer, state, frame, node->right).value : tracer->zero;
    if (node->is_indexed)
        return element_of(terms, locate(tracer, state, frame, node->left), index);
    return place_at(terms, evaluate(tracer, state, frame, node->left).value, index);
}

static struct held evaluate_operation(struct tracer *tracer, struct state *state,
                                      struct frame *frame, const struct node *node)
{
    struct held left = evaluate(tracer, state, frame, node->left);
    if (node->operation == OPERATOR_OR_ZERO)
        return left.value->kind == TERM_CONTENT ? (struct held){.value = tracer->zero} : left;
    const struct value *value = operate(tracer, state, node->operation, left.value,
                                        evaluate(tracer, state, frame, node->right).value);
    bool stays_in_array = value->kind == TERM_ADDRESS && value->place->kind == PLACE_ELEMENT &&
                          left.origin && left.origin->form != ORIGIN_OBJECT;
    return (struct held){value, stays_in_array ? left.origin : NULL};
}

/* A template's parameter has its type from the argument, so messages show that. */
static const struct origin *origin_at(const struct place *place, const struct origin *origin)
{
    const struct variable *variable = place->kind == PLACE_VARIABLE ? place->variable : NULL;
    if (!origin || !variable || variable->kind != VARIABLE_PARAMETER || variable->is_assigned ||
        !place->frame || !place->frame->parent || !variable->owner->is_instance ||
        variable->position >= place->frame->invocation->arguments.count)
        return origin;
    if (!place->origin) {
        const struct invocation *call = place->frame->invocation;
        const struct argument *argument = call->arguments.items[variable->position];
        struct origin *outer = NEW_COPY(struct origin, origin);
        outer->name = node_name(argument->value);
        outer->span = call->span;
        outer->span.where = argument->where;
        outer->function = place->frame->parent->function;
        outer->inner = origin;
        ((struct place *)place)->origin = outer;
    }
    return place->origin;
}

struct held evaluate(struct tracer *tracer, struct state *state, struct frame *frame,
                     const struct node *node)
{
    struct terms *terms = tracer->terms;
    switch (node->kind) {
    case NODE_UNKNOWN:
        return (struct held){.value = unknown_value(terms)};
    case NODE_INTEGER:
        return (struct held){.value = integer_value(terms, node->integer)};
    case NODE_STRING:
        return (struct held){string_value(terms, node->string, false), node->origin};
    case NODE_FUNCTION:
        return (struct held){
            .value =
                value_of(terms, (struct value){TERM_FUNCTION, .entity = node->function->same})};
    case NODE_OPERATION:
        return evaluate_operation(tracer, state, frame, node);
    case NODE_ADDRESS: {
        const struct place *place = locate(tracer, state, frame, node->left);
        return (struct held){value_of(terms, (struct value){TERM_ADDRESS, .place = place}),
                             origin_at(place, node->origin)};
    }
    case NODE_ERASE: {
        struct held held = evaluate(tracer, state, frame, node->left);
        if (held.value != tracer->zero && (!held.origin || (node->origin->form == ORIGIN_VALUE &&
                                                            held.value->kind != TERM_ADDRESS)))
            held.origin = node->origin;
        return held;
    }
    default: {
        const struct place *place = locate(tracer, state, frame, node);
        if (node->is_record || node->is_array)
            return (struct held){.value = content_value(terms, place)};
        struct held held = load(tracer, state, place);
        held.value = narrowed(state, held.value);
        return held;
    }
    }
}
