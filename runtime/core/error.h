/* Setting the calling thread's error. Each function returns `status`, and may be given
 * kstub_last_error() as an argument. */
#ifndef RUNTIME_ERROR_H
#define RUNTIME_ERROR_H

#include <kstub/status.h>

#include <inttypes.h>

#define KSTUB_PRINTF(position) __attribute__((format(printf, position, position + 1)))

KSTUB_COLD KSTUB_PRINTF(2) void kstub_set_error(int driver_code, const char *format, ...);

/* Macros, so that compilers and analysers see which status is returned. */
#define kstub_fail(status, ...) (kstub_set_error(0, __VA_ARGS__), (kstub_status)(status))
#define kstub_fail_driver(status, code, ...)                                                       \
    (kstub_set_error(code, __VA_ARGS__), (kstub_status)(status))
#define kstub_refuse(...) kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, __VA_ARGS__)
#define kstub_fail_no_memory() kstub_fail(KSTUB_ERROR_OUT_OF_MEMORY, "out of host memory")

/* Puts "CONTEXT: " before the message, and keeps the driver's code. */
KSTUB_COLD KSTUB_PRINTF(1) void kstub_prefix_error(const char *format, ...);

/* Yields `status`, which may be a call, and prefixes the message if that is a failure. */
#define kstub_prefixed(status, ...)                                                                \
    ({                                                                                             \
        kstub_status prefixed_ = (status);                                                         \
        if (prefixed_ != KSTUB_OK)                                                                 \
            kstub_prefix_error(__VA_ARGS__);                                                       \
        prefixed_;                                                                                 \
    })

/* For cleaning up, which carries on after a failure. */
static inline kstub_status kstub_latest_failure(kstub_status earlier, kstub_status later)
{
    return later != KSTUB_OK ? later : earlier;
}

#endif
