/* Which names a handle stands for, through whatever fields, globals and arrays it has passed. */
#include "audit/trace/trace.h"

#include "support/arena.h"

#include <inttypes.h>

enum {
    MAX_STEPS = 32,
    MAX_PATTERNS = 4096,
    MAX_DEPTH = 256,
};

static const char *key_of(const struct place *place)
{
    const struct variable *anchor = anchor_of(place);
    return address_key(anchor ? (const void *)anchor : place->root);
}

/* The fields, indexes and globals that lead to a place, from the last back. */
struct steps {
    const struct place *at[MAX_STEPS];
    size_t count;
};

static struct steps steps_to(const struct place *place)
{
    struct steps steps = {0};
    size_t named = 0;
    for (size_t i = 0; place && i < MAX_STEPS; place = place_above(place), i++) {
        bool is_local = place->kind == PLACE_VARIABLE && place_is_local(place);
        if (place->kind != PLACE_POINTEE && !is_local)
            steps.at[steps.count++] = place;
        named = place->variable && (!is_local || !place->is_rooted) ? steps.count : named;
    }
    /* A pointer that comes from nowhere known may point into the middle of an array. */
    steps.count = named ? named : steps.count;
    return steps;
}

struct match {
    size_t length;
    bool is_impossible, differs, is_vague;
};

static struct match match_of(const struct steps *load, const struct place *place)
{
    struct steps store = steps_to(place);
    struct match match = {0};
    for (; match.length < load->count && match.length < store.count; match.length++) {
        const struct place *a = load->at[match.length], *b = store.at[match.length];
        if (a->kind != b->kind || a->variable != b->variable) {
            match.differs = true;
            break;
        }
        if (a->kind != PLACE_ELEMENT || !value_is_constant(a->value))
            continue;
        match.is_vague |= !value_is_constant(b->value);
        match.is_impossible |=
            value_is_constant(b->value) && a->value != b->value &&
            (a->value->kind != TERM_STRING || a->value->entity != b->value->entity);
    }
    return match;
}

static size_t rank_of(struct match match, bool is_generic)
{
    if (match.is_impossible)
        return 0;
    return (match.is_vague ? 1U : 2U) + (match.differs ? 0U : 2U) +
           (is_generic ? 4 * match.length : 0);
}

/* The stores that suit the load best. */
static flow_list flows_to(const struct trace *trace, const struct place *place)
{
    flow_list best = {0};
    const flow_list *all = map_get(&trace->flows_by_anchor, key_of(place));
    const struct variable *anchor = anchor_of(place);
    struct steps load = steps_to(place);
    size_t best_rank = 1;
    FOR_EACH (struct flow, flow, all ? *all : best) {
        size_t rank = rank_of(match_of(&load, flow->place), anchor && anchor->is_generic);
        if (rank > best_rank)
            best = (flow_list){0};
        best_rank = rank > best_rank ? rank : best_rank;
        if (rank == best_rank)
            LIST_ADD(best, flow);
    }
    return best;
}

static bool is_first_visit(const struct trace *trace, const struct value *value)
{
    bool is_first = value->visit != trace->visit;
    ((struct value *)value)->visit = trace->visit;
    return is_first;
}

static void add_patterns(struct trace *trace, string_list *patterns, const struct value *text,
                         unsigned depth)
{
    size_t before = patterns->count;
    bool is_join = text->kind == TERM_OPERATION && text->number == OPERATOR_JOIN;
    if (text->kind == TERM_STRING) {
        LIST_ADD(*patterns, string_equal(text->entity, NO_NAME) ? "*" : text->entity);
    } else if (text->kind == TERM_INTEGER) {
        LIST_ADD(*patterns, string_format("%" PRId64, text->number));
    } else if (is_join && depth < MAX_DEPTH) {
        string_list starts = {0}, ends = {0};
        add_patterns(trace, &starts, text->left, depth + 1);
        add_patterns(trace, &ends, text->right, depth + 1);
        for (size_t i = 0;
             starts.count * ends.count <= MAX_PATTERNS && i < starts.count * ends.count; i++)
            LIST_ADD(*patterns, string_format("%s%s", starts.items[i / ends.count],
                                              ends.items[i % ends.count]));
    } else if (text->kind == TERM_CONTENT && depth < MAX_DEPTH) {
        if (!is_first_visit(trace, text))
            return;
        flow_list flows = flows_to(trace, text->place);
        FOR_EACH (struct flow, flow, flows)
            add_patterns(trace, patterns, flow->value, depth + 1);
        ((struct value *)text)->visit =
            depth > MAX_STEPS || flows.count > MAX_STEPS ? text->visit : 0;
    }
    if (patterns->count == before)
        LIST_ADD(*patterns, "*");
}

static const char *why_unknown(const struct value *handle)
{
    const struct variable *anchor = loaded_from(handle);
    const struct invocation *maker = handle->kind == TERM_FRESH ? handle->entity : NULL;
    if (value_is_fresh(handle, FRESH_CROWDED))
        return TOO_MANY_PATHS;
    if (maker && maker->name && !is_driver_name(maker->name))
        return string_format("the kernel comes from '%s', which the audit can't follow; add its "
                             "file, or describe it in the config, as in \"factories\": "
                             "[{\"function\": \"%s\", \"name\": N}]",
                             maker->name, maker->name);
    if (!anchor || !anchor->name)
        return "nothing shows which kernel it is";
    return string_format(value_is_parameter(handle)
                             ? "the kernel is the parameter '%s', and no caller shows which"
                             : "no caller shows which kernel is stored in '%s'",
                         anchor->name);
}

static void add_senses(struct trace *trace, struct meaning *meaning, const struct value *handle,
                       unsigned depth)
{
    if (handle->kind == TERM_INTEGER || !is_first_visit(trace, handle))
        return;
    if (handle->kind == TERM_HANDLE) {
        string_list patterns = {0};
        add_patterns(trace, &patterns, handle->left, 0);
        bool is_formatted = handle->left->kind == TERM_OPERATION ||
                            (handle->left->kind == TERM_STRING && handle->left->number);
        FOR_EACH (const char, pattern, patterns) {
            if (pattern[strspn(pattern, "*")])
                LIST_ADD(meaning->senses, NEW_WITH(struct sense, pattern, is_formatted, handle));
            else
                meaning->gap = value_is_fresh(handle->left, FRESH_CROWDED)
                                   ? TOO_MANY_PATHS
                                   : "the kernel's name isn't known until the program runs";
        }
        return;
    }
    flow_list flows = handle->kind == TERM_CONTENT &&
                              (!value_is_parameter(handle) || loaded_from(handle)->is_captured) &&
                              depth < MAX_DEPTH
                          ? flows_to(trace, handle->place)
                          : (flow_list){0};
    if (flows.count && loaded_from(handle) && loaded_from(handle)->is_generic) {
        struct steps load = steps_to(handle->place);
        meaning->is_guess |= match_of(&load, flows.items[0]->place).length <= 1;
    }
    FOR_EACH (struct flow, flow, flows)
        add_senses(trace, meaning, flow->value, depth + 1);
    if (!flows.count) {
        meaning->gap = why_unknown(handle);
        meaning->may_be_any = true;
    }
}

struct meaning meaning_of(struct trace *trace, const struct value *handle)
{
    struct meaning meaning = {0};
    trace->visit++;
    add_senses(trace, &meaning, handle, 0);
    if (!meaning.senses.count && !meaning.gap)
        meaning.gap = why_unknown(handle);
    return meaning;
}

static void mark_names(struct trace *trace, const struct value *text, unsigned depth)
{
    if (!text || depth > MAX_STEPS || !is_first_visit(trace, text))
        return;
    struct variable *anchor = loaded_from(text);
    if (anchor)
        anchor->is_holder = true;
    if (text->kind == TERM_OPERATION && text->number == OPERATOR_JOIN) {
        mark_names(trace, text->left, depth + 1);
        mark_names(trace, text->right, depth + 1);
    }
}

void flows_settle(struct trace *trace)
{
    trace->flows_by_anchor = (struct map){0};
    FOR_EACH (struct flow, flow, trace->flows) {
        flow_list *bucket = MAP_GET_OR_NEW(flow_list, &trace->flows_by_anchor, key_of(flow->place));
        LIST_ADD(*bucket, flow);
        struct variable *anchor = anchor_of(flow->place);
        if (anchor && flow->value->kind == TERM_HANDLE) {
            anchor->is_holder = true;
            anchor->handle_count++;
        }
    }
    trace->visit++;
    FOR_EACH (const struct value, handle, trace->handles)
        mark_names(trace, handle->left, 0);
}
