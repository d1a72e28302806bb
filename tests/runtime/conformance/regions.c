/* Transfers at an offset and of rectangles, and mapping. */
#include "fixture.h"

#include <kstub/region.h>

#include <pthread.h>
#include <stdlib.h>

enum {
    ALIGNED = 256 /* floats: a slice may start here on any device */
};

static void a_transfer_starts_at_any_element(struct fixture *f)
{
    const float in[] = {30, 10, 40};
    float out[5];
    OK(kstub_upload_at(NULL, &f->y, 7, in, 3));
    OK(kstub_copy_at(NULL, &f->y, 10, &f->x, 333, 1));
    OK(kstub_download_at(NULL, out, &f->y, 7, 5));
    EXPECT(out[0] == 30 && out[1] == 10 && out[2] == 40 && out[3] == 333 && out[4] == 1);
    OK(kstub_copy_at(NULL, &f->x, 3, &f->x, 6, 3));
    OK(kstub_download_at(NULL, out, &f->x, 2, 5));
    EXPECT(out[0] == 2 && out[1] == 6 && out[2] == 7 && out[3] == 8 && out[4] == 6);

    OK(kstub_upload_at(NULL, &f->y, COUNT, in, 0));
    REFUSED(kstub_upload_at(NULL, &f->y, COUNT - 2, in, 3), KSTUB_ERROR_OUT_OF_RANGE,
            "3 elements from 998 on don't fit in memory that holds 1000");
    REFUSED(kstub_download_at(NULL, out, &f->y, -1, 1), KSTUB_ERROR_INVALID_ARGUMENT, "negative");
    REFUSED(kstub_download_at(NULL, out, &f->y, INT64_MAX, 1), KSTUB_ERROR_OUT_OF_RANGE, "fit");
    REFUSED(kstub_copy_at(NULL, &f->x, 3, &f->x, 5, 3), KSTUB_ERROR_INVALID_ARGUMENT, "overlap");
}

static int64_t index_of(kstub_place place, int64_t x, int64_t y)
{
    return (place.y + y) * place.pitch + place.x + x;
}

static void copy_by_loop(float *to, const float *from, const kstub_rect *rect)
{
    for (int64_t y = 0; y < rect->height; y++)
        for (int64_t x = 0; x < rect->width; x++)
            to[index_of(rect->to, x, y)] = from[index_of(rect->from, x, y)];
}

/* It ends within 24 rows of 28. */
static kstub_place random_place(unsigned *seed, int64_t width)
{
    kstub_place place = {rand_r(seed) % 8, rand_r(seed) % 16, 0};
    place.pitch = place.x + width + (int64_t)(rand_r(seed) % 3) * (rand_r(seed) % 7);
    return place;
}

static kstub_rect random_rect(unsigned *seed)
{
    kstub_rect rect = {.width = 1 + rand_r(seed) % 8, .height = 1 + rand_r(seed) % 8};
    rect.to = random_place(seed, rect.width);
    rect.from = random_place(seed, rect.width);
    return rect;
}

static bool holds(const kstub_mem_f32 *memory, const float *expected)
{
    float found[COUNT];
    OK(kstub_download(NULL, found, memory, COUNT));
    for (int i = 0; i < COUNT; i++)
        if (found[i] != expected[i])
            return false;
    return true;
}

static void rectangles_move_as_a_loop_moves_them(struct fixture *f)
{
    float x[COUNT], y[COUNT], host[COUNT], expected[COUNT];
    OK(kstub_download(NULL, x, &f->x, COUNT));
    OK(kstub_download(NULL, y, &f->y, COUNT));
    for (int i = 0; i < COUNT; i++)
        host[i] = expected[i] = (float)-i;
    unsigned seed = 1;
    for (int round = 0; round < 30; round++) {
        kstub_rect up = random_rect(&seed), across = random_rect(&seed), down = random_rect(&seed);
        OK(kstub_upload_rect(NULL, &f->x, host, &up));
        copy_by_loop(x, expected, &up);
        OK(kstub_copy_rect(NULL, &f->y, &f->x, &across));
        copy_by_loop(y, x, &across);
        OK(kstub_download_rect(NULL, host, &f->y, &down));
        copy_by_loop(expected, y, &down);
        for (int i = 0; i < COUNT; i++)
            EXPECT(host[i] == expected[i]);
    }
    EXPECT(holds(&f->x, x) && holds(&f->y, y));
}

static bool have_an_element_in_common(const kstub_rect *rect, int64_t to_start)
{
    bool is_read[COUNT] = {false}, found = false;
    for (int64_t i = 0; i < rect->width * rect->height; i++)
        is_read[index_of(rect->from, i % rect->width, i / rect->width)] = true;
    for (int64_t i = 0; i < rect->width * rect->height; i++)
        found |= is_read[to_start + index_of(rect->to, i % rect->width, i / rect->width)];
    return found;
}

static void rectangles_of_one_buffer_may_interleave_but_not_overlap(struct fixture *f)
{
    float x[COUNT];
    kstub_mem_f32 part;
    OK(kstub_download(NULL, x, &f->x, COUNT));
    OK(kstub_slice(&part, &f->x, ALIGNED, COUNT - ALIGNED));
    unsigned seed = 1, refusals = 0;
    for (int round = 0; round < 100; round++) {
        kstub_rect rect = random_rect(&seed);
        int64_t start = round % 2 ? ALIGNED : 0;
        kstub_status status = kstub_copy_rect(NULL, start ? &part : &f->x, &f->x, &rect);
        if (have_an_element_in_common(&rect, start)) {
            REFUSED(status, KSTUB_ERROR_INVALID_ARGUMENT, "overlap");
            refusals++;
        } else {
            OK(status);
            copy_by_loop(x + start, x, &rect);
        }
    }
    OK(kstub_free(&part));
    EXPECT(refusals > 0 && refusals < 100 && holds(&f->x, x));
}

static void a_rectangle_is_copied_between_slices_of_two_buffers(struct fixture *f)
{
    kstub_mem_f32 to, from;
    float out[4];
    OK(kstub_slice(&to, &f->y, ALIGNED, 4));
    OK(kstub_slice(&from, &f->x, 2 * (int64_t)ALIGNED, 6));
    OK(kstub_copy_rect(NULL, &to, &from, &(kstub_rect){2, 2, .from.pitch = 4}));
    OK(kstub_download(NULL, out, &to, 4));
    EXPECT(out[0] == 512 && out[1] == 513 && out[2] == 516 && out[3] == 517);
    OK(kstub_free(&to));
    OK(kstub_free(&from));
}

static void a_rectangle_must_fit(struct fixture *f)
{
    float host[4] = {5, 6, 7, 8};
    kstub_rect corner = {2, 2, .to = {8, 98, 10}};
    OK(kstub_upload_rect(NULL, &f->y, host, &corner));
    OK(kstub_download_at(NULL, host, &f->y, COUNT - 3, 3));
    EXPECT(host[0] == 1 && host[1] == 7 && host[2] == 8);
    /* The last row needs no padding. */
    OK(kstub_upload_rect(NULL, &f->y, host, &(kstub_rect){2, 2, .to.pitch = COUNT - 2}));
    OK(kstub_upload_rect(NULL, &f->y, host, &(kstub_rect){.width = 5000}));

    corner.to.y++;
    REFUSED(kstub_upload_rect(NULL, &f->y, host, &corner), KSTUB_ERROR_OUT_OF_RANGE, "holds 1000");
    REFUSED(kstub_upload_rect(NULL, &f->y, host, &(kstub_rect){2, 2, .to = {9, 0, 10}}),
            KSTUB_ERROR_OUT_OF_RANGE, "don't fit in 'to', whose pitch is 10");
    REFUSED(kstub_download_rect(NULL, host, &f->y, &(kstub_rect){2, 2, .to.pitch = -2}),
            KSTUB_ERROR_INVALID_ARGUMENT, "negative");
    REFUSED(kstub_copy_rect(NULL, &f->y, &f->x, &(kstub_rect){1, 3, .from.pitch = INT64_MAX}),
            KSTUB_ERROR_OUT_OF_RANGE, "overflows");
    REFUSED(kstub_copy_rect(NULL, &f->y, &f->x, NULL), KSTUB_ERROR_INVALID_ARGUMENT, "NULL");
}

static void queued_rectangles_follow_their_stream(struct fixture *f)
{
    const float in[] = {3, 1, 4, 1};
    float out[4] = {0};
    kstub_stream stream;
    OK(kstub_stream_create(f->device, &stream));
    OK(kstub_upload_rect_async(&stream, &f->x, in, &(kstub_rect){2, 2, .to.pitch = 10}));
    OK(kstub_download_rect_async(&stream, out, &f->x, &(kstub_rect){2, 2, .from = {1, 0, 10}}));
    OK(kstub_stream_sync(&stream));
    OK(kstub_stream_destroy(&stream));
    EXPECT(out[0] == 1 && out[1] == 2 && out[2] == 1 && out[3] == 12);
}

static void a_mapping_sees_earlier_work_and_later_work_sees_it(struct fixture *f)
{
    const float *seen;
    float *part, out[4];
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 2, &f->x, &f->y));
    OK(kstub_map(NULL, &seen, &f->y, 5, 2, KSTUB_ACCESS_READ));
    EXPECT(seen[0] == 11 && seen[1] == 13);
    OK(kstub_unmap(NULL, seen, &f->y));

    OK(kstub_map(NULL, &part, &f->x, 3, 1, KSTUB_ACCESS_READ_WRITE));
    *part += 100;
    OK(kstub_unmap(NULL, part, &f->x));
    OK(kstub_map(NULL, &part, &f->x, 4, 1, KSTUB_ACCESS_WRITE));
    *part = 50;
    OK(kstub_unmap(NULL, part, &f->x));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 1, &f->x, &f->y));
    OK(kstub_download_at(NULL, out, &f->y, 2, 4));
    EXPECT(out[0] == 5 + 2 && out[1] == 7 + 103 && out[2] == 9 + 50 && out[3] == 11 + 5);
}

static void a_mapping_is_kept_track_of(struct fixture *f)
{
    float *part, *other;
    OK(kstub_map(NULL, &part, &f->x, 10, 5, KSTUB_ACCESS_READ_WRITE));
    REFUSED(kstub_map(NULL, &other, &f->x, 14, 5, KSTUB_ACCESS_READ), KSTUB_ERROR_INVALID_ARGUMENT,
            "4 bytes of the memory are mapped");
    EXPECT(other == NULL);
    REFUSED(kstub_free(&f->x), KSTUB_ERROR_BUSY, "unmap it first");
    REFUSED(kstub_device_close(f->device), KSTUB_ERROR_BUSY, "1 mapping");
    REFUSED(kstub_unmap(NULL, part, &f->y), KSTUB_ERROR_INVALID_ARGUMENT, "isn't from kstub_map()");
    OK(kstub_unmap(NULL, part, &f->x));
    REFUSED(kstub_unmap(NULL, part, &f->x), KSTUB_ERROR_INVALID_ARGUMENT, "unmapped already");
    REFUSED(kstub_map(NULL, &part, &f->x, 1, COUNT, KSTUB_ACCESS_READ), KSTUB_ERROR_OUT_OF_RANGE,
            "holds 1000");
    kstub_mem_f32 wrapped;
    OK(kstub_mem_wrap(f->device, &wrapped.raw, f->info->backend, f->x.raw.native, COUNT,
                      sizeof *part));
    OK(kstub_map(NULL, &part, &wrapped, 0, 1, KSTUB_ACCESS_READ));
    REFUSED(kstub_free(&wrapped), KSTUB_ERROR_BUSY, "unmap it first");
    OK(kstub_unmap(NULL, part, &wrapped));
    OK(kstub_map(NULL, &part, &f->x, COUNT, 0, KSTUB_ACCESS_READ));
    EXPECT(part == NULL);
    OK(kstub_unmap(NULL, part, &f->x));
}

static void a_range_stays_claimed_while_any_mapping_may_cover_it(struct fixture *f)
{
    static float *parts[1024];
    float *other;
    for (int i = 0; i < 1024; i++)
        OK(kstub_map(NULL, &parts[i], &f->x, 0, i == 1023 ? 100 : 1, KSTUB_ACCESS_READ));
    REFUSED(kstub_map(NULL, &other, &f->y, 0, 1, KSTUB_ACCESS_READ), KSTUB_ERROR_LIMIT,
            "1024 mappings");
    for (int i = 0; i < 1023; i++)
        OK(kstub_unmap(NULL, parts[i], &f->x));
    REFUSED(kstub_map(NULL, &other, &f->x, 50, 1, KSTUB_ACCESS_WRITE), KSTUB_ERROR_INVALID_ARGUMENT,
            "are mapped");
    OK(kstub_unmap(NULL, parts[1023], &f->x));
}

static void *map_repeatedly(void *memory)
{
    const kstub_mem_f32 *x = memory;
    const float *seen;
    for (int round = 0; round < 200; round++)
        if (kstub_map(NULL, &seen, x, 3, 4, KSTUB_ACCESS_READ) != KSTUB_OK || *seen != 3 ||
            kstub_unmap(NULL, seen, x) != KSTUB_OK)
            return NULL;
    return memory;
}

static void threads_map_one_range_for_reading(struct fixture *f)
{
    pthread_t thread;
    void *theirs;
    EXPECT(pthread_create(&thread, NULL, map_repeatedly, &f->x) == 0);
    /* Oclgrind crashes if two threads wait for a queue at once. */
    bool is_right = strstr(f->info->name, "Oclgrind") || map_repeatedly(&f->x);
    EXPECT(pthread_join(thread, &theirs) == 0 && is_right && theirs);
}

const struct conformance_case region_cases[] = {
    CASE(a_transfer_starts_at_any_element),
    CASE(rectangles_move_as_a_loop_moves_them),
    CASE(rectangles_of_one_buffer_may_interleave_but_not_overlap),
    CASE(a_rectangle_is_copied_between_slices_of_two_buffers),
    CASE(a_rectangle_must_fit),
    CASE(queued_rectangles_follow_their_stream),
    CASE(a_mapping_sees_earlier_work_and_later_work_sees_it),
    CASE(a_mapping_is_kept_track_of),
    CASE(a_range_stays_claimed_while_any_mapping_may_cover_it),
    CASE(threads_map_one_range_for_reading),
    {NULL, NULL},
};
