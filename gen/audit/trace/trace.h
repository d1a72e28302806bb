/* Follows each function path by path, to learn which kernel each launch means and what it is given.
 *
 * Callees come first. A launch belongs to the innermost function that settles both; until then it
 * is open, and that function is followed again from each of its callers. What is stored in a field,
 * a global or an array may be loaded anywhere, so it is looked up only once all have been traced.
 */
#ifndef AUDIT_TRACE_TRACE_H
#define AUDIT_TRACE_TRACE_H

#include "audit/trace/terms.h"

#define TOO_MANY_PATHS "its function has too many paths to follow"

enum given_kind {
    GIVEN_OBJECT,  /* the bytes at `origin`, or at an unknown place if that is NULL */
    GIVEN_NULL,    /* no address */
    GIVEN_POINTER, /* shared virtual memory */
    GIVEN_HOST,    /* as an object; it is a pointer to the host's memory */
    GIVEN_BLIND,   /* any arguments at all; `reason` says why */
};

enum {
    NO_SIZE = -1, /* none is stated */
    UNKNOWN_SIZE = -2,
};

/* The index of a blind given. */
enum {
    SET_ANYWHERE = -1,
    MAYBE_SET = -2, /* so it only matters if an argument seems to be missing */
};

/* One argument. */
struct given {
    size_t kind;
    const struct frame *site; /* the call that sets it, or else the launch */
    const struct value *handle;
    const struct origin *origin;
    int64_t index, size;
    size_t id;
    const char *holder; /* the variable or field through which the root names the handle; or NULL */
    const char *reason;
    bool is_open;
    bool is_listed, is_launched, is_abandoned; /* the last: on some path no launch follows */
    bool is_read;                              /* set by the judge: some kernel takes it */
    const struct identity *identity;           /* likewise */
    const void *user;                          /* likewise: the kernel whose list has it last */
};

typedef LIST(struct given) given_list;

/* What is at one index. With no choices it is missing. */
struct slot {
    given_list choices;
    bool is_optional; /* some of the paths that were merged lack it */
};

/* One path, or several alike, through a launch. */
struct observation {
    struct frame *site;
    const struct value *handle; /* NULL if there is no telling */
    const char *holder;
    enum language language;
    bool has_array; /* the arguments come with the launch, and none is left from earlier calls */
    struct slot *slots;
    size_t count;
    given_list others;  /* set on other handles, and not launched so far */
    const char *reason; /* why it can't be judged at all, or NULL */
    const char *doubt;  /* why there may be more arguments than these, or NULL */
    bool is_escape;     /* no launch, but a call that may be one */
};

typedef LIST(struct observation) observation_list;

struct flow {
    const struct place *place;
    const struct value *value;
    size_t id;
};

typedef LIST(struct flow) flow_list;

struct trace {
    struct terms terms;
    observation_list observations;
    given_list loose; /* set where no launch follows */
    LIST(const struct value) handles;
    flow_list flows;
    struct map flows_by_anchor;
    size_t visit;
};

/* `kernel_names` has a key for each kernel's symbol. */
void trace_program(struct trace *trace, const struct program *program,
                   const struct map *kernel_names);

/* One name that a handle may have been made for. */
struct sense {
    const char *pattern; /* a * stands for what isn't known */
    bool is_formatted;
    const struct value *handle;
};

struct meaning {
    LIST(struct sense) senses;
    const char *gap; /* why those may not be all, or NULL */
    bool is_guess; /* those are the kernels of other objects of its type, which it needn't be among
                    */
    bool may_be_any; /* even a handle that was made elsewhere in the program */
};

/* What a handle stands for. */
struct meaning meaning_of(struct trace *trace, const struct value *handle);

/* Sorts the flows for meaning_of(), and marks the variables that hold handles or their names. */
void flows_settle(struct trace *trace);

#endif
