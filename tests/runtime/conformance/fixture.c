#include "fixture.h"
#include "conformance.h"

#include <setjmp.h>
#include <stdio.h>

static const struct conformance_case *const lists[] = {launch_cases, refusal_cases,   memory_cases,
                                                       wait_cases,   lifetime_cases,  region_cases,
                                                       image_cases,  validation_cases};

static jmp_buf end_of_case;
static struct conformance_result result;

/* NULL past the last. */
static const struct conformance_case *find_case(size_t index)
{
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const struct conformance_case *entry = lists[i]; entry->name; entry++)
            if (index-- == 0)
                return entry;
    return NULL;
}

size_t conformance_count(void)
{
    size_t count = 0;
    while (find_case(count))
        count++;
    return count;
}

const char *conformance_name(size_t index)
{
    return find_case(index)->name;
}

void fail_case(const char *file, int line, const char *expectation)
{
    result.verdict = CONFORMANCE_FAILED;
    snprintf(result.reason, sizeof result.reason, "%s:%d: expected %s; the last error is \"%s\"",
             file, line, expectation, kstub_last_error());
    longjmp(end_of_case, 1);
}

void skip_case(const char *reason)
{
    result.verdict = CONFORMANCE_SKIPPED;
    snprintf(result.reason, sizeof result.reason, "%s", reason);
    longjmp(end_of_case, 1);
}

bool cells_are(struct fixture *f, int64_t count, int32_t value)
{
    int32_t cells[COUNT];
    OK(kstub_download(NULL, cells, &f->cells, COUNT));
    for (int i = 0; i < COUNT; i++)
        if (cells[i] != (i < count ? value : 0))
            return false;
    return true;
}

bool y_is_scaled(struct fixture *f, float factor, int first, int limit)
{
    float y[COUNT];
    OK(kstub_download(NULL, y, &f->y, COUNT));
    for (int i = 0; i < COUNT; i++)
        if (y[i] != (i >= first && i < limit ? 1 + factor * (float)i : 1))
            return false;
    return true;
}

static void set_up(struct fixture *f)
{
    kstub_status status = kstub_device_open(f->selector, &f->device);
    if (status == KSTUB_ERROR_UNAVAILABLE)
        skip_case(kstub_last_error());
    OK(status);
    f->info = kstub_device_get_info(f->device);
    if (f->info->backend == KSTUB_BACKEND_CUDA && !strstr(conf_backends(), "cuda"))
        skip_case("the kernels were built without a CUDA compiler");
    OK(conf_load(f->device, LOAD_OPTIONS(), &f->module));

    float x[COUNT];
    for (int i = 0; i < COUNT; i++)
        x[i] = (float)i;
    OK(kstub_alloc(f->device, &f->x, COUNT));
    OK(kstub_alloc(f->device, &f->y, COUNT));
    OK(kstub_alloc(f->device, &f->cells, COUNT));
    OK(kstub_fill(NULL, &f->y, &(float){1}, COUNT));
    OK(kstub_fill(NULL, &f->cells, &(int32_t){0}, COUNT));
    OK(kstub_upload(NULL, &f->x, x, COUNT));
}

/* The device closes only if the case has released all that it made. */
static bool tear_down(struct fixture *f)
{
    bool freed = kstub_free(&f->x) == KSTUB_OK;
    freed &= kstub_free(&f->y) == KSTUB_OK;
    freed &= kstub_free(&f->cells) == KSTUB_OK;
    freed &= conf_unload(f->module) == KSTUB_OK;
    return kstub_device_close(f->device) == KSTUB_OK && freed;
}

struct conformance_result conformance_run(size_t index, const char *selector)
{
    static struct fixture fixture;
    fixture = (struct fixture){.selector = selector};
    result = (struct conformance_result){CONFORMANCE_PASSED, ""};
    if (setjmp(end_of_case) == 0) {
        set_up(&fixture);
        find_case(index)->run(&fixture);
    }
    if (!tear_down(&fixture) && result.verdict == CONFORMANCE_PASSED) {
        result.verdict = CONFORMANCE_FAILED;
        snprintf(result.reason, sizeof result.reason, "after the case: %s", kstub_last_error());
    }
    return result;
}
