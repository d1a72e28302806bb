/* Moves, addresses, and the instructions that reach memory. */
#include "emulate/lower/lower.h"
#include "support/arena.h"

#include <inttypes.h>

#define FENCE "at_->block.services->fence(at_->original); "
#define SCOPES " cta gpu sys "
#define CACHE_HINTS                                                                                \
    " weak nc ca cs lu wb wt L1::evict_normal L1::evict_unchanged L1::evict_first "                \
    "L1::evict_last L1::no_allocate L2::64B L2::128B L2::256B "

void lower_move(struct lowering *lowering)
{
    const struct ptx_type *type = need_type(lowering);
    const struct ptx_operand *to = operand_at(lowering, 0), *from = operand_at(lowering, 1);
    const struct ptx_operand *list = to->kind == OPERAND_LIST ? to : from;
    require_operands(lowering, 2);
    if (list->kind != OPERAND_LIST) {
        if (type->class == PTX_FLOAT)
            write_value(lowering, to, type, read_value(lowering, from, type));
        else
            write_bits(
                lowering, to, type,
                value_of_bits(read_bits(lowering, from, type), bits_type(type->bits), false));
        return;
    }
    size_t count = list->items.count;
    if (!require(lowering, (count == 2 || count == 4) && type->bits / count >= 8))
        return;
    const struct ptx_type *part = bits_type(type->bits / (unsigned)count);
    EMIT("uint64_t a_ = %s; ", list == to ? read_bits(lowering, from, type) : "0");
    for (size_t i = 0; i < count; i++) {
        if (list == to)
            write_value(lowering, item_at(lowering, list, i), part,
                        string_format("a_ >> %zu", i * part->bits));
        else
            EMIT("a_ |= (uint64_t)%s << %zu; ",
                 read_value(lowering, item_at(lowering, list, i), part), i * part->bits);
    }
    if (list == from)
        write_bits(lowering, to, type, "a_");
}

static const char *in_shared(const char *offset)
{
    return string_format("at_->block.shared + (int32_t)%s", offset);
}

/* Declares p_, which points to what [address] names. */
static void emit_pointer(struct lowering *lowering, const struct ptx_operand *address,
                         enum ptx_space space)
{
    const struct ptx_operand *base = item_at(lowering, address, 0);
    const struct ptx_symbol *symbol = symbol_in(lowering, base);
    require(lowering, address->kind == OPERAND_ADDRESS && address->items.count == 1);
    const char *pointer;
    if (space == SPACE_SHARED || (symbol && symbol->space == SPACE_SHARED))
        pointer = in_shared(read_bits(lowering, base, bits_type(32)));
    else if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->space != SPACE_REGISTER)
        pointer =
            string_format("%s + %" PRId64, pointer_to(lowering, symbol), (int64_t)base->number);
    else
        pointer =
            string_format(space == SPACE_GLOBAL ? "KSTUB_PTX_GLOBAL(%s)" : "(unsigned char *)%s",
                          read_bits(lowering, base, bits_type(64)));
    EMIT("unsigned char *p_ = %s; ", pointer);
}

/* A load or a store, of one value or a vector. */
struct transfer {
    const struct ptx_type *type, *cell;
    enum ptx_space space;
    size_t lanes;
    const char *order; /* NULL if it is plain */
};

static struct transfer take_transfer(struct lowering *lowering)
{
    const struct ptx_type *type = need_type(lowering);
    struct transfer transfer = {type, type->class == PTX_FLOAT ? type : bits_type(type->bits),
                                take_space(lowering), 1, NULL};
    const char *vector = take_one_of(lowering, " v2 v4 v8 ");
    transfer.lanes = vector ? (size_t)(vector[1] - '0') : 1;
    transfer.order = take_one_of(lowering, " volatile relaxed acquire release ");
    if (take_one_of(lowering, " cg cv "))
        turn_if_looping(lowering, WAITS_IF_ABLE);
    while (take_one_of(lowering, SCOPES CACHE_HINTS))
        continue;
    require(lowering, type->class != PTX_PREDICATE);
    require_operands(lowering, 2);
    /* A turn before each such access keeps a warp in step, as older code expects, and ends a spin.
     */
    if (transfer.order && transfer.space < SPACE_LOCAL) {
        lowering->step->wait = WAITS_IF_ABLE;
        lowering->step->waits_first = true;
        lowering->step->code = "";
    }
    if (string_is_among(transfer.order ? transfer.order : "", " acquire release "))
        EMIT(FENCE);
    return transfer;
}

static const struct ptx_operand *lane_of(struct lowering *lowering,
                                         const struct ptx_operand *operand,
                                         const struct transfer *transfer, size_t lane)
{
    if (operand->kind != OPERAND_LIST && require(lowering, transfer->lanes == 1))
        return operand;
    require(lowering, operand->items.count == transfer->lanes);
    return item_at(lowering, operand, lane);
}

static void emit_check(struct lowering *lowering, const struct transfer *transfer,
                       const char *access, const char *value)
{
    if (transfer->space != SPACE_PARAM)
        EMIT("KSTUB_PTX_CHECK(%zu, p_, %zu, KSTUB_TOUCH_%s%s%s, %s); ", lowering->step->site,
             transfer->lanes * transfer->type->bits / 8, access,
             transfer->order ? " | KSTUB_TOUCH_ATOMIC" : "",
             transfer->space == SPACE_SHARED ? " | KSTUB_TOUCH_SHARED" : "", value);
}

static const char *cell_at(const struct transfer *transfer, size_t lane)
{
    size_t offset = lane * transfer->type->bits / 8;
    return transfer->order
               ? string_format("(uint%u_t *)(p_ + %zu)", transfer->type->bits, offset)
               : string_format("KSTUB_PTX_CELL(%s, p_ + %zu)", transfer->cell->name, offset);
}

void lower_load(struct lowering *lowering)
{
    struct transfer transfer = take_transfer(lowering);
    emit_pointer(lowering, operand_at(lowering, 1), transfer.space);
    emit_check(lowering, &transfer, "READ", "NULL");
    for (size_t i = 0; i < transfer.lanes; i++) {
        const char *cell = cell_at(&transfer, i);
        if (transfer.order)
            cell = value_of_bits(string_format("__atomic_load_n(%s, __ATOMIC_ACQUIRE)", cell),
                                 transfer.cell, false);
        write_value(lowering, lane_of(lowering, operand_at(lowering, 0), &transfer, i),
                    transfer.type->class == PTX_SIGNED ? transfer.type : transfer.cell, cell);
    }
}

void lower_store(struct lowering *lowering)
{
    struct transfer transfer = take_transfer(lowering);
    const struct ptx_type *cell = transfer.order ? bits_type(transfer.type->bits) : transfer.cell;
    emit_pointer(lowering, operand_at(lowering, 0), transfer.space);
    string_list values = {0};
    for (size_t i = 0; i < transfer.lanes; i++)
        LIST_ADD(
            values,
            read_value(lowering, lane_of(lowering, operand_at(lowering, 1), &transfer, i), cell));
    emit_check(lowering, &transfer, "WRITE",
               string_format("(%s[]){%s}", cell->c_type, string_join(&values, ", ")));
    for (size_t i = 0; i < values.count; i++)
        EMIT(transfer.order ? "__atomic_store_n(%s, %s, __ATOMIC_RELEASE); " : "%s = %s; ",
             cell_at(&transfer, i), values.items[i]);
}

/* The new bits, from the old ones in o_ and the operand's in b_. */
static const char *atomic_result(struct lowering *lowering, const struct ptx_type *type,
                                 bool flushes)
{
    static const char *const formulas[][2] = {
        {"add", "o_ + b_"},
        {"and", "o_ & b_"},
        {"or", "o_ | b_"},
        {"xor", "o_ ^ b_"},
        {"exch", "b_"},
        {"cas", "o_ == b_ ? c_ : o_"},
        {"inc", "o_ >= b_ ? 0 : o_ + 1"},
        {"dec", "!o_ || o_ > b_ ? b_ : o_ - 1"},
        {"min", "($)o_ < ($)b_ ? o_ : b_"},
        {"max", "($)o_ > ($)b_ ? o_ : b_"},
    };
    if (!is_real(type)) {
        for (size_t i = 0; i < COUNT_OF(formulas); i++)
            if (take_word(lowering, formulas[i][0]))
                return string_replace(formulas[i][1], "$", type->c_type);
    }
    require(lowering, take_word(lowering, "add") &&
                          (type->class == PTX_FLOAT || take_word(lowering, "noftz")));
    const struct ptx_type *lane = lane_type(type);
    string_list lanes = {0};
    for (unsigned shift = 0; shift < type->bits; shift += lane->bits) {
        const char *sum =
            string_format("%s + %s", value_of_bits(string_format("o_ >> %u", shift), lane, flushes),
                          value_of_bits(string_format("b_ >> %u", shift), lane, flushes));
        LIST_ADD(lanes, string_format("(uint64_t)%s << %u", bits_of_value(sum, lane, NULL, flushes),
                                      shift));
    }
    return string_join(&lanes, " | ");
}

void lower_atomic(struct lowering *lowering)
{
    size_t first = string_equal(lowering->instruction->words.items[0], "atom");
    const struct ptx_type *type = need_type(lowering), *cell = bits_type(type->bits);
    struct transfer transfer = {type, cell, take_space(lowering), 1, "atomic"};
    bool compares = strings_have(&lowering->instruction->words, "cas");
    take_one_of(lowering, SCOPES);
    if (!take_word(lowering, "relaxed") && take_one_of(lowering, " acquire release acq_rel "))
        EMIT(FENCE);
    require_operands(lowering, first + 2 + compares);
    require(lowering, type->class != PTX_PREDICATE);

    emit_pointer(lowering, operand_at(lowering, first), transfer.space);
    emit_check(lowering, &transfer, "WRITE", "NULL");
    for (size_t i = 1; i <= 1U + compares; i++)
        EMIT("%s %c_ = %s; ", cell->c_type, (char)('a' + i),
             read_bits(lowering, operand_at(lowering, first + i), type));
    /* A sum of floats is flushed in global memory, but not in shared. */
    bool is_shared = transfer.space == SPACE_SHARED;
    const char *result =
        atomic_result(lowering, type, !is_shared && string_equal(type->name, "f32"));
    const char *place = cell_at(&transfer, 0);
    if (is_shared)
        EMIT("%s o_ = KSTUB_PTX_CELL(%s, p_); KSTUB_PTX_CELL(%s, p_) = %s; ", cell->c_type,
             cell->name, cell->name, result);
    else
        EMIT("%s o_ = __atomic_load_n(%s, __ATOMIC_RELAXED); while "
             "(!__atomic_compare_exchange_n(%s, "
             "&o_, %s, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) {} ",
             cell->c_type, place, place, result);
    if (first) {
        write_bits(lowering, operand_at(lowering, 0), type, "o_");
        turn_if_looping(lowering, WAITS_IF_USED);
    }
}

/* cvta, and isspacep. */
void lower_address(struct lowering *lowering)
{
    bool is_shared = take_space(lowering) == SPACE_SHARED;
    const struct ptx_operand *target = operand_at(lowering, 0);
    const char *address = read_as(lowering, 1, "u64");
    const char *offset = string_format("%s - (uintptr_t)at_->block.shared", address);
    require_operands(lowering, 2);
    if (string_equal(lowering->instruction->words.items[0], "isspacep")) {
        /* The other spaces can't be told apart. */
        require(lowering, is_shared);
        write_value(
            lowering, target, bits_type(1),
            string_format("%s < at_->block.dynamic_offset + at_->block.dynamic_bytes", offset));
        return;
    }
    bool is_inward = take_word(lowering, "to");
    require(lowering, take_word(lowering, "u64"));
    if (is_shared)
        address = is_inward ? offset : string_format("(uintptr_t)(%s)", in_shared(address));
    write_value(lowering, target, bits_type(64), address);
}

void lower_fence(struct lowering *lowering)
{
    take_one_of(lowering, " sc acq_rel ");
    need_one_of(lowering, " gl" SCOPES);
    turn_if_looping(lowering, WAITS_IF_ABLE);
    EMIT(FENCE);
}

/* tex.2d.v4.f32.f32 {r, g, b, a}, [texture, {x, y}] */
void lower_texture(struct lowering *lowering)
{
    bool has_rows = *need_one_of(lowering, " 1d 2d ") == '2';
    const struct ptx_type *type = need_type(lowering), *coordinate = need_type(lowering);
    const struct ptx_operand *lanes = operand_at(lowering, 0), *source = operand_at(lowering, 1);
    const struct ptx_operand *place = item_at(lowering, source, 1);
    require(lowering, take_word(lowering, "v4") && string_is_among(type->name, " u32 s32 f32 ") &&
                          string_is_among(coordinate->name, " s32 f32 ") &&
                          lanes->items.count == 4 && !lanes->second && source->items.count == 2);
    require_operands(lowering, 2);
    const char *x = read_value(
        lowering, place->kind == OPERAND_LIST ? item_at(lowering, place, 0) : place, coordinate);
    const char *y = has_rows ? read_value(lowering, item_at(lowering, place, 1), coordinate) : "0";
    EMIT("uint32_t a_[4]; KSTUB_PTX_SERVE(sample, %zu, %s, %s, %s, %d, a_); ", lowering->step->site,
         read_value(lowering, item_at(lowering, source, 0), bits_type(64)), x, y,
         is_integer(coordinate));
    for (size_t i = 0; i < 4; i++)
        write_bits(lowering, item_at(lowering, lanes, i), type, string_format("a_[%zu]", i));
}
