/* Memory handles and transfers. */
#include "fixture.h"

enum {
    ALIGNED = 256 /* floats: a slice may start here on any device */
};

static void transfers_check_their_range(struct fixture *f)
{
    float host[COUNT + 1] = {0};
    kstub_mem_f32 memory;
    const char *words = "1001 elements don't fit in memory that holds 1000";
    REFUSED(kstub_upload(NULL, &f->y, host, COUNT + 1), KSTUB_ERROR_OUT_OF_RANGE, words);
    REFUSED(kstub_download(NULL, host, &f->y, COUNT + 1), KSTUB_ERROR_OUT_OF_RANGE, words);
    REFUSED(kstub_copy(NULL, &f->y, &f->x, COUNT + 1), KSTUB_ERROR_OUT_OF_RANGE, words);
    REFUSED(kstub_fill(NULL, &f->y, host, COUNT + 1), KSTUB_ERROR_OUT_OF_RANGE, words);
    REFUSED(kstub_upload_bytes(NULL, &f->y, host, SIZE_MAX), KSTUB_ERROR_OUT_OF_RANGE, "4000");
    REFUSED(kstub_upload(NULL, &f->y, host, -1), KSTUB_ERROR_INVALID_ARGUMENT, "negative");
    REFUSED(kstub_upload_bytes(NULL, &f->y, NULL, 4), KSTUB_ERROR_INVALID_ARGUMENT, "is NULL");
    REFUSED(kstub_copy(NULL, &f->y, &f->y, 1), KSTUB_ERROR_INVALID_ARGUMENT, "overlap");
    REFUSED(kstub_slice(&memory, &f->y, ALIGNED, COUNT), KSTUB_ERROR_OUT_OF_RANGE, "from 256 on");
    REFUSED(kstub_slice(&memory, &f->y, -1, 1), KSTUB_ERROR_INVALID_ARGUMENT, "negative");
    REFUSED(kstub_alloc(f->device, &memory, INT64_MAX), KSTUB_ERROR_OUT_OF_RANGE, "overflows");
    REFUSED(kstub_upload(NULL, &memory, host, 0), KSTUB_ERROR_INVALID_ARGUMENT, "zeroed handle");
    EXPECT(y_is_scaled(f, 0, 0, 0));
}

static void empty_memory_is_valid(struct fixture *f)
{
    kstub_mem_f32 empty, part;
    float host = 0;
    OK(kstub_alloc(f->device, &empty, 0));
    OK(kstub_upload(NULL, &empty, &host, 0));
    OK(kstub_download(NULL, &host, &empty, 0));
    OK(kstub_copy(NULL, &empty, &f->x, 0));
    OK(kstub_slice(&part, &f->x, COUNT, 0));
    EXPECT(part.raw.device == f->device && part.raw.bytes == 0);
    OK(kstub_free(&part));
    OK(kstub_free(&empty));
    EXPECT(empty.raw.device == NULL);
    OK(kstub_free(&empty));
}

static void asynchronous_transfers_follow_their_stream(struct fixture *f)
{
    const float in[] = {3, 1, 4};
    float out[4] = {0};
    kstub_stream stream;
    OK(kstub_stream_create(f->device, &stream));
    OK(kstub_upload_async(&stream, &f->x, in, 3));
    OK(kstub_copy(&stream, &f->y, &f->x, 3));
    OK(kstub_download_async(&stream, out, &f->y, 4));
    OK(kstub_stream_sync(&stream));
    EXPECT(out[0] == 3 && out[1] == 1 && out[2] == 4 && out[3] == 1);
    OK(kstub_upload_bytes_async(&stream, &f->y, in + 2, sizeof *in));
    OK(kstub_download_bytes_async(&stream, out + 1, &f->y, 2 * sizeof *out));
    OK(kstub_stream_sync(&stream));
    EXPECT(out[0] == 3 && out[1] == 4 && out[2] == 1 && out[3] == 1);
    OK(kstub_stream_destroy(&stream));
}

static void a_fill_repeats_an_element_of_any_size(struct fixture *f)
{
    const unsigned char value[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    const size_t sizes[] = {1, 2, 3, 4, 8, 12}, count = 21;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        unsigned char bytes[300];
        OK(kstub_fill_bytes(NULL, &f->y, 0xEE, sizeof bytes));
        OK(kstub_mem_fill(NULL, &f->y.raw, value, (int64_t)count, sizes[i]));
        OK(kstub_download_bytes(NULL, bytes, &f->y, sizeof bytes));
        for (size_t k = 0; k < sizeof bytes; k++)
            EXPECT(bytes[k] == (k < count * sizes[i] ? value[k % sizes[i]] : 0xEE));
    }
}

static void a_slice_of_a_slice_is_launched_on(struct fixture *f)
{
    kstub_mem_f32 outer, x, y;
    OK(kstub_slice(&outer, &f->x, ALIGNED, 500));
    OK(kstub_slice(&x, &outer, ALIGNED, 100));
    OK(kstub_slice(&y, &f->y, ALIGNED + ALIGNED, 100));
    OK(kstub_free(&outer));
    REFUSED(conf_launch_saxpy(f->module, NULL, kstub_auto(), 101, 2, &x, &y),
            KSTUB_ERROR_OUT_OF_RANGE, "holds 100 elements");
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), 100, 2, &x, &y));
    EXPECT(y_is_scaled(f, 2, 2 * ALIGNED, 2 * ALIGNED + 100));
    OK(kstub_free(&x));
    OK(kstub_free(&y));
}

static void a_copy_within_one_buffer_must_not_overlap(struct fixture *f)
{
    kstub_mem_f32 second, third;
    float expected[COUNT], x[COUNT];
    OK(kstub_slice(&second, &f->x, ALIGNED, COUNT - ALIGNED));
    OK(kstub_slice(&third, &second, ALIGNED, COUNT - 2 * ALIGNED));
    const char *words = "overlap: they start 1024 bytes apart, and the copy has 1028";
    REFUSED(kstub_copy(NULL, &second, &f->x, ALIGNED + 1), KSTUB_ERROR_INVALID_ARGUMENT, words);
    REFUSED(kstub_copy(NULL, &second, &third, ALIGNED + 1), KSTUB_ERROR_INVALID_ARGUMENT, words);
    OK(kstub_copy(NULL, &second, &f->x, ALIGNED));
    OK(kstub_copy(NULL, &f->x, &third, 10));
    OK(kstub_copy(NULL, &third, &second, 20));
    for (int i = 0; i < COUNT; i++)
        expected[i] = (float)i;
    memcpy(&expected[ALIGNED], expected, ALIGNED * sizeof(float));
    memcpy(expected, &expected[ALIGNED + ALIGNED], 10 * sizeof(float));
    memcpy(&expected[ALIGNED + ALIGNED], &expected[ALIGNED], 20 * sizeof(float));
    OK(kstub_download(NULL, x, &f->x, COUNT));
    for (int i = 0; i < COUNT; i++)
        EXPECT(x[i] == expected[i]);
    OK(kstub_free(&second));
    OK(kstub_free(&third));
}

static void a_slice_outlives_its_whole(struct fixture *f)
{
    kstub_mem_f32 part;
    float first = 0;
    OK(kstub_slice(&part, &f->x, ALIGNED, 1));
    OK(kstub_free(&f->x));
    OK(kstub_download(NULL, &first, &part, 1));
    EXPECT(first == ALIGNED);
    OK(kstub_free(&part));
}

static void only_opencl_aligns_slices(struct fixture *f)
{
    kstub_mem_f32 part;
    float first = 0;
    kstub_status status = kstub_slice(&part, &f->x, 1, 1);
    if (f->info->backend == KSTUB_BACKEND_OPENCL) {
        REFUSED(status, KSTUB_ERROR_UNSUPPORTED, "the slice starts at byte 4");
        return;
    }
    OK(kstub_download(NULL, &first, &part, 1));
    EXPECT(first == 1);
    OK(kstub_free(&part));
}

static void wrapped_and_borrowed_memory_stays_the_callers(struct fixture *f)
{
    kstub_mem_f32 wrapped;
    unsigned long long native = f->x.raw.native;
    OK(kstub_mem_wrap(f->device, &wrapped.raw, f->info->backend, f->y.raw.native, COUNT,
                      sizeof(float)));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 2,
                         kstub_borrow(kstub_mem_f32, native), &wrapped));
    OK(kstub_free(&wrapped));
    EXPECT(y_is_scaled(f, 2, 0, COUNT));

    kstub_stream stream;
    float first[2] = {0};
    REFUSED(kstub_download(NULL, first, kstub_borrow(kstub_mem_f32, native), 2),
            KSTUB_ERROR_INVALID_ARGUMENT, "borrowed memory has no device");
    OK(kstub_stream_default(f->device, &stream));
    OK(kstub_download(&stream, first, kstub_borrow(kstub_mem_f32, native), 2));
    EXPECT(first[1] == 1);
    if (f->info->backend != KSTUB_BACKEND_HOST)
        REFUSED(kstub_wrap_host(f->device, &wrapped, first, 2), KSTUB_ERROR_INVALID_ARGUMENT,
                "can't use a host pointer");
}

static void pinned_memory_serves_queued_copies(struct fixture *f)
{
    float *in, *out;
    OK(kstub_pinned_alloc(f->device, &in, COUNT));
    OK(kstub_pinned_alloc(f->device, &out, COUNT));
    for (int i = 0; i < COUNT; i++)
        in[i] = (float)(COUNT - i);
    OK(kstub_upload_async(NULL, &f->x, in, COUNT));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 2, &f->x, &f->y));
    OK(kstub_download_async(NULL, out, &f->y, COUNT));
    OK(kstub_device_sync(f->device));
    for (int i = 0; i < COUNT; i++)
        EXPECT(out[i] == (float)(2 * (COUNT - i) + 1));
    REFUSED(kstub_device_close(f->device), KSTUB_ERROR_BUSY, "2 pinned blocks");
    REFUSED(kstub_pinned_free(f->device, in + 1), KSTUB_ERROR_INVALID_ARGUMENT, "isn't from");
    OK(kstub_pinned_free(f->device, in));
    REFUSED(kstub_pinned_free(f->device, in), KSTUB_ERROR_INVALID_ARGUMENT, "freed already");
    OK(kstub_pinned_free(f->device, out));
    OK(kstub_pinned_alloc(f->device, &in, 0));
    REFUSED(kstub_pinned_alloc(f->device, &out, -1), KSTUB_ERROR_INVALID_ARGUMENT, "negative");
    EXPECT(!in && !out);
    OK(kstub_pinned_free(f->device, in));
}

const struct conformance_case memory_cases[] = {
    CASE(pinned_memory_serves_queued_copies),
    CASE(transfers_check_their_range),
    CASE(empty_memory_is_valid),
    CASE(asynchronous_transfers_follow_their_stream),
    CASE(a_fill_repeats_an_element_of_any_size),
    CASE(a_slice_of_a_slice_is_launched_on),
    CASE(a_copy_within_one_buffer_must_not_overlap),
    CASE(a_slice_outlives_its_whole),
    CASE(only_opencl_aligns_slices),
    CASE(wrapped_and_borrowed_memory_stays_the_callers),
    {NULL, NULL},
};
