/* Hand-written launches against the kernels' signatures. */
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "audit/program.h"
#include "audit/wrappers.h"
#include "calls/findings.h"

/* All that have one symbol in one language, since sources and macro sets may differ about it. */
struct known_kernel {
    const char *symbol, *name;
    enum language language;
    LIST(struct variant) signatures;
    struct kernel_use *use; /* the judge's */
};

typedef LIST(struct known_kernel) kernel_list;

/* Zeroed, it is empty. */
struct catalogue {
    struct map by_symbol; /* a kernel_list for each */
    kernel_list kernels;
    string_list texts; /* of the sources, in which a kernel may be that no flags brought out */
    struct map matches;
};

void catalogue_add(struct catalogue *catalogue, const struct source *source);

/* Those whose symbols match a pattern. `language` may be ANY_LANGUAGE. */
const kernel_list *catalogue_find(struct catalogue *catalogue, const char *pattern,
                                  enum language language);

/* For a name that matches none: why it may be right all the same, or NULL. */
const char *catalogue_excuse(struct catalogue *catalogue, const char *name, enum language language);

/* For the same: "; did you mean 'blur'?", or "". */
const char *catalogue_suggestion(const struct catalogue *catalogue, const char *name,
                                 enum language language);

struct site {
    struct location where;
    const struct function *function;
    string_list kernels;
    finding_list findings;
    const char *reason; /* why it is unresolved, or NULL */
};

struct audit {
    LIST(struct site) sites; /* by file and line */
    finding_list findings;   /* those that belong to no launch */
};

struct audit audit_program(const struct program *program, struct catalogue *catalogue,
                           const struct config *config, bool strict,
                           struct diagnostics *diagnostics);

/* Reports the findings, and each unresolved launch. */
void audit_report(const struct audit *audit, struct locator *locator,
                  struct diagnostics *diagnostics);

const char *audit_summary(const struct audit *audit);
const char *audit_json(const struct audit *audit);

/* `diagnostics` has been through audit_report(). */
const char *audit_sarif(const struct audit *audit, const struct diagnostics *diagnostics,
                        const char *version);

#endif
