#include "emulate/variables.h"

#include "emit/c_text.h"
#include "emulate/lower/lower.h"
#include "support/arena.h"

#include <kstub/emulated.h>

#include <inttypes.h>
#include <stdlib.h>

/* One walk of an initial value. */
struct filling {
    struct translation *translation;
    const struct ptx_symbol *variable;
    struct text bytes, stores;
    symbol_list *named;
};

/* NULL if it isn't NAME or generic(NAME), with an offset, of a function or a global. */
static const char *address_in(struct filling *filling, const struct ptx_operand *value)
{
    struct translation *translation = filling->translation;
    const struct ptx_operand *name = string_equal(value->name, "generic") ? value->second : value;
    if (!name || name->kind != OPERAND_NAME || name->second)
        return NULL;
    struct ptx_symbol *symbol = map_get(&translation->module.scope.names, name->name);
    if (!symbol || (!symbol->function && !symbol->type) ||
        (symbol->function ? !symbol->function->is_defined || symbol->function->is_kernel
                          : symbol->space == SPACE_SHARED || symbol->is_extern))
        return NULL;
    LIST_ADD(*filling->named, symbol);
    const char *base = symbol->function
                           ? routine_of(translation, symbol->function)->name
                           : string_format("to_[%s]", symbol_c_name(translation, symbol));
    return string_format("(uint64_t)(uintptr_t)%s + %" PRIu64 "U", base,
                         name->number + (name == value ? 0 : value->number));
}

static bool fill(struct filling *filling, const struct ptx_operand *value)
{
    const struct ptx_type *type = filling->variable->type;
    if (value->kind == OPERAND_LIST) {
        FOR_EACH (const struct ptx_operand, item, value->items)
            if (!fill(filling, item))
                return false;
        return true;
    }
    uint64_t bits = 0;
    /* 0xff00(x) is the second byte of an address. */
    bool is_byte = value->kind == OPERAND_INTEGER && value->second && value->number;
    if (is_byte || value->kind == OPERAND_NAME) {
        const char *address = address_in(filling, is_byte ? value->second : value);
        if (!address || type->bits != (is_byte ? 8 : 64))
            return false;
        text_add_format(&filling->stores,
                        "    KSTUB_PTX_CELL(b%u, (unsigned char *)to_[%s] + %zu) = (%s) >> %d;\n",
                        type->bits, symbol_c_name(filling->translation, filling->variable),
                        filling->bytes.size, address, is_byte ? __builtin_ctzll(value->number) : 0);
    } else if (!literal_bits(&bits, value, type)) {
        return false;
    }
    for (unsigned shift = 0; shift < type->bits; shift += 8)
        text_add_char(&filling->bytes, (char)(bits >> shift));
    return filling->bytes.size <= filling->variable->size;
}

bool variable_follow(struct translation *translation, const struct ptx_symbol *variable,
                     symbol_list *named)
{
    struct filling filling = {translation, variable, .named = named};
    return !variable->value || (variable->space != SPACE_SHARED && fill(&filling, variable->value));
}

static uint64_t place_shared(uint64_t *offsets, const struct ptx_symbol *variable, uint64_t end)
{
    uint64_t align = variable->align > KSTUB_SHARED_GAP ? variable->align : KSTUB_SHARED_GAP;
    offsets[variable->index] = align_up(end + KSTUB_SHARED_GAP, align);
    return offsets[variable->index] + variable->size;
}

static int by_offset(const void *a, const void *b, void *context)
{
    const uint64_t *offsets = context;
    uint64_t left = offsets[(*(const struct ptx_symbol *const *)a)->index];
    uint64_t right = offsets[(*(const struct ptx_symbol *const *)b)->index];
    return (left > right) - (left < right);
}

/* Whether to keep a variable that no kernel reaches. An address in its value would need more. */
static bool is_only_for_host(struct translation *translation, const struct ptx_symbol *variable)
{
    symbol_list named = {0};
    return map_get(&translation->global_symbols, variable->name) && variable->type &&
           !variable->is_extern && variable->space != SPACE_SHARED &&
           variable_follow(translation, variable, &named) && !named.count;
}

/* A shared variable has one offset in all kernels, so those that several reach come first. */
const uint64_t *variables_place(struct text *out, struct translation *translation,
                                struct reach *reaches, size_t count, symbol_list *globals)
{
    uint64_t *offsets = NEW_ARRAY(uint64_t, translation->module.symbol_count), common = 0;
    size_t *users = NEW_ARRAY(size_t, translation->module.symbol_count);
    for (const struct reach *reach = reaches; reach < reaches + count; reach++)
        FOR_EACH (struct ptx_symbol, variable, reach->variables)
            if (++users[variable->index] == 2 && variable->space == SPACE_SHARED)
                common = place_shared(offsets, variable, common);
    for (struct reach *reach = reaches; reach < reaches + count; reach++) {
        uint64_t end = 0;
        FOR_EACH (struct ptx_symbol, variable, reach->variables)
            end = offsets[variable->index] ? common : end;
        FOR_EACH (struct ptx_symbol, variable, reach->variables)
            if (users[variable->index] == 1 && variable->space == SPACE_SHARED)
                end = place_shared(offsets, variable, end);
        if (reach->variables.count)
            qsort_r(reach->variables.items, reach->variables.count, sizeof *reach->variables.items,
                    by_offset, offsets);
    }
    FOR_EACH (struct ptx_symbol, variable, translation->module.variables) {
        if (!users[variable->index] && !is_only_for_host(translation, variable))
            continue;
        bool is_shared = variable->space == SPACE_SHARED;
        text_add_format(out, "enum { %s = %" PRIu64 " }; /* %s */\n",
                        symbol_c_name(translation, variable),
                        is_shared ? offsets[variable->index] : globals->count, variable->name);
        if (!is_shared)
            LIST_ADD(*globals, variable);
    }
    return offsets;
}

void variables_write(struct text *out, struct translation *translation, const symbol_list *globals)
{
    text_add_format(out, "\nstatic const kstub_emulated_global %s_globals[] = {\n",
                    translation->prefix);
    FOR_EACH (struct ptx_symbol, global, *globals)
        text_add_format(out, "    {%" PRIu64 ", %" PRIu64 ", %s},\n", global->size, global->align,
                        c_string(map_get(&translation->global_symbols, global->name)));
    text_add_format(out, "};\n\nstatic void %s_initialise(void *const *to_)\n{\n",
                    translation->prefix);
    FOR_EACH (struct ptx_symbol, global, *globals) {
        struct filling filling = {translation, global, .named = &(symbol_list){0}};
        if (!global->value || !fill(&filling, global->value) || !filling.bytes.size)
            continue;
        text_add_format(out, "    __builtin_memcpy(to_[%s], %s, %zu);\n%s",
                        symbol_c_name(translation, global),
                        c_string_lines(filling.bytes.bytes, filling.bytes.size), filling.bytes.size,
                        text_string(&filling.stores));
    }
    text_add(out, "}\n");
}
