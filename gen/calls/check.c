#include "calls/check.h"

#include "calls/judge.h"
#include "calls/pairing.h"
#include "calls/scan.h"
#include "link/c_names.h"
#include "link/vendor_types.h"
#include "support/arena.h"

#include <string.h>

enum {
    VERDICTS_FORMAT = 1
};

struct judge {
    const struct call_check *check;
    const struct call *call;
    const struct stub *stub;
    struct judged_call *result;
    const char *noun; /* "kernel" or "family" */
    struct expected *expected;
    size_t count;
    struct pairing_lists lists;
};

static struct diagnostic *find(struct judge *judge, enum rule rule, struct location where,
                               const char *param, const char *message)
{
    return finding_add(&judge->result->findings, &judge->call->allowances, rule, where, param,
                       message);
}

static void note_declared(struct diagnostic *diagnostic, const struct expected *expected)
{
    if (expected->param)
        note_declaration(diagnostic, expected->param->where, expected->name);
}

static const char *subject_of(const struct judge *judge, const struct expected *expected)
{
    return expected->param
               ? string_format("argument '%s' of %s '%s'", expected->name, judge->noun,
                               judge->stub->kernel)
               : string_format("argument '%s' of '%s'", expected->name, judge->call->name);
}

static struct location place_of(const struct judge *judge, const struct call_argument *argument)
{
    return argument->where.file ? argument->where : judge->call->where;
}

/* For an argument whose type passes. */
static void judge_arithmetic(struct judge *judge, const struct call_argument *argument,
                             const struct expected *expected)
{
    if (expected->param && shift_may_not_fit(argument->value, expected)) {
        struct diagnostic *diagnostic =
            find(judge, RULE_SHIFT_RANGE, place_of(judge, argument), expected->name,
                 string_format("%s has a shift whose result may not fit; the %s takes %s",
                               subject_of(judge, expected), judge->noun,
                               describe_expected(argument->value, expected)));
        note_declared(diagnostic, expected);
        advise(diagnostic, suggest_remedy(RULE_NARROWING, argument->value, expected));
    }
    if (judge->check->strict && argument->narrow_product.file)
        report_note(find(judge, RULE_NARROW_PRODUCT, place_of(judge, argument), expected->name,
                         string_format("%s takes a 64-bit size from a 32-bit product, which may "
                                       "overflow",
                                       subject_of(judge, expected))),
                    argument->narrow_product, "cast this product's first factor to 'int64_t'");
}

static void judge_argument(struct judge *judge, const struct call_argument *argument,
                           const struct expected *expected)
{
    const struct call_value *value = argument->value;
    /* C++ converts no pointer wrongly, and may convert a derived class's rightly. */
    if (judge->call->is_converted && expected->type->class == VALUE_POINTER)
        return;
    enum rule fault = argument_fault(value, expected, judge->check->strict);
    if (fault == NO_FAULT) {
        judge_arithmetic(judge, argument, expected);
        return;
    }
    struct diagnostic *diagnostic =
        find(judge, fault, place_of(judge, argument), expected->name,
             string_format("%s is %s; the %s takes %s", subject_of(judge, expected),
                           describe_value(value, expected), expected->param ? judge->noun : "stub",
                           describe_expected(value, expected)));
    note_declared(diagnostic, expected);
    advise(diagnostic, suggest_remedy(fault, value, expected));
}

static void judge_order(struct judge *judge)
{
    for (size_t i = judge->stub->leading; i < judge->count; i++) {
        const char *message = describe_swap(&judge->lists, i);
        if (message)
            note_declared(find(judge, RULE_SWAPPED_ARGUMENTS,
                               judge->call->arguments.items[i]->where, judge->expected[i].name,
                               message),
                          &judge->expected[i]);
    }
}

static struct diagnostic *report_missing(struct judge *judge, const bool *unpaired)
{
    struct diagnostic *diagnostic = find(judge, RULE_ARGUMENT_COUNT, judge->call->where,
                                         judge->expected[first_unpaired(unpaired)].name,
                                         describe_missing(&judge->lists, unpaired));
    for (size_t i = 0; i < judge->count; i++)
        if (unpaired[i])
            note_declared(diagnostic, &judge->expected[i]);
    return diagnostic;
}

static struct diagnostic *report_extra(struct judge *judge, const bool *unpaired)
{
    const struct call_argument *extra = judge->call->arguments.items[first_unpaired(unpaired)];
    const char *message = describe_extra(&judge->lists, unpaired);
    struct diagnostic *diagnostic = find(judge, RULE_ARGUMENT_COUNT, extra->where, NULL, message);
    note_declaration(diagnostic, judge->stub->where, judge->stub->kernel);
    FOR_EACH (struct param, param, judge->stub->sized)
        if (string_equal(c_param_type(judge->stub->module, param), extra->value->type.tag))
            report_note(diagnostic, param->where,
                        "an annotation sizes '%s', so the launch stub doesn't take it",
                        param->name);
    return diagnostic;
}

static unsigned type_affinity(const void *context, size_t argument, size_t param)
{
    const struct judge *judge = context;
    const struct call_value *value = judge->call->arguments.items[argument]->value;
    const struct expected *expected = &judge->expected[param];
    bool fits = argument_fault(value, expected, false) == NO_FAULT;
    return 2U * fits + (value->type.class == expected->type->class);
}

static void judge_count(struct judge *judge)
{
    const struct call *call = judge->call;
    const bool *unpaired = find_unpaired(&judge->lists, type_affinity, judge);
    advise(
        call->arguments.count < judge->count ? report_missing(judge, unpaired)
                                             : report_extra(judge, unpaired),
        string_format("the stub is %s(%s)", call->name, string_join(&judge->lists.params, ", ")));
}

/* A module's name for a vendor's type is a macro, except in a header of release 0.1. */
static bool is_declared_as(const struct call_type *type, const struct module *module,
                           const struct param *param)
{
    return string_equal(type_spelling(type), c_param_type(module, param)) ||
           (vendor_type_of(param->type) && string_equal(type->spelling, vendor_param_type(param)));
}

/* Pairs the header's parameters with the manifest's; false if the two disagree. */
static bool read_expected(struct judge *judge)
{
    const struct stub *stub = judge->stub;
    const struct declaration *declaration = judge->call->declaration;
    judge->count = declaration->params.count;
    if (judge->count != stub->leading + stub->params.count)
        return false;
    judge->expected = NEW_ARRAY(struct expected, judge->count);
    for (size_t i = 0; i < judge->count; i++) {
        const struct declared_param *declared = declaration->params.items[i];
        const struct param *param =
            i < stub->leading ? NULL : stub->params.items[i - stub->leading];
        if (param && !is_declared_as(&declared->type, stub->module, param))
            return false;
        const char *name = param && *param->name ? param->name : declared->name;
        judge->expected[i] = (struct expected){name, &declared->type, param};
        LIST_ADD(judge->lists.params, name);
    }
    FOR_EACH (struct call_argument, argument, judge->call->arguments)
        LIST_ADD(judge->lists.arguments, argument->name ? argument->name : "");
    judge->lists.event = "call";
    judge->lists.callee = string_format("%s '%s'", judge->noun, stub->kernel);
    return true;
}

static void report_undeclared(struct judge *judge)
{
    const struct call *call = judge->call;
    const char *advice = judge->stub
                             ? string_format("; include \"%s.kstub.h\"", judge->stub->module->name)
                             : string_suggestion(call->name, &judge->check->stubs->names, "");
    if (judge->stub && judge->stub->family)
        advice =
            string_format("%s, or if that was made with --no-member-stubs, use the stubs of the "
                          "family '%s'",
                          advice, judge->stub->family->name);
    find(judge, RULE_UNCHECKED_CALL, call->where, NULL,
         string_format("no header declares '%s'%s", call->name, advice));
}

static void report_stale(struct judge *judge)
{
    const struct call *call = judge->call;
    const char *message =
        judge->stub ? string_format("'%s' has other parameters in its header than in %s",
                                    call->name, judge->stub->manifest)
                    : string_format("'%s' is in its header but not in its manifest", call->name);
    report_note(find(judge, RULE_STALE_MANIFEST, call->where, NULL, message),
                call->declaration->where,
                "generate both again, or take this header off the include path");
}

static void judge_arguments(struct judge *judge)
{
    for (size_t i = 0; i < judge->count; i++)
        judge_argument(judge, judge->call->arguments.items[i], &judge->expected[i]);
    judge_order(judge);
}

static struct judged_call *judge_call(const struct call_check *check, const struct call *call)
{
    struct judge judge = {.check = check, .call = call, .result = NEW(struct judged_call)};
    judge.result->call = call;
    judge.result->stub = judge.stub = map_get(&check->stubs->by_name, call->name);
    judge.noun = judge.stub && judge.stub->is_family ? "family" : "kernel";
    if (!call->declaration)
        report_undeclared(&judge);
    else if (!judge.stub || !read_expected(&judge))
        report_stale(&judge);
    else if (call->form == CALL_ADDRESS)
        find(&judge, RULE_STUB_ADDRESS, call->where, NULL,
             string_format("this takes the address of '%s'; calls through it aren't checked",
                           call->name));
    else if (call->form == CALL_HIDDEN)
        find(&judge, RULE_UNCHECKED_CALL, call->where, NULL,
             string_format("libclang doesn't show the arguments of '%s' in this position; "
                           "make the call a statement of its own, in a function",
                           call->name));
    else if (call->form == CALL_PLAIN && call->arguments.count != judge.count)
        judge_count(&judge);
    else if (call->form == CALL_PLAIN)
        judge_arguments(&judge);

    FOR_EACH (struct finding, finding, judge.result->findings) {
        if (call->spelled.file)
            report_note(finding->diagnostic, call->spelled, "the call is in this macro");
        if (call->instance)
            advise(finding->diagnostic, string_format("in the instance '%s'", call->instance));
    }
    return judge.result;
}

static const char *key_of(const struct judged_call *judged)
{
    const struct call *call = judged->call;
    struct text key = {0};
    text_add_format(&key, "%s:%u:%u:%u:%u %s %d %s", call->where.file ? call->where.file : "",
                    call->where.line, call->where.column, call->spelled.line, call->spelled.column,
                    call->name, call->form, call->instance ? call->instance : "");
    FOR_EACH (struct finding, finding, judged->findings)
        text_add(&key, finding->diagnostic->message);
    return text_string(&key);
}

static const char *line_key(const char *file, unsigned line)
{
    return string_format("%u:%s", line, file ? file : "");
}

void check_calls(struct call_check *check, const struct caller *caller,
                 struct diagnostics *diagnostics)
{
    struct map refused_lines = {0}; /* where clang's own errors would only repeat ours */
    FOR_EACH (struct call, call, caller->calls) {
        struct judged_call *judged = judge_call(check, call);
        if (findings_severity(&judged->findings) == SEVERITY_ERROR)
            for (unsigned line = call->first_line; line <= call->last_line; line++)
                map_put(&refused_lines, line_key(call->where.file, line), judged);
        if (!map_add(&check->seen, key_of(judged), judged))
            LIST_ADD(check->calls, judged);
    }
    check_allowances(&caller->allowances, diagnostics);

    struct diagnostics errors = {0};
    FOR_EACH (struct diagnostic, error, caller->errors.all)
        if (!map_get(&refused_lines, line_key(error->where.file, error->where.line)))
            diagnostics_add(&errors, error);
    report_caller_errors(caller->path, &errors, diagnostics);
}

static json_t *call_json(const struct judged_call *judged)
{
    const struct call *call = judged->call;
    const struct stub *stub = judged->stub;
    bool is_template =
        call->form == CALL_TEMPLATE && findings_severity(&judged->findings) != SEVERITY_ERROR;
    return json_pack("{so* si si so ss* ss* so* ss so}", "file", json_text(call->where.file),
                     "line", call->where.line, "column", call->where.column, "stub",
                     json_text(call->name), "module", stub ? stub->module->name : NULL,
                     stub && stub->is_family ? "family" : "kernel", stub ? stub->kernel : NULL,
                     "instance", json_text(call->instance), "verdict",
                     is_template ? "uninstantiated" : findings_verdict(&judged->findings),
                     "findings", findings_json(&judged->findings));
}

static const char *place_key(const struct call *call)
{
    return string_format("%u:%u:%s", call->where.line, call->where.column,
                         call->where.file ? call->where.file : "");
}

const char *verdicts_write(const struct call_check *check)
{
    struct map instantiated = {0};
    FOR_EACH (struct judged_call, judged, check->calls)
        if (judged->call->form == CALL_PLAIN)
            map_put(&instantiated, place_key(judged->call), judged);

    json_t *calls = json_array();
    FOR_EACH (struct judged_call, judged, check->calls)
        if (judged->call->form != CALL_TEMPLATE || !map_get(&instantiated, place_key(judged->call)))
            json_array_append_new(calls, call_json(judged));
    return json_file_text(json_pack("{si so}", "format", VERDICTS_FORMAT, "calls", calls));
}
