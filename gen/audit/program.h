/* The callers' code, free of libclang: each function is a list of simple instructions, whose
 * expressions have no side effects. */
#ifndef AUDIT_PROGRAM_H
#define AUDIT_PROGRAM_H

#include "model/call.h"
#include "support/map.h"

/* What a type is to a driver. */
enum host_role {
    HOST_PLAIN,
    HOST_KERNEL, /* cl_kernel, CUfunction, cl::Kernel */
    HOST_BUFFER, /* cl_mem, cl::Buffer, cl::Image2D */
    HOST_SAMPLER,
    HOST_DEVICE_ADDRESS, /* CUdeviceptr */
    HOST_LOCAL_SPACE,    /* what cl::Local() returns */
    HOST_FOREIGN, /* a container, or another of OpenCL's objects: nothing that a kernel takes */
};

struct host_field {
    const char *name; /* "" for an anonymous member */
    size_t offset;
    const struct host_type *type;
    bool is_bit_field;
    struct location where;
};

struct host_type {
    struct call_type named;
    enum host_role role;
    size_t size;                     /* 0 if it is incomplete */
    const struct host_type *element; /* of an array or a vector */
    LIST(struct host_field) fields;
    bool points_to_anything; /* to bytes or to an incomplete type, so it may be a handle */
    bool is_opaque;          /* a record whose fields aren't known */
};

/* Some lines of a file, on which a comment may allow a finding. */
struct span {
    struct location where;
    unsigned first_line, last_line;
};

/* The kernels that a NAME_args_k was generated for. */
struct pack {
    const char *type;
    string_list names; /* of their stubs, and their symbols */
};

enum origin_form {
    ORIGIN_OBJECT,  /* the address of an object of that type */
    ORIGIN_ARRAY,   /* the start of an array of that type */
    ORIGIN_POINTER, /* a pointer to any number of objects of that type */
    ORIGIN_VALUE,   /* no address, but a value of that type that was cast to one */
    ORIGIN_TEXT,    /* a string; it has no type */
};

/* Where a pointer was made. It goes along with the pointer, whose type may become void *. */
struct origin {
    enum origin_form form;
    const struct host_type *type;
    const char *name; /* of the variable or field, or NULL */
    bool is_field;
    struct span span;
    const struct function *function;
    const struct origin *inner; /* for an argument: where its parameter's address is taken */
    const struct pack *pack;    /* if it is the `addresses` of a NAME_args_k */
};

enum variable_kind {
    VARIABLE_LOCAL,
    VARIABLE_PARAMETER,
    VARIABLE_GLOBAL, /* static locals too */
    VARIABLE_FIELD,
};

struct variable {
    enum variable_kind kind;
    const char *name; /* NULL for a temporary */
    bool is_reference, is_const, is_kernel;
    bool is_captured, is_changed_by_lambda;
    bool is_assigned, is_escaped; /* the program stores to it; takes its address */

    /* Of a local or a parameter. */
    struct function *owner;
    size_t position;    /* among the parameters */
    size_t first, last; /* the instructions between which it may be in use */

    /* Of a global or a field. */
    const char *key; /* the same in every caller that means this one; or NULL */
    bool is_defined;
    struct function *initialiser;

    /* Set by program_link(). */
    struct variable *same;   /* the one that stands for it, which may be itself */
    struct function *target; /* the function that is stored in it */
    bool has_several_targets;

    /* Set by the trace. */
    bool is_holder;   /* it holds kernels' handles or names */
    bool is_generic;  /* a field of a type that wraps any kernel */
    bool is_registry; /* a table of handles whose indexes the program uses as handles */
    size_t handle_count;
};

enum operator_kind {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_EQUAL,
    OPERATOR_LESS,
    OPERATOR_JOIN,    /* two strings */
    OPERATOR_OR_ZERO, /* the left operand, or 0 if nothing has been stored there */
};

enum node_kind {
    NODE_UNKNOWN,
    NODE_INTEGER,
    NODE_STRING,
    NODE_FUNCTION,
    NODE_OPERATION,
    NODE_ADDRESS, /* of `left` */
    NODE_ERASE,   /* `left`, cast to void * */
    /* The rest are places. */
    NODE_VARIABLE,
    NODE_FIELD,   /* of the place `left` */
    NODE_ELEMENT, /* `right` of the array `left`, or from the pointer `left` */
};

struct node {
    enum node_kind kind;
    bool is_array, is_record; /* a container counts as a record, but is indexed as an array */
    bool is_indexed;          /* of an element: `left` is a place, and no pointer */
    union {
        int64_t integer;
        const char *string;
        struct function *function;
        struct variable *variable;
        enum operator_kind operation;
    };
    const struct node *left, *right;
    const struct origin *origin; /* of an address, an erasure or a string; or NULL */
};

struct argument {
    const struct node *value; /* an address, if the parameter is a reference */
    struct location where;
    bool is_kernel, is_read_only; /* by its type, and by its parameter's */
};

struct invocation {
    struct function *function; /* NULL for a call through a pointer */
    const struct node *pointer;
    const char *name;                /* of the function, or of the pointer's variable or field */
    const char *signature;           /* the pointer's canonical type */
    LIST(struct argument) arguments; /* a method's object comes first */
    struct span span;
    const struct wrapper *wrapper; /* set by program_link() */
};

enum instruction_kind {
    INSTRUCTION_ASSIGN, /* target = value */
    INSTRUCTION_CALL,   /* target = invocation; the target may be NULL */
    INSTRUCTION_BRANCH, /* to the label if the value is false */
    INSTRUCTION_JUMP,
    INSTRUCTION_RETURN, /* the value may be NULL */
    INSTRUCTION_STOP,
};

struct label {
    size_t index;
};

struct instruction {
    enum instruction_kind kind;
    bool is_join; /* a label leads here */
    const struct node *target, *value;
    const struct label *label;
    const struct label *loop; /* of a branch in a loop's condition: where the loop starts */
    struct invocation *invocation;
};

typedef LIST(struct variable) variable_list;

struct function {
    const char *name;
    const char *key; /* as a variable's */
    bool is_system, never_returns, has_body;
    bool is_overridden;
    bool is_instance; /* of a template */
    bool
        returns_lead; /* its result may be, or lead to, a kernel, a name or an array of arguments */
    variable_list params;    /* a method's `this` comes first */
    struct variable *extras; /* the array of a variadic function's other arguments */
    LIST(struct instruction) code;
    variable_list shared; /* the fields and globals that it names */
    string_list strings;  /* its literals that could be a kernel's name */

    /* Set by program_link(). */
    struct function *same;
    const struct wrapper *wrapper;

    /* Set by the trace. */
    bool needs_context; /* what it does to kernels depends on its caller, or matters to that */
    bool has_open_launch, is_too_large;
    bool is_helper; /* it does nothing to kernels, but may pick a name or fill in a table */
    bool has_callers, is_ordered, is_active;
    struct stop *stops;
};

typedef LIST(struct function) function_list;

/* One caller, as one command compiles it. */
struct unit {
    function_list functions;
    variable_list variables;  /* globals and fields */
    string_list kernel_texts; /* string literals that hold a kernel's source */
};

struct program {
    LIST(struct unit) units;
    function_list functions; /* those with bodies */
    bool is_partial;         /* a caller couldn't be read */
    bool registers_memory;   /* so a host address may be good on the device */
};

/* The name of the variable or field that the node is, or points to; or NULL. */
const char *node_name(const struct node *node);

static inline bool node_is_place(const struct node *node)
{
    return node->kind >= NODE_VARIABLE;
}

struct config;

/* Joins what the units have in common, and settles what each call calls. */
void program_link(struct program *program, const struct config *config,
                  struct diagnostics *diagnostics);

#endif
