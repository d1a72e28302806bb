/* The variables whose proof would break a source that compiles without it. They get no stub. */
#include "clang/lexer.h"
#include "scan/cuda/cuda.h"

enum {
    CONSTANT_MEMORY_BYTES = 65536
};

static bool is_in_constant_memory(const struct found_global *found)
{
    return cursor_has_child(found->cursor, CXCursor_CUDAConstantAttr);
}

/* The poisoned word that the claims about the variable would use, or NULL. */
static const char *find_poisoned(const struct global *global, const poisoned_list *poisoned)
{
    if (!poisoned->count)
        return NULL;
    struct text names = {0};
    text_add(&names, global->qualified);
    type_part_list parts = type_parts(global->type, "");
    FOR_EACH (struct type_part, part, parts) {
        const char *type = part->type->source_name.text;
        text_add_format(&names, " %s %s", part->path, type ? type : "");
        FOR_EACH (struct enumerator, enumerator, part->type->enumerators)
            text_add_format(&names, " %s", enumerator->name);
    }
    string_list words = identifiers_in(text_string(&names));
    FOR_EACH (struct poisoned_word, word, *poisoned)
        if (strings_have(&words, word->text))
            return word->text;
    return NULL;
}

void cuda_drop_unprovable_globals(struct attempt *attempt, struct diagnostics *diagnostics)
{
    found_global_list all = attempt->globals;
    if (!all.count)
        return;
    size_t constant_bytes = 0;
    FOR_EACH (struct found_global, found, all)
        constant_bytes += is_in_constant_memory(found) ? found->global->type->size : 0;
    poisoned_list poisoned = reading_poisoned_words(&attempt->reading);
    attempt->globals = (found_global_list){0};
    FOR_EACH (struct found_global, found, all) {
        const struct global *global = found->global;
        const char *word = find_poisoned(global, &poisoned);
        const char *why = word ? string_format("the source poisons '%s'", word) : NULL;
        /* A unit keeps each static variable that the host may write, even if no kernel uses it. */
        if (constant_bytes > CONSTANT_MEMORY_BYTES && is_in_constant_memory(found) &&
            global->mangled && !global->is_const)
            why = "the source's '__constant__' variables fit in 64 KB only if the compiler may "
                  "drop the static ones that are unused";
        if (why)
            report(diagnostics, RULE_UNCOPYABLE_GLOBAL, global->where,
                   "variable '%s' gets no stub, because %s", global->qualified, why);
        else
            LIST_ADD(attempt->globals, found);
    }
}
