/* Every allocation and every driver call fails in turn. The result is an error, with no leak. */
#include "backends/opencl/driver.h"
#include "conf.kstub.h"
#include "cuda_double.h"
#include "support.h"

#include <kstub/image.h>
#include <kstub/region.h>

struct job {
    kstub_device *device;
    conf_module *module;
    kstub_stream stream;
    kstub_event start, end;
    kstub_mem_f32 x, y, part;
    kstub_texture texture;
    kstub_image image;
    kstub_sampler sampler;
    float *pinned, *mapped;
};

static kstub_status make_texture(struct job *job)
{
    const kstub_texture_options options = {KSTUB_CHANNEL_F32, .width = 8, .height = 8};
    kstub_status status = kstub_texture_create(job->device, &job->texture, &job->x, &options);
    return status == KSTUB_ERROR_UNSUPPORTED ? KSTUB_OK : status;
}

static kstub_status use_image(struct job *job)
{
    const kstub_image_options options = {KSTUB_CHANNEL_F32, 4, .width = 1};
    float pixel[4] = {0};
    if (kstub_device_get_info(job->device)->backend != KSTUB_BACKEND_OPENCL)
        return KSTUB_OK;
    KSTUB_TRY(kstub_image_create(job->device, &job->image, &options));
    KSTUB_TRY(kstub_sampler_create(job->device, &job->sampler, NULL));
    KSTUB_TRY(kstub_image_upload(job->device, NULL, job->image, pixel, 4, NULL));
    return kstub_image_download(job->device, NULL, pixel, 4, job->image, NULL);
}

static kstub_status transfer(struct job *job)
{
    static const float host[512];
    KSTUB_TRY(kstub_alloc(job->device, &job->x, 512));
    KSTUB_TRY(kstub_alloc(job->device, &job->y, 512));
    KSTUB_TRY(kstub_slice(&job->part, &job->y, 256, 64));
    KSTUB_TRY(make_texture(job));
    KSTUB_TRY(kstub_pinned_alloc(job->device, &job->pinned, 4));
    KSTUB_TRY(kstub_stream_create(job->device, &job->stream));
    KSTUB_TRY(kstub_event_create(job->device, &job->start));
    KSTUB_TRY(kstub_event_create(job->device, &job->end));
    KSTUB_TRY(kstub_event_record(&job->stream, &job->start));
    KSTUB_TRY(kstub_upload(&job->stream, &job->x, host, 512));
    KSTUB_TRY(kstub_copy(&job->stream, &job->y, &job->x, 512));
    KSTUB_TRY(kstub_fill(&job->stream, &job->part, host, 64));
    KSTUB_TRY(kstub_event_record(&job->stream, &job->end));
    KSTUB_TRY(kstub_event_record(&job->stream, &job->end));
    KSTUB_TRY(kstub_stream_wait(NULL, &job->end));
    float result;
    double milliseconds;
    bool reached;
    KSTUB_TRY(kstub_download(NULL, &result, &job->part, 1));
    KSTUB_TRY(kstub_event_query(&job->end, &reached));
    KSTUB_TRY(kstub_event_elapsed(&job->start, &job->end, &milliseconds));
    KSTUB_TRY(kstub_upload_rect(NULL, &job->x, host, &(kstub_rect){2, 2, .to.pitch = 8}));
    KSTUB_TRY(kstub_map(NULL, &job->mapped, &job->x, 1, 1, KSTUB_ACCESS_READ_WRITE));
    KSTUB_TRY(use_image(job));
    return kstub_device_sync(job->device);
}

/* Lazy on OpenCL, where opening every kernel in every round would take long. */
static kstub_status compute(struct job *job)
{
    bool lazy = kstub_device_get_info(job->device)->backend == KSTUB_BACKEND_OPENCL;
    const kstub_load_options options = {.build_options = "-w", .lazy = lazy};
    KSTUB_TRY(conf_load(job->device, &options, &job->module));
    KSTUB_TRY(kstub_alloc(job->device, &job->y, 8));
    KSTUB_TRY(conf_launch_stage(job->module, NULL, kstub_1d(8, 8), 8,
                                kstub_shared_u8_of(lazy ? 1 : 60000), &job->y));
    return kstub_device_sync(job->device);
}

/* How many of the job's calls failed. */
static int run_job(const char *selector, kstub_status (*work)(struct job *job))
{
    struct job job = {0};
    int failures = kstub_device_open(selector, &job.device) != KSTUB_OK || work(&job) != KSTUB_OK;
    if (failures)
        cr_assert_str_not_empty(kstub_last_error());
    failures += conf_unload(job.module) != KSTUB_OK;
    failures += kstub_unmap(NULL, job.mapped, &job.x) != KSTUB_OK;
    failures += kstub_image_destroy(job.device, &job.image) != KSTUB_OK;
    failures += kstub_sampler_destroy(job.device, &job.sampler) != KSTUB_OK;
    failures += kstub_free(&job.y) != KSTUB_OK;
    failures += kstub_free(&job.part) != KSTUB_OK;
    failures += kstub_free(&job.x) != KSTUB_OK;
    failures += kstub_texture_destroy(job.device, &job.texture) != KSTUB_OK;
    failures += kstub_pinned_free(job.device, job.pinned) != KSTUB_OK;
    failures += kstub_event_destroy(&job.start) != KSTUB_OK;
    failures += kstub_event_destroy(&job.end) != KSTUB_OK;
    failures += kstub_stream_destroy(&job.stream) != KSTUB_OK;
    return failures + (kstub_device_close(job.device) != KSTUB_OK);
}

static kstub_status (*const works[])(struct job *job) = {transfer, compute};

static void fail_each_allocation(const char *backend, const char *selector)
{
    kstub_device *keeps_the_driver_warm = open_or_skip(backend, conf_backends());
    size_t live = allocations_live(), cuda_live = cuda_double_live_objects();
    long opencl_live = opencl_live_objects();
    for (size_t work = 0; work < 2; work++) {
        size_t skip = 0;
        for (bool failed = true; failed; skip++) {
            fail_allocation(skip);
            int failures = run_job(selector, works[work]);
            failed = allocation_failed();
            fail_allocation(SIZE_MAX);
            /* The emulator gets by without some allocations, and a kernel that lacks one faults. */
            if (!failed || strcmp(backend, "emulator") != 0)
                cr_assert_eq(failures, failed, "allocation %zu: %s", skip, kstub_last_error());
            cr_assert_eq(allocations_live(), live, "allocation %zu", skip);
            cr_assert_eq(cuda_double_live_objects(), cuda_live, "allocation %zu", skip);
            cr_assert_eq(opencl_live_objects(), opencl_live, "allocation %zu", skip);
        }
        cr_assert_gt(skip, 3);
    }
    assert_ok(kstub_device_close(keeps_the_driver_warm));
}

Test(faults, each_allocation_on_cuda)
{
    fail_each_allocation("cuda", "cuda:0");
}

Test(faults, each_allocation_on_opencl)
{
    fail_each_allocation("opencl", "opencl:0");
}

Test(faults, each_allocation_on_the_host)
{
    fail_each_allocation("host", "host:0");
}

/* The model keeps its queues for reuse, so a first job makes those. */
Test(faults, each_allocation_on_the_emulator)
{
    assert_ok(kstub_device_close(open_or_skip("emulator", conf_backends())));
    cr_assert_eq(run_job("emulator:0", transfer), 0);
    fail_each_allocation("emulator", "emulator:0");
}

Test(faults, each_cuda_call)
{
    assert_ok(kstub_device_close(open_or_skip("cuda", conf_backends())));
    size_t live = allocations_live(), skip = 0;
    for (size_t work = 0; work < 2; work++, skip = 0) {
        for (const char *call = ""; call; skip++) {
            size_t objects = cuda_double_live_objects();
            cuda_double_fail(skip, 999);
            int failures = run_job("cuda:0", works[work]);
            call = cuda_double_failed_call();
            /* A launch can do without the first, and the second comes after the work is done. */
            bool matters = call && !strstr("cuCtxGetCurrent cuCtxPopCurrent_v2", call);
            cr_assert_eq(failures, matters, "call %zu, %s: %s", skip, call, kstub_last_error());
            cr_assert_eq(allocations_live(), live, "call %zu, %s", skip, call);
            /* Nothing can be released in a context that can't be entered. */
            if (!call || strcmp(call, "cuCtxPushCurrent_v2") != 0)
                cr_assert_eq(cuda_double_live_objects(), objects, "call %zu, %s", skip, call);
        }
        cr_assert_gt(skip, 50);
    }
}

Test(faults, each_opencl_call)
{
    kstub_device *keeps_the_driver_warm = open_or_skip("opencl", conf_backends());
    size_t live = allocations_live(), skip = 0;
    long objects = opencl_live_objects();
    for (size_t work = 0; work < 2; work++, skip = 0) {
        for (const char *call = ""; call; skip++) {
            fail_opencl_call(NULL, skip, CL_OUT_OF_HOST_MEMORY);
            int failures = run_job("opencl:0", works[work]);
            call = failed_opencl_call();
            cr_assert_eq(failures, call != NULL, "call %zu, %s: %s", skip, call,
                         kstub_last_error());
            cr_assert_eq(allocations_live(), live, "call %zu, %s", skip, call);
            cr_assert_eq(opencl_live_objects(), objects, "call %zu, %s", skip, call);
        }
        cr_assert_gt(skip, 25);
    }
    fail_opencl_call(NULL, 0, 0);
    assert_ok(kstub_device_close(keeps_the_driver_warm));
}

static void launch_without_allocating(const char *selector)
{
    struct job job = {.device = open_or_skip(selector, conf_backends())};
    assert_ok(conf_load(job.device, NULL, &job.module));
    assert_ok(kstub_alloc(job.device, &job.y, 64));
    assert_ok(kstub_validate_enable(job.device, false));
    size_t made = allocations_made();
    assert_ok(conf_launch_saxpy(job.module, NULL, kstub_auto(), 64, 2, &job.y, &job.y));
    assert_ok(
        conf_launch_stage(job.module, NULL, kstub_1d(8, 8), 8, kstub_shared_u8_of(1), &job.y));
    assert_fails(conf_launch_saxpy(job.module, NULL, kstub_auto(), 65, 2, &job.y, &job.y),
                 KSTUB_ERROR_OUT_OF_RANGE, "holds 64");
    cr_assert_eq(allocations_made(), made);
    assert_ok(kstub_device_sync(job.device));
}

Test(faults, no_launch_allocates)
{
    launch_without_allocating("cuda");
    launch_without_allocating("opencl");
    launch_without_allocating("host");
}
