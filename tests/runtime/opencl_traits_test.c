/* Devices unlike PoCL's. A resolver changes what the real device says of itself. */
#include "backends/opencl/driver.h"
#include "demo.kstub.h"
#include "support.h"

#include <kstub/image.h>
#include <kstub/opencl_interop.h>
#include <kstub/profile.h>

static struct kstub_opencl_driver cl;
static kstub_device *device;
static demo_module *module;
static size_t param_bytes = 1024, enqueued_items, enqueued_block, enqueued_dimensions;

static cl_int describe(cl_device_id id, cl_uint which, size_t size, void *value, size_t *written)
{
    cl_int error = cl.clGetDeviceInfo(id, which, size, value, written);
    if (which == CL_DEVICE_VERSION)
        memcpy(value, "OpenCL 2.0", sizeof "OpenCL 2.0");
    if (which == CL_DEVICE_MAX_PARAMETER_SIZE)
        memcpy(value, &param_bytes, sizeof param_bytes);
    if (which == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)
        memcpy(value, &(cl_ulong){4096}, sizeof(cl_ulong));
    return error;
}

/* PoCL can't run a smaller last block, so the launch is only recorded. */
static cl_int record(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint waits,
                     const cl_event *events, cl_event *event)
{
    (void)queue, (void)kernel, (void)offset, (void)waits, (void)events, (void)event;
    enqueued_dimensions = dimensions;
    enqueued_items = *global;
    enqueued_block = *local;
    return CL_SUCCESS;
}

static struct {
    cl_mem from, to;
    size_t from_offset, to_offset;
} copied;

static cl_int record_copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t size, cl_uint waits, const cl_event *events,
                          cl_event *event)
{
    copied = (__typeof__(copied)){from, to, from_offset, to_offset};
    return cl.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits, events,
                                  event);
}

static cl_int give_no_time(cl_event event, cl_uint which, size_t size, void *value, size_t *written)
{
    cl_int error = cl.clGetEventProfilingInfo(event, which, size, value, written);
    memcpy(value, &(cl_ulong){3}, size); /* as rusticl does for the end */
    return error;
}

/* As rusticl does, though it runs more. */
static cl_int report_32(cl_kernel kernel, cl_device_id id, cl_uint which, size_t size, void *value,
                        size_t *written)
{
    cl_int error = cl.clGetKernelWorkGroupInfo(kernel, id, which, size, value, written);
    if (which == CL_KERNEL_WORK_GROUP_SIZE)
        memcpy(value, &(size_t){32}, sizeof(size_t));
    return error;
}

static cl_int list_one_format(cl_context context, cl_ulong flags, cl_uint type, cl_uint room,
                              cl_image_format *formats, cl_uint *count)
{
    (void)context, (void)flags, (void)type, (void)room;
    *formats = (cl_image_format){CL_RGBA, CL_UNORM_INT8};
    *count = 1;
    return CL_SUCCESS;
}

static void *resolve(void *user, const char *symbol)
{
    (void)user;
    if (strcmp(symbol, "clGetDeviceInfo") == 0)
        return (void *)describe;
    if (strcmp(symbol, "clGetSupportedImageFormats") == 0)
        return (void *)list_one_format;
    if (strcmp(symbol, "clEnqueueCopyBuffer") == 0)
        return (void *)record_copy;
    if (strcmp(symbol, "clGetEventProfilingInfo") == 0)
        return (void *)give_no_time;
    if (strcmp(symbol, "clGetKernelWorkGroupInfo") == 0)
        return (void *)report_32;
    return strcmp(symbol, "clEnqueueNDRangeKernel") == 0 ? (void *)record : NULL;
}

static kstub_status load(const char *build_options)
{
    static kstub_device *real;
    if (!real) {
        real = open_or_skip("opencl", demo_backends());
        assert_ok(kstub_opencl_driver_load(&cl, NULL, NULL));
        assert_ok(kstub_opencl_device_wrap(kstub_opencl_context(real), kstub_opencl_device_id(real),
                                           NULL, resolve, NULL, &device));
    }
    return demo_load(device, &(kstub_load_options){.build_options = build_options, .lazy = true},
                     &module);
}

Test(opencl_traits, an_exact_launch_uses_non_uniform_groups_if_the_program_has_them)
{
    kstub_shape shape = kstub_1d(10, 4);
    assert_ok(load("-cl-std=CL3.0"));
    assert_ok(demo_launch_put(module, NULL, shape, NULL, 1));
    cr_assert(enqueued_items == 12 && enqueued_block == 4);
    shape.exact = true;
    assert_ok(demo_launch_put(module, NULL, shape, NULL, 1));
    cr_assert(enqueued_items == 10 && enqueued_block == 4);

    assert_ok(demo_unload(module));
    assert_ok(load(NULL));
    assert_fails(demo_launch_put(module, NULL, shape, NULL, 1), KSTUB_ERROR_INVALID_ARGUMENT,
                 "the launch is exact");
}

Test(opencl_traits, a_load_holds_the_parameters_against_the_devices_limit)
{
    param_bytes = 11;
    assert_fails(load(NULL), KSTUB_ERROR_LIMIT,
                 "kernel 'put' has 12 bytes of parameters, and this device allows 11");
}

/* PoCL copies between a buffer and its sub-buffer correctly, but Intel's CPU runtime doesn't. */
Test(opencl_traits, a_copy_to_a_buffers_own_slice_names_only_the_buffer)
{
    kstub_mem_u8 whole, part;
    assert_ok(load(NULL));
    assert_ok(kstub_alloc(device, &whole, 4096));
    assert_ok(kstub_slice(&part, &whole, 2048, 100));
    assert_ok(kstub_copy(NULL, &part, &whole, 100));
    cr_assert(copied.from == kstub_opencl_buffer(&whole) && copied.to == copied.from);
    cr_assert(copied.from_offset == 0 && copied.to_offset == 2048);
    cl_mem borrowed = kstub_opencl_buffer(&part);
    assert_fails(kstub_copy(NULL, &whole, kstub_borrow(kstub_mem_u8, borrowed), 101),
                 KSTUB_ERROR_OUT_OF_RANGE,
                 "the source: 101 bytes don't fit in a sub-buffer that holds 100");
    assert_ok(kstub_device_sync(device));
}

Test(opencl_traits, a_time_that_the_driver_did_not_take_is_not_reported)
{
    kstub_event event;
    kstub_profile_entry entry;
    double milliseconds;
    size_t count;
    assert_ok(load(NULL));
    assert_ok(kstub_event_create(device, &event));
    assert_ok(kstub_event_record(NULL, &event));
    assert_fails(kstub_event_elapsed(&event, &event, &milliseconds), KSTUB_ERROR_UNSUPPORTED,
                 "gives its events no time");
    assert_ok(kstub_profile_enable(device, true));
    assert_ok(demo_launch_put(module, NULL, kstub_auto(), NULL, 1));
    assert_ok(kstub_profile_read(device, &entry, 1, &count));
    cr_assert(count == 1 && entry.launches == 1 && entry.timed_launches == 0);
}

static kstub_status put_allowing(int64_t threads, int64_t block_x, int64_t block_y)
{
    assert_ok(demo_unload(module));
    KSTUB_TRY(
        demo_load(device, &(kstub_load_options){.lazy = true, .allow_threads = threads}, &module));
    return demo_launch_put(module, NULL, kstub_2d(1, 1, block_x, block_y), NULL, 1);
}

Test(opencl_traits, a_load_can_allow_more_threads_than_the_driver_reports)
{
    assert_ok(load(NULL));
    assert_fails(put_allowing(0, 256, 1), KSTUB_ERROR_LIMIT,
                 "over this kernel's limit of 32; if the driver reports less than it can run, set "
                 "'allow_threads'");
    assert_ok(put_allowing(256, 256, 1));
    cr_assert_eq(enqueued_block, 256);
    assert_fails(put_allowing(256, 257, 1), KSTUB_ERROR_LIMIT, "this kernel's limit of 256");
    assert_ok(put_allowing(8, 32, 1));
    assert_fails(put_allowing(INT64_MAX, kstub_device_get_info(device)->max_block.x, 2),
                 KSTUB_ERROR_LIMIT, "over the device's limit");
    cr_assert_null(strstr(kstub_last_error(), "allow_threads"));
    assert_fails(put_allowing(-1, 1, 1), KSTUB_ERROR_INVALID_ARGUMENT, "negative");
}

Test(opencl_traits, an_image_needs_a_format_that_the_device_has)
{
    kstub_image image;
    kstub_image_options options = {KSTUB_CHANNEL_U8, 1, 8, 8, .normalized = true};
    assert_ok(load(NULL));
    assert_fails(kstub_image_create(device, &image, &options), KSTUB_ERROR_UNSUPPORTED,
                 "has no image2d_t with 1 normalized u8 channel and that access; it has that type "
                 "with 4");
    options.channels = 4;
    assert_ok(kstub_image_create(device, &image, &options));
    assert_ok(kstub_image_destroy(device, &image));
    options.normalized = false;
    assert_fails(kstub_image_create(device, &image, &options), KSTUB_ERROR_UNSUPPORTED,
                 "nor that type with any other number of channels");
}

Test(opencl_traits, validation_holds_constant_memory_to_the_devices_limit)
{
    kstub_mem_f32 table, part;
    assert_ok(load(NULL));
    assert_ok(kstub_validate_enable(device, true));
    assert_ok(kstub_alloc(device, &table, 1025));
    assert_ok(kstub_slice(&part, &table, 0, 1024));
    assert_ok(demo_launch_look_up(module, NULL, kstub_auto(), 1, &part, &table));
    assert_fails(
        demo_launch_look_up(module, NULL, kstub_auto(), 1, &table, NULL), KSTUB_ERROR_LIMIT,
        "argument 'table' is __constant and has 4100 bytes, over the device's limit of 4096");
}

Test(opencl_traits, validation_checks_the_alignment_of_the_hosts_memory)
{
    static _Alignas(64) char host[256];
    const char *const refusals[] = {[2] = "the alignment of its elements", [16] = "aligned()"};
    assert_ok(load(NULL));
    assert_ok(kstub_validate_enable(device, true));
    const size_t offsets[] = {0, 2, 16};
    for (size_t i = 0; i < 3; i++) {
        cl_mem buffer = cl.clCreateBuffer(kstub_opencl_context(device), CL_MEM_USE_HOST_PTR, 128,
                                          host + offsets[i], NULL);
        kstub_mem_f32 *memory = kstub_borrow(kstub_mem_f32, buffer);
        kstub_status status =
            demo_launch_look_up(module, NULL, kstub_auto(), 1, i == 1 ? memory : NULL, memory);
        assert_fails(status, i ? KSTUB_ERROR_INVALID_ARGUMENT : KSTUB_OK,
                     i ? refusals[offsets[i]] : "");
        cl.clReleaseMemObject(buffer);
    }
}

Test(opencl_traits, items_of_two_sizes_have_two_dimensions)
{
    assert_ok(load(NULL));
    assert_ok(demo_launch_look_up(module, NULL, kstub_auto(), 1, NULL, NULL));
    cr_assert_eq(enqueued_dimensions, 2);
    assert_ok(demo_launch_look_up(module, NULL, kstub_1d(1, 1), 1, NULL, NULL));
    cr_assert_eq(enqueued_dimensions, 1);
}
