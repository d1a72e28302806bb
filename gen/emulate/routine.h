/* A PTX function on its way to C: a list of steps, and what they need. */
#ifndef EMULATE_ROUTINE_H
#define EMULATE_ROUTINE_H

#include "emulate/read/ptx.h"

/* Our headers call the host's maths by such names, with a signature: kstub_libm_fff_powf. */
#define LIBM_PREFIX "kstub_libm_"

enum step_wait {
    WAITS_NEVER,
    WAITS_IF_ABLE, /* the thread only gives others a turn */
    WAITS_IF_USED, /* the same, if its result is used */
    WAITS_ALWAYS,
};

/* One instruction. If it waits, `code` runs before the wait and `after` follows it. */
struct step {
    const struct ptx_instruction *instruction;
    const char *guard; /* a condition, or NULL */
    const char *code, *after;
    enum step_wait wait;
    bool ends; /* unless its guard is false, the next step doesn't follow */
    bool is_target;
    bool waits_first;      /* it reads its operands after the wait */
    bool needs_loop;       /* it waits only if it may be part of a spin */
    bool polls;            /* it would give a turn, if the routine could wait */
    bool is_plain_barrier; /* see KSTUB_PTX_SYNCS */
    LIST(struct step) targets;
    size_t index, site;

    struct routine *callee; /* for a direct call; `code` is then its array of parameters */
    symbol_list reads, writes, saves; /* registers; the last are kept while the thread waits */
};

struct routine {
    struct ptx_function *function;
    const char *name; /* in C */
    LIST(struct step) steps;
    symbol_list registers;
    symbol_list variables;        /* the module's, that it names */
    LIST(struct routine) callees; /* also those whose addresses it takes */

    /* Why it can't be translated, as it reads after "the emulator"; or NULL. */
    const char *problem;
    struct location problem_where;

    bool is_pinned;       /* it is recursive or its address is taken, so it can have no frame */
    enum step_wait waits; /* the most that any of its steps does */
    enum {
        ROUTINE_NEW,
        ROUTINE_OPEN,
        ROUTINE_DONE
    } state;
    const void *visitor; /* the last walk of the call graph to come by */
};

struct translation {
    struct ptx_module module;
    const char *prefix;
    LIST(struct routine) routines; /* in the order in which they were first named */
    struct map site_numbers;
    LIST(struct location) sites;
    struct map global_symbols; /* by a variable's name: the one by which the stubs ask for it */
};

/* The function's routine. A new one is added to the list, with no steps yet. */
struct routine *routine_of(struct translation *translation, struct ptx_function *function);

/* Keeps the first problem. */
PRINTF_LIKE(4)
void routine_refuse(const struct translation *translation, struct routine *routine,
                    const struct ptx_instruction *instruction, const char *format, ...);

/* The index of the instruction's source line, in the module's table of them. */
size_t site_of(struct translation *translation, const struct ptx_instruction *instruction);

/* A further index for that line, which no other instruction has. */
size_t site_apart(struct translation *translation, size_t site);

/* The C name of a register or of a function's own variable; or that of a module's variable's index
 * or offset. */
const char *symbol_c_name(const struct translation *translation, const struct ptx_symbol *symbol);
const char *register_c_type(const struct ptx_symbol *symbol);

/* The stages, in order. The second needs the `waits` of every callee. */
void routine_lower(struct translation *translation, struct routine *routine);
void routine_plan_waits(const struct translation *translation, struct routine *routine);
void routine_write(struct text *out, const struct translation *translation,
                   const struct routine *routine);

#endif
