/* The module's variables: where the shared ones lie, and what the others start as. */
#ifndef EMULATE_VARIABLES_H
#define EMULATE_VARIABLES_H

#include "emulate/routine.h"

/* What a kernel can reach, itself included. */
struct reach {
    LIST(struct routine) routines;
    symbol_list variables;
    const char *problem; /* as a routine's */
    struct location problem_where;
};

/* Adds the variables and the functions whose addresses are in a variable's initial value. Returns
 * false if the value can't be translated. */
bool variable_follow(struct translation *translation, const struct ptx_symbol *variable,
                     symbol_list *named);

/* Writes the constant for each variable that the kernels reach, or that has a stub. Sorts each
 * kernel's variables by offset, and returns the offsets by the symbols' indices. */
const uint64_t *variables_place(struct text *out, struct translation *translation,
                                struct reach *reaches, size_t count, symbol_list *globals);

/* Writes PREFIX_globals and PREFIX_initialise, for at least one global. */
void variables_write(struct text *out, struct translation *translation, const symbol_list *globals);

#endif
