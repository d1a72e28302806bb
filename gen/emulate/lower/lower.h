/* Turns one instruction into C. A word of the instruction that no one takes, or an operand of the
 * wrong kind, makes it unknown, so that nothing is translated in part. */
#ifndef EMULATE_LOWER_LOWER_H
#define EMULATE_LOWER_LOWER_H

#include "emulate/routine.h"

struct lowering {
    struct translation *translation;
    struct routine *routine;
    const struct ptx_instruction *instruction;
    struct step *step;
    struct map *named; /* the routine's registers, variables and callees so far */
    uint32_t taken;    /* a bit for each word */
    struct text *out;  /* the step's `code`, or later its `after` */
    bool has_failed;
};

#define EMIT(...) text_add_format(lowering->out, __VA_ARGS__)

/* words.c. Each takes the first word that fits and hasn't been taken. */
bool take_word(struct lowering *lowering, const char *word);
const char *take_one_of(struct lowering *lowering, const char *words); /* NULL if there is none */
const char *need_one_of(struct lowering *lowering, const char *words);
const struct ptx_type *need_type(struct lowering *lowering);
enum ptx_space take_space(struct lowering *lowering);
/* The name of a KSTUB_ROUND_ constant; NULL if there is no such word. */
const char *take_rounding(struct lowering *lowering);

/* Returns the condition, and fails the instruction unless it holds. */
bool require(struct lowering *lowering, bool condition);
bool require_operands(struct lowering *lowering, size_t count);
/* After a failure, these two give harmless stand-ins. */
const struct ptx_operand *operand_at(struct lowering *lowering, size_t index);
const struct ptx_operand *item_at(struct lowering *lowering, const struct ptx_operand *list,
                                  size_t index);

/* values.c. The bits of a number as a value of this type; false if it can't be one. */
bool literal_bits(uint64_t *bits, const struct ptx_operand *number, const struct ptx_type *type);

const struct ptx_type *bits_type(unsigned bits);
const struct ptx_type *lane_type(const struct ptx_type *type); /* itself, unless it is a pair */
bool is_integer(const struct ptx_type *type);
bool is_real(const struct ptx_type *type);

/* What the operand names, noted as something that the routine uses; NULL if it names nothing. */
struct ptx_symbol *symbol_in(struct lowering *lowering, const struct ptx_operand *operand);

/* Between a value of the type's `c_type`, and its bits. `rounding` may be NULL for the nearest. */
const char *value_of_bits(const char *bits, const struct ptx_type *type, bool flushes);
const char *bits_of_value(const char *value, const struct ptx_type *type, const char *rounding,
                          bool flushes);

/* Expressions for an operand. */
const char *read_bits(struct lowering *lowering, const struct ptx_operand *operand,
                      const struct ptx_type *type);
const char *read_value(struct lowering *lowering, const struct ptx_operand *operand,
                       const struct ptx_type *type);
const char *read_as(struct lowering *lowering, size_t index, const char *type);

/* Each emits an assignment. A signed value is extended if the register is wider. */
void write_bits(struct lowering *lowering, const struct ptx_operand *operand,
                const struct ptx_type *type, const char *bits);
void write_value(struct lowering *lowering, const struct ptx_operand *operand,
                 const struct ptx_type *type, const char *value);

/* The register that holds the carry flag, which the step then reads and writes. */
const char *carry_flag(struct lowering *lowering);

/* An `unsigned char *` for a variable that isn't shared. */
const char *pointer_to(struct lowering *lowering, const struct ptx_symbol *variable);

/* The families of instructions. The first returns false if its table lacks the opcode. */
bool lower_arithmetic(struct lowering *lowering);
typedef void lower_function(struct lowering *lowering);
lower_function lower_convert, lower_compare;                                     /* convert.c */
lower_function lower_move, lower_load, lower_store, lower_atomic, lower_address; /* memory.c */
lower_function lower_fence, lower_texture;
lower_function lower_branch, lower_call, lower_end;      /* control.c */
lower_function lower_barrier, lower_shuffle, lower_vote; /* threads.c */
lower_function lower_match, lower_reduce, lower_active_mask, lower_sleep;

/* threads.c. Gives other threads a turn after the step, if it may be part of a spin. */
void turn_if_looping(struct lowering *lowering, enum step_wait wait);

/* Ends the step's `code` with a wait of the kind KSTUB_WAIT_`kind`. */
void emit_wait(struct lowering *lowering, const char *kind, const char *members, const char *value);

#endif
