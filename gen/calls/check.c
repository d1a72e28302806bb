#include "calls/check.h"

#include "calls/judge.h"
#include "link/c_names.h"
#include "link/vendor_types.h"
#include "support/arena.h"

#include <string.h>

/* The rules that a comment on a call can silence. */
static const enum rule call_rules[] = {
    RULE_MEMORY_TYPE,       RULE_MEMORY_CONST,   RULE_ARGUMENT_TYPE,  RULE_ARGUMENT_COUNT,
    RULE_NARROWING,         RULE_CONSTANT_RANGE, RULE_ENUM_TYPE,      RULE_INEXACT_TYPE,
    RULE_SWAPPED_ARGUMENTS, RULE_STUB_ADDRESS,   RULE_UNCHECKED_CALL, RULE_SHIFT_RANGE,
    RULE_NARROW_PRODUCT,
};

struct judge {
    const struct call_check *check;
    const struct call *call;
    const struct stub *stub;
    struct judged_call *result;
    const char *noun; /* "kernel" or "family" */
    struct expected *expected;
    size_t count;
};

static struct diagnostic *find(struct judge *judge, enum rule rule, struct location where,
                               const char *param, const char *message)
{
    struct diagnostic *diagnostic = NEW_WITH(struct diagnostic, rule, where, .message = message);
    struct finding *finding = NEW_WITH(struct finding, diagnostic, .param = param);
    FOR_EACH (struct allowance, allowance, judge->call->allowances)
        finding->is_allowed |=
            rule != RULE_STALE_MANIFEST && string_equal(allowance->rule, rule_id(rule));
    LIST_ADD(judge->result->findings, finding);
    if (!finding->is_allowed && rule_severity(rule) > judge->result->severity)
        judge->result->severity = rule_severity(rule);
    return diagnostic;
}

/* Without a column, so that the source line isn't shown a second time. */
static void advise(struct diagnostic *diagnostic, const char *advice)
{
    struct location line = {.file = diagnostic->where.file, .line = diagnostic->where.line};
    if (advice)
        report_note(diagnostic, line, "%s", advice);
}

static void note_declared(struct diagnostic *diagnostic, const struct expected *expected)
{
    if (expected->param)
        report_note(diagnostic, expected->param->where, "'%s' is declared here", expected->name);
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
    struct call_argument *const *arguments = judge->call->arguments.items;
    const struct expected *expected = judge->expected;
    for (size_t i = judge->stub->leading; i < judge->count; i++) {
        for (size_t j = i + 1; j < judge->count && !is_namesake(arguments[i], &expected[i]); j++) {
            if (!is_namesake(arguments[i], &expected[j]) ||
                !is_namesake(arguments[j], &expected[i]))
                continue;
            const char *message = string_format(
                "arguments '%s' and '%s' of %s '%s' look swapped: '%s' is passed as '%s', and '%s' "
                "as '%s'",
                expected[i].name, expected[j].name, judge->noun, judge->stub->kernel,
                arguments[i]->name, expected[i].name, arguments[j]->name, expected[j].name);
            note_declared(
                find(judge, RULE_SWAPPED_ARGUMENTS, arguments[i]->where, expected[i].name, message),
                &expected[i]);
        }
    }
}

static struct diagnostic *report_missing(struct judge *judge, const bool *unpaired)
{
    string_list names = {0};
    for (size_t i = 0; i < judge->count; i++)
        if (unpaired[i])
            LIST_ADD(names, judge->expected[i].name);
    struct diagnostic *diagnostic = find(
        judge, RULE_ARGUMENT_COUNT, judge->call->where, names.count ? names.items[0] : NULL,
        string_format("missing argument%s '%s' in this call of %s '%s'", names.count > 1 ? "s" : "",
                      string_join(&names, "', '"), judge->noun, judge->stub->kernel));
    for (size_t i = 0; i < judge->count; i++)
        if (unpaired[i])
            note_declared(diagnostic, &judge->expected[i]);
    return diagnostic;
}

static struct diagnostic *report_extra(struct judge *judge, const bool *unpaired)
{
    const struct call *call = judge->call;
    size_t index = 0;
    while (!unpaired[index])
        index++;
    const struct call_argument *extra = call->arguments.items[index];
    size_t others = call->arguments.count - judge->count - 1;
    const char *message =
        string_format("extra argument%s%s in this call of %s '%s', which takes nothing %s '%s'",
                      extra->name ? string_format(" '%s'", extra->name) : "",
                      others ? string_format(" and %zu more", others) : "", judge->noun,
                      judge->stub->kernel, index == judge->count ? "after" : "more before",
                      judge->expected[index == judge->count ? index - 1 : index].name);
    struct diagnostic *diagnostic = find(judge, RULE_ARGUMENT_COUNT, extra->where, NULL, message);
    report_note(diagnostic, judge->stub->where, "'%s' is declared here", judge->stub->kernel);
    FOR_EACH (struct param, param, judge->stub->sized)
        if (string_equal(c_param_type(judge->stub->module, param), extra->value->type.tag))
            report_note(diagnostic, param->where,
                        "an annotation sizes '%s', so the launch stub doesn't take it",
                        param->name);
    return diagnostic;
}

static void judge_count(struct judge *judge)
{
    const struct call *call = judge->call;
    const bool *unpaired = find_unpaired(call, judge->expected, judge->count);
    string_list names = {0};
    for (size_t i = 0; i < judge->count; i++)
        LIST_ADD(names, judge->expected[i].name);
    advise(call->arguments.count < judge->count ? report_missing(judge, unpaired)
                                                : report_extra(judge, unpaired),
           string_format("the stub is %s(%s)", call->name, string_join(&names, ", ")));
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
    }
    return true;
}

static void report_undeclared(struct judge *judge)
{
    const struct call *call = judge->call;
    const char *advice = judge->stub
                             ? string_format("; include \"%s.kstub.h\"", judge->stub->module->name)
                             : string_suggestion(call->name, &judge->check->stubs->names, "");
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

static void check_allowances(const struct caller *caller, struct diagnostics *diagnostics)
{
    string_list ids = {0};
    for (size_t i = 0; i < COUNT_OF(call_rules); i++)
        LIST_ADD(ids, rule_id(call_rules[i]));
    const char *all = string_format("; they are %s", string_join(&ids, ", "));
    FOR_EACH (struct allowance, allowance, caller->allowances) {
        const char *rule = allowance->rule;
        if (!string_equal(string_nearest(rule, &ids), rule))
            report(diagnostics, RULE_UNKNOWN_RULE, allowance->where,
                   "'%s' is no rule about calls%s", rule, string_suggestion(rule, &ids, all));
    }
}

void check_calls(struct call_check *check, const struct caller *caller,
                 struct diagnostics *diagnostics)
{
    struct map refused_lines = {0}; /* where clang's own errors would only repeat ours */
    FOR_EACH (struct call, call, caller->calls) {
        struct judged_call *judged = judge_call(check, call);
        if (judged->severity == SEVERITY_ERROR)
            for (unsigned line = call->first_line; line <= call->last_line; line++)
                map_put(&refused_lines, line_key(call->where.file, line), judged);
        if (!map_add(&check->seen, key_of(judged), judged))
            LIST_ADD(check->calls, judged);
    }
    check_allowances(caller, diagnostics);

    struct diagnostic *last = NULL;
    FOR_EACH (struct diagnostic, error, caller->errors.all) {
        if (map_get(&refused_lines, line_key(error->where.file, error->where.line)))
            continue;
        diagnostics_add(diagnostics, error);
        if (error->rule == RULE_UNPARSED_BRANCH) {
            report_note(error, (struct location){.file = caller->path},
                        "libclang parses this file only with clang's macros, so calls that an #if "
                        "keeps from clang may be unchecked");
            return;
        }
        last = error;
    }
    if (last)
        report_note(last, (struct location){.file = caller->path},
                    "calls can be checked only in a file that libclang parses; if this one "
                    "compiles, give its flags after '--' or with -p");
}

void report_findings(const struct call_check *check, struct locator *locator,
                     struct diagnostics *diagnostics)
{
    FOR_EACH (struct judged_call, judged, check->calls)
        FOR_EACH (struct finding, finding, judged->findings)
            if (!finding->is_allowed) {
                locate_notes(locator, finding->diagnostic);
                diagnostics_add(diagnostics, finding->diagnostic);
            }
}
