/* --image: the compiled code must be of the signatures that were scanned. */
#include "check/check.h"
#include "check/image_proof.h"
#include "support/arena.h"
#include "support/map.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_SEARCHES = 20 /* for a near miss: each is a pass over all entries */
};

struct matcher {
    struct image image;
    struct image_proof proof;
    const struct image_member *unread; /* the first member that has a problem, or NULL */
    struct map exact, plain, outline;  /* entry lists, by each form of the symbol */
    struct map claimed;                /* variants, by the symbol in the image that they have */
    size_t searches;
    bool has_unchecked_entry; /* one with neither sizes nor a fingerprint to compare */
    struct diagnostics *diagnostics;
};

static void add_to_index(struct map *index, const char *key, const struct image_entry *entry)
{
    entry_list *entries = MAP_GET_OR_NEW(entry_list, index, key);
    LIST_ADD(*entries, entry);
}

static const char *const class_descriptions[] = {
    [IMAGE_BITS] = "a single value",
    [IMAGE_INTEGER] = "an integer or a pointer",
    [IMAGE_FLOAT] = "a floating-point number",
    [IMAGE_AGGREGATE] = "a struct or a vector",
};

static bool fits_class(const struct param *param, enum image_param_class class)
{
    const struct type *type = param->type;
    if (class == IMAGE_UNTYPED)
        return true;
    if (param->kind == PARAM_SCALAR && (type->kind == TYPE_RECORD || type->kind == TYPE_VECTOR))
        return class == IMAGE_AGGREGATE;
    bool is_float = param->kind == PARAM_SCALAR && type->kind == TYPE_NUMBER &&
                    type->number->class == NUMBER_FLOAT;
    /* A 16-bit float is a struct in CUDA's headers, and a number to clang. */
    if (is_float && type->size == 2)
        return true;
    return class == IMAGE_BITS || class == (is_float ? IMAGE_FLOAT : IMAGE_INTEGER);
}

static bool compare_param(const struct variant *variant, size_t index,
                          const struct image_entry *entry, struct diagnostics *diagnostics)
{
    const struct image_param *compiled = entry->params.items[index];
    const struct param *param = variant->params.items[index];
    const char *subject = param_label(param, index);
    const char *here, *there;
    if (compiled->size != param_size(param)) {
        here = string_format("%zu byte%s", param_size(param), param_size(param) == 1 ? "" : "s");
        there = string_format("%" PRIu64, compiled->size);
    } else if (!fits_class(param, compiled->class)) {
        here = param_describe(param);
        there = class_descriptions[compiled->class];
    } else {
        return true;
    }
    image_note_stale(report(diagnostics, RULE_IMAGE_MISMATCH, param->where,
                            "parameter %s of kernel '%s' is %s in the source, but %s in the image",
                            subject, variant->name, here, there),
                     entry->member, compiled->where);
    return false;
}

/* __launch_bounds__ may depend on the architecture, so the image's needn't be the source's. Only an
 * annotated block that the image could never run is sure to be wrong. */
static bool compare_block(const struct variant *variant, const struct image_entry *entry,
                          struct diagnostics *diagnostics)
{
    uint64_t threads = annotated_least_threads(variant);
    if (!entry->max_threads || threads <= entry->max_threads)
        return true;
    report_note(report(diagnostics, RULE_IMAGE_MISMATCH, variant->annotations.block.where,
                       "this block has %" PRIu64 " threads, but the image allows kernel '%s' at "
                       "most %" PRIu64,
                       threads, variant->name, entry->max_threads),
                entry->where, "compiled with that '__launch_bounds__' here");
    return false;
}

static bool compare_entry(const struct variant *variant, const struct image_entry *entry,
                          struct diagnostics *diagnostics)
{
    if (entry->params.count != variant->params.count) {
        image_note_stale(
            report(diagnostics, RULE_IMAGE_MISMATCH, variant->where,
                   "kernel '%s' has %zu parameter%s in the source, but %zu in the image",
                   variant->name, variant->params.count, variant->params.count == 1 ? "" : "s",
                   entry->params.count),
            entry->member, entry->where);
        return false;
    }
    bool agree = compare_block(variant, entry, diagnostics);
    for (size_t i = 0; i < variant->params.count; i++)
        if (variant->params.items[i]->type->kind != TYPE_UNSUPPORTED)
            agree &= compare_param(variant, i, entry, diagnostics);
    return agree;
}

/* An entry that has the kernel's name in its symbol, under other parameters or linkage. */
static const struct image_entry *find_near_miss(const struct matcher *matcher,
                                                const struct variant *variant,
                                                const struct image_member *member)
{
    FOR_EACH (struct image_entry, entry, member->entries)
        if (!map_get(&matcher->claimed, entry->symbol) &&
            image_symbol_has_name(entry->symbol, variant->qualified))
            return entry;
    return NULL;
}

static void report_missing(struct matcher *matcher, const struct variant *variant)
{
    struct diagnostic *error = report(matcher->diagnostics, RULE_IMAGE_MISMATCH, variant->where,
                                      "the image '%s' lacks kernel '%s', whose symbol is '%s'",
                                      matcher->image.path, variant->qualified, variant->symbol);
    const struct image_entry *near = NULL;
    if (matcher->searches++ < MAX_SEARCHES)
        FOR_EACH (struct image_member, member, matcher->image.members)
            near = near ? near : find_near_miss(matcher, variant, member);
    if (near)
        report_note(error, near->where, "it has '%s', which was declared differently",
                    near->symbol);
    if (strchr(variant->qualified, '<'))
        report_note(error, (struct location){0},
                    "to get the instances that instantiate() asks for, compile the output of "
                    "'kstubgen unit'");
    else if (!near)
        image_note_stale(error, NULL, (struct location){.file = matcher->image.path});
}

/* The entries for a kernel whose symbol only its compiler knows. NULL if there are none. */
static const entry_list *find_internal(const struct matcher *matcher, const struct variant *variant)
{
    const entry_list *entries = map_get(&matcher->plain, image_symbol_plain(variant->symbol));
    return entries ? entries : map_get(&matcher->outline, image_symbol_outline(variant->symbol));
}

static void refuse_symbol(const struct matcher *matcher, const struct variant *variant,
                          const char *reason)
{
    report(matcher->diagnostics, RULE_IMAGE_SYMBOL, variant->where,
           "kernel '%s' has internal linkage, so its symbol must come from the image '%s', %s; or "
           "give the kernel and its template arguments external linkage",
           variant->qualified, matcher->image.path, reason);
}

static bool take_symbol(struct matcher *matcher, struct variant *variant, const entry_list *entries)
{
    const char *symbol = entries->items[0]->symbol;
    const struct variant *rival = map_get(&matcher->claimed, symbol);
    const char *doubt = rival && rival != variant ? string_format("where '%s' could also be '%s'",
                                                                  symbol, rival->qualified)
                                                  : NULL;
    FOR_EACH (const struct image_entry, entry, *entries)
        if (!doubt && !string_equal(entry->symbol, symbol))
            doubt = string_format("where it could be '%s' or '%s'", symbol, entry->symbol);
    if (doubt) {
        refuse_symbol(matcher, variant,
                      string_format("%s; compile this source alone, in one run", doubt));
        return false;
    }
    variant->symbol = symbol;
    map_put(&matcher->claimed, symbol, variant);
    return true;
}

/* Members of one kind and architecture count as one, since each may hold a part of the program. */
static bool has_entry(const struct image_member *member, const entry_list *entries)
{
    for (size_t i = 0; entries && i < entries->count; i++)
        if (string_equal(entries->items[i]->member->label, member->label))
            return true;
    return false;
}

/* A kernel may rightly be for only some of a fatbin's architectures. A member is stale only if it
 * was made from a unit that declared the kernel differently. */
static void check_lacking_member(struct matcher *matcher, const struct variant *variant,
                                 const entry_list *entries, const struct image_member *member)
{
    const struct image_entry *near = NULL;
    if (member->fingerprint.is_present && matcher->searches++ < MAX_SEARCHES)
        near = find_near_miss(matcher, variant, member);
    if (!near ||
        (entries && has_entry(entries->items[0]->member, map_get(&matcher->exact, near->symbol)))) {
        if (!variant->is_partial)
            image_proof_add_gap(&matcher->proof, variant->where, "%s lacks kernel '%s'",
                                member->label, variant->qualified);
        return;
    }
    image_note_stale(report(matcher->diagnostics, RULE_IMAGE_MISMATCH, variant->where,
                            "kernel '%s' has the symbol '%s' in the source, but '%s' in the image",
                            variant->qualified, variant->symbol, near->symbol),
                     member, near->where);
}

static void compare_entries(struct matcher *matcher, const struct variant *variant,
                            const mark_list *marks, const entry_list *entries)
{
    const struct image_member *unchecked = NULL;
    bool has_all_sizes = true;
    size_t gaps = matcher->proof.gap_count;
    FOR_EACH (const struct image_entry, entry, *entries) {
        /* The sizes come first, since they say more about a difference than a fingerprint can. */
        if (entry->has_params && !compare_entry(variant, entry, matcher->diagnostics))
            return;
        if (!entry->has_params && !entry->member->fingerprint.is_present)
            unchecked = entry->member;
        has_all_sizes &= entry->has_params;
    }
    if (unchecked)
        image_proof_add_gap(&matcher->proof, variant->where,
                            "%s records the parameters of kernel '%s' in a way that kstubgen can't "
                            "read, so not even their sizes were checked",
                            unchecked->label ? unchecked->label : "it", variant->qualified);
    image_proof_check_marks(&matcher->proof, marks, entries);
    matcher->has_unchecked_entry |= !has_all_sizes && matcher->proof.gap_count != gaps;
}

/* Returns false if the image lacks it. */
static bool check_variant(struct matcher *matcher, struct variant *variant, const mark_list *marks)
{
    const entry_list *entries = map_get(&matcher->exact, variant->symbol);
    if (!entries && variant->is_internal)
        entries = find_internal(matcher, variant);
    if (!entries && !matcher->unread) {
        /* The image may be only for architectures that lack it, as clang's is for the oldest. */
        if (variant->is_partial)
            report(matcher->diagnostics, RULE_ABSENT_KERNEL, variant->where,
                   "only some architectures have kernel '%s', and the image '%s' lacks it, so its "
                   "launch will fail with that image",
                   variant->qualified, matcher->image.path);
        return variant->is_partial;
    }
    if (!entries && variant->is_internal) {
        refuse_symbol(matcher, variant,
                      string_format("but %s %s; add PTX or a cubin that has the kernel",
                                    matcher->unread->label, matcher->unread->problem));
        return true;
    }
    if (variant->is_internal && !take_symbol(matcher, variant, entries))
        return true;
    if (entries)
        compare_entries(matcher, variant, marks, entries);
    FOR_EACH (struct image_member, member, matcher->image.members)
        if (!member->problem && !has_entry(member, entries))
            check_lacking_member(matcher, variant, entries, member);
    return true;
}

static void index_entries(struct matcher *matcher, const struct source *source)
{
    bool has_internal = false;
    FOR_EACH (struct variant, variant, source->variants) {
        has_internal |= variant->is_internal;
        map_put(&matcher->claimed, variant->symbol, variant);
    }
    FOR_EACH (struct image_member, member, matcher->image.members) {
        if (member->problem && !matcher->unread)
            matcher->unread = member;
        FOR_EACH (struct image_entry, entry, member->entries) {
            add_to_index(&matcher->exact, entry->symbol, entry);
            if (has_internal)
                add_to_index(&matcher->plain, image_symbol_plain(entry->symbol), entry);
            if (has_internal && strstr(entry->symbol, "_INTERNAL_"))
                add_to_index(&matcher->outline, image_symbol_outline(entry->symbol), entry);
        }
    }
}

struct image check_image(struct source *source, const mark_list *marks, const char *path,
                         struct diagnostics *diagnostics)
{
    struct matcher matcher = {
        .image.path = path, .proof = {&matcher.image, diagnostics}, .diagnostics = diagnostics};
    if (!image_read(&matcher.image, text_string(&source->code), source->code.size, diagnostics))
        return (struct image){.path = path};
    check_image_globals(source, &matcher.image, diagnostics);
    if (!source->variants.count)
        return (struct image){.path = path};
    size_t errors = diagnostics->errors, next = 0;
    image_proof_check_claims(&matcher.proof, source);
    index_entries(&matcher, source);
    LIST(const struct variant) missing = {0};
    FOR_EACH (struct variant, variant, source->variants) {
        mark_list own = {0};
        for (; next < marks->count && marks->items[next]->variant == variant; next++)
            LIST_ADD(own, marks->items[next]);
        if (!check_variant(&matcher, variant, &own))
            LIST_ADD(missing, variant);
    }
    FOR_EACH (const struct variant, variant, missing)
        report_missing(&matcher, variant);
    if (diagnostics->errors == errors)
        image_proof_report_gaps(&matcher.proof);
    source->is_checked = !matcher.unread && !matcher.has_unchecked_entry;
    return matcher.image;
}
