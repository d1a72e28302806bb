/* What the runtime's own tests share. Each test has a process to itself. */
#ifndef TESTS_RUNTIME_SUPPORT_H
#define TESTS_RUNTIME_SUPPORT_H

#include "support/status.h"

#include <kstub/stub.h>

/* Skips the test if the machine has no such device, or if `backends`, a module's, lacks it. */
kstub_device *open_or_skip(const char *selector, const char *backends);

/* Load options that give `text`, or a native module, for every source. */
const kstub_load_options *with_code(const char *text);
const kstub_load_options *with_native(void *native);

/* The library's allocations: how many it has made, and how many it hasn't freed. */
size_t allocations_made(void);
size_t allocations_live(void);

/* Makes the allocation after the next `skip` fail, once. SIZE_MAX makes none fail. */
void fail_allocation(size_t skip);
bool allocation_failed(void);

/* The spy stands between the library and OpenCL. It counts calls by name, and the objects that
 * haven't been released. */
size_t opencl_calls(const char *function);
long opencl_live_objects(void);

/* Makes one call fail, after `skip` others; only calls of `function` count, unless that is NULL. */
void fail_opencl_call(const char *function, size_t skip, int error);
const char *failed_opencl_call(void);

/* Has the next clEnqueueNDRangeKernel call `hook` first, once. */
void before_next_opencl_launch(void (*hook)(void));

/* Calls `function` on another thread, and waits for it. */
void run_on_thread(void (*function)(void));

#endif
