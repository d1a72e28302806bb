/* What the files of this folder share. */
#ifndef AUDIT_READ_READER_H
#define AUDIT_READ_READER_H

#include "audit/program.h"
#include "calls/value.h"
#include "clang/cursors.h"
#include "clang/spelling.h"
#include "support/arena.h"

/* The function that is being read. */
struct body {
    struct function *function;
    CXCursor statement; /* the latest to begin */
    variable_list locals, scope;
    struct map labels, named; /* by name; the fields and globals that the function lists */
    LIST(struct label) all_labels;
    struct label *after_loop, *next_round;
    struct selection *selection; /* the innermost `switch` */
    bool has_varargs, returns_reference;
    unsigned depth;
};

struct reader {
    struct unit *unit;
    struct diagnostics *diagnostics;
    bool is_cxx;
    struct cursor_map variables, functions;
    struct map types, files, real_paths, drivers;
    LIST(struct unread) queue;
    size_t queue_head;
    struct variable *size_field; /* of the standard containers */
    struct body body;
};

/* A function, with what only the reader needs. */
struct callable {
    struct function function;
    CXCursor cursor;
    const char *library; /* the outermost namespace, if it is std or cl */
    const char *owner;   /* the class of a method, or "" */
};

/* declarations.c */
struct callable *callable_of(struct reader *reader, CXCursor function);
struct function *driver_function(struct reader *reader, const char *name);
struct variable *variable_of(struct reader *reader, CXCursor declaration);
struct variable *new_local(struct reader *reader, enum variable_kind kind, const char *name);
struct location location_of(struct reader *reader, CXCursor cursor, const char *name);
struct span span_of(struct reader *reader, CXCursor cursor, const char *name);
const char *library_of(CXCursor declaration);

/* types.c */
const struct host_type *host_type_of(struct reader *reader, CXType type);
enum host_role host_role_of(CXType type);
const struct pack *pack_of(struct reader *reader, CXCursor field);

/* Whether it is a struct whose fields are followed: no string, handle or smart pointer. */
bool type_is_aggregate(CXType type);

/* nodes.c: each makes nodes or instructions, and reads no cursor's children. */
extern const struct node unknown_node;
const struct node *integer_node(int64_t value);
const struct node *operation_node(enum operator_kind operation, const struct node *left,
                                  const struct node *right);
const struct node *variable_node(struct reader *reader, struct variable *variable);
const struct node *field_node(struct reader *reader, const struct node *record,
                              struct variable *field);
const struct node *element_node(const struct node *array, const struct node *index);
const struct node *pointee_node(const struct node *pointer, const struct node *index);
const struct node *typed_node(const struct node *place, CXType type);
const struct node *temporary_node(struct reader *reader);
const struct node *in_temporary(struct reader *reader, const struct node *value);
const struct node *as_place(struct reader *reader, const struct node *value);
const struct origin *origin_of(struct reader *reader, enum origin_form form, CXType type,
                               CXCursor cursor, const char *name);

/* The address of what `cursor` was read as, which is first stored if it is no place. */
const struct node *address_node(struct reader *reader, const struct node *place, CXCursor cursor);
const struct node *bare_address(const struct node *place);

struct instruction *emit(struct reader *reader, enum instruction_kind kind);
void emit_assign(struct reader *reader, const struct node *target, const struct node *value);
void emit_jump(struct reader *reader, const struct label *label);
void emit_branch(struct reader *reader, const struct node *value, const struct label *if_false,
                 const struct label *loop);
struct label *new_label(struct reader *reader);
void place_label(struct reader *reader, struct label *label);

/* expressions.c */
/* A place, if the expression is one. */
const struct node *read_expression(struct reader *reader, CXCursor cursor);

/* The same, but an array gives its address. */
const struct node *read_rvalue(struct reader *reader, CXCursor cursor);

/* The object of a method, as a place. */
const struct node *read_object(struct reader *reader, CXCursor object);

/* The integer that libclang makes of it, or else the unknown node. */
const struct node *constant_of(CXCursor cursor);

/* As bare_expression(), but faster, and it takes va_arg() for a cast too. */
CXCursor without_casts(CXCursor cursor);
bool descend(struct reader *reader, CXCursor cursor);

/* operators.c */
const struct node *read_unary(struct reader *reader, CXCursor cursor);
const struct node *read_binary(struct reader *reader, CXCursor cursor);

/* One of two values, which may be null cursors for 1 and 0. */
const struct node *read_choice(struct reader *reader, CXCursor cursor, CXCursor condition,
                               CXCursor if_true, CXCursor if_false);

/* Goes to the label if the condition is false. */
void read_condition(struct reader *reader, CXCursor cursor, const struct label *if_false,
                    const struct label *loop);

/* initialisers.c */
void read_initialiser(struct reader *reader, const struct node *place, CXType type, CXCursor value);
void read_variable(struct reader *reader, CXCursor declaration);

/* invocations.c */
const struct node *read_invocation(struct reader *reader, CXCursor call);
const struct node *read_va_arg(struct reader *reader, CXCursor list);

/* Reads a call of a constructor, which makes its object at `place`. */
void read_construction(struct reader *reader, const struct node *place, CXCursor call);
struct invocation *new_invocation(struct reader *reader, struct function *function, CXCursor call);
const struct node *allocated(struct reader *reader, CXCursor cursor);
void add_argument(struct invocation *invocation, const struct node *value);
const struct node *emit_call(struct reader *reader, struct invocation *invocation);

/* library.c */
struct library_call {
    struct callable *callee;
    CXCursor call, object; /* the object may be the null cursor */
    cursor_list arguments;
    const struct node *made; /* the place for a constructor's object */
};

/* In invocations.c. It finds the callee and the object, unless they are given. */
const struct node *read_direct(struct reader *reader, struct library_call *call);

/* What a call into C++'s library or OpenCL's bindings gives; NULL if it isn't modelled. */
const struct node *read_library_call(struct reader *reader, const struct library_call *call);

/* `names` has a space before and after each. */
bool is_call(const struct library_call *call, const char *names);
const struct node *argument_node(struct reader *reader, const struct library_call *call,
                                 size_t index);

/* The number of arguments, without those that take their defaults. */
size_t written_count(const struct library_call *call);

/* Stores the value, and gives the target. */
const struct node *assigned(struct reader *reader, const struct node *target,
                            const struct node *value);

/* bindings.c */
const struct node *read_binding(struct reader *reader, const struct library_call *call);

/* The handle that a cl::Kernel gets from the call's arguments. */
const struct node *create_kernel(struct reader *reader, const struct library_call *call);

/* statements.c */
void read_statement(struct reader *reader, CXCursor cursor);

#endif
