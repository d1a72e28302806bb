/* --image: the variables. One that the image lacks is no fault, since a compiler may drop it, and
 * an architecture may do without it. */
#include "check/check.h"
#include "image/image.h"
#include "support/arena.h"
#include "support/map.h"

#include <inttypes.h>
#include <kstub/tables.h>
#include <string.h>

typedef LIST(struct image_variable) variable_list;

/* One member's variables. */
struct index {
    struct map exact;
    struct map outlines; /* variable lists */
    struct map stems;    /* of the symbols up to their last underscores */
};

static const char *stem_of(const char *symbol)
{
    const char *end = strrchr(symbol, '_');
    return end ? string_copy_bytes(symbol, (size_t)(end - symbol)) : "";
}

static struct index index_variables(const struct image_member *member)
{
    struct index index = {0};
    FOR_EACH (struct image_variable, variable, member->variables) {
        map_put(&index.exact, variable->symbol, variable);
        map_put(&index.stems, stem_of(variable->symbol), variable);
        variable_list *alike =
            MAP_GET_OR_NEW(variable_list, &index.outlines, image_symbol_outline(variable->symbol));
        LIST_ADD(*alike, variable);
    }
    return index;
}

/* An outline leaves out some letters of a name, so the symbol must also spell the name in full. */
static const struct image_variable *find_alike(const struct index *index, const char *symbol,
                                               const char *qualified)
{
    const variable_list *alike = map_get(&index->outlines, image_symbol_outline(symbol));
    const struct image_variable *found = NULL;
    for (size_t i = 0; alike && i < alike->count; i++) {
        if (!image_symbol_has_name(alike->items[i]->symbol, qualified))
            continue;
        if (found)
            return NULL;
        found = alike->items[i];
    }
    return found;
}

/* Without a unit, clang assumes that the host never writes a static variable, so its symbol is
 * taken only from an image that has the witness. */
static const struct image_variable *find_variable(const struct index *index,
                                                  const struct global *global)
{
    const struct image_variable *found = map_get(&index->exact, global->scanned_symbol);
    if (found || !global->mangled || !map_get(&index->stems, stem_of(global->witness)))
        return found;
    found = find_alike(index, global->mangled, global->qualified);
    return found ? found : find_alike(index, global->scanned_symbol, global->qualified);
}

/* How the member differs from the source, as the end of a sentence; or NULL. */
static const char *difference(const struct index *index, const struct global *global,
                              const struct image_variable *variable)
{
    const struct image_variable *witness = map_get(&index->exact, global->witness);
    if (variable->size != global->type->size)
        return string_format("it has %zu bytes in the source, but %" PRIu64, global->type->size,
                             variable->size);
    if (witness ? witness->size == KSTUB_WITNESS_HOLDS
                : !map_get(&index->stems, stem_of(global->witness)))
        return NULL;
    return string_format("it is %s in the source, but has another type or layout",
                         type_name(global->type));
}

static void check_member(const struct source *source, const struct image *image,
                         const struct image_member *member, struct diagnostics *diagnostics)
{
    struct index index = index_variables(member);
    FOR_EACH (struct global, global, source->globals) {
        const struct image_variable *variable = find_variable(&index, global);
        if (!variable || global->is_refuted)
            continue;
        global->symbol = variable->symbol;
        const char *how = difference(&index, global, variable);
        global->is_refuted = how != NULL;
        if (how)
            report_note(report(diagnostics, RULE_GLOBAL_MISMATCH, global->where,
                               "variable '%s' gets no stub: %s in the image", global->qualified,
                               how),
                        (struct location){.file = image->path},
                        "%s is out of date, or its compiler or architecture sees another "
                        "declaration",
                        member->label ? member->label : "the image");
    }
}

void check_image_globals(const struct source *source, const struct image *image,
                         struct diagnostics *diagnostics)
{
    if (!source->globals.count)
        return;
    FOR_EACH (struct global, global, source->globals)
        global->symbol = global->scanned_symbol;
    FOR_EACH (struct image_member, member, image->members)
        check_member(source, image, member, diagnostics);
}
