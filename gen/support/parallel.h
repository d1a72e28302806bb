/* Work on several files at once. */
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include "support/diagnostic.h"

typedef void parallel_task(void *context, size_t index, struct diagnostics *diagnostics);

/* On up to `jobs` threads, with diagnostics in the same order, does
 *
 *     for (size_t i = 0; i < count; i++)
 *         task(context, i, diagnostics);
 *
 * Each task starts with empty diagnostics of its own. */
void parallel_for(size_t count, size_t jobs, parallel_task *task, void *context,
                  struct diagnostics *diagnostics);

#endif
