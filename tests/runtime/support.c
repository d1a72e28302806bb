#include "support.h"

#include <pthread.h>

kstub_device *open_or_skip(const char *selector, const char *backends)
{
    kstub_device *device;
    if (!strstr(backends, selector))
        cr_skip_test("the kernels were built without a compiler for %s", selector);
    kstub_status status = kstub_device_open(selector, &device);
    if (status == KSTUB_ERROR_UNAVAILABLE)
        cr_skip_test("%s", kstub_last_error());
    assert_ok(status);
    return device;
}

static const kstub_load_options *with_source(kstub_source_code source)
{
    static kstub_source_code stored;
    static const kstub_load_options options = {.sources = &stored, .source_count = 1};
    stored = source;
    return &options;
}

const kstub_load_options *with_code(const char *text)
{
    return with_source((kstub_source_code){.code = text});
}

const kstub_load_options *with_native(void *native)
{
    return with_source((kstub_source_code){.native = native});
}

static void *call(void *function)
{
    (*(void (**)(void))function)();
    return NULL;
}

void run_on_thread(void (*function)(void))
{
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, call, (void *)&function), 0);
    pthread_join(thread, NULL);
}

/* The linker sends the program's own calls of malloc, calloc and free here, and no library's. */
enum {
    MOST_LIVE = 4096
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *live[MOST_LIVE];
static size_t made, live_count, doomed = SIZE_MAX;

size_t allocations_made(void)
{
    return made;
}

size_t allocations_live(void)
{
    return live_count;
}

void fail_allocation(size_t skip)
{
    doomed = skip == SIZE_MAX ? SIZE_MAX : made + skip;
}

bool allocation_failed(void)
{
    return made > doomed;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names */
void *__real_malloc(size_t size);
void __real_free(void *pointer);

void *__wrap_malloc(size_t size)
{
    pthread_mutex_lock(&lock);
    void *pointer = made++ == doomed ? NULL : __real_malloc(size);
    if (pointer && live_count < MOST_LIVE)
        live[live_count++] = pointer;
    pthread_mutex_unlock(&lock);
    return pointer;
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *pointer = __wrap_malloc(count * size);
    return pointer ? memset(pointer, 0, count * size) : NULL;
}

void __wrap_free(void *pointer)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < live_count; i++)
        if (live[i] == pointer)
            live[i] = live[--live_count];
    pthread_mutex_unlock(&lock);
    __real_free(pointer);
}
/* NOLINTEND(bugprone-reserved-identifier) */
