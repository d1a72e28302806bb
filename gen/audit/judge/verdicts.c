/* What is reported. The trace has paths that no run takes, and handles that stand for more kernels
 * than a run gives them. So a fault is an error only if the launch is wrong on every path and for
 * every kernel, or if the kernel fits none of its launches. */
#include "audit/judge/judge.h"

#include "support/file.h"

#include <inttypes.h>
#include <stdlib.h>

/* One kernel at one launch. */
struct pair {
    struct known_kernel *kernel;
    LIST(struct judgement) paths;
    const struct judgement *best;
    const char *reason;
    bool is_certain; /* on some path the handle is this kernel and no other */
};

struct launch {
    const struct frame *site;
    const struct frame *shown; /* the call that stands for it */
    LIST(struct pair) pairs;
    struct map by_kernel;
    finding_list unknown_names;
    const char *gap;
    bool is_guess;
};

struct verdicts {
    struct judge *judge;
    LIST(struct launch) launches;
    struct map by_frame, sites, reported;
    const char *doubt;     /* why arguments may be set that weren't seen */
    bool has_blind_launch; /* of a handle that may be any */
};

static const struct identity *identity_of(struct judge *judge, const struct observation *seen)
{
    static const struct identity none = {.may_be_any = true};
    return seen->handle ? identify(judge, seen->handle, seen->holder, seen->site, seen->language)
                        : &none;
}

static void note_launched(const struct observation *seen, const struct identity *identity,
                          const struct known_kernel *kernel)
{
    kernel->use->is_launched = true;
    for (size_t i = 0; i < seen->count; i++) {
        FOR_EACH (struct given, given, seen->slots[i].choices) {
            FOR_EACH (struct variant, signature, kernel->signatures)
                given->is_read |= i < signature->params.count;
            given->identity = identity;
            if (given->user != kernel)
                LIST_ADD(kernel->use->launched, given);
            given->user = kernel;
        }
    }
}

static void gather_uses(struct verdicts *verdicts)
{
    struct judge *judge = verdicts->judge;
    FOR_EACH (struct known_kernel, kernel, judge->catalogue->kernels)
        kernel->use = NEW(struct kernel_use);
    verdicts->has_blind_launch = judge->program->is_partial;
    verdicts->doubt =
        judge->program->is_partial ? "a caller that wasn't read may set its arguments" : NULL;
    FOR_EACH (struct given, given, judge->trace.loose) {
        const struct identity *identity =
            identify(judge, given->handle, given->holder, given->site, ANY_LANGUAGE);
        given->identity = identity;
        FOR_EACH (struct known_kernel, kernel, identity->kernels)
            LIST_ADD(kernel->use->loose, given);
        struct location where = outermost_call(given->site)->invocation->span.where;
        if (identity->may_be_any)
            verdicts->doubt = string_format(
                "it lacks arguments, which %s:%u may set, on a kernel that isn't known", where.file,
                where.line);
    }
    FOR_EACH (struct observation, seen, judge->trace.observations) {
        const struct identity *identity = identity_of(judge, seen);
        verdicts->has_blind_launch |= identity->may_be_any;
        FOR_EACH (struct known_kernel, kernel, identity->kernels)
            note_launched(seen, identity, kernel);
    }
}

static size_t badness(const struct judgement *judged)
{
    return 4 * judged->errors + (judged->reason || judged->doubt ? 2 : 0) + judged->lacks_arguments;
}

static bool leads_to(const struct frame *frame, const struct frame *site)
{
    while (site && site != frame)
        site = site->parent;
    return site;
}

/* The call in the innermost function that supplies all the arguments, or else `shown`'s. */
static const struct frame *call_to_show(const struct observation *seen, const struct frame *shown)
{
    for (size_t i = 0; i < seen->count; i++) {
        FOR_EACH (struct given, given, seen->slots[i].choices) {
            if (!given_is_known(given))
                return outermost_call(shown);
            while (given->site && !leads_to(shown->parent, given->site))
                shown = shown->parent;
            const struct frame *maker = seen->site;
            while (given->origin && maker->parent->parent &&
                   maker->parent->function != given->origin->function)
                maker = maker->parent;
            bool is_set_by_it = given->site && (!given->origin ||
                                                maker->parent->function != given->origin->function);
            shown = !is_set_by_it && leads_to(maker, shown) ? maker : shown;
        }
    }
    return shown;
}

static void add_path(struct verdicts *verdicts, const struct observation *seen)
{
    struct launch *launch =
        MAP_GET_OR_NEW(struct launch, &verdicts->by_frame, address_key(seen->site));
    if (!launch->site)
        LIST_ADD(verdicts->launches, launch);
    launch->site = seen->site;
    if (seen->count)
        launch->shown = call_to_show(seen, launch->shown ? launch->shown : seen->site);
    const struct identity *identity = identity_of(verdicts->judge, seen);
    const char *gap = seen->is_escape || !identity->gap ? seen->reason : identity->gap;
    launch->gap = launch->gap ? launch->gap : gap;
    launch->is_guess |= identity->is_guess;
    LIST_ADD_ALL(launch->unknown_names, identity->findings);
    FOR_EACH (struct known_kernel, kernel, identity->kernels) {
        struct pair *pair = MAP_GET_OR_NEW(struct pair, &launch->by_kernel, address_key(kernel));
        if (!pair->kernel)
            LIST_ADD(launch->pairs, pair);
        pair->kernel = kernel;
        pair->is_certain |= identity->kernels.count == 1 && !identity->gap;
        struct judgement *judged = judge_launch(seen, identity, kernel, verdicts->doubt);
        LIST_ADD(pair->paths, judged);
        if (!pair->best || badness(judged) < badness(pair->best) ||
            (badness(judged) == badness(pair->best) && seen->count > pair->best->seen->count))
            pair->best = judged;
        if (!judged->errors && !pair->reason)
            pair->reason = judged->reason;
        kernel->use->may_fit |= !judged->errors || identity->is_guess;
    }
}

static struct location place_of_fault(const struct fault *fault, const struct site *site)
{
    const struct given *given = fault->given;
    if (given && given->origin && given->origin->span.where.file)
        return given->origin->span.where;
    const struct frame *call = given ? given->site : NULL;
    while (call && call->parent->parent && call->parent->function != site->function)
        call = call->parent;
    return call ? call->invocation->span.where : site->where;
}

static void add_finding(struct verdicts *verdicts, struct site *site, const struct frame *launch,
                        const struct variant *signature, const struct fault *fault, bool is_sure)
{
    struct location where = place_of_fault(fault, site);
    const char *message =
        is_sure ? fault->message : string_format("on some paths, %s", fault->message);
    if (map_add(&verdicts->reported,
                string_format("%p %u:%u %s", (void *)site, where.line, where.column, message),
                site))
        return;
    allowance_list allowances = {0};
    add_comments(&allowances, verdicts->judge, launch, NULL);
    if (fault->given)
        add_comments(&allowances, verdicts->judge, fault->given->site, fault->given->origin);
    struct diagnostic *diagnostic =
        finding_add(&site->findings, &allowances, is_sure ? fault->rule : RULE_PATH_MISMATCH, where,
                    fault->param_name, message);
    if (fault->param)
        note_declaration(diagnostic, fault->param->where, fault->param_name);
    else
        note_declaration(diagnostic, signature->where, signature->name);
    if (fault->field.file)
        report_note(diagnostic, fault->field, "the host's field is declared here");
    if (where.line != site->where.line || !string_equal(where.file, site->where.file))
        report_note(diagnostic, (struct location){site->where.file, .line = site->where.line},
                    "the launch is here");
    advise(diagnostic, fault->advice);
}

static void report_pair(struct verdicts *verdicts, struct site *site, const struct pair *pair,
                        bool is_error)
{
    bool strict = verdicts->judge->strict;
    FOR_EACH (struct judgement, path, pair->paths) {
        FOR_EACH (struct fault, fault, path->faults) {
            bool is_best = path == pair->best, is_sure;
            if (rule_severity(fault->rule) == SEVERITY_ERROR)
                is_sure = is_error && is_best;
            else if (fault->rule == RULE_STALE_ARGUMENT)
                is_sure = is_best && (is_error || !path->errors);
            else
                is_sure =
                    fault->rule == RULE_CHANGED_HANDLE || !path->errors || (is_error && is_best);
            bool is_doubtful =
                !is_sure && !is_error && rule_severity(fault->rule) == SEVERITY_ERROR;
            if (is_sure ? strict || fault->rule != RULE_HARMLESS_DIFFERENCE : strict && is_doubtful)
                add_finding(verdicts, site, path->seen->site, path->signature, fault, is_sure);
        }
    }
}

/* A header's launch, a template's, or a wrapper's several, are one site. */
static struct site *site_at(struct verdicts *verdicts, const struct frame *call)
{
    struct location where = call->invocation->span.where;
    const char *key = string_format("%u:%u:%s", where.line, where.column,
                                    where.file ? path_real(where.file) : "");
    struct site *site = map_get(&verdicts->sites, key);
    if (!site) {
        site = MAP_GET_OR_NEW(struct site, &verdicts->sites, key);
        site->where = where;
        site->function = call->parent->function;
        LIST_ADD(verdicts->judge->audit.sites, site);
    }
    return site;
}

static void report_launch(struct verdicts *verdicts, const struct launch *launch)
{
    struct site *site =
        site_at(verdicts, launch->shown ? launch->shown : outermost_call(launch->site));
    site->reason = site->reason ? site->reason : launch->gap;
    FOR_EACH (struct finding, finding, launch->unknown_names)
        if (!map_add(&verdicts->reported, string_format("%p %p", (void *)site, (void *)finding),
                     site))
            LIST_ADD(site->findings, finding);
    bool fits_none = !launch->gap;
    FOR_EACH (struct pair, pair, launch->pairs)
        fits_none &= pair->best->errors > 0;
    if (fits_none && launch->is_guess && !site->reason)
        site->reason = "nothing shows which kernel its object was made for";
    fits_none &= !launch->is_guess;
    FOR_EACH (struct pair, pair, launch->pairs) {
        if (!map_add(&verdicts->reported, string_format("%p %s", (void *)site, pair->kernel->name),
                     site))
            LIST_ADD(site->kernels, pair->kernel->name);
        pair->kernel->use->site = site;
        bool never_fits =
            !pair->kernel->use->may_fit && (pair->is_certain || !verdicts->has_blind_launch);
        report_pair(verdicts, site, pair, fits_none || never_fits);
        site->reason = site->reason   ? site->reason
                       : pair->reason ? pair->reason
                                      : pair->best->doubt;
    }
    strings_sort(&site->kernels);
}

static const char *setting_key(const struct given *given)
{
    return string_format("%p %" PRId64, (void *)outermost_call(given->site)->parent, given->index);
}

/* A function that only sets an argument is wrong by itself, though another may set it rightly. */
static void report_settings(struct verdicts *verdicts)
{
    struct map excused = {0};
    const given_list *loose = &verdicts->judge->trace.loose;
    FOR_EACH (struct given, given, *loose)
        if (!judge_setting(given) || given->site->has_launched)
            map_put(&excused, setting_key(given), given);
    FOR_EACH (struct given, given, *loose) {
        const struct fault *fault =
            map_get(&excused, setting_key(given)) ? NULL : judge_setting(given);
        const struct known_kernel *kernel = fault ? given->identity->kernels.items[0] : NULL;
        if (kernel && kernel->use->site)
            add_finding(verdicts, kernel->use->site, NULL, kernel->signatures.items[0], fault,
                        true);
    }
}

static void report_unlaunched(struct verdicts *verdicts)
{
    struct judge *judge = verdicts->judge;
    FOR_EACH (struct given, given, judge->trace.loose) {
        const struct identity *identity = given->identity;
        bool is_launched = verdicts->has_blind_launch || identity->gap || !identity->kernels.count;
        FOR_EACH (struct known_kernel, kernel, identity->kernels)
            is_launched |= kernel->use->is_launched;
        if (is_launched ||
            map_add(&verdicts->reported, address_key(identity->kernels.items[0]), given))
            continue;
        allowance_list allowances = {0};
        add_comments(&allowances, judge, given->site, given->origin);
        finding_add(&judge->audit.findings, &allowances, RULE_UNLAUNCHED_KERNEL,
                    outermost_call(given->site)->invocation->span.where, NULL,
                    string_format("kernel '%s' is given arguments here, but is never launched",
                                  identity->kernels.items[0]->name));
    }
}

static int by_place(const void *left, const void *right)
{
    struct location a = (*(struct site *const *)left)->where,
                    b = (*(struct site *const *)right)->where;
    int order = strcmp(a.file ? a.file : "", b.file ? b.file : "");
    if (order)
        return order;
    return a.line != b.line ? (a.line > b.line) - (a.line < b.line)
                            : (a.column > b.column) - (a.column < b.column);
}

struct audit audit_program(const struct program *program, struct catalogue *catalogue,
                           const struct config *config, bool strict,
                           struct diagnostics *diagnostics)
{
    allowance_list allowances = {0};
    struct judge judge = {program, catalogue, config, strict, .comments.all = &allowances};
    struct verdicts verdicts = {.judge = &judge};
    trace_program(&judge.trace, program, &catalogue->by_symbol);
    judge_names(&judge, diagnostics);
    gather_uses(&verdicts);
    FOR_EACH (struct observation, seen, judge.trace.observations)
        add_path(&verdicts, seen);
    FOR_EACH (struct launch, launch, verdicts.launches) {
        report_launch(&verdicts, launch);
        add_comments(&(allowance_list){0}, &judge, launch->site, NULL);
    }
    report_settings(&verdicts);
    report_unlaunched(&verdicts);
    check_allowances(&allowances, diagnostics);
    if (judge.audit.sites.count)
        qsort(judge.audit.sites.items, judge.audit.sites.count, sizeof(struct site *), by_place);
    return judge.audit;
}
