/* Concurrent host launches, with the runtime built again under ThreadSanitizer.
 *
 *   races executor   on threads that the sanitizer sees whole
 *   races pool       on pthreadpool, whose inside it can't see: the runtime states the fork and the
 *                    join, so those two are trusted and all else is checked
 *   races planted    a kernel that does race, which shows that stating them hides nothing */
#include "inputs/probe.h"
#include "probe.kstub.h"

#include <kstub/host.h>
#include <kstub/profile.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LAUNCHERS = 4,
    ROUNDS = 25,
    ITEMS = 256
};

static kstub_device *device;
static probe_module *shared_module;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "failed: %s (%s)\n", what, kstub_last_error());
        _Exit(EXIT_FAILURE);
    }
}

#define CHECK(call) require((call) == KSTUB_OK, #call)

struct tasks {
    kstub_task task;
    void *context;
    size_t count;
};

static void *run_odd_tasks(void *data)
{
    const struct tasks *tasks = data;
    for (size_t i = 1; i < tasks->count; i += 2)
        tasks->task(tasks->context, i);
    return NULL;
}

/* `user` counts the calls with no lock, since the device promises that they never overlap. */
static void execute(void *user, kstub_task task, void *context, size_t count)
{
    ++*(int *)user;
    pthread_t helper;
    struct tasks tasks = {task, context, count};
    require(pthread_create(&helper, NULL, run_odd_tasks, &tasks) == 0, "pthread_create");
    for (size_t i = 0; i < count; i += 2)
        task(context, i);
    pthread_join(helper, NULL);
}

static void add_through_scratch(void *user, kstub_range range, char *const *scratch)
{
    kstub_mem_i32 part;
    int count = (int)(range.limit.x - range.start.x);
    scratch[0][0] = 2;
    CHECK(kstub_slice(&part, (kstub_mem_i32 *)user, range.start.x, count));
    CHECK(probe_launch_add(shared_module, NULL, kstub_auto(), count, scratch[0][0], &part));
    CHECK(kstub_free(&part));
}

static void *launch_many(void *unused)
{
    probe_module *own_module;
    kstub_mem_i32 values;
    int32_t got[ITEMS] = {0};
    size_t count;
    CHECK(probe_load(device, NULL, &own_module));
    CHECK(kstub_alloc(device, &values, ITEMS));
    CHECK(kstub_upload(NULL, &values, got, ITEMS));
    for (int round = 1; round <= ROUNDS; round++) {
        CHECK(kstub_profile_enable(device, round % 2));
        CHECK(probe_launch_add(shared_module, NULL, kstub_auto(), ITEMS, 1, &values));
        CHECK(probe_launch_call_with_scratch(
            own_module, NULL, kstub_1d(ITEMS, 0), kstub_shared_i8_of(1),
            HOOK(add_through_scratch, &values), kstub_shared_f64_of(0), probe_shared_Wide_of(0)));
        CHECK(kstub_profile_read(device, NULL, 0, &count));
        CHECK(kstub_download(NULL, got, &values, ITEMS));
        for (int i = 0; i < ITEMS; i++)
            require(got[i] == 3 * round, "each item is handled once");
    }
    CHECK(kstub_free(&values));
    CHECK(probe_unload(own_module));
    return unused;
}

struct pair {
    atomic_int arrived;
    int slots[2];
    bool same_slot;
};

/* Makes both threads take part. A relaxed atomic orders nothing, so the sanitizer learns nothing.
 */
static void meet_and_write(void *user, kstub_range range, char *const *scratch)
{
    (void)scratch;
    struct pair *pair = user;
    pair->slots[pair->same_slot ? 0 : range.start.x]++;
    atomic_fetch_add_explicit(&pair->arrived, 1, memory_order_relaxed);
    while (atomic_load_explicit(&pair->arrived, memory_order_relaxed) < 2)
        sched_yield();
}

/* The sanitizer reports every allocation of the process to a hook. GCC has no header for it. */
typedef void allocation_hook(const volatile void *pointer, size_t size);
typedef void release_hook(const volatile void *pointer);
int install_hooks(allocation_hook *,
                  release_hook *) __asm__("__sanitizer_install_malloc_and_free_hooks");

static atomic_int allocations;

static void count_allocation(const volatile void *pointer, size_t size)
{
    (void)pointer, (void)size;
    atomic_fetch_add_explicit(&allocations, 1, memory_order_relaxed);
}

static void ignore_release(const volatile void *pointer)
{
    (void)pointer;
}

static void check_that_launches_allocate_nothing(void)
{
    probe_module *module;
    struct pair first = {0}, second = {0};
    CHECK(kstub_validate_enable(device, false));
    install_hooks(count_allocation, ignore_release);
    CHECK(probe_load(device, NULL, &module));
    require(atomic_exchange(&allocations, 0) > 0, "the hook sees a load allocate");
    CHECK(probe_launch_call(module, NULL, kstub_1d(2, 0), HOOK(meet_and_write, &first)));
    CHECK(probe_launch_call_with_scratch(module, NULL, kstub_1d(2, 0), kstub_shared_i8_of(60000),
                                         HOOK(meet_and_write, &second), kstub_shared_f64_of(1),
                                         probe_shared_Wide_of(1)));
    require(allocations == 0, "a launch allocates nothing");
    CHECK(probe_unload(module));
}

int main(int argc, char **argv)
{
    const char *mode = argc == 2 ? argv[1] : "pool";
    int calls = 0;
    unsetenv("KSTUB_PROFILE");
    kstub_host_options options = {.threads = 2, .user = &calls};
    if (strcmp(mode, "executor") == 0)
        options.executor = execute;
    CHECK(kstub_host_open(&options, &device));
    CHECK(probe_load(device, &(kstub_load_options){.lazy = true}, &shared_module));

    struct pair pair = {.same_slot = strcmp(mode, "planted") == 0};
    CHECK(probe_launch_call(shared_module, NULL, kstub_1d(2, 0), HOOK(meet_and_write, &pair)));
    require(pair.same_slot || pair.slots[0] + pair.slots[1] == 2, "both partitions ran");

    if (!options.executor)
        check_that_launches_allocate_nothing();

    pthread_t launchers[LAUNCHERS];
    int count = pair.same_slot ? 0 : LAUNCHERS;
    for (int i = 0; i < count; i++)
        require(pthread_create(&launchers[i], NULL, launch_many, NULL) == 0, "pthread_create");
    for (int i = 0; i < count; i++)
        pthread_join(launchers[i], NULL);
    require(!options.executor || calls > 1, "the executor was used");
    CHECK(probe_unload(shared_module));
    CHECK(kstub_device_close(device));
    return EXIT_SUCCESS;
}
