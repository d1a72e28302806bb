#ifndef TESTS_GEN_AUDIT_FIXTURE_H
#define TESTS_GEN_AUDIT_FIXTURE_H

#include "support/scratch.h"

/* Copies inputs/ to the working folder. */
void copy_inputs(void);

/* Audits the callers, and holds the result against their comments. A launch's line has "//:", its
 * verdict and its kernels; a finding's line has "//!" and the rule. Nothing else may be reported.
 */
void assert_audit(const char *callers, const char *arguments);

#endif
