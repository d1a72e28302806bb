/* What only the bodies of functions tell. That takes a parse of its own, whose errors count for
 * nothing: no signature is read from it. */
#ifndef SCAN_CUDA_BODIES_H
#define SCAN_CUDA_BODIES_H

#include "scan/cuda/cuda.h"

/* The instances of kernel templates that the source uses. */
struct launches *cuda_find_launches(const struct setup *setup);

/* The kernels and templates of a parse with bodies that use `extern __shared__` memory. */
struct map cuda_shared_users(const struct setup *setup, CXTranslationUnit unit);

/* Sets each variant's `declares_shared`, and notes the kernels that have no shared() for it. */
void cuda_find_shared(struct attempt *attempt, struct diagnostics *diagnostics);

#endif
