#include "support/parallel.h"

#include "support/arena.h"

#include <pthread.h>
#include <stdatomic.h>

struct work {
    parallel_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
    struct diagnostics *diagnostics; /* one per task */
};

static void *take_tasks(void *argument)
{
    struct work *work = argument;
    for (size_t i = work->next++; i < work->count; i = work->next++)
        work->task(work->context, i, &work->diagnostics[i]);
    return NULL;
}

void parallel_for(size_t count, size_t jobs, parallel_task *task, void *context,
                  struct diagnostics *diagnostics)
{
    struct work work = {task, context, count, 0, NEW_ARRAY(struct diagnostics, count)};
    pthread_t *threads = NEW_ARRAY(pthread_t, count);
    size_t started = 0;
    /* A thread that can't start only makes the run slower. */
    while (started + 1 < jobs && started + 1 < count &&
           pthread_create(&threads[started], NULL, take_tasks, &work) == 0)
        started++;
    take_tasks(&work);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < count; i++)
        diagnostics_append(diagnostics, &work.diagnostics[i]);
}
