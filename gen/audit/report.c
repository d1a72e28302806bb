/* The audit's results as messages and as JSON. */
#include "audit/audit.h"

enum {
    SITES_FORMAT = 1
};

static bool is_unresolved(const struct site *site)
{
    return site->reason && findings_severity(&site->findings) != SEVERITY_ERROR;
}

void audit_report(const struct audit *audit, struct locator *locator,
                  struct diagnostics *diagnostics)
{
    FOR_EACH (struct site, site, audit->sites) {
        findings_report(&site->findings, locator, diagnostics);
        if (is_unresolved(site))
            report(diagnostics, RULE_UNRESOLVED_LAUNCH, site->where,
                   "this launch is unresolved: %s", site->reason);
    }
    findings_report(&audit->findings, locator, diagnostics);
    if (!audit->sites.count && !diagnostics->errors)
        report(diagnostics, RULE_NO_LAUNCHES, (struct location){0},
               "the callers have no launch; check that the flags turn that code on, and that the "
               "files with its wrappers are among them");
}

const char *audit_summary(const struct audit *audit)
{
    size_t count = audit->sites.count, unresolved = 0;
    FOR_EACH (struct site, site, audit->sites)
        unresolved += is_unresolved(site);
    return string_format("%zu launch%s: %zu checked, %zu unresolved\n", count,
                         count == 1 ? "" : "es", count - unresolved, unresolved);
}

const char *audit_json(const struct audit *audit)
{
    json_t *sites = json_array();
    FOR_EACH (struct site, site, audit->sites) {
        json_t *kernels = json_array();
        FOR_EACH (const char, name, site->kernels)
            json_array_append_new(kernels, json_text(name));
        json_array_append_new(
            sites,
            json_pack("{so* si si so ss so* so}", "file", json_text(site->where.file), "line",
                      site->where.line, "column", site->where.column, "kernels", kernels, "verdict",
                      is_unresolved(site) ? "unresolved" : findings_verdict(&site->findings),
                      "reason", json_text(is_unresolved(site) ? site->reason : NULL), "findings",
                      findings_json(&site->findings)));
    }
    return json_file_text(json_pack("{si so so}", "format", SITES_FORMAT, "sites", sites,
                                    "findings", findings_json(&audit->findings)));
}
