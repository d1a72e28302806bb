/* Runs a function on all its paths at once. They wait for each other where they meet, since the
 * earliest instruction that has any goes next.
 *
 * A loop is unrolled while the paths decide its condition and its rounds do something new. After
 * that, what it changed becomes unknown, and one more round stands for all the rest. */
#include "audit/trace/tracer.h"

#include "support/input_limits.h"

enum {
    MAX_WORK = 300 << 20, /* for one root: about a second */
    WORK_OF_AN_INSTRUCTION = 100,
    QUIET_JOINS = 16,
    MAX_ROUNDS = MAX_PARAMS,
    MAX_IDLE_WORK = 1000 * WORK_OF_AN_INSTRUCTION, /* for rounds that do nothing new */
};

struct loop {
    unsigned entered, round_began; /* stamps */
    size_t log_start, idle_since, rounds;
    bool is_undecided, is_rooted, is_widened, is_ending;
};

/* The paths that wait at one instruction. */
struct stop {
    struct state *states;
    bool has_forked, has_come_back;
    struct loop loop; /* that starts here */
};

struct run {
    struct tracer *tracer;
    struct frame *frame;
    struct stop *stops;
    const struct place *result;
    struct state *exits;
    unsigned entered;
    size_t met, quiet_joins; /* the paths after the latest merge */
    bool has_forked;
};

bool is_exhausted(const struct tracer *tracer)
{
    return tracer->work > MAX_WORK;
}

void note_event(struct tracer *tracer, struct state *state, const void *what, const void *with)
{
    bool is_new;
    struct event *event =
        INTERN(&tracer->events, struct event, &is_new, &(struct event){what, .with = with});
    if (tracer->log_count == tracer->log_capacity) {
        tracer->log_capacity = 2 * tracer->log_count + 64;
        tracer->log = ENLARGED(tracer->log, tracer->log_count, tracer->log_capacity);
    }
    tracer->log[tracer->log_count++] = event->stamp;
    event->stamp = state->changed = ++tracer->clock;
}

static void wait_at(struct state **list, struct state *states)
{
    while (states) {
        struct state *next = states->next;
        states->next = *list;
        *list = states;
        states = next;
    }
}

static void branch(struct run *run, struct state *state, size_t at)
{
    struct tracer *tracer = run->tracer;
    const struct instruction *instruction = run->frame->function->code.items[at];
    const struct value *value = evaluate(tracer, state, run->frame, instruction->value).value;
    bool is_ignored = tracer->ignores_conditions && !run->frame->parent && !instruction->loop &&
                      instruction->value->kind != NODE_INTEGER;
    int truth = is_ignored ? -1 : decide(state, value);
    if (truth < 0) {
        struct state *other = state_copy(tracer, state);
        run->has_forked = true;
        if (!is_ignored) {
            learn(tracer, state, value, true);
            learn(tracer, other, value, false);
        }
        wait_at(&run->stops[instruction->label->index].states, other);
        if (instruction->loop) {
            run->stops[instruction->loop->index].loop.is_undecided = true;
            run->stops[instruction->loop->index].loop.is_rooted |= value->is_rooted;
        }
    }
    wait_at(&run->stops[truth ? at + 1 : instruction->label->index].states, state);
}

static void leave(struct run *run, struct state *state, const struct instruction *instruction)
{
    struct tracer *tracer = run->tracer;
    if (!run->result) {
        note_exit(tracer, state, instruction);
        state_free(tracer, state);
        return;
    }
    if (instruction->value) {
        struct held held = evaluate(tracer, state, run->frame, instruction->value);
        (instruction->value->is_record ? store_whole : store)(tracer, state, run->result, held);
        state->has_failed = held.value->kind == TERM_INTEGER && held.value->number < 0 &&
                            state->acted < run->entered;
    }
    STATE_REMOVE(state, cell, cell->place->root->frame == run->frame);
    wait_at(&run->exits, state);
}

/* Runs one path until it must wait for the others. */
static void run_block(struct run *run, struct state *state, size_t at)
{
    struct tracer *tracer = run->tracer;
    struct instruction *const *code = run->frame->function->code.items;
    for (;; at++) {
        const struct instruction *instruction = code[at];
        tracer->work += WORK_OF_AN_INSTRUCTION;
        switch (is_exhausted(tracer) ? INSTRUCTION_STOP : instruction->kind) {
        case INSTRUCTION_ASSIGN:
            assign(tracer, state, run->frame, instruction);
            break;
        case INSTRUCTION_CALL:
            state = run_call(tracer, state, run->frame, instruction);
            run->stops[at + 1].has_forked |= state && state->next;
            run->has_forked |= state && state->next;
            break;
        case INSTRUCTION_BRANCH:
            branch(run, state, at);
            return;
        case INSTRUCTION_JUMP:
            wait_at(&run->stops[instruction->label->index].states, state);
            return;
        case INSTRUCTION_RETURN:
            leave(run, state, instruction);
            return;
        default:
            state_free(tracer, state);
            return;
        }
        if (!state || state->next || code[at + 1]->is_join) {
            wait_at(&run->stops[at + 1].states, state);
            return;
        }
    }
}

static bool outlasts_loop(const struct cell *cell)
{
    return cell->place->root->kind == PLACE_ARGUMENTS || value_is_handle(cell->held.value) ||
           (cell->place->kind != PLACE_VARIABLE && held_is_decisive(cell->held));
}

static void widen(struct tracer *tracer, struct state *state, const struct loop *loop)
{
    FOR_EACH_CELL(cell, state)
    {
        if (cell->stamp < loop->entered || outlasts_loop(cell))
            continue;
        const struct value *value = cell->held.value;
        bool is_rooted = loop->is_rooted || value->is_rooted;
        struct value *fresh = fresh_value(tracer->terms, FRESH_UNKNOWN, is_rooted);
        /* A pointer that steps through an array stays in it. */
        if (value->kind == TERM_ADDRESS && value->place->kind == PLACE_ELEMENT)
            cell->held.value = value_of(
                tracer->terms,
                (struct value){TERM_ADDRESS,
                               .place = element_of(tracer->terms, value->place->parent, fresh)});
        else
            cell->held = (struct held){.value = fresh};
    }
    STATE_REMOVE(state, cell, cell->place->kind == PLACE_FACT && cell->stamp >= loop->entered);
}

static void go_round(struct run *run, struct state *states, struct stop *head)
{
    struct tracer *tracer = run->tracer;
    struct loop *loop = &head->loop;
    bool did_more = false, is_carried_on = false;
    for (const struct state *state = states; state; state = state->next)
        is_carried_on |= state->changed > loop->round_began;
    loop->round_began = tracer->clock;
    for (; loop->log_start < tracer->log_count; loop->log_start++)
        did_more |= tracer->log[loop->log_start] < loop->entered;
    loop->idle_since = did_more && is_carried_on ? tracer->work : loop->idle_since;
    /* What the round for all the rest did must reach the loop's exit too. */
    bool is_done = loop->is_ending || (loop->is_widened && !did_more) || is_exhausted(tracer);
    loop->is_ending = loop->is_widened;
    loop->is_widened = loop->is_ending || loop->is_undecided ||
                       tracer->work - loop->idle_since > MAX_IDLE_WORK ||
                       ++loop->rounds > MAX_ROUNDS;
    head->has_come_back = !is_done;
    for (struct state *state = states, *next; state; state = next) {
        next = state->next;
        state->next = NULL;
        if (is_done) {
            state_free(tracer, state);
            continue;
        }
        if (loop->is_widened)
            widen(tracer, state, loop);
        wait_at(&head->states, state);
    }
}

static size_t count_states(const struct state *state)
{
    size_t count = 0;
    for (; state; state = state->next)
        count++;
    return count;
}

/* Paths that haven't forked since they last met seldom merge, so that is tried only now and then.
 */
static struct state *meet(struct run *run, struct state *states, size_t at)
{
    if (!run->has_forked && count_states(states) <= run->met && ++run->quiet_joins % QUIET_JOINS)
        return states;
    for (struct state *state = states; state; state = state->next) {
        run->tracer->work += state->count;
        STATE_REMOVE(state, cell,
                     cell->place->root->frame == run->frame &&
                         cell->place->root->variable->last < at &&
                         !cell->place->root->variable->is_captured);
    }
    states = states_merge(run->tracer, states);
    run->met = count_states(states);
    run->has_forked = false;
    return states;
}

/* A wrapper that returns an error before it does anything isn't taken to launch with gaps. */
static struct state *without_failures(struct run *run)
{
    bool has_acted = false;
    for (const struct state *state = run->exits; state; state = state->next)
        has_acted |= state->acted >= run->entered;
    for (struct state **at = &run->exits, *state = *at; state; state = *at) {
        bool is_dropped = state->has_failed && has_acted;
        state->has_failed = false;
        if (is_dropped) {
            *at = state->next;
            state_free(run->tracer, state);
        } else {
            at = &state->next;
        }
    }
    return run->exits;
}

struct state *run_function(struct tracer *tracer, struct state *state, struct frame *frame,
                           const struct place *result)
{
    struct function *function = frame->function;
    if (!function->stops)
        function->stops = NEW_ARRAY(struct stop, function->code.count);
    struct run run = {tracer, frame, function->stops, result, .entered = ++tracer->clock};
    size_t outer_paths = tracer->paths;
    function->is_active = true;
    run.stops[0].states = state;
    for (size_t at = 0; at < function->code.count; at++) {
        struct stop *stop = &run.stops[at];
        const struct instruction *instruction = function->code.items[at];
        struct state *states = stop->states;
        if (!states)
            continue;
        if (instruction->is_join || stop->has_forked)
            states = meet(&run, states, at);
        if (!stop->has_come_back)
            stop->loop = (struct loop){tracer->clock + 1, tracer->clock, tracer->log_count,
                                       .idle_since = tracer->work};
        stop->states = NULL;
        stop->has_forked = stop->has_come_back = false;
        if (instruction->kind == INSTRUCTION_JUMP && instruction->label->index <= at) {
            go_round(&run, states, &run.stops[instruction->label->index]);
            at = run.stops[instruction->label->index].states ? instruction->label->index - 1 : at;
            continue;
        }
        tracer->paths = outer_paths + (states->next != NULL);
        for (struct state *next; states; states = next) {
            next = states->next;
            states->next = NULL;
            run_block(&run, states, at);
        }
    }
    function->is_active = false;
    tracer->paths = outer_paths;
    return states_merge(tracer, without_failures(&run));
}
