#include "support/parallel.h"

#include "support/arena.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>

enum {
    LARGEST_STACK = 256 << 20
};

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

/* As much as the main thread has, so that it doesn't matter which thread takes a task. Left to
 * itself, glibc gives a thread only 2 MiB where there is no limit, which libclang overruns. */
static size_t stack_size(void)
{
    struct rlimit limit;
    bool is_smaller = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < LARGEST_STACK;
    return is_smaller ? limit.rlim_cur : LARGEST_STACK;
}

void parallel_for(size_t count, size_t jobs, parallel_task *task, void *context,
                  struct diagnostics *diagnostics)
{
    struct work work = {task, context, count, 0, NEW_ARRAY(struct diagnostics, count)};
    pthread_t *threads = NEW_ARRAY(pthread_t, count);
    size_t started = 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size());
    /* A thread that can't start only makes the run slower. */
    while (started + 1 < jobs && started + 1 < count &&
           pthread_create(&threads[started], &attributes, take_tasks, &work) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    take_tasks(&work);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < count; i++)
        diagnostics_append(diagnostics, &work.diagnostics[i]);
}
