/* What the files of this folder share. */
#ifndef AUDIT_TRACE_TRACER_H
#define AUDIT_TRACE_TRACER_H

#include "audit/trace/trace.h"
#include "support/arena.h"

struct cell {
    const struct place *place;
    struct held held;
    unsigned stamp; /* when it was stored */
    bool is_launched, is_optional;
};

/* What is known on one path. */
struct state {
    struct cell *cells; /* by the place's id */
    size_t count, capacity;
    unsigned acted;   /* when it last created, set or launched */
    unsigned changed; /* the same for any event */
    bool has_failed;
    uint64_t key;
    struct state *next;
};

/* Something that a round of a loop did. */
struct event {
    const void *what, *with;
    size_t id;
    unsigned stamp;
};

struct tracer {
    struct trace *trace;
    struct terms *terms;
    const struct program *program;
    const struct map *kernel_names;
    struct state *spare;
    struct state initial; /* the globals, as their initialisers leave them */
    struct interned flows, givens, events, seen;
    const struct value *zero, *nonzero;
    unsigned clock;

    /* Of the root. */
    struct frame *root;
    size_t work, paths;
    bool ignores_conditions;
    observation_list observations;
    given_list settings;
    const struct value *stored_index; /* where it put a new handle in a table, and that table */
    struct variable *index_variable, *table;
    const struct value *stored_handle;
    unsigned *log; /* for each event, when the same last happened */
    size_t log_count, log_capacity;
};

/* state.c */
struct state *state_copy(struct tracer *tracer, const struct state *state);
void state_free(struct tracer *tracer, struct state *state);
struct cell *state_find(const struct state *state, const struct place *place);
void state_put(struct tracer *tracer, struct state *state, const struct place *place,
               struct held held);

/* Removes the cells, declared as `cell`, for which the condition holds. */
#define STATE_REMOVE(state, cell, ...)                                                             \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        FOR_EACH_CELL(cell, state)                                                                 \
        if (!(__VA_ARGS__))                                                                        \
            (state)->cells[kept_++] = *(cell);                                                     \
        (state)->count = kept_;                                                                    \
    } while (0)
#define FOR_EACH_CELL(cell, state)                                                                 \
    for (struct cell *cell = (state)->cells; cell && (cell) < (state)->cells + (state)->count;     \
         (cell)++)

/* Whether it is a kernel's handle, as far as its source shows. */
bool value_is_handle(const struct value *value);

/* Whether it may decide which kernel a launch means, or what that gets. */
bool held_is_decisive(struct held held);

/* Merges those of a list of states that agree in what is decisive, and more if they are many. */
struct state *states_merge(struct tracer *tracer, struct state *states);

/* evaluate.c */
struct held evaluate(struct tracer *tracer, struct state *state, struct frame *frame,
                     const struct node *node);
const struct place *locate(struct tracer *tracer, struct state *state, struct frame *frame,
                           const struct node *node);
const struct value *operate(struct tracer *tracer, const struct state *state,
                            enum operator_kind operation, const struct value *left,
                            const struct value *right);

/* 1 or 0 if the path tells whether the value is true; else -1. */
int decide(const struct state *state, const struct value *value);
void learn(struct tracer *tracer, struct state *state, const struct value *value, bool truth);

/* memory.c */
struct held load(struct tracer *tracer, const struct state *state, const struct place *place);
void store(struct tracer *tracer, struct state *state, const struct place *place, struct held held);

/* The same for a struct or an array, whose value is the TERM_CONTENT of its place. */
void store_whole(struct tracer *tracer, struct state *state, const struct place *place,
                 struct held held);
void assign(struct tracer *tracer, struct state *state, struct frame *frame,
            const struct instruction *instruction);

/* After a call that isn't followed got this pointer. */
void forget(struct tracer *tracer, struct state *state, const struct value *pointer,
            bool keeps_handles);

/* strings.c */
struct call_site {
    struct frame *frame; /* the call's own */
    const struct held *arguments;
    size_t count;
    const struct place *result;
};

/* The string that a value is, or points to. */
const struct value *text_of(struct tracer *tracer, const struct state *state,
                            const struct value *value);

/* Whether it is a function that writes a string to its first argument. The name may be NULL. */
bool writes_text(const char *name);

/* Does what the C library's function would, and returns whether it is one that is modelled. */
bool call_library(struct tracer *tracer, struct state *state, const struct call_site *call);

/* drivers.c */
void call_wrapper(struct tracer *tracer, struct state *state, const struct call_site *call,
                  const struct wrapper *wrapper);

/* For a function whose code isn't there. */
void call_outside(struct tracer *tracer, struct state *state, const struct call_site *call);

/* The position counts from 1. The value is unknown if there is no such argument. */
struct held argument_at(const struct tracer *tracer, const struct call_site *call, size_t position);

/* Whether only the root's callers can say which kernel it is. */
bool is_open_handle(const struct value *handle);

/* On this path the program has no kernel, and the driver would refuse the call. */
bool is_unset(const struct value *handle);

/* The variable or field through which the root names the handle, or NULL. */
const char *holder_of(const struct frame *site, const struct value *handle);
const struct place *arguments_of(struct tracer *tracer, const struct value *handle);

/* Completes `wanted` with what the pointer shows. */
struct given *given_of(struct tracer *tracer, const struct state *state, struct given wanted,
                       struct held pointer);

/* observe.c */
void launch_kernel(struct tracer *tracer, struct state *state, const struct call_site *call,
                   const struct wrapper *wrapper);

/* These record a launch that can't be judged, and a call that may be one. */
void observe_unresolved(struct tracer *tracer, struct frame *site, const char *reason);
void observe_escape(struct tracer *tracer, struct state *state, struct frame *site,
                    const struct value *handle, const char *reason);

/* calls.c: whether a function that does nothing to kernels is worth following all the same. Its
 * callees must have been asked first. */
bool is_helper(const struct function *function);

/* Gives the list of states after the call. */
struct state *run_call(struct tracer *tracer, struct state *state, struct frame *frame,
                       const struct instruction *instruction);

/* paths.c: gives the list of states after the function, with its result in `result`. */
struct state *run_function(struct tracer *tracer, struct state *state, struct frame *frame,
                           const struct place *result);
bool is_exhausted(const struct tracer *tracer);

/* A loop goes on being unrolled while its rounds do something new. */
void note_event(struct tracer *tracer, struct state *state, const void *what, const void *with);

/* trace.c: what the root returns on one path. */
void note_exit(struct tracer *tracer, struct state *state, const struct instruction *instruction);

#endif
