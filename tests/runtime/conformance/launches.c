/* Launches that run. */
#include "fixture.h"

#include <pthread.h>

static void annotations_give_the_shape(struct fixture *f)
{
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT - 1, 2, &f->x, &f->y));
    EXPECT(y_is_scaled(f, 2, 0, COUNT - 1));
}

static void every_shape_visits_each_item_once(struct fixture *f)
{
    const struct {
        kstub_shape shape;
        int32_t width, height, depth;
    } launches[] = {
        {kstub_1d(210, 4), 210, 1, 1},
        {kstub_1d(210, 0), 210, 1, 1},
        {kstub_2d(21, 10, 4, 3), 21, 10, 1},
        {kstub_3d(7, 6, 5, 4, 3, 2), 7, 6, 5},
        {kstub_3d(7, 6, 5, 0, 0, 0), 7, 6, 5},
        {kstub_grid(kstub_dim3_of(2, 2, 3), kstub_dim3_of(4, 3, 2)), 7, 6, 5},
    };
    for (int i = 0; i < (int)(sizeof launches / sizeof *launches); i++) {
        OK(conf_launch_visit(f->module, NULL, launches[i].shape, launches[i].width,
                             launches[i].height, launches[i].depth, &f->cells));
        EXPECT(cells_are(f, 210, i + 1));
    }
}

static void an_offset_moves_the_items(struct fixture *f)
{
    const struct {
        kstub_shape shape;
        kstub_dim3 offset;
    } launches[] = {
        {kstub_1d(6, 2), {3, 0, 0}},
        {kstub_1d(5, 0), {0, 2, 7}},
        {kstub_2d(4, 6, 2, 3), {5, 1, 0}},
        {kstub_3d(3, 4, 5, 0, 0, 0), {1, 2, 3}},
    };
    int32_t expected[COUNT] = {0}, cells[COUNT];
    for (size_t i = 0; i < sizeof launches / sizeof *launches; i++) {
        const kstub_dim3 size = launches[i].shape.size, start = launches[i].offset;
        kstub_status status = conf_launch_visit(
            f->module, NULL,
            kstub_with(launches[i].shape, &(kstub_launch_options){.offset = start}), 10, 10, 10,
            &f->cells);
        EXPECT(status == (runs_cuda(f) ? KSTUB_ERROR_UNSUPPORTED : KSTUB_OK));
        for (int64_t z = start.z; status == KSTUB_OK && z < start.z + size.z; z++)
            for (int64_t y = start.y; y < start.y + size.y; y++)
                for (int64_t x = start.x; x < start.x + size.x; x++)
                    expected[(z * 10 + y) * 10 + x]++;
        OK(kstub_download(NULL, cells, &f->cells, COUNT));
        EXPECT(memcmp(cells, expected, sizeof cells) == 0);
    }
}

static void zero_items_do_nothing(struct fixture *f)
{
    kstub_mem_f32 empty;
    OK(kstub_alloc(f->device, &empty, 0));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), 0, 2, &empty, &empty));
    OK(conf_launch_saxpy(f->module, NULL, kstub_1d(0, 64), COUNT, 2, &empty, &f->y));
    OK(conf_launch_visit(f->module, NULL, kstub_2d(5, 0, 0, 0), 5, 5, 1, &f->cells));
    OK(conf_launch_visit(f->module, NULL,
                         kstub_grid(kstub_dim3_of(1, 1, 0), kstub_dim3_of(1, 1, 1)), 5, 5, 1,
                         &f->cells));
    OK(conf_launch_stage(f->module, NULL, kstub_auto(), 0, kstub_shared_u8_of(1), &f->y));
    EXPECT(cells_are(f, 0, 0) && y_is_scaled(f, 0, 0, 0));
}

static void an_exact_launch_never_rounds_up(struct fixture *f)
{
    OK(conf_launch_unguarded(f->module, NULL, kstub_auto(), 997, &f->cells));
    EXPECT(cells_are(f, 997, 1));
    kstub_status status = conf_launch_unguarded(f->module, NULL, kstub_1d(997, 4), 997, &f->cells);
    if (status != KSTUB_OK)
        REFUSED(status, KSTUB_ERROR_INVALID_ARGUMENT,
                "its 997 items along x aren't a multiple of the block's 4");
    EXPECT(cells_are(f, 997, status == KSTUB_OK ? 2 : 1));
}

static void values_arrive_intact(struct fixture *f)
{
    const kstub_f32x4 vector = {{1, 2, 3, 4}};
    const conf_Sample sample = {.tag = 5, .gain = 0.5F, .steps = {10, 20, 30}};
    float out[7];
    OK(conf_launch_echo(f->module, NULL, kstub_auto(), -3, 65535, (UINT64_C(7) << 32) + 9, 1.5F,
                        vector, sample, &f->y));
    OK(kstub_download(NULL, out, &f->y, 7));
    EXPECT(out[0] == -3 && out[1] == 65535 && out[2] == 7 && out[3] == 9 && out[4] == 1.5F);
    EXPECT(out[5] == 41 && out[6] == 35.5F);

    /* Untyped launches pass on the bytes of the int and of the double. */
    int step = 16;
    OK(conf_launch_echo(f->module, NULL, kstub_auto(), 0, 0, step, 0.125, vector, sample, &f->y));
    OK(kstub_download(NULL, out, &f->y, 7));
    EXPECT(out[2] == 0 && out[3] == 16 && out[4] == 0.125F);
}

static void shared_memory_is_sized_by_call_and_annotation(struct fixture *f)
{
    float x[COUNT];
    OK(conf_launch_stage(f->module, NULL, kstub_1d(COUNT, 32), COUNT, kstub_shared_u8_of(3),
                         &f->x));
    OK(kstub_download(NULL, x, &f->x, COUNT));
    for (int i = 0; i < COUNT; i++)
        EXPECT(x[i] == (float)(2 * i));
}

static void a_required_block_is_the_default(struct fixture *f)
{
    OK(conf_launch_sixteen(f->module, NULL, kstub_auto(), 50, &f->cells));
    EXPECT(cells_are(f, 50, 1));
}

static void memory_may_be_null(struct fixture *f)
{
    OK(conf_launch_fussy(f->module, NULL, kstub_auto(), 8, 2, NULL, &f->cells));
    EXPECT(cells_are(f, 4, -1));
}

static void a_family_member_is_found_by_name(struct fixture *f)
{
    conf_member_add member;
    OK(conf_find_add("add_ten", &member));
    OK(conf_launch_add(f->module, member, NULL, kstub_auto(), &f->cells));
    OK(conf_find_add("add_one", &member));
    OK(conf_launch_add(f->module, member, NULL, kstub_auto(), &f->cells));
    REFUSED(conf_find_add("add_two", &member), KSTUB_ERROR_NOT_FOUND,
            "family 'add' has no kernel 'add_two'");
    REFUSED(conf_launch_add(f->module, member, NULL, kstub_auto(), &f->cells),
            KSTUB_ERROR_INVALID_ARGUMENT, "family 'add'");
    EXPECT(cells_are(f, 1, 11));
}

static void events_order_streams_and_time_launches(struct fixture *f)
{
    kstub_stream first, second;
    kstub_event start, end;
    double milliseconds = -1;
    bool reached = false;
    OK(kstub_stream_create(f->device, &first));
    OK(kstub_stream_create(f->device, &second));
    OK(kstub_event_create(f->device, &start));
    OK(kstub_event_create(f->device, &end));
    OK(kstub_stream_wait(&second, &end));
    REFUSED(kstub_event_elapsed(&start, &end, &milliseconds), KSTUB_ERROR_INVALID_ARGUMENT,
            "the start event hasn't been recorded");
    for (int round = 0; round < 3; round++) {
        OK(kstub_event_record(&first, &start));
        OK(conf_launch_saxpy(f->module, &first, kstub_auto(), COUNT, 1, &f->x, &f->y));
        OK(kstub_event_record(&first, &end));
        OK(kstub_stream_wait(&second, &end));
        OK(conf_launch_saxpy(f->module, &second, kstub_auto(), COUNT, 2, &f->x, &f->y));
        OK(kstub_stream_sync(&second));
    }
    OK(kstub_event_elapsed(&start, &end, &milliseconds));
    OK(kstub_event_query(&end, &reached));
    EXPECT(milliseconds >= 0 && reached && y_is_scaled(f, 9, 0, COUNT));
    OK(kstub_event_destroy(&start));
    OK(kstub_event_destroy(&end));
    OK(kstub_stream_destroy(&first));
    OK(kstub_stream_destroy(&second));
}

enum {
    THREADS = 4,
    ROUNDS = 50,
    THREAD_ITEMS = 64
};

struct worker {
    struct fixture *fixture;
    conf_module *module;
    kstub_stream stream;
    kstub_mem_f32 y;
    float factor;
    kstub_status status;
    pthread_t thread;
};

static void *launch_repeatedly(void *data)
{
    struct worker *worker = data;
    for (int i = 0; i < ROUNDS && worker->status == KSTUB_OK; i++)
        worker->status =
            conf_launch_saxpy(worker->module, &worker->stream, kstub_auto(), THREAD_ITEMS,
                              worker->factor, &worker->fixture->x, &worker->y);
    return NULL;
}

/* The module is lazy, so the threads also race to build it. */
static void threads_launch_one_kernel_at_once(struct fixture *f)
{
    struct worker workers[THREADS];
    conf_module *module;
    OK(conf_load(f->device, LOAD_OPTIONS(.lazy = true), &module));
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.fixture = f, .module = module, .factor = (float)(i + 1)};
        OK(kstub_stream_create(f->device, &workers[i].stream));
        OK(kstub_alloc(f->device, &workers[i].y, THREAD_ITEMS));
        OK(kstub_fill(&workers[i].stream, &workers[i].y, &(float){0}, THREAD_ITEMS));
    }
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&workers[i].thread, NULL, launch_repeatedly, &workers[i]) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    OK(kstub_device_sync(f->device));
    for (int i = 0; i < THREADS; i++) {
        float y[THREAD_ITEMS];
        OK(workers[i].status);
        OK(kstub_download(NULL, y, &workers[i].y, THREAD_ITEMS));
        for (int k = 0; k < THREAD_ITEMS; k++)
            EXPECT(y[k] == (float)(ROUNDS * (i + 1) * k));
        OK(kstub_free(&workers[i].y));
        OK(kstub_stream_destroy(&workers[i].stream));
    }
    OK(conf_unload(module));
}

const struct conformance_case launch_cases[] = {
    CASE(annotations_give_the_shape),
    CASE(every_shape_visits_each_item_once),
    CASE(an_offset_moves_the_items),
    CASE(zero_items_do_nothing),
    CASE(an_exact_launch_never_rounds_up),
    CASE(values_arrive_intact),
    CASE(shared_memory_is_sized_by_call_and_annotation),
    CASE(a_required_block_is_the_default),
    CASE(memory_may_be_null),
    CASE(a_family_member_is_found_by_name),
    CASE(events_order_streams_and_time_launches),
    CASE(threads_launch_one_kernel_at_once),
    {NULL, NULL},
};
