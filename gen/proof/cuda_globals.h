/* The claims about a CUDA source's variables. A false one doesn't stop the compiler, since the
 * program may have no use for that variable; see fingerprint_witness(). */
#ifndef PROOF_CUDA_GLOBALS_H
#define PROOF_CUDA_GLOBALS_H

#include "proof/claims.h"
#include "scan/kernels/kernels.h"

/* Adds tests for the device's pass, outside any namespace. `tag` is the unit's. */
void cuda_globals_add_tests(struct claims *claims, const struct attempt *attempt, const char *tag);

/* Adds the variables that carry the results, for both passes. */
void cuda_globals_add_witnesses(struct text *text, const struct attempt *attempt, const char *tag);

#endif
