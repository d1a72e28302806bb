/* Claims about types, as C or C++ that compiles only if they hold. The text uses macros whose names
 * start with KSTUB_, which the language's file in preambles/ defines. */
#ifndef PROOF_CLAIMS_H
#define PROOF_CLAIMS_H

#include "model/module.h"

/* A zeroed one is empty. */
struct claims {
    struct text text;
    /* No constant expression can see where a bit-field lies, and for some packed structs nvcc's
     * code disagrees with its own sizeof. These statements, for a function that is optimised, leave
     * a call behind if a field lies elsewhere; `failures` declares the callees. */
    struct text checks, failures;
    struct location where; /* that the compiler will blame for the next claim */
    const char *file;      /* the last that #line named */
    struct map proved;     /* by address: the source_name under which a type was proved */
    struct map member_counts;
    size_t names;
    /* If set, each claim is added here as a condition, for the caller to test and not to assert.
     * There are then none about hidden members and shadowed bases, which no test can reach. */
    string_list *conditions;
};

/* Adds a line of text that the compiler will place at `claims->where`. */
PRINTF_LIKE(2) void claims_line(struct claims *claims, const char *format, ...);

/* Claims that the condition holds. `expected` completes "the stubs expect". */
void claims_add(struct claims *claims, bool is_hidden, const char *condition, const char *expected);

/* Declares a short name for a type's expression, where access allows that. */
struct source_name claims_name(struct claims *claims, struct source_name expression);

/* Claims that `actual`, the compiler's type, is what the stubs take it for, through all its fields.
 * `subject` reads like "parameter 'n' of kernel 'k'". */
void claims_add_type(struct claims *claims, const struct type *type, struct source_name actual,
                     const char *subject);
void claims_add_param(struct claims *claims, const struct param *param, struct source_name actual,
                      const char *subject);

/* Each word of the claims' text that a macro of the source could change, once. */
string_list claims_words(const char *text);

/* A literal for the value, which C and OpenCL C read as 64 bits wherever it needs them. */
const char *claims_number(int64_t value);

#endif
