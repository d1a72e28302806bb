/* What `check` and `audit` find wrong with a call or a launch, and how they say it. */
#ifndef CALLS_FINDINGS_H
#define CALLS_FINDINGS_H

#include "manifest/locate.h"
#include "model/call.h"
#include "model/module.h"
#include "support/json.h"

struct finding {
    struct diagnostic *diagnostic;
    const char *param; /* or NULL */
    bool is_allowed;
};

typedef LIST(struct finding) finding_list;

/* In place of report(), so that `kstub-allow` and --json apply. */
struct diagnostic *finding_add(finding_list *findings, const allowance_list *allowances,
                               enum rule rule, struct location where, const char *param,
                               const char *message);

/* Adds a note on the diagnostic's own line, unless `advice` is NULL. */
void advise(struct diagnostic *diagnostic, const char *advice);

void note_declaration(struct diagnostic *diagnostic, struct location where, const char *name);

/* The worst of those that aren't allowed; a note if there are none. */
enum severity findings_severity(const finding_list *findings);

/* "error", "warning", "allowed" or "ok". */
const char *findings_verdict(const finding_list *findings);

json_t *findings_json(const finding_list *findings);

/* Reports each finding that no comment allows. */
void findings_report(const finding_list *findings, struct locator *locator,
                     struct diagnostics *diagnostics);

/* Reports each that names no rule about calls or launches. */
void check_allowances(const allowance_list *allowances, struct diagnostics *diagnostics);

#endif
