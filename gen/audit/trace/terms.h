/* The places and values of a trace. Equal ones are one object, so they compare by address. In each
 * struct the members before `id` say which it is. */
#ifndef AUDIT_TRACE_TERMS_H
#define AUDIT_TRACE_TERMS_H

#include "audit/program.h"
#include "audit/wrappers.h"

/* Stands for any text that was put together from what can't be in a name. */
#define NO_NAME " "

/* A value, with where it was made if it is a pointer. */
struct held {
    const struct value *value;
    const struct origin *origin;
};

/* A chain of calls from the function that is being traced, which is its root. */
struct frame {
    struct frame *parent;
    const struct invocation *invocation; /* NULL at the root */
    struct function *function;           /* NULL for a call that isn't followed */
    size_t id;
    struct held *arguments; /* of the latest call */
    bool was_reached;
    bool has_launched; /* of a setter: a launch follows on some path */
    bool is_open,
        is_settled; /* of a launch: it depends on the root's caller; it has been recorded */
};

enum place_kind {
    PLACE_VARIABLE,
    PLACE_POINTEE,   /* all that `value` points into */
    PLACE_ARGUMENTS, /* those that are set on the handle `value` */
    PLACE_FACT,      /* what is known of `value` */
    PLACE_FIELD,     /* `variable` of `parent` */
    PLACE_ELEMENT,   /* `value` of `parent` */
};

struct place {
    size_t kind;
    const struct place *parent;
    struct variable *variable;
    const struct value *value;
    const struct frame *frame; /* of a local; NULL if no function that is running owns it */
    size_t id;
    const struct place *root;
    bool is_rooted;              /* see struct value */
    const struct origin *origin; /* of a parameter: the argument that it was given */
    bool is_initialised;         /* of a global */
};

enum value_kind {
    TERM_INTEGER,
    TERM_STRING, /* `number` is 1 if it was put together on one of several paths */
    TERM_FUNCTION,
    TERM_ADDRESS,   /* of `place` */
    TERM_CONTENT,   /* whatever was in `place` before the trace */
    TERM_OPERATION, /* `number` on `left` and `right` */
    TERM_HANDLE,    /* for the name `left`, in the language `number`, made by the frame `entity` */
    TERM_GIVEN,     /* an argument that is set on a handle */
    TERM_CHOICE,    /* one of two arguments, or pointers to them; `number` counts those in all */
    TERM_FRESH,     /* unlike any other; `number` is an enum freshness */
};

enum freshness {
    FRESH_UNKNOWN,
    FRESH_ALLOCATION, /* host memory */
    FRESH_CROWDED,    /* it stands for the values of too many paths */
    FRESH_NONZERO,    /* only as a fact */
    FRESH_PACKED,     /* an iterator over a NAME_args_k, or one of its arguments */
};

struct value {
    size_t kind;
    int64_t number;
    const struct value *left, *right;
    const struct place *place;
    const void *entity; /* a string, a function, a frame, a given; a fresh result's invocation */
    const struct origin *left_origin, *right_origin;
    size_t id;
    bool is_rooted;           /* it comes from the root's parameters, or what they point to */
    const struct place *home; /* where a fresh pointer was first kept */
    const struct place *fact;
    size_t visit;
};

/* A zeroed one is empty. */
struct interned {
    void **items;
    size_t count, capacity;
};

struct terms {
    struct interned frames, places, values;
    struct map strings;
    size_t fresh_count;
};

static inline uint64_t hash_with(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

/* The item whose first `key_size` bytes, a multiple of 8, equal those of `wanted`; or a new copy of
 * `wanted`, in which a size_t after those bytes numbers it. */
void *intern(struct interned *table, const void *wanted, size_t key_size, size_t size,
             bool *is_new);

#define INTERN(table, type, is_new, ...)                                                           \
    ((type *)intern(table, (__VA_ARGS__), offsetof(type, id), sizeof(type), is_new))

struct frame *frame_of(struct terms *terms, struct frame *parent,
                       const struct invocation *invocation, struct function *function);

/* The frame of the root's own call that leads to this one. */
const struct frame *outermost_call(const struct frame *frame);

const struct place *place_of(struct terms *terms, struct place wanted);
const struct place *element_of(struct terms *terms, const struct place *array,
                               const struct value *index);
const struct place *place_at(struct terms *terms, const struct value *pointer,
                             const struct value *index);
const struct place *pointee_of(struct terms *terms, const struct value *pointer);

/* The part of `to` that `place` is of `from`. */
const struct place *rebased(struct terms *terms, const struct place *place,
                            const struct place *from, const struct place *to);
bool place_is_within(const struct place *place, const struct place *whole);
bool place_is_local(const struct place *place);

/* The place that holds this one, or holds the pointer to it; or NULL. */
const struct place *place_above(const struct place *place);

/* The nearest field or variable, going up from the place; or NULL. */
struct variable *anchor_of(const struct place *place);

const struct value *value_of(struct terms *terms, struct value wanted);
const struct value *integer_value(struct terms *terms, int64_t number);
const struct value *string_value(struct terms *terms, const char *text, bool is_formatted);
const struct value *content_value(struct terms *terms, const struct place *place);
struct value *fresh_value(struct terms *terms, enum freshness freshness, bool is_rooted);

static inline struct value *unknown_value(struct terms *terms)
{
    return fresh_value(terms, FRESH_UNKNOWN, false);
}

static inline bool value_is_fresh(const struct value *value, enum freshness freshness)
{
    return value->kind == TERM_FRESH && value->number == freshness;
}

/* The anchor of the place whose content it is, or NULL. */
static inline struct variable *loaded_from(const struct value *value)
{
    return value->kind == TERM_CONTENT ? anchor_of(value->place) : NULL;
}

/* False for a string that has what no symbol does. */
bool may_be_in_name(const struct value *value);

/* Whether it is an integer or a string. */
bool value_is_constant(const struct value *value);

/* Whether it is one of the root's parameters, or an element that one points to. */
bool value_is_parameter(const struct value *value);

#endif
