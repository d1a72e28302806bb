/* From a handle to the kernels that it can be, and the names that no kernel has. */
#include "audit/judge/judge.h"

static void add_span(allowance_list *allowances, struct judge *judge, const struct span *span)
{
    add_allowances(allowances, &judge->comments, span->where.file, span->first_line,
                   span->last_line);
}

void add_comments(allowance_list *allowances, struct judge *judge, const struct frame *site,
                  const struct origin *origin)
{
    for (; site && site->parent; site = site->parent)
        add_span(allowances, judge, &site->invocation->span);
    for (; origin; origin = origin->inner) {
        /* One statement may list many arguments, each with a comment of its own. */
        const struct span *span = &origin->span;
        add_span(allowances, judge,
                 &(struct span){span->where, span->where.line, span->where.line});
        add_span(allowances, judge,
                 &(struct span){span->where, span->first_line, span->first_line});
    }
}

static const char *key_of(const struct sense *sense)
{
    return string_format("%zu %s", sense->handle->id, sense->pattern);
}

static const kernel_list *kernels_of(struct judge *judge, const struct sense *sense)
{
    return catalogue_find(judge->catalogue, sense->pattern, (enum language)sense->handle->number);
}

static void report_unknown(struct judge *judge, const struct sense *sense)
{
    const struct frame *site = sense->handle->entity;
    const struct origin *origin = sense->handle->left_origin;
    struct location call = outermost_call(site)->invocation->span.where;
    enum language language = (enum language)sense->handle->number;
    allowance_list allowances = {0};
    add_comments(&allowances, judge, site, origin);
    const char *message =
        strchr(sense->pattern, '*')
            ? string_format("no kernel has a name of the form '%s'", sense->pattern)
            : string_format("no kernel is named '%s'%s", sense->pattern,
                            catalogue_suggestion(judge->catalogue, sense->pattern, language));
    finding_list *findings = &judge->audit.findings;
    struct diagnostic *diagnostic = finding_add(findings, &allowances, RULE_UNKNOWN_KERNEL,
                                                origin ? origin->span.where : call, NULL, message);
    if (diagnostic->where.line != call.line || !string_equal(diagnostic->where.file, call.file))
        report_note(diagnostic, call, "the name is looked up here");
    map_put(&judge->unknown_names, key_of(sense), findings->items[findings->count - 1]);
}

void judge_names(struct judge *judge, struct diagnostics *diagnostics)
{
    FOR_EACH (struct name_rule, rule, judge->config->names)
        FOR_EACH (const char, pattern, rule->patterns)
            if (!catalogue_find(judge->catalogue, pattern, ANY_LANGUAGE)->count)
                report(diagnostics, RULE_AUDIT_CONFIG, rule->where, "no kernel matches '%s'%s",
                       pattern, catalogue_suggestion(judge->catalogue, pattern, ANY_LANGUAGE));

    /* Of the names that one call puts together from parts, the program may never ask for some. */
    struct map has_match = {0};
    LIST(struct sense) unmatched = {0};
    FOR_EACH (const struct value, handle, judge->trace.handles) {
        struct meaning meaning = meaning_of(&judge->trace, handle);
        FOR_EACH (struct sense, sense, meaning.senses) {
            if (kernels_of(judge, sense)->count)
                map_put(&has_match, address_key(handle->entity), handle);
            else
                LIST_ADD(unmatched, sense);
        }
    }
    FOR_EACH (struct sense, sense, unmatched)
        if (!(sense->is_formatted && map_get(&has_match, address_key(sense->handle->entity))) &&
            !catalogue_excuse(judge->catalogue, sense->pattern,
                              (enum language)sense->handle->number))
            report_unknown(judge, sense);
}

static void add_kernels(struct identity *identity, struct map *seen, const kernel_list *kernels,
                        enum language language)
{
    FOR_EACH (struct known_kernel, kernel, *kernels)
        if ((language == ANY_LANGUAGE || kernel->language == language) &&
            !map_add(seen, address_key(kernel), kernel))
            LIST_ADD(identity->kernels, kernel);
}

static const struct name_rule *rule_for(const struct config *config, const char *holder,
                                        const char *file)
{
    FOR_EACH (struct name_rule, rule, config->names)
        if (string_equal(rule->handle, holder) &&
            (!rule->file || (file && string_ends_with(string_format("/%s", file),
                                                      string_format("/%s", rule->file)))))
            return rule;
    return NULL;
}

static void read_meaning(struct judge *judge, struct identity *identity, const struct value *handle,
                         enum language language)
{
    struct meaning meaning = meaning_of(&judge->trace, handle);
    struct map seen = {0};
    identity->gap = meaning.gap;
    identity->may_be_any = meaning.may_be_any;
    identity->is_guess = meaning.is_guess;
    FOR_EACH (struct sense, sense, meaning.senses) {
        const kernel_list *kernels = kernels_of(judge, sense);
        add_kernels(identity, &seen, kernels, language);
        if (!map_add(&identity->handles, address_key(sense->handle), sense))
            LIST_ADD(identity->all_handles, sense->handle);
        struct finding *finding =
            kernels->count ? NULL : map_get(&judge->unknown_names, key_of(sense));
        if (finding)
            LIST_ADD(identity->findings, finding);
        else if (!kernels->count && !identity->gap)
            identity->gap = catalogue_excuse(judge->catalogue, sense->pattern,
                                             (enum language)sense->handle->number);
    }
    if (!identity->kernels.count && !identity->findings.count && !identity->gap)
        identity->gap = "no kernel has its name";
}

const struct identity *identify(struct judge *judge, const struct value *handle, const char *holder,
                                const struct frame *site, enum language language)
{
    const char *file = outermost_call(site)->invocation->span.where.file;
    const struct name_rule *rule = rule_for(judge->config, holder, file);
    const char *key = string_format("%p %p %d %s", (const void *)handle, (const void *)rule,
                                    language, holder ? holder : "");
    struct identity *identity = map_get(&judge->identities, key);
    if (identity)
        return identity;
    identity = MAP_GET_OR_NEW(struct identity, &judge->identities, key);
    if (rule) {
        struct map seen = {0};
        FOR_EACH (const char, pattern, rule->patterns)
            add_kernels(identity, &seen, catalogue_find(judge->catalogue, pattern, language),
                        language);
        identity->gap = identity->kernels.count ? NULL : "no kernel matches what the config says";
        return identity;
    }
    read_meaning(judge, identity, handle, language);
    if (identity->gap && holder && !strchr(identity->gap, ';') &&
        !string_equal(identity->gap, TOO_MANY_PATHS))
        identity->gap = string_format("%s; say which in the config, as in \"names\": [{\"handle\": "
                                      "\"%s\", \"kernels\": [\"NAME\"]}]",
                                      identity->gap, holder);
    return identity;
}
