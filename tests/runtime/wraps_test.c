/* Two devices on one context. tests/gpu has the same for CUDA's work. */
#include "conf.kstub.h"
#include "driver_api.h"
#include "support.h"

#include <kstub/cuda_interop.h>
#include <kstub/opencl_interop.h>

Test(wraps, of_one_opencl_context_share_memory_events_and_streams)
{
    kstub_device *opened = open_or_skip("opencl", conf_backends()), *wraps[2];
    for (size_t i = 0; i < 2; i++)
        assert_ok(kstub_opencl_device_wrap(kstub_opencl_context(opened),
                                           kstub_opencl_device_id(opened), NULL, NULL, NULL,
                                           &wraps[i]));
    conf_module *module;
    kstub_mem_f32 x, y;
    kstub_stream stream;
    kstub_event filled;
    assert_ok(conf_load(wraps[0], &(kstub_load_options){.lazy = true}, &module));
    assert_ok(kstub_alloc(opened, &x, 4));
    assert_ok(kstub_alloc(wraps[1], &y, 4));
    assert_ok(kstub_stream_create(wraps[1], &stream));
    assert_ok(kstub_event_create(opened, &filled));
    assert_ok(kstub_fill(NULL, &x, &(float){3}, 4));
    assert_ok(kstub_event_record(NULL, &filled));
    assert_ok(kstub_stream_wait(&stream, &filled));
    assert_ok(kstub_copy(&stream, &y, &x, 4));
    assert_ok(conf_launch_saxpy(module, &stream, kstub_auto(), 4, 2, &x, &y));
    float result[4];
    assert_ok(kstub_download(&stream, result, &y, 4));
    cr_assert(result[0] == 9 && result[3] == 9);
}

Test(wraps, of_two_contexts_share_nothing)
{
    assert_ok(kstub_device_close(open_or_skip("cuda", conf_backends())));
    kstub_device *wraps[2];
    for (size_t i = 0; i < 2; i++) {
        void *context;
        cr_assert_eq(cuCtxCreate_v2(&context, 0, 0), 0);
        assert_ok(kstub_cuda_device_wrap(context, NULL, NULL, &wraps[i]));
    }
    conf_module *module;
    kstub_mem_f32 own, foreign;
    kstub_stream stream;
    kstub_event event;
    assert_ok(conf_load(wraps[0], NULL, &module));
    assert_ok(kstub_alloc(wraps[0], &own, 4));
    assert_ok(kstub_alloc(wraps[1], &foreign, 4));
    assert_ok(kstub_stream_default(wraps[0], &stream));
    assert_ok(kstub_event_create(wraps[1], &event));
    assert_fails(conf_launch_saxpy(module, NULL, kstub_auto(), 4, 2, &foreign, &own),
                 KSTUB_ERROR_INVALID_ARGUMENT,
                 "'x' belongs to another device, which wraps another");
    assert_fails(kstub_copy(NULL, &own, &foreign, 4), KSTUB_ERROR_INVALID_ARGUMENT, "another");
    assert_fails(kstub_stream_wait(&stream, &event), KSTUB_ERROR_INVALID_ARGUMENT, "another");
}
