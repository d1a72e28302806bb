#include "workers.h"

#include "error.h"
#include "platform/platform.h"

#include <errno.h>
#include <pthread.h>
#include <pthreadpool.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_THREAD__)
#define THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define THREAD_SANITIZER
#endif
#endif

#ifdef THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

struct call {
    kstub_task task;
    void *context;
};

/* A child of fork() inherits each pool, but none of its threads. */
static unsigned generation;

/* Devices may share an executor, so one device's `busy` can't keep it from being entered again. */
static _Thread_local bool inside_executor;

static void count_fork(void)
{
    generation++;
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, count_fork);
}

#ifdef THREAD_SANITIZER

/* pthreadpool is built without the sanitizer, which so can't see its fork and join. These state
 * the two orderings that it promises, and none between one task and another. */
struct annotated_call {
    struct call call;
    char forked, joined;
};

__attribute__((no_sanitize("thread"))) static void run_annotated(void *context, size_t index)
{
    struct annotated_call *annotated = context;
    __tsan_acquire(&annotated->forked);
    annotated->call.task(annotated->call.context, index);
    __tsan_release(&annotated->joined);
}

static void run_on_pool(pthreadpool_t pool, kstub_task task, void *context, size_t count)
{
    struct annotated_call annotated = {.call = {task, context}};
    __tsan_release(&annotated.forked);
    pthreadpool_parallelize_1d(pool, run_annotated, &annotated, count,
                               PTHREADPOOL_FLAG_YIELD_WORKERS);
    __tsan_acquire(&annotated.joined);
}

#else

static void run_on_pool(pthreadpool_t pool, kstub_task task, void *context, size_t count)
{
    pthreadpool_parallelize_1d(pool, task, context, count, PTHREADPOOL_FLAG_YIELD_WORKERS);
}

#endif

static void run_marked(void *context, size_t index)
{
    const struct call *call = context;
    bool was_inside = inside_executor;
    inside_executor = true;
    call->task(call->context, index);
    inside_executor = was_inside;
}

bool kstub_workers_try(struct kstub_workers *workers, kstub_task task, void *context, size_t count)
{
    if (inside_executor || workers->generation != generation ||
        atomic_exchange_explicit(&workers->busy, true, memory_order_acquire))
        return false;
    if (workers->executor)
        workers->executor(workers->user, run_marked, &(struct call){task, context}, count);
    else
        run_on_pool(workers->pool, task, context, count);
    atomic_store_explicit(&workers->busy, false, memory_order_release);
    return true;
}

kstub_status kstub_workers_count(int64_t *count, int64_t requested)
{
    if (requested < 0 || requested > KSTUB_HOST_MAX_THREADS)
        return kstub_refuse("the host's threads (%" PRId64 ") must be from 0 to %d", requested,
                            KSTUB_HOST_MAX_THREADS);
    const char *setting = requested == 0 ? getenv("KSTUB_HOST_THREADS") : NULL;
    if (setting) {
        char *end;
        requested = strtoll(setting, &end, 10);
        if (*end != '\0' || requested < 0 || requested > KSTUB_HOST_MAX_THREADS)
            return kstub_refuse("KSTUB_HOST_THREADS ('%s') must be a number from 0 to %d", setting,
                                KSTUB_HOST_MAX_THREADS);
    }
    if (requested == 0)
        requested = kstub_cpu_count();
    *count = requested < KSTUB_HOST_MAX_THREADS ? requested : KSTUB_HOST_MAX_THREADS;
    return KSTUB_OK;
}

static void do_nothing(void *context, size_t index)
{
    (void)context, (void)index;
}

static void *pass_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* pthreadpool waits for ever for a thread that the system refused it, so ask the system first. */
static int try_threads(size_t count)
{
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_t threads[KSTUB_HOST_MAX_THREADS];
    size_t started = 0;
    int error = 0;
    pthread_mutex_lock(&gate);
    while (started < count && error == 0) {
        error = pthread_create(&threads[started], NULL, pass_gate, &gate);
        started += error == 0;
    }
    pthread_mutex_unlock(&gate);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    return error;
}

/* The threads inherit a mask that leaves the program's signals to the program's own threads, but
 * for those that a kernel's fault or a profiler sends to the thread that is running. */
static kstub_status create_pool(void **pool, size_t count)
{
    static const int delivered[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF};
    sigset_t blocked, saved;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof delivered / sizeof *delivered; i++)
        sigdelset(&blocked, delivered[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &saved);
    int error = try_threads(count - 1);
    *pool = error == 0 ? pthreadpool_create(count) : NULL;
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    if (!*pool)
        return kstub_fail(KSTUB_ERROR_OUT_OF_MEMORY,
                          "can't start %zu threads (%s); KSTUB_HOST_THREADS can ask for fewer",
                          count, strerror(error ? error : ENOMEM));
    /* New threads spin until a call tells them to sleep. */
    run_on_pool(*pool, do_nothing, NULL, count);
    return KSTUB_OK;
}

kstub_status kstub_workers_start(struct kstub_workers *workers)
{
    static pthread_once_t watching = PTHREAD_ONCE_INIT;
    pthread_once(&watching, watch_forks);
    workers->generation = generation;
    if (workers->executor || workers->count == 1)
        return KSTUB_OK;
    return create_pool(&workers->pool, (size_t)workers->count);
}

void kstub_workers_stop(struct kstub_workers *workers)
{
    if (workers->pool && workers->generation == generation)
        pthreadpool_destroy(workers->pool);
}
