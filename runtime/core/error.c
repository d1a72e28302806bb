#include "error.h"

#include <kstub/family.h>

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Room for any refusal, so that reporting one allocates nothing. Only build logs go to the heap. */
enum {
    SHORT_MESSAGE_BYTES = 1024
};

static _Thread_local struct {
    char short_message[SHORT_MESSAGE_BYTES];
    bool is_long;
    int driver_code;
} last;

/* Frees a thread's long message when it ends. */
static pthread_key_t long_message_key;
static bool has_key;

static void create_key(void)
{
    has_key = pthread_key_create(&long_message_key, free) == 0;
}

static void replace_long_message(char *message)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!message && !last.is_long)
        return;
    pthread_once(&once, create_key);
    if (!has_key) {
        free(message);
        return;
    }
    free(pthread_getspecific(long_message_key));
    if (pthread_setspecific(long_message_key, message) != 0) {
        free(message);
        message = NULL;
    }
    last.is_long = message != NULL;
}

void kstub_set_error(int driver_code, const char *format, ...)
{
    char text[SHORT_MESSAGE_BYTES]; /* not in place: an argument may be the current message */
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char *whole = length >= SHORT_MESSAGE_BYTES ? malloc((size_t)length + 1) : NULL;
    if (whole) {
        va_start(arguments, format);
        vsnprintf(whole, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    snprintf(last.short_message, sizeof last.short_message, "%s", length < 0 ? format : text);
    replace_long_message(whole);
    last.driver_code = driver_code;
}

void kstub_prefix_error(const char *format, ...)
{
    char context[SHORT_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    kstub_set_error(last.driver_code, "%s: %s", context, kstub_last_error());
}

const char *kstub_last_error(void)
{
    const char *whole = last.is_long ? pthread_getspecific(long_message_key) : NULL;
    return whole ? whole : last.short_message;
}

/* Programs refer to this weakly, which takes no file out of a static library. In this file it is
 * there whenever kstub_last_error() is. */
void kstub_family_explain(const char *family, const char *name, const uint32_t *id)
{
    if (name && id)
        kstub_set_error(0, "family '%s' has no kernel '%s'", family, name);
    else
        kstub_set_error(0, "family '%s': '%s' is NULL", family, id ? "name" : "member");
}

int kstub_last_driver_error(void)
{
    return last.driver_code;
}

const char *kstub_status_name(kstub_status status)
{
#define NAMED(status) [status] = #status
    static const char *const names[] = {
        NAMED(KSTUB_OK),
        NAMED(KSTUB_ERROR_INVALID_ARGUMENT),
        NAMED(KSTUB_ERROR_OUT_OF_RANGE),
        NAMED(KSTUB_ERROR_LIMIT),
        NAMED(KSTUB_ERROR_UNAVAILABLE),
        NAMED(KSTUB_ERROR_UNSUPPORTED),
        NAMED(KSTUB_ERROR_NOT_FOUND),
        NAMED(KSTUB_ERROR_OUT_OF_MEMORY),
        NAMED(KSTUB_ERROR_BUILD),
        NAMED(KSTUB_ERROR_MISMATCH),
        NAMED(KSTUB_ERROR_BUSY),
        NAMED(KSTUB_ERROR_DRIVER),
        NAMED(KSTUB_ERROR_DEVICE_LOST),
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "an unknown status";
}
