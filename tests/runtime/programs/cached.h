/* Loads inputs/answer.cl through the cache, and tells where its program came from. */
#ifndef TESTS_RUNTIME_PROGRAMS_CACHED_H
#define TESTS_RUNTIME_PROGRAMS_CACHED_H

#include "backends/opencl/driver.h"
#include "plain.kstub.h"
#include "support.h"

#define FOLDER "deep/cache"

/* Text that can stand for the embedded source. */
#define ANSWER(value) "kernel void answer(global int *out) { *out = " value "; }\n"

enum origin {
    FROM_TEXT,
    FROM_CACHE
};

/* The device of the loads below, and the driver's own functions. */
extern kstub_device *device;
extern struct kstub_opencl_driver cl;

/* Enters the scratch folder, and opens the device. */
void open_device(void);

/* Replaces the device by one on the same context that calls `function` for `symbol`. */
void replace_function(const char *symbol, void *function);

/* Options for the cache in FOLDER. `text` and `flags` may be NULL. */
kstub_load_options cached(const char *text, const char *flags);

/* Loads the module, runs its kernel and unloads it. It asserts nothing, so a child may call it. */
kstub_status get_answer(kstub_load_options options, int32_t *answer);

#define assert_answer(options, expected, origin)                                                   \
    assert_answer_at(options, expected, origin, __LINE__)
void assert_answer_at(kstub_load_options options, int32_t expected, enum origin origin, int line);

size_t files_in_cache(void);

/* The path of the one file in the cache. */
const char *only_entry(void);

#endif
