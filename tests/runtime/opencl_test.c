/* OpenCL's own ways: the proof at load, arguments that persist, and borrowing. */
#include "backends/opencl/driver.h"
#include "demo.kstub.h"
#include "support.h"

#include <dlfcn.h>
#include <kstub/opencl_interop.h>
#include <time.h>

static kstub_device *device;
static demo_module *module;
static kstub_mem_f32 out;
static struct kstub_opencl_driver cl;
static cl_context context;
static cl_device_id id;

static void open_device(void)
{
    device = open_or_skip("opencl", demo_backends());
    assert_ok(kstub_alloc(device, &out, 1));
    assert_ok(kstub_opencl_driver_load(&cl, NULL, NULL));
    context = kstub_opencl_context(device);
    id = kstub_opencl_device_id(device);
}

TestSuite(opencl, .init = open_device);

/* Lazy unless a test is about the load, so that only what it launches is built. */
static void load_lazily(const char *build_options)
{
    const kstub_load_options options = {.build_options = build_options, .lazy = true};
    assert_ok(demo_load(device, &options, &module));
}

static kstub_status load_with(const char *build_options)
{
    return demo_load(device, &(kstub_load_options){.build_options = build_options}, &module);
}

static kstub_status load_tunable(kstub_source_code code)
{
    code.source = "tunable.cl";
    return demo_load(device, &(kstub_load_options){.sources = &code, .source_count = 1}, &module);
}

static float result(void)
{
    float value = 0;
    assert_ok(kstub_download(NULL, &value, &out, 1));
    return value;
}

static float put(float value)
{
    assert_ok(demo_launch_put(module, NULL, kstub_auto(), &out, value));
    return result();
}

static cl_program build(const char *text)
{
    cl_int error;
    cl_program program = cl.clCreateProgramWithSource(context, 1, &text, NULL, &error);
    cr_assert_eq(cl.clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL), 0);
    return program;
}

#define NEGATING "kernel void put(global float *out, float value) { *out = -value; }"

Test(opencl, build_options_may_change_a_body_but_no_signature)
{
    assert_ok(load_with("-DBIAS=100"));
    cr_assert_eq(put(1), 101);
    assert_fails(load_with("-DVALUE=int"), KSTUB_ERROR_MISMATCH,
                 "tunable.cl doesn't build with \"-DVALUE=int\": a kernel's signature");
    assert_fails(load_with("-DGROUP=8"), KSTUB_ERROR_MISMATCH,
                 "kernel 'grouped': reqd_work_group_size is (8, 1, 1), and in the stub (4, 1, 1)");
}

Test(opencl, a_failed_build_gives_the_log_with_the_users_lines)
{
    assert_fails(load_with("-DBROKEN"), KSTUB_ERROR_BUILD, "second.cl:2:");
    assert_contains(kstub_last_error(), "this line is broken on request");
    cr_assert_eq(kstub_last_driver_error(), CL_BUILD_PROGRAM_FAILURE);
}

Test(opencl, a_lazy_source_is_built_at_first_use_and_fails_alone)
{
    load_lazily("-DBROKEN");
    cr_assert_eq(opencl_calls("clBuildProgram"), 0);
    cr_assert_eq(put(2), 2);
    for (int i = 0; i < 2; i++)
        assert_fails(demo_launch_mix_all(module, NULL, kstub_auto(), 1, 2, (kstub_f32x4){{0}},
                                         kstub_shared_i32_of(1), &out),
                     KSTUB_ERROR_BUILD, "kernel 'mix_all': second.cl doesn't build");
    cr_assert_eq(opencl_calls("clBuildProgram"), 2);
}

Test(opencl, the_callers_text_is_proved_too)
{
    assert_ok(load_tunable((kstub_source_code){.code = NEGATING " // no newline"}));
    cr_assert_eq(put(3), -3);
    assert_fails(demo_launch_grouped(module, NULL, kstub_1d(4, 0), &out), KSTUB_ERROR_NOT_FOUND,
                 "the program of tunable.cl has no kernel 'grouped'");
    assert_fails(load_tunable((kstub_source_code){
                     .code = "kernel void put(global float *out, int value) {}"}),
                 KSTUB_ERROR_MISMATCH, "signature");
}

Test(opencl, the_callers_binary_is_loaded)
{
    const cl_uint binary_sizes = 0x1165, binaries = 0x1166;
    static unsigned char binary[1 << 20];
    cl_program program = build(NEGATING);
    size_t size = 0;
    cl.clGetProgramInfo(program, binary_sizes, sizeof size, &size, NULL);
    cr_assert(size > 0 && size <= sizeof binary);
    cl.clGetProgramInfo(program, binaries, sizeof(void *), &(unsigned char *){binary}, NULL);
    assert_ok(load_tunable((kstub_source_code){.code = binary, .size = size}));
    cr_assert_eq(put(4), -4);
}

Test(opencl, the_callers_program_is_checked_and_left_alive)
{
    cl_program program = build(NEGATING);
    long objects = opencl_live_objects();
    assert_ok(load_tunable((kstub_source_code){.native = program}));
    cr_assert_eq(put(5), -5);
    assert_ok(demo_unload(module));
    cr_assert_eq(opencl_live_objects(), objects);

    const char *const wrong[][2] = {
        {"global float *out", "it has 1 parameters, and the stub 2"},
        {"global float *out, long value", "parameter 'value' doesn't take the stub's 4 bytes"},
        {"long out, float value", "parameter 'out' is a value, and in the stub memory"},
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        program = build(formatted("kernel void put(%s) {}", wrong[i][0]));
        assert_fails(load_tunable((kstub_source_code){.native = program}), KSTUB_ERROR_MISMATCH,
                     wrong[i][1]);
    }
}

Test(opencl, a_required_block_is_enforced)
{
    load_lazily(NULL);
    assert_fails(demo_launch_grouped(module, NULL, kstub_1d(8, 8), &out),
                 KSTUB_ERROR_INVALID_ARGUMENT,
                 "the block is 8 x 1 x 1, and the kernel requires 4 x 1 x 1");
    cr_assert_eq(opencl_calls("clEnqueueNDRangeKernel"), 0);
}

/* Returns how many arguments the launch set, and checks that the kernel saw them all. */
static size_t mix(int32_t word, int64_t wide, float lane, int64_t scratch)
{
    size_t before = opencl_calls("clSetKernelArg");
    assert_ok(demo_launch_mix_all(module, NULL, kstub_auto(), word, wide,
                                  (kstub_f32x4){{0, 0, 0, lane}}, kstub_shared_i32_of(scratch),
                                  &out));
    cr_assert_eq(result(), (float)(word + wide) + lane);
    return opencl_calls("clSetKernelArg") - before;
}

Test(opencl, only_buffers_and_changed_values_are_set)
{
    load_lazily(NULL);
    cr_assert_eq(mix(0, 0, 0, 0), 5);
    cr_assert_eq(mix(0, 0, 0, 0), 1);
    cr_assert_eq(mix(1, 0, 0, 1), 2);
    cr_assert_eq(mix(1, INT64_C(1) << 32, 0, 1), 2);
    cr_assert_eq(mix(1, 0, 7, 1), 3);
    cr_assert_eq(mix(1, 0, 7, 9), 2);
}

Test(opencl, a_failure_forgets_what_was_set)
{
    load_lazily(NULL);
    mix(1, 2, 3, 1);
    fail_opencl_call("clSetKernelArg", 2, CL_OUT_OF_RESOURCES);
    assert_fails(demo_launch_mix_all(module, NULL, kstub_auto(), 10, 20, (kstub_f32x4){{0}},
                                     kstub_shared_i32_of(1), &out),
                 KSTUB_ERROR_DRIVER,
                 "kernel 'mix_all': argument 'wide': clSetKernelArg returned CL_OUT_OF_RESOURCES");
    cr_assert_eq(mix(10, 20, 3, 1), 5);
    fail_opencl_call("clEnqueueNDRangeKernel", 0, CL_OUT_OF_RESOURCES);
    assert_fails(demo_launch_mix_all(module, NULL, kstub_auto(), 10, 20, (kstub_f32x4){{0}},
                                     kstub_shared_i32_of(1), &out),
                 KSTUB_ERROR_DRIVER, "kernel 'mix_all': clEnqueueNDRangeKernel returned");
    cr_assert_eq(mix(10, 20, 3, 1), 5);
}

Test(opencl, a_kernel_that_the_caller_holds_is_set_in_full)
{
    kstub_kernel *kernel;
    load_lazily(NULL);
    mix(1, 2, 3, 1);
    assert_ok(demo_kernel(module, "mix_all", &kernel));
    struct _cl_kernel *native = kstub_opencl_kernel(kernel);
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(cl.clSetKernelArg(native, 0, sizeof(cl_int), &(cl_int){99}), CL_SUCCESS);
        cr_assert_eq(mix(1, 2, 3, 1), 5);
    }
}

static demo_module *second_load;
static int launches_meanwhile;

static void launch_other_kernels(void)
{
    launches_meanwhile += demo_launch_grouped(module, NULL, kstub_1d(4, 0), &out) == KSTUB_OK;
    launches_meanwhile += demo_launch_put(second_load, NULL, kstub_auto(), &out, 1) == KSTUB_OK;
}

static void wait_for_other_kernels(void)
{
    run_on_thread(launch_other_kernels);
}

/* A lock that they shared would leave both threads waiting. */
Test(opencl, a_launch_holds_up_no_other_kernel, .timeout = 300)
{
    load_lazily(NULL);
    second_load = module;
    load_lazily(NULL);
    for (int i = 0; i < 2; i++) {
        before_next_opencl_launch(wait_for_other_kernels);
        cr_assert_eq(put(8), 8);
    }
    cr_assert_eq(launches_meanwhile, 4);
}

Test(opencl, a_word_that_the_driver_refused_is_set_again)
{
    load_lazily(NULL);
    cr_assert(put(1) == 1 && put(1) == 1 && put(2) == 2);
    cr_assert_eq(opencl_calls("clSetKernelArg"), 2 + 1 + 2);
    fail_opencl_call("clSetKernelArg", 1, CL_OUT_OF_RESOURCES);
    assert_fails(demo_launch_put(module, NULL, kstub_auto(), &out, 3), KSTUB_ERROR_DRIVER,
                 "argument 'value': clSetKernelArg returned CL_OUT_OF_RESOURCES");
    cr_assert_eq(put(3), 3);
    cr_assert_eq(opencl_calls("clSetKernelArg"), 5 + 2 + 2);
}

Test(opencl, a_new_buffer_is_set_though_its_handle_is_an_old_one)
{
    load_lazily(NULL);
    mix(1, 2, 3, 1);
    for (int i = 0; i < 8; i++) {
        assert_ok(kstub_free(&out));
        assert_ok(kstub_alloc(device, &out, 1));
        assert_ok(kstub_fill(NULL, &out, &(float){-1}, 1));
        cr_assert_eq(mix(1, 2, 3, 1), 1);
    }
}

Test(opencl, images_and_samplers_are_always_set_and_never_null)
{
    const cl_uint format[] = {0x10B5, 0x10DE}, no_addressing = 0x1130, nearest = 0x1140;
    const cl_ulong copy_from_host = 1 << 5;
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    cl_mem (*create_image)(cl_context, cl_ulong, const void *, size_t, size_t, size_t, void *,
                           cl_int *) = dlsym(loader, "clCreateImage2D");
    struct _cl_sampler *(*create_sampler)(cl_context, cl_uint, cl_uint, cl_uint, cl_int *) =
        dlsym(loader, "clCreateSampler");
    float rgba[] = {0.25F, 0, 0, 0};
    kstub_image picture = {create_image(context, copy_from_host, format, 1, 1, 0, rgba, NULL)};
    kstub_sampler sampler = {create_sampler(context, 0, no_addressing, nearest, NULL)};
    load_lazily(NULL);
    for (size_t i = 1; i <= 2; i++) {
        assert_ok(demo_launch_sample(module, NULL, kstub_auto(), picture, sampler, &out));
        cr_assert_eq(result(), 0.25F);
        cr_assert_eq(opencl_calls("clSetKernelArg"), 3 * i);
    }
    assert_fails(demo_launch_sample(module, NULL, kstub_auto(), (kstub_image){0}, sampler, &out),
                 KSTUB_ERROR_INVALID_ARGUMENT, "argument 'picture' is a zeroed handle");
    assert_fails(demo_launch_sample(module, NULL, kstub_auto(), picture, (kstub_sampler){0}, &out),
                 KSTUB_ERROR_INVALID_ARGUMENT, "argument 'sampler' is a zeroed handle");
}

Test(opencl, a_launch_has_the_dimensions_of_its_shape)
{
    const kstub_launch_options deep = {.offset.z = 1};
    const struct {
        kstub_shape shape;
        float dimensions;
    } launches[] = {
        {kstub_1d(16, 8), 1},
        {kstub_2d(16, 1, 8, 1), 2},
        {kstub_3d(16, 1, 1, 8, 1, 1), 3},
        {kstub_3d(16, 2, 1, 8, 1, 1), 3},
        {kstub_grid(kstub_dim3_of(2, 1, 1), kstub_dim3_of(8, 1, 1)), 1},
        {kstub_grid(kstub_dim3_of(2, 2, 1), kstub_dim3_of(8, 1, 1)), 2},
        {kstub_with(kstub_1d(16, 8), &deep), 3},
    };
    assert_ok(load_tunable((kstub_source_code){
        .code = "kernel void put(global float *out, float value) { *out = get_work_dim(); }"}));
    for (size_t i = 0; i < sizeof launches / sizeof *launches; i++) {
        assert_ok(demo_launch_put(module, NULL, launches[i].shape, &out, 0));
        cr_assert_eq(result(), launches[i].dimensions, "launch %zu", i);
    }
}

Test(opencl, a_launch_gives_its_native_event)
{
    cl_event event;
    load_lazily(NULL);
    for (int64_t items = 0; items < 2; items++) {
        kstub_shape shape = kstub_1d(items, 1);
        shape.native_event = &event;
        assert_ok(demo_launch_put(module, NULL, shape, &out, 1));
        cr_assert(cl.clWaitForEvents(1, &event) == 0 && cl.clReleaseEvent(event) == 0);
        shape.size.x = -1;
        cr_assert_neq(demo_launch_put(module, NULL, shape, &out, 1), KSTUB_OK);
        cr_assert_null(event);
    }
}

Test(opencl, a_launch_waits_for_the_callers_events_even_with_no_items)
{
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    cl_event (*create_event)(cl_context, cl_int *) = dlsym(loader, "clCreateUserEvent");
    cl_int (*set_status)(cl_event, cl_int) = dlsym(loader, "clSetUserEventStatus");
    kstub_event after;
    load_lazily(NULL);
    assert_ok(kstub_event_create(device, &after));
    cr_assert_eq(put(1), 1);
    for (int64_t items = 0; items < 2; items++) {
        cl_event gates[] = {create_event(context, NULL), create_event(context, NULL)};
        const kstub_launch_options options = {.wait_events = gates, .wait_count = 2};
        bool reached;
        assert_ok(demo_launch_put(module, NULL, kstub_with(kstub_1d(items, 1), &options), &out, 2));
        assert_ok(kstub_event_record(NULL, &after));
        cr_assert_eq(set_status(gates[0], CL_COMPLETE), CL_SUCCESS);
        nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
        assert_ok(kstub_event_query(&after, &reached));
        cr_assert_eq(set_status(gates[1], CL_COMPLETE), CL_SUCCESS);
        cr_assert_not(reached);
        cr_assert_eq(result(), (float)(1 + items));
    }
}

Test(opencl, the_callers_context_queue_and_buffer_are_used_and_left_alive)
{
    cl_int error;
    cl_command_queue queue = cl.clCreateCommandQueue(context, id, 0, &error);
    cl_mem buffer = kstub_opencl_buffer(&out);
    long objects = opencl_live_objects();
    kstub_stream stream;
    kstub_event event;
    double milliseconds;
    assert_ok(kstub_opencl_device_wrap(context, id, queue, NULL, NULL, &device));
    assert_ok(kstub_opencl_stream_wrap(device, queue, &stream));
    cr_assert_eq(kstub_opencl_queue(&stream), queue);
    assert_fails(kstub_wrap(device, &out, buffer, 2), KSTUB_ERROR_OUT_OF_RANGE,
                 "8 bytes can't be wrapped, because the cl_mem holds 4");
    assert_ok(kstub_wrap(device, &out, buffer, 1));
    load_lazily(NULL);
    assert_ok(
        demo_launch_put(module, &stream, kstub_auto(), kstub_borrow(kstub_mem_f32, buffer), 6));
    cr_assert_eq(result(), 6);
    assert_ok(kstub_event_create(device, &event));
    assert_ok(kstub_event_record(NULL, &event));
    assert_fails(kstub_event_elapsed(&event, &event, &milliseconds), KSTUB_ERROR_UNSUPPORTED,
                 "CL_QUEUE_PROFILING_ENABLE");
    assert_ok(kstub_event_destroy(&event));
    assert_ok(kstub_free(&out));
    assert_ok(demo_unload(module));
    assert_ok(kstub_device_close(device));
    cr_assert_eq(opencl_live_objects(), objects);
}

Test(opencl, foreign_and_unordered_handles_are_refused)
{
    cl_int error;
    cl_context other = cl.clCreateContext(NULL, 1, &id, NULL, NULL, &error);
    kstub_stream stream;
    kstub_mem_f32 memory;
    assert_fails(
        kstub_opencl_stream_wrap(device, cl.clCreateCommandQueue(other, id, 0, &error), &stream),
        KSTUB_ERROR_INVALID_ARGUMENT, "the queue belongs to another context");
    assert_fails(kstub_wrap(device, &memory, cl.clCreateBuffer(other, 0, 4, NULL, &error), 1),
                 KSTUB_ERROR_INVALID_ARGUMENT, "the cl_mem belongs to another context");
    assert_fails(kstub_wrap(device, &memory, 4096ULL, 1), KSTUB_ERROR_INVALID_ARGUMENT,
                 "can't use a CUDA handle");
    cl_command_queue unordered =
        cl.clCreateCommandQueue(context, id, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error);
    if (unordered)
        assert_fails(kstub_opencl_stream_wrap(device, unordered, &stream), KSTUB_ERROR_UNSUPPORTED,
                     "runs out of order");
}
