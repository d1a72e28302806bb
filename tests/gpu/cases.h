/* Each case has a process of its own, so a kernel's fault can't spoil the next. It passes by
 * returning, and fails or skips by exiting. */
#ifndef TESTS_GPU_CASES_H
#define TESTS_GPU_CASES_H

#include "driver.h"

#include <kstub/kstub.h>

enum {
    EXIT_SKIPPED = 77
};

/* Set where the driver double stands in for the GPU. */
extern bool is_emulated;

__attribute__((format(printf, 2, 3))) _Noreturn void stop(int status, const char *format, ...);
void expect(bool condition, const char *file, int line, const char *text, const char *detail);
void expect_success(CUresult result, const char *call);

#define EXPECT(condition) expect(condition, __FILE__, __LINE__, #condition, "")
#define EXPECT_STATUS(call, status)                                                                \
    do {                                                                                           \
        kstub_status found = (call);                                                               \
        expect(found == (status), __FILE__, __LINE__, #call, found ? kstub_last_error() : "");     \
    } while (0)
#define OK(call) EXPECT_STATUS(call, KSTUB_OK)
#define DRIVER(gpu, name, ...) expect_success((gpu)->driver.name(__VA_ARGS__), #name)

struct gpu {
    kstub_device *device;
    const kstub_device_info *info;
    struct probes_module *probes;
    kstub_stream stream;
    struct gpu_driver driver;
    kstub_mem_u32 x; /* `count` elements, each its own index at first */
    uint32_t *host;  /* as many; see read_x() */
    int32_t count;
};

/* A function of the driver, or of another library that is loaded. Skips the case without it. */
void *find_function(const char *name);

void open_gpu(struct gpu *gpu);
void close_gpu(struct gpu *gpu);

/* Downloads x, after the stream's work. */
const uint32_t *read_x(struct gpu *gpu);

/* features.c and timing.c */
void replay_a_graph(struct gpu *gpu);
void launch_cooperatively(struct gpu *gpu);
void use_all_shared_memory(struct gpu *gpu);
void pass_an_aligned_struct(struct gpu *gpu);
void pass_a_large_struct(struct gpu *gpu);
void time_launches(struct gpu *gpu);

/* Skips the case on a GPU if the kernels weren't compiled by nvcc. */
void require_nvcc(void);

/* launch_options.c */
void launch_in_clusters(struct gpu *gpu);
void refuse_wrong_clusters(struct gpu *gpu);
void launch_a_dependent(struct gpu *gpu);
void launch_with_attributes(struct gpu *gpu);

/* memory.c */
void use_globals(struct gpu *gpu);
void copy_from_pinned_memory(struct gpu *gpu);
void borrow_typed_pointers(struct gpu *gpu);
void share_between_wraps(struct gpu *gpu);

/* recipes/, which is built only with the toolkit */
size_t recipe_count(void);
const char *recipe_name(size_t index);
void run_recipe(size_t index);

/* examples.c */
size_t example_count(void);
const char *example_name(size_t index);
void run_example(size_t index);

#endif
