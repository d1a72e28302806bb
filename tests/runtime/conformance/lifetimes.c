/* Devices, modules and kernels, from opening to closing. */
#include "fixture.h"

static void a_busy_device_stays_open(struct fixture *f)
{
    kstub_stream stream;
    kstub_event event;
    OK(kstub_stream_create(f->device, &stream));
    OK(kstub_event_create(f->device, &event));
    REFUSED(kstub_device_close(f->device), KSTUB_ERROR_BUSY,
            "still has 1 module, 3 memory handles, 1 stream, 1 event");
    OK(conf_launch_add_one(f->module, &stream, kstub_auto(), &f->cells));
    OK(kstub_event_record(&stream, &event));
    OK(kstub_stream_destroy(&stream));
    OK(kstub_event_sync(&event));
    OK(kstub_event_destroy(&event));
    EXPECT(cells_are(f, 1, 1));
}

static void what_outlives_its_device_is_refused(struct fixture *f)
{
    kstub_device *closed;
    kstub_stream stream;
    kstub_mem_f32 empty;
    conf_module *module;
    OK(kstub_device_open(f->selector, &closed));
    OK(kstub_stream_default(closed, &stream));
    OK(kstub_alloc(closed, &empty, 0));
    OK(kstub_device_close(closed));
    const kstub_status invalid = KSTUB_ERROR_INVALID_ARGUMENT;
    REFUSED(kstub_device_close(closed), invalid, "has been closed");
    REFUSED(kstub_stream_sync(&stream), invalid, "has been closed");
    REFUSED(kstub_upload(NULL, &empty, &(float){0}, 0), invalid, "has been closed");
    REFUSED(conf_load(closed, NULL, &module), invalid, "has been closed");
    REFUSED(conf_launch_saxpy(f->module, &stream, kstub_auto(), 1, 2, &f->x, &f->y), invalid,
            "the stream belongs to a device that has been closed");
    REFUSED(conf_launch_saxpy(f->module, NULL, kstub_auto(), 1, 2, &empty, &f->y), invalid,
            "argument 'x' belongs to a device that has been closed");
    OK(kstub_free(&empty));
    OK(kstub_stream_destroy(&stream));
}

static void two_loads_of_a_module_are_independent(struct fixture *f)
{
    conf_module *second;
    OK(conf_load(f->device, LOAD_OPTIONS(), &second));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 1, &f->x, &f->y));
    OK(conf_launch_saxpy(second, NULL, kstub_auto(), COUNT, 10, &f->x, &f->y));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 10, &f->x, &f->y));
    OK(conf_launch_saxpy(second, NULL, kstub_auto(), COUNT, 100, &f->x, &f->y));
    OK(conf_unload(second));
    OK(conf_launch_saxpy(f->module, NULL, kstub_auto(), COUNT, 10, &f->x, &f->y));
    EXPECT(y_is_scaled(f, 131, 0, COUNT));
}

static void a_kernel_describes_itself(struct fixture *f)
{
    kstub_kernel *kernel;
    kstub_kernel_info info;
    REFUSED(conf_kernel(f->module, "daxpy", &kernel), KSTUB_ERROR_NOT_FOUND,
            "module 'conf' has no kernel 'daxpy'");
    OK(conf_kernel(f->module, "stage", &kernel));
    OK(kstub_kernel_get_info(kernel, &info));
    EXPECT(info.arity == 4 && strcmp(info.name, "stage") == 0);
    EXPECT(strstr(info.demangled_name, "stage("));
    EXPECT(info.has_registers_per_thread == (f->info->backend == KSTUB_BACKEND_CUDA));
    EXPECT(info.has_max_threads == (f->info->backend != KSTUB_BACKEND_HOST));
    EXPECT(!info.has_max_threads ||
           (info.max_threads > 0 && info.max_threads <= f->info->max_threads));

    EXPECT(kstub_kernel_get_cache_config(kernel) == KSTUB_CACHE_NO_PREFERENCE);
    OK(kstub_kernel_set_cache_config(kernel, KSTUB_CACHE_PREFER_L1));
    EXPECT(kstub_kernel_get_cache_config(kernel) == KSTUB_CACHE_PREFER_L1);
}

static void the_device_is_listed(struct fixture *f)
{
    enum {
        CAPACITY = 32
    };
    kstub_device_info devices[CAPACITY];
    size_t count = 0, again = 0, found = 0;
    OK(kstub_device_list(NULL, 0, &count));
    OK(kstub_device_list(devices, CAPACITY, &again));
    for (size_t i = 0; i < count && i < CAPACITY; i++)
        found += strcmp(devices[i].selector, f->info->selector) == 0 &&
                 strcmp(devices[i].name, f->info->name) == 0;
    EXPECT(count == again && found == 1);
}

const struct conformance_case lifetime_cases[] = {
    CASE(a_busy_device_stays_open),
    CASE(what_outlives_its_device_is_refused),
    CASE(two_loads_of_a_module_are_independent),
    CASE(a_kernel_describes_itself),
    CASE(the_device_is_listed),
    {NULL, NULL},
};
