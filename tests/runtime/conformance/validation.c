/* What validation refuses, and its near neighbours that it passes. */
#include "fixture.h"

#include <kstub/region.h>

#define INVALID KSTUB_ERROR_INVALID_ARGUMENT

enum {
    ALIGNED = 256 /* elements: a slice may start here on any device */
};

/* A cl_mem is borrowed as its bits too. */
#define BORROWED(type, memory) kstub_borrow(type, (unsigned long long)(memory).raw.native)

static bool is_opencl(const struct fixture *f)
{
    return f->info->backend == KSTUB_BACKEND_OPENCL;
}

static kstub_status negate(struct fixture *f, int n, const kstub_mem_i32 *in, kstub_mem_i32 *out)
{
    return conf_launch_negate(f->module, NULL, kstub_auto(), n, in, out);
}

static void restrict_memory_must_not_overlap_what_is_written(struct fixture *f)
{
    kstub_mem_i32 rest, sum;
    OK(kstub_validate_enable(f->device, true));
    OK(kstub_slice(&rest, &f->cells, ALIGNED, COUNT - ALIGNED));
    OK(kstub_alloc(f->device, &sum, 1));
    REFUSED(negate(f, 3, &f->cells, &f->cells), INVALID,
            "kernel 'negate': argument 'out' is written, and overlaps argument 'in' by 12 bytes, "
            "but 'in' is restrict");
    /* An extent says how much is used, and without one it is all that the handle holds. */
    OK(negate(f, ALIGNED, &f->cells, &rest));
    REFUSED(negate(f, ALIGNED + 2, &rest, &f->cells), INVALID, "by 8 bytes");
    REFUSED(
        negate(f, ALIGNED + 2, BORROWED(kstub_mem_i32, f->cells), BORROWED(kstub_mem_i32, rest)),
        INVALID, "by 8 bytes");
    REFUSED(conf_launch_add_pair(f->module, NULL, kstub_auto(), &sum, &f->cells, &rest), INVALID,
            "'sum' is written, and overlaps argument 'b' by 2976 bytes");
    OK(conf_launch_add_pair(f->module, NULL, kstub_auto(), &f->cells, &f->cells, &sum));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 0, &f->y, &f->y));

    OK(kstub_validate_enable(f->device, false));
    OK(negate(f, 3, &f->cells, &f->cells));
    OK(kstub_device_sync(f->device));
    OK(kstub_free(&rest));
    OK(kstub_free(&sum));
}

static void memory_must_be_aligned_for_its_elements(struct fixture *f)
{
    kstub_mem_i32 odd;
    OK(kstub_validate_enable(f->device, true));
    if (is_opencl(f)) {
        REFUSED(kstub_slice_bytes(&odd, &f->cells, 2, 4), KSTUB_ERROR_UNSUPPORTED, "a multiple");
        return;
    }
    OK(kstub_slice_bytes(&odd, &f->cells, 6, 4));
    REFUSED(conf_launch_add_one(f->module, NULL, kstub_auto(), &odd), INVALID,
            "'cells' starts 2 bytes past a multiple of 4");
    REFUSED(conf_launch_add_one(f->module, NULL, kstub_auto(), BORROWED(kstub_mem_i32, odd)),
            INVALID, "'cells' starts 2 bytes past a multiple of 4");
    OK(kstub_free(&odd));
}

static void borrowed_memory_must_hold_its_extent(struct fixture *f)
{
    OK(kstub_validate_enable(f->device, true));
    REFUSED(negate(f, 1, kstub_borrow(kstub_mem_i32, 0ULL), &f->cells), KSTUB_ERROR_OUT_OF_RANGE,
            "'in' is NULL, and extent(in[n]) needs 1 elements");
    OK(conf_launch_fussy(f->module, NULL, kstub_auto(), 100, 10, NULL,
                         BORROWED(kstub_mem_i32, f->cells)));
    EXPECT(cells_are(f, 10, -1));
    /* Nothing knows the size of the host's memory. */
    if (f->info->backend != KSTUB_BACKEND_HOST)
        REFUSED(conf_launch_fussy(f->module, NULL, kstub_auto(), 92, 11, NULL,
                                  BORROWED(kstub_mem_i32, f->cells)),
                KSTUB_ERROR_OUT_OF_RANGE,
                "kernel 'fussy': argument 'cells' holds 1000 elements, and extent(cells[a * b]) "
                "needs 1012");
}

/* Two CUDA devices that are opened have the one primary context, and the host has none. */
static void borrowed_memory_must_be_of_the_modules_context(struct fixture *f)
{
    kstub_device *other;
    kstub_mem_i32 foreign;
    OK(kstub_validate_enable(f->device, true));
    OK(kstub_device_open(f->selector, &other));
    OK(kstub_alloc(other, &foreign, 1));
    kstub_status status =
        conf_launch_add_one(f->module, NULL, kstub_auto(), BORROWED(kstub_mem_i32, foreign));
    if (is_opencl(f) || f->info->backend == KSTUB_BACKEND_EMULATOR)
        REFUSED(status, INVALID, "'cells' belongs to another context");
    else
        OK(status);
    OK(kstub_device_sync(f->device));
    OK(kstub_free(&foreign));
    OK(kstub_device_close(other));
}

static void a_copy_of_freed_memory_is_refused_everywhere(struct fixture *f)
{
    const char *words = "is a copy of a handle that has been freed";
    kstub_mem_i32 memory, copy, part;
    int32_t value = 0, *pointer;
    OK(kstub_validate_enable(f->device, false));
    OK(kstub_alloc(f->device, &memory, 1));
    copy = memory;
    OK(kstub_free(&memory));
    /* This is likely to get the same native handle. */
    OK(kstub_alloc(f->device, &memory, 1));
    OK(kstub_validate_enable(f->device, true));
    REFUSED(conf_launch_add_one(f->module, NULL, kstub_auto(), &copy), INVALID,
            "'cells' is a copy");
    REFUSED(kstub_upload(NULL, &copy, &value, 1), INVALID, words);
    REFUSED(kstub_download(NULL, &value, &copy, 1), INVALID, words);
    REFUSED(kstub_copy(NULL, &memory, &copy, 1), INVALID, words);
    REFUSED(kstub_fill(NULL, &copy, &value, 1), INVALID, words);
    REFUSED(kstub_slice(&part, &copy, 0, 1), INVALID, words);
    REFUSED(kstub_map(NULL, &pointer, &copy, 0, 1, KSTUB_ACCESS_READ), INVALID, words);

    /* Freeing twice could never work, so it is refused without validation too. */
    OK(kstub_validate_enable(f->device, false));
    REFUSED(kstub_free(&copy), INVALID, words);
    OK(kstub_slice(&part, &memory, 0, 1));
    copy = part;
    OK(kstub_free(&part));
    REFUSED(kstub_free(&copy), INVALID, words);
    OK(kstub_upload(NULL, &memory, &value, 1));
    OK(kstub_free(&memory));
}

static void a_copy_of_a_destroyed_stream_or_event_is_refused(struct fixture *f)
{
    kstub_stream stream, old_stream;
    kstub_event event, old_event;
    OK(kstub_validate_enable(f->device, true));
    OK(kstub_stream_create(f->device, &stream));
    OK(kstub_event_create(f->device, &event));
    old_stream = stream;
    old_event = event;
    OK(kstub_stream_destroy(&stream));
    OK(kstub_event_destroy(&event));
    REFUSED(conf_launch_add_one(f->module, &old_stream, kstub_auto(), &f->cells), INVALID,
            "the stream is a copy");
    REFUSED(kstub_stream_sync(&old_stream), INVALID, "the stream is a copy");
    REFUSED(kstub_event_record(NULL, &old_event), INVALID, "the event is a copy");
    REFUSED(kstub_event_destroy(&old_event), INVALID, "the event is a copy");
}

static void declared_shared_memory_needs_a_size(struct fixture *f)
{
    kstub_shape shape = kstub_1d(1, 1);
    OK(kstub_validate_enable(f->device, true));
    if (!runs_cuda(f)) {
        REFUSED(conf_launch_unsized(f->module, NULL, shape, &f->cells), KSTUB_ERROR_NOT_FOUND, "");
        return;
    }
    REFUSED(conf_launch_unsized(f->module, NULL, shape, &f->cells), INVALID,
            "kernel 'unsized': the kernel uses 'extern __shared__' memory");
    shape.shared_bytes = sizeof(int);
    OK(conf_launch_unsized(f->module, NULL, shape, &f->cells));
}

static void mapped_memory_is_not_launched_on(struct fixture *f)
{
    const float *seen;
    OK(kstub_validate_enable(f->device, true));
    OK(kstub_map(NULL, &seen, &f->x, 10, 2, KSTUB_ACCESS_READ));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 1, &f->x, &f->y));
    REFUSED(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 1, &f->x, &f->x), INVALID,
            "8 bytes of argument 'y' are mapped");
    OK(kstub_unmap(NULL, seen, &f->x));
}

const struct conformance_case validation_cases[] = {
    CASE(restrict_memory_must_not_overlap_what_is_written),
    CASE(memory_must_be_aligned_for_its_elements),
    CASE(borrowed_memory_must_hold_its_extent),
    CASE(borrowed_memory_must_be_of_the_modules_context),
    CASE(a_copy_of_freed_memory_is_refused_everywhere),
    CASE(a_copy_of_a_destroyed_stream_or_event_is_refused),
    CASE(declared_shared_memory_needs_a_size),
    CASE(mapped_memory_is_not_launched_on),
    {NULL, NULL},
};
