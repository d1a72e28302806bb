#include "calls/findings.h"

#include "support/arena.h"

/* The rules that a comment can silence. */
static const enum rule allowable_rules[] = {
    RULE_MEMORY_TYPE,       RULE_MEMORY_CONST,   RULE_ARGUMENT_TYPE,       RULE_ARGUMENT_COUNT,
    RULE_NARROWING,         RULE_CONSTANT_RANGE, RULE_ENUM_TYPE,           RULE_INEXACT_TYPE,
    RULE_SWAPPED_ARGUMENTS, RULE_STUB_ADDRESS,   RULE_UNCHECKED_CALL,      RULE_SHIFT_RANGE,
    RULE_NARROW_PRODUCT,    RULE_ARGUMENT_SIZE,  RULE_ARGUMENT_LAYOUT,     RULE_MISSING_ADDRESS,
    RULE_UNKNOWN_KERNEL,    RULE_WRONG_PACK,     RULE_UNLAUNCHED_KERNEL,   RULE_CHANGED_HANDLE,
    RULE_STALE_ARGUMENT,    RULE_INT_AS_BOOL,    RULE_HARMLESS_DIFFERENCE, RULE_PATH_MISMATCH,
};

struct diagnostic *finding_add(finding_list *findings, const allowance_list *allowances,
                               enum rule rule, struct location where, const char *param,
                               const char *message)
{
    struct diagnostic *diagnostic = NEW_WITH(struct diagnostic, rule, where, .message = message);
    struct finding *finding = NEW_WITH(struct finding, diagnostic, .param = param);
    FOR_EACH (struct allowance, allowance, *allowances)
        finding->is_allowed |=
            rule != RULE_STALE_MANIFEST && string_equal(allowance->rule, rule_id(rule));
    LIST_ADD(*findings, finding);
    return diagnostic;
}

/* Without a column, so that the source line isn't shown a second time. */
void advise(struct diagnostic *diagnostic, const char *advice)
{
    struct location line = {.file = diagnostic->where.file, .line = diagnostic->where.line};
    if (advice)
        report_note(diagnostic, line, "%s", advice);
}

void note_declaration(struct diagnostic *diagnostic, struct location where, const char *name)
{
    report_note(diagnostic, where, "'%s' is declared here", name);
}

enum severity findings_severity(const finding_list *findings)
{
    enum severity worst = SEVERITY_NOTE;
    FOR_EACH (struct finding, finding, *findings)
        if (!finding->is_allowed && rule_severity(finding->diagnostic->rule) > worst)
            worst = rule_severity(finding->diagnostic->rule);
    return worst;
}

const char *findings_verdict(const finding_list *findings)
{
    enum severity severity = findings_severity(findings);
    if (severity != SEVERITY_NOTE)
        return severity_name(severity);
    return findings->count ? "allowed" : "ok";
}

static json_t *finding_json(const struct finding *finding)
{
    const struct diagnostic *diagnostic = finding->diagnostic;
    struct location where = diagnostic->where;
    const char *severity = severity_name(rule_severity(diagnostic->rule));
    return json_pack("{ss ss sb so* so* si si so}", "rule", rule_id(diagnostic->rule), "severity",
                     severity, "allowed", finding->is_allowed, "param", json_text(finding->param),
                     "file", json_text(where.file), "line", where.line, "column", where.column,
                     "message", json_text(diagnostic->message));
}

json_t *findings_json(const finding_list *findings)
{
    json_t *array = json_array();
    FOR_EACH (struct finding, finding, *findings)
        json_array_append_new(array, finding_json(finding));
    return array;
}

void findings_report(const finding_list *findings, struct locator *locator,
                     struct diagnostics *diagnostics)
{
    FOR_EACH (struct finding, finding, *findings)
        if (!finding->is_allowed) {
            locate_notes(locator, finding->diagnostic);
            diagnostics_add(diagnostics, finding->diagnostic);
        }
}

void check_allowances(const allowance_list *allowances, struct diagnostics *diagnostics)
{
    string_list ids = {0};
    for (size_t i = 0; i < COUNT_OF(allowable_rules); i++)
        LIST_ADD(ids, rule_id(allowable_rules[i]));
    const char *all = string_format("; they are %s", string_join(&ids, ", "));
    FOR_EACH (struct allowance, allowance, *allowances) {
        const char *rule = allowance->rule;
        if (!strings_have(&ids, rule))
            report(diagnostics, RULE_UNKNOWN_RULE, allowance->where,
                   "'%s' is no rule about calls%s", rule, string_suggestion(rule, &ids, all));
    }
}
