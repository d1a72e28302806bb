/* Launches that are refused before they reach the driver, and so change no memory. */
#include "fixture.h"

#include <inttypes.h>
#include <stdio.h>

#define INVALID(call, words) REFUSED(call, KSTUB_ERROR_INVALID_ARGUMENT, words)

static kstub_status visit_with(struct fixture *f, kstub_shape shape)
{
    return conf_launch_visit(f->module, NULL, shape, 10, 10, 10, &f->cells);
}

static void a_shape_must_make_sense(struct fixture *f)
{
    const kstub_dim3 one = kstub_dim3_of(1, 1, 1);
    kstub_shape shared = kstub_1d(1, 1);
    shared.shared_bytes = -8;
    INVALID(visit_with(f, kstub_1d(-1, 4)), "kernel 'visit': items.x is -1, and must be 0 or more");
    INVALID(visit_with(f, kstub_2d(0, -2, 4, 4)), "items.y is -2");
    INVALID(visit_with(f, kstub_1d(8, -4)), "block.x is -4, and must be at least 1");
    INVALID(visit_with(f, kstub_2d(8, 8, 4, 0)), "block.y is 0");
    INVALID(visit_with(f, kstub_2d(8, 8, 0, 4)), "block.x is 0");
    INVALID(visit_with(f, kstub_grid(kstub_dim3_of(1, 1, -3), one)), "grid.z is -3");
    INVALID(visit_with(f, kstub_grid(one, kstub_dim3_of(0, 0, 0))), "kstub_grid() needs a block");
    INVALID(visit_with(f, kstub_grid(kstub_dim3_of(INT64_MAX, 1, 1), kstub_dim3_of(2, 1, 1))),
            "grid.x times the block overflows");
    INVALID(visit_with(f, kstub_auto()), "kstub_auto() needs an items() annotation");
    INVALID(visit_with(f, shared), "shared_bytes is -8");
    INVALID(conf_launch_saxpy(f->module, NULL, kstub_auto(), -5, 2, &f->x, &f->y),
            "x of items(n) is -5");
    INVALID(conf_launch_visit(NULL, NULL, kstub_1d(1, 1), 1, 1, 1, &f->cells), "module is NULL");
    EXPECT(cells_are(f, 0, 0));
}

static void an_extent_must_be_met(struct fixture *f)
{
    REFUSED(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT + 1, 2, &f->x, &f->y),
            KSTUB_ERROR_OUT_OF_RANGE,
            "kernel 'saxpy': argument 'x' holds 1000 elements, and extent(x[n]) needs 1001");
    REFUSED(conf_launch_saxpy(f->module, NULL, kstub_auto(), 5, 2, NULL, &f->y),
            KSTUB_ERROR_OUT_OF_RANGE, "argument 'x' is NULL, and extent(x[n]) needs 5 elements");
    INVALID(conf_launch_saxpy(f->module, NULL, kstub_1d(4, 0), -1, 2, &f->x, &f->y),
            "extent(x[n]) is -1");
    EXPECT(y_is_scaled(f, 0, 0, 0));
}

static void an_annotation_must_have_a_value(struct fixture *f)
{
    INVALID(conf_launch_fussy(f->module, NULL, kstub_auto(), 6, 1, NULL, &f->cells),
            "kernel 'fussy': require(a % 4 == 0) is not met");
    INVALID(conf_launch_fussy(f->module, NULL, kstub_auto(), 4, 0, NULL, &f->cells),
            "items(a / b) divides by zero");
    INVALID(conf_launch_fussy(f->module, NULL, kstub_auto(), INT64_C(1) << 40, INT64_C(1) << 39,
                              NULL, &f->cells),
            "extent(cells[a * b]) overflows 64 bits");
    INVALID(conf_launch_stage(f->module, NULL, kstub_auto(), 8, kstub_shared_u8_of(1), &f->y),
            "shared(tile[block.x]) needs a block size");
    INVALID(conf_launch_stage(f->module, NULL, kstub_1d(8, 8), 8, kstub_shared_u8_of(-1), &f->y),
            "the count of shared argument 'spare' is -1");
    EXPECT(cells_are(f, 0, 0) && y_is_scaled(f, 0, 0, 0));
}

static void a_block_must_fit_the_device(struct fixture *f)
{
    if (f->info->max_threads == INT64_MAX) {
        OK(visit_with(f, kstub_1d(8, 1 << 20)));
        EXPECT(cells_are(f, 8, 1));
        return;
    }
    char words[128];
    int64_t limit = f->info->max_block.x;
    snprintf(words, sizeof words, "block.x is %" PRId64 ", over the device's limit of %" PRId64,
             limit + 1, limit);
    REFUSED(visit_with(f, kstub_1d(8, limit + 1)), KSTUB_ERROR_LIMIT, words);
    REFUSED(visit_with(f, kstub_1d(8, (INT64_C(1) << 32) + 1)), KSTUB_ERROR_LIMIT, "block.x is");
    snprintf(words, sizeof words, "has %" PRId64 " threads, over", limit * f->info->max_block.y);
    REFUSED(visit_with(f, kstub_2d(8, 8, limit, f->info->max_block.y)), KSTUB_ERROR_LIMIT, words);
    EXPECT(cells_are(f, 0, 0));
}

static void the_total_of_items_must_not_overflow(struct fixture *f)
{
    const int64_t large = INT64_C(1) << 32;
    const char *words = runs_cuda(f) ? "over the device's limit" : "items overflows 64 bits";
    REFUSED(visit_with(f, kstub_2d(large, large, 0, 0)), KSTUB_ERROR_LIMIT, words);
    REFUSED(visit_with(f, kstub_3d(large, 2, large, 4, 2, 1)), KSTUB_ERROR_LIMIT, words);
    REFUSED(visit_with(f, kstub_grid(kstub_dim3_of(large, large / 4, 1), kstub_dim3_of(2, 2, 1))),
            KSTUB_ERROR_LIMIT, words);
    /* This one overflows only when it is rounded up, which the host doesn't do. */
    if (f->info->backend != KSTUB_BACKEND_HOST)
        REFUSED(visit_with(f, kstub_2d(INT64_C(1) << 62, 1, 1, 4)), KSTUB_ERROR_LIMIT, words);
    EXPECT(cells_are(f, 0, 0));
}

static void shared_memory_must_fit_the_device(struct fixture *f)
{
    const int64_t spares[] = {f->info->max_shared_bytes, INT64_C(1) << 32};
    for (int i = 0; i < 2; i++) {
        char words[128];
        snprintf(words, sizeof words, "%" PRId64 " bytes of shared memory are over the limit of",
                 spares[i] + 8 * (int64_t)sizeof(kstub_f32x4));
        REFUSED(conf_launch_stage(f->module, NULL, kstub_1d(8, 8), 8, kstub_shared_u8_of(spares[i]),
                                  &f->y),
                KSTUB_ERROR_LIMIT, words);
    }
    REFUSED(
        conf_launch_stage(f->module, NULL, kstub_1d(8, 8), 8, kstub_shared_u8_of(INT64_MAX), &f->y),
        KSTUB_ERROR_LIMIT, "bytes of shared memory");
    EXPECT(y_is_scaled(f, 0, 0, 0));
}

static void handles_must_be_live_and_of_the_device(struct fixture *f)
{
    kstub_device *other;
    kstub_mem_f32 foreign;
    kstub_stream stream;
    OK(kstub_device_open(f->selector, &other));
    OK(kstub_alloc(other, &foreign, COUNT));
    OK(kstub_stream_create(other, &stream));
    INVALID(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 2, &foreign, &f->y),
            "kernel 'saxpy': argument 'x' belongs to another device");
    INVALID(conf_launch_saxpy(f->module, &stream, kstub_auto(), COUNT, 2, &f->x, &f->y),
            "kernel 'saxpy': the stream belongs to another device");
    INVALID(kstub_copy(NULL, &f->y, &foreign, 1), "the source belongs to another device");
    INVALID(kstub_upload(&stream, &f->y, &(float){0}, 1), "the stream belongs to another device");
    OK(kstub_free(&foreign));
    OK(kstub_stream_destroy(&stream));
    OK(kstub_device_close(other));
    INVALID(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 2, &foreign, &f->y),
            "argument 'x' is a zeroed handle");
    INVALID(conf_launch_saxpy(f->module, &stream, kstub_auto(), COUNT, 2, &f->x, &f->y),
            "the stream is a zeroed handle");
    EXPECT(y_is_scaled(f, 0, 0, 0));
}

static void a_kernel_without_code_fails_alone(struct fixture *f)
{
    if (runs_cuda(f)) {
        REFUSED(conf_launch_only_opencl(f->module, NULL, kstub_1d(1, 1)), KSTUB_ERROR_NOT_FOUND,
                "kernel 'only_opencl': it has no");
        EXPECT(strstr(kstub_last_error(), "The module has its code for opencl."));
        OK(conf_launch_only_cuda(f->module, NULL, kstub_1d(1, 1)));
    } else {
        REFUSED(conf_launch_only_cuda(f->module, NULL, kstub_1d(1, 1)), KSTUB_ERROR_NOT_FOUND,
                "kernel 'only_cuda': it has no");
    }
    OK(conf_launch_add_one(f->module, NULL, kstub_auto(), &f->cells));
    EXPECT(cells_are(f, 1, 1));
}

static void only_cuda_launches_cooperatively(struct fixture *f)
{
    kstub_shape shape = kstub_1d(8, 4);
    shape.cooperative = true;
    bool is_cuda = runs_cuda(f);
    if (is_cuda)
        OK(visit_with(f, shape));
    else
        REFUSED(visit_with(f, shape), KSTUB_ERROR_UNSUPPORTED, "no cooperative launches");
    EXPECT(cells_are(f, is_cuda ? 8 : 0, 1));
}

static kstub_status saxpy_with(struct fixture *f, int64_t items, kstub_launch_options options)
{
    return conf_launch_saxpy(f->module, NULL, kstub_with(kstub_1d(items, 10), &options), COUNT, 1,
                             &f->x, &f->y);
}

static void an_option_is_honoured_or_refused(struct fixture *f)
{
    struct _cl_event *event = NULL;
    const kstub_launch_options offset = {.offset.y = 1}, clustered = {.cluster.x = 2};
    const kstub_launch_options waiting = {.wait_events = &event, .wait_count = 1};
    if (runs_cuda(f)) {
        REFUSED(saxpy_with(f, COUNT, offset), KSTUB_ERROR_UNSUPPORTED, "option 'offset'");
    } else {
        INVALID(saxpy_with(f, COUNT, (kstub_launch_options){.offset.z = -1}),
                "the offset is 0 x 0 x -1");
        REFUSED(saxpy_with(f, COUNT, (kstub_launch_options){.offset.x = INT64_MAX - COUNT + 1}),
                KSTUB_ERROR_LIMIT, "adding the 1000 items overflows");
    }
    if (f->info->backend == KSTUB_BACKEND_OPENCL) {
        INVALID(saxpy_with(f, COUNT, waiting), "wait_events[0] is NULL");
        INVALID(saxpy_with(f, 0, (kstub_launch_options){.wait_count = 1}), "not 'wait_events'");
    } else {
        REFUSED(saxpy_with(f, COUNT, waiting), KSTUB_ERROR_UNSUPPORTED, "option 'wait_events'");
        REFUSED(saxpy_with(f, 0, waiting), KSTUB_ERROR_UNSUPPORTED, "option 'wait_events'");
    }
    if (f->info->backend != KSTUB_BACKEND_CUDA)
        REFUSED(saxpy_with(f, COUNT, clustered), KSTUB_ERROR_UNSUPPORTED, "cluster");
    REFUSED(saxpy_with(f, COUNT, (kstub_launch_options){.attribute_count = 1}),
            runs_cuda(f) ? KSTUB_ERROR_INVALID_ARGUMENT : KSTUB_ERROR_UNSUPPORTED, "'attributes'");
    OK(saxpy_with(f, 0, (kstub_launch_options){0}));
    EXPECT(y_is_scaled(f, 0, 0, 0));
    OK(saxpy_with(f, COUNT, (kstub_launch_options){0}));
    EXPECT(y_is_scaled(f, 1, 0, COUNT));
}

const struct conformance_case refusal_cases[] = {
    CASE(an_option_is_honoured_or_refused),
    CASE(a_shape_must_make_sense),
    CASE(an_extent_must_be_met),
    CASE(an_annotation_must_have_a_value),
    CASE(a_block_must_fit_the_device),
    CASE(the_total_of_items_must_not_overflow),
    CASE(shared_memory_must_fit_the_device),
    CASE(handles_must_be_live_and_of_the_device),
    CASE(a_kernel_without_code_fails_alone),
    CASE(only_cuda_launches_cooperatively),
    {NULL, NULL},
};
