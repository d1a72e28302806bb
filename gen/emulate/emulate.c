/* Finds what each kernel reaches, and writes the module: its functions, and then its tables. */
#include "emulate/emulate.h"

#include "emit/c_text.h"
#include "emulate/variables.h"
#include "image/ptx_lexer.h"
#include "support/arena.h"
#include "support/input_limits.h"

#include <inttypes.h>

/* A variable that our headers define under KSTUB_EMULATING. */
#define MARKER " kstub_emulating"

enum {
    MOST_STATIC_SHARED = 48 << 10,
    MOST_LOCAL = 512 << 10
};

typedef LIST(struct routine) routine_list;

bool emulate_accepts(const char *path, const char *text, struct diagnostics *diagnostics)
{
    const char *version = strstr(text, ".version"), *maker = strstr(text, "LLVM NVPTX");
    const char *problem = NULL;
    if (!version)
        problem = "this isn't PTX";
    else if (!maker || maker > version)
        problem = "this PTX wasn't made by clang, and the emulator takes no other, nvcc's included";
    else if (!strstr(version, MARKER))
        problem = "this PTX wasn't made with kstubgen's CUDA headers and -DKSTUB_EMULATING";
    if (problem)
        report(diagnostics, RULE_FOREIGN_PTX, (struct location){.file = path}, "%s", problem);
    return !problem;
}

const char *emulate_find_supplied(const char *text)
{
    if (!strstr(text, MARKER))
        return NULL;
    for (struct ptx_lexer lexer = ptx_start(text); *lexer.token; ptx_advance(&lexer)) {
        if (ptx_sees_prefix(&lexer, "kstub_grid_"))
            return "this_grid";
        if (ptx_sees_prefix(&lexer, LIBM_PREFIX))
            return strrchr(string_copy_bytes(lexer.token, lexer.length), '_') + 1;
    }
    return NULL;
}

static void add_routine(struct reach *reach, struct routine *routine)
{
    if (routine->visitor != reach)
        LIST_ADD(reach->routines, routine);
    routine->visitor = reach;
}

static void add_variables(struct translation *translation, struct reach *reach, struct map *seen,
                          const symbol_list *variables)
{
    symbol_list named = {0};
    LIST_ADD_ALL(named, *variables);
    for (size_t i = 0; i < named.count; i++) {
        struct ptx_symbol *symbol = named.items[i];
        if (map_add(seen, address_key(symbol), symbol))
            continue;
        if (symbol->function) {
            symbol->function->routine->is_pinned = true;
            add_routine(reach, symbol->function->routine);
            continue;
        }
        LIST_ADD(reach->variables, symbol);
        if (!variable_follow(translation, symbol, &named))
            reach->problem = string_format("can't give '%s' its initial value", symbol->name);
    }
}

static void find_reach(struct translation *translation, struct reach *reach, struct routine *kernel)
{
    struct map seen = {0};
    reach->problem_where.file = translation->module.path;
    add_routine(reach, kernel);
    for (size_t i = 0; i < reach->routines.count; i++) {
        struct routine *routine = reach->routines.items[i];
        if (!routine->steps.count)
            routine_lower(translation, routine);
        FOR_EACH (struct routine, callee, routine->callees)
            add_routine(reach, callee);
        add_variables(translation, reach, &seen, &routine->variables);
    }
}

/* Callees come first, since a frame holds theirs. Pinning breaks each cycle. */
static void plan_routine(struct translation *translation, struct routine *routine,
                         routine_list *order, size_t depth)
{
    routine->is_pinned |= routine->state == ROUTINE_OPEN;
    if (routine->state != ROUTINE_NEW)
        return;
    routine->state = ROUTINE_OPEN;
    FOR_EACH (struct step, step, routine->steps) {
        if (step->callee && depth < MAX_CALL_DEPTH)
            plan_routine(translation, step->callee, order, depth + 1);
        else if (step->callee)
            routine_refuse(translation, routine, step->instruction,
                           "can't follow calls more than %d deep", MAX_CALL_DEPTH);
    }
    routine_plan_waits(translation, routine);
    routine->state = ROUTINE_DONE;
    LIST_ADD(*order, routine);
}

static uint64_t bytes_in(const symbol_list *variables, enum ptx_space space)
{
    uint64_t bytes = 0;
    FOR_EACH (struct ptx_symbol, variable, *variables)
        if (variable->space == space)
            bytes = align_up(bytes, variable->align) + variable->size;
    return bytes;
}

/* A kernel with a problem keeps nothing of what it reaches. */
static void settle_problem(struct reach *reach, const char *name, struct diagnostics *diagnostics)
{
    if (bytes_in(&reach->variables, SPACE_SHARED) > MOST_STATIC_SHARED)
        reach->problem = "has 48 KiB of static shared memory, as a GPU does";
    FOR_EACH (struct routine, routine, reach->routines) {
        if (bytes_in(&routine->function->storage, SPACE_LOCAL) > MOST_LOCAL)
            reach->problem = "has 512 KiB of local memory, as a GPU does";
        if (routine->problem && !reach->problem) {
            reach->problem = routine->problem;
            reach->problem_where = routine->problem_where;
        }
    }
    if (!reach->problem)
        return;
    report(diagnostics, RULE_UNEMULATED_KERNEL, reach->problem_where,
           "kernel '%s' won't launch on the emulator, which %s", name, reach->problem);
    reach->routines.count = 1;
    reach->variables = (symbol_list){0};
}

static void write_routines(struct text *out, const struct translation *translation,
                           const routine_list *order, const struct reach *reaches, size_t count)
{
    for (const struct reach *reach = reaches; reach < reaches + count; reach++)
        for (size_t i = 0; !reach->problem && i < reach->routines.count; i++)
            reach->routines.items[i]->visitor = order;
    FOR_EACH (struct routine, routine, *order)
        if (routine->visitor == order && !routine->function->is_kernel)
            text_add_format(out, "static kstub_ptx_function %s;\n", routine->name);
    FOR_EACH (struct routine, routine, *order)
        if (routine->visitor == order)
            routine_write(out, translation, routine);
}

static void write_kernel_row(struct text *out, const char *symbol, const struct reach *reach,
                             const uint64_t *offsets)
{
    const struct routine *kernel = reach->routines.items[0];
    const struct ptx_function *function = kernel->function;
    text_add_format(out, "    {.symbol = %s,\n     .param_sizes = (const uint32_t[]){",
                    c_string(symbol));
    FOR_EACH (struct ptx_symbol, param, function->params)
        text_add_format(out, "%" PRIu64 ", ", param->size);
    text_add_format(out, "0},\n     .param_count = %zu,\n     .max_threads = %" PRIu32 ",\n",
                    function->params.count, (uint32_t)function->max_threads);
    if (reach->problem) {
        struct location where = reach->problem_where;
        const char *line = where.line ? string_format(":%u", where.line) : "";
        text_add_format(
            out, "     .unsupported = %s},\n",
            c_string(string_format("%s%s: the emulator %s", where.file, line, reach->problem)));
        return;
    }
    if (kernel->waits)
        text_add_format(out,
                        "     .frame_size = sizeof(struct %s_frame),\n"
                        "     .frame_align = _Alignof(struct %s_frame),\n",
                        kernel->name, kernel->name);
    size_t count = 0;
    FOR_EACH (struct ptx_symbol, variable, reach->variables)
        if (variable->space == SPACE_SHARED)
            text_add_format(out, "%s{%" PRIu64 ", %" PRIu64 "}",
                            count++ ? ", " : "     .shareds = (const kstub_emulated_shared[]){",
                            offsets[variable->index], variable->size);
    if (count)
        text_add_format(out, "},\n     .shared_count = %zu,\n     .shared_bytes = %" PRIu64 ",\n",
                        count, bytes_in(&reach->variables, SPACE_SHARED));
    text_add_format(out, "     .run = %s_run},\n", kernel->name);
}

static void write_tables(struct text *out, struct translation *translation, const char *kernels,
                         size_t kernel_count, const symbol_list *globals)
{
    const char *name = translation->prefix;
    if (globals->count)
        variables_write(out, translation, globals);
    if (kernel_count) {
        text_add_format(out, "\nstatic const kstub_emulated_site %s_sites[] = {\n", name);
        FOR_EACH (struct location, site, translation->sites)
            text_add_format(out, "    {%s, %u},\n", c_string(site->file), site->line);
        text_add_format(out, "};\n\nstatic const kstub_emulated_kernel %s_kernels[] = {\n%s};\n",
                        name, kernels);
    }
    text_add_format(out, "\nstatic const kstub_emulated_module %s = {\n", name);
    if (kernel_count)
        text_add_format(out, "    .kernels = %s_kernels,\n    .sites = %s_sites,\n", name, name);
    if (globals->count)
        text_add_format(out, "    .globals = %s_globals,\n    .initialise = %s_initialise,\n", name,
                        name);
    text_add_format(out, "    .kernel_count = %zu,\n    .global_count = %zu};\n", kernel_count,
                    globals->count);
}

const char *emulate_translate(const struct emulation *emulation, struct diagnostics *diagnostics)
{
    struct translation *translation = NEW_WITH(struct translation, .prefix = emulation->name);
    if (!ptx_read_module(&translation->module, emulation->path, emulation->text, diagnostics))
        return NULL;
    FOR_EACH (struct emulated_global, global, emulation->globals)
        map_put(&translation->global_symbols, global->entry, global->symbol);
    LIST(struct emulated_kernel) kernels = {0};
    FOR_EACH (struct emulated_kernel, kernel, emulation->kernels)
        if (!kernel->may_be_absent || map_get(&translation->module.scope.names, kernel->entry))
            LIST_ADD(kernels, kernel);
    size_t count = kernels.count;
    struct reach *reaches = NEW_ARRAY(struct reach, count);
    for (size_t i = 0; i < count; i++) {
        const char *entry = kernels.items[i]->entry;
        const struct ptx_symbol *symbol = map_get(&translation->module.scope.names, entry);
        if (!symbol || !symbol->function || !symbol->function->is_kernel) {
            report(diagnostics, RULE_IMAGE_MISMATCH, (struct location){.file = emulation->path},
                   "this PTX has no kernel '%s'", entry);
            return NULL;
        }
        find_reach(translation, &reaches[i], routine_of(translation, symbol->function));
    }
    routine_list order = {0};
    FOR_EACH (struct routine, routine, translation->routines)
        if (routine->steps.count)
            plan_routine(translation, routine, &order, 0);
    for (size_t i = 0; i < count; i++)
        settle_problem(&reaches[i], kernels.items[i]->name, diagnostics);

    struct text out = {0}, rows = {0};
    symbol_list globals = {0};
    const uint64_t *offsets = variables_place(&out, translation, reaches, count, &globals);
    write_routines(&out, translation, &order, reaches, count);
    for (size_t i = 0; i < count; i++)
        write_kernel_row(&rows, kernels.items[i]->symbol, &reaches[i], offsets);
    write_tables(&out, translation, text_string(&rows), count, &globals);
    return text_string(&out);
}
