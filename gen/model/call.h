/* The uses of some functions in one caller, free of libclang. */
#ifndef MODEL_CALL_H
#define MODEL_CALL_H

#include "support/diagnostic.h"

enum value_class {
    VALUE_UNKNOWN, /* clang couldn't tell, or only the compiler's own conversions can */
    VALUE_INTEGER, /* enums too */
    VALUE_BOOL,
    VALUE_FLOAT,
    VALUE_NULL,
    VALUE_POINTER, /* arrays too */
    VALUE_RECORD,
    VALUE_OTHER,
};

struct call_type {
    enum value_class class;
    const char *spelling;  /* as declared: "size_t" */
    const char *canonical; /* "unsigned long" */
    unsigned bits;         /* of a number */
    bool is_signed;
    bool is_enum;

    /* Of the record, the record pointed to, or the enum; also of the enum that an enumerator
     * belongs to, though C gives it the type int. Equal identities mean one type. */
    const char *identity;
    const char *tag;
    bool is_handle; /* the record is declared by the runtime or a generated header */
    bool points_to_const, points_to_void;

    /* Of a union that its array `s` fills, as in OpenCL's vectors; else NULL and 0. */
    const struct call_type *lane;
    size_t lane_count;

    /* The typedefs that the type goes through, which alone tell a mirrored enum from an integer.
     * Templates and typeof can hide some. */
    string_list aliases;
    bool hides_aliases;
};

/* An expression before any implicit conversion. */
struct call_value {
    struct call_type type;
    unsigned width; /* the bits that can be in use: fewer than the type's in a bit-field */
    bool is_constant;
    bool is_negative;       /* an integer constant */
    uint64_t magnitude;     /* likewise */
    double real;            /* a floating constant */
    const char *enumerator; /* its name, if it is one */
    bool is_zero_literal, is_character;
    bool is_truth; /* an int that C++ would make a bool: a comparison, `!`, `true` */

    /* The operands whose values make up this one, if it is a conditional or its type comes from
     * integer promotion. `selects` holds if the result has no bit that they all lack. */
    LIST(struct call_value) operands;
    bool selects;

    /* Of a binary operation on integers, other than a comparison; else NULL. */
    const char *operation;
    struct call_value *left, *right;
};

struct call_argument {
    struct call_value *value;
    const char *name; /* of the variable or field that it is, or points to; or NULL */
    struct location where;
    struct location narrow_product; /* see find_narrow_product() */
};

/* A parameter of a function that is called, as its header declares it. */
struct declared_param {
    const char *name;
    struct call_type type;
};

struct declaration {
    struct location where;
    LIST(struct declared_param) params;
};

/* One word after `kstub-allow:`. */
struct allowance {
    const char *rule;
    struct location where;
};

typedef LIST(struct allowance) allowance_list;

enum call_form {
    CALL_PLAIN,
    CALL_ADDRESS,  /* no call, but some other use of the function's name */
    CALL_TEMPLATE, /* in a template's function, where each instance has a call of its own */
    CALL_HIDDEN,   /* where libclang doesn't show the arguments, or a template's instances */
};

struct call {
    enum call_form form;
    const char *name;
    const struct declaration *declaration; /* NULL if the header wasn't included */
    struct location where;
    struct location spelled; /* inside a macro's definition; else zero */
    unsigned first_line, last_line;
    const char *instance; /* the instance of a template that the call is in, or NULL */
    bool is_converted;    /* C++ found a conversion for every argument */
    LIST(struct call_argument) arguments;
    allowance_list allowances;
};

typedef LIST(struct call) call_list;

struct caller {
    const char *path;
    call_list calls;
    allowance_list allowances; /* of every file that has a call */
    struct diagnostics errors; /* clang's; those at a wrong call say less than ours will */
    string_list dependencies;
};

#endif
